"""The folder that holds all of an installation's state."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from explain.errors import InputError


def home() -> Path:
    folder = Path(os.environ.get("SAYWHY_HOME") or "~/.saywhy").expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"can't make the folder {folder} ({error.strerror}). Set another SAYWHY_HOME.") from None
    return folder


def secret_key() -> str:
    """Made at the first start. Linking it into place lets processes that start together agree on one."""
    path = home() / "secret-key"
    if not path.exists():
        with tempfile.NamedTemporaryFile("w", dir=path.parent) as fresh, suppress(FileExistsError):
            fresh.write(secrets.token_urlsafe(50))
            fresh.flush()
            os.link(fresh.name, path)
    return path.read_text().strip()
