from typing import Annotated, Literal

import typer

from saywhy import site

OPTIONS = {"rich_help_panel": "Running a server"}


def worker(
    queue: Annotated[Literal["jobs", "training"] | None, typer.Option(help="Serve just this queue.")] = None,
    name: Annotated[
        str | None,
        typer.Option(help="A name of its own. Restarted under it, it resumes its job at once."),
    ] = None,
) -> None:
    """Start one worker alone."""
    site.load()
    from saywhy.serving import start

    with site.needing_tables():
        start.worker(queues=[queue] if queue else [], name=name)
