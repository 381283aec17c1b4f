"""Turn a workbook's sheet into a CSV file, in a process whose memory is capped.

A workbook of a few kilobytes can claim gigabytes in several ways: by compression, by one far-off cell, or by one long
text that every cell repeats. A cap stops them all, and a parser that aborts takes only its own process down.
"""

import json
import subprocess
import sys
import zipfile
from pathlib import Path

from explain.errors import InputError
from explain.tables.limits import GIB, MAX_WORKBOOK_BYTES, MAX_WORKBOOK_MEMORY
from explain.tables.table import listed

PATIENCE = 300  # seconds
_SCRIPT = Path(__file__).with_name("sheet_to_csv.py")
_TOO_LARGE = "Delete stray cells far from the table, or save the sheet as CSV or Parquet."
_PAST_LIMITS = f"the workbook needs over {MAX_WORKBOOK_MEMORY // GIB} GiB or {PATIENCE} seconds to open. {_TOO_LARGE}"


def export_sheet(workbook: Path, sheet: str | None, out: Path) -> list[str]:
    """Write the named sheet, or else the fullest visible one, and return notes for the user."""
    _require_small(workbook)
    command = [sys.executable, "-P", _SCRIPT, workbook.resolve(), out, str(MAX_WORKBOOK_MEMORY), sheet or ""]
    try:
        done = subprocess.run([str(word) for word in command], capture_output=True, timeout=PATIENCE, check=True)
    except (subprocess.CalledProcessError, subprocess.TimeoutExpired):
        raise InputError(_PAST_LIMITS) from None
    result = json.loads(done.stdout)
    if "limit" in result.get("error", ""):
        raise InputError(_PAST_LIMITS)
    if "error" in result:
        raise InputError(f"the workbook is damaged or locked ({result['error']}). Save it again, without a password.")
    if result["sheet"] is None:
        raise InputError(f"it has no sheet {sheet!r}. It has {listed(result['sheets'])}.")
    if sheet is None and len(result["sheets"]) > 1:
        return [
            f"Read {result['sheet']!r}, the fullest of the sheets {listed(result['sheets'])}; --sheet picks another."
        ]
    return []


def _require_small(workbook: Path) -> None:
    try:
        with zipfile.ZipFile(workbook) as archive:
            size = sum(member.file_size for member in archive.infolist())
    except zipfile.BadZipFile:  # the old format, or damage that the parser will name
        size = workbook.stat().st_size
    if size > MAX_WORKBOOK_BYTES:
        limit = f"{MAX_WORKBOOK_BYTES / GIB:g} GiB"
        raise InputError(f"the workbook unpacks to {size / GIB:.1f} GiB, and the limit is {limit}. {_TOO_LARGE}")
