"""Writing a result where the user asked for it."""

from pathlib import Path

from explain.errors import InputError


def save_text(path: str | Path, content: str) -> Path:
    path = Path(path).expanduser()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content, encoding="utf-8")
    except OSError as error:
        raise InputError(f"Can't write {path}: {error.strerror}.") from None
    return path
