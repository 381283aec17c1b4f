from pathlib import Path
from typing import Annotated

import typer

from saywhy import site
from saywhy.cli.terminal import say

OPTIONS = {"rich_help_panel": "Running a server"}


def backup(file: Annotated[Path, typer.Argument(help="The zip file to write.")]) -> None:
    """Save the database, uploads, datasets and narrators in one file. The app can keep running."""
    site.load()
    from saywhy.backups import back_up

    say(f"Saved {back_up(file):,} rows and their files in {file}. It holds the secret key: keep it private.")
