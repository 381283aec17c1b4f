from typing import Annotated

import typer

from saywhy import site
from saywhy.cli.run import PortOption, ProcessesOption, announce

OPTIONS = {"rich_help_panel": "Running a server"}


def web(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: PortOption = 8000,
    processes: ProcessesOption = 2,
) -> None:
    """Migrate, then start the web server alone."""
    site.load()
    from saywhy.serving import start

    start.web_server(host=host, port=port, processes=processes, announce=announce)
