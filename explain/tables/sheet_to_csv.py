"""The process that `workbooks` starts. It imports nothing of Saywhy's, so that it starts at once and stays small."""

import csv
import json
import sys
from pathlib import Path
from typing import Any

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum


def export(source: Path, out: Path, wanted: str) -> dict[str, Any]:
    with source.open("rb") as file:
        workbook = CalamineWorkbook.from_filelike(file)
    sheets = [sheet for sheet in workbook.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
    names = [sheet.name for sheet in sheets if sheet.name.casefold() == wanted.casefold()] if wanted else visible
    if not names:
        return {"sheet": None, "sheets": visible}
    fullest = max(map(workbook.get_sheet_by_name, names), key=lambda sheet: sheet.height * sheet.width)
    with out.open("w", encoding="utf-8", newline="") as file:
        rows = fullest.iter_rows() if fullest.height else ()
        csv.writer(file).writerows(map(_text, row) for row in rows)
    return {"sheet": fullest.name, "sheets": visible}


def _text(cell: object) -> str:
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)  # a spreadsheet shows 15 digits


if __name__ == "__main__":
    source, out, memory, wanted = sys.argv[1:]
    if sys.platform == "linux":
        import resource

        hard = resource.getrlimit(resource.RLIMIT_AS)[1]
        cap = int(memory) if hard == resource.RLIM_INFINITY else min(int(memory), hard)
        resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    try:
        print(json.dumps(export(Path(source), Path(out), wanted)))
    except CalamineError as error:
        print(json.dumps({"error": str(error)}))
