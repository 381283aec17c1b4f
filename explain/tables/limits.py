"""How large a table may be."""

from explain.errors import InputError

GIB = 2**30
MAX_BYTES = 8 * GIB
MAX_COLUMNS = 5_000
MAX_CELLS = 500_000_000
MAX_LINE_BYTES = 2**22
MAX_WORKBOOK_BYTES = GIB // 2  # unpacked
MAX_WORKBOOK_MEMORY = 2 * GIB


def require_size(*, rows: int = 0, columns: int = 0, size: int = 0) -> None:
    if columns > MAX_COLUMNS:
        raise InputError(f"it has {columns:,} columns, and the limit is {MAX_COLUMNS:,}. Keep those that matter.")
    if rows * columns > MAX_CELLS:
        raise InputError(f"it has more than the limit of {MAX_CELLS:,} cells. Use a sample of its rows.")
    if size > MAX_BYTES:
        raise InputError(f"it holds {size / GIB:.1f} GiB, and the limit is {MAX_BYTES // GIB} GiB. Use a sample.")
