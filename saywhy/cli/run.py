from functools import partial
from typing import Annotated

import typer

from saywhy import site

PortOption = Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")]
ProcessesOption = Annotated[int, typer.Option("--web-workers", min=1, max=64, help="Web server processes.")]

announce = partial(print, flush=True)


def run(port: PortOption = 8000, processes: ProcessesOption = 2) -> None:
    """Start the app on this machine: the web server and its workers. Ctrl-C stops them all."""
    site.load()
    from saywhy.serving import start

    start.everything(port=port, processes=processes, announce=announce)
