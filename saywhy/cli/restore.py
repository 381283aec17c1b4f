from pathlib import Path
from typing import Annotated

import typer

from saywhy import site
from saywhy.cli.terminal import say

OPTIONS = {"rich_help_panel": "Running a server"}


def restore(file: Annotated[Path, typer.Argument(help="A file that `saywhy backup` wrote.")]) -> None:
    """Fill an empty site from a backup, on SQLite or PostgreSQL."""
    site.load()
    from saywhy import backups

    say(f"Restored {backups.restore(file):,} rows and their files.")
