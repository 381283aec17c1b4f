"""The `saywhy` command. Each module here is one command, and imports its heavy libraries only when it runs."""

import atexit
import gc
import sys
from importlib import import_module

import typer

from explain.errors import InputError

COMMANDS = (
    "run",
    "evaluate",
    "explain",
    "report",
    "compare",
    "narrate",
    "check",
    "ask",
    "dataset",
    "train",
    "score",
    "web",
    "worker",
    "backup",
    "restore",
    "manage",
)


def build(names: tuple[str, ...] = COMMANDS) -> typer.Typer:
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
    app.callback(help="Say in words what a classifier's numbers mean, and prove each sentence.")(lambda: None)
    for name in names:
        module = import_module(f"saywhy.cli.{name}")
        app.command(name, **getattr(module, "OPTIONS", {}))(getattr(module, name))
    return app


def main() -> None:
    atexit.register(gc.freeze)  # or Python would end by searching every loaded library for garbage
    named = tuple(word for word in sys.argv[1:2] if word in COMMANDS)
    try:
        build(named or COMMANDS)(prog_name="saywhy")
    except InputError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2)
