"""Loading Django, for the commands that need the app."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from explain.errors import InputError

SETTINGS = {"DJANGO_SETTINGS_MODULE": "saywhy.settings"}


def manage(arguments: list[str]) -> None:
    from django.core.management import execute_from_command_line

    os.environ.update(SETTINGS)
    with needing_tables():
        execute_from_command_line(["saywhy manage", *arguments])


def load() -> None:
    """Load the app, and make sure that its database answers."""
    import django
    from django import db

    os.environ.update(SETTINGS)
    django.setup()
    try:
        db.connection.ensure_connection()
    except db.OperationalError as error:
        raise InputError(f"can't reach the database; check DATABASE_URL. {error}") from None


@contextmanager
def needing_tables() -> Iterator[None]:
    from django import db

    try:
        yield
    except (db.OperationalError, db.ProgrammingError) as error:
        cause = str(error).partition("\n")[0]
        raise InputError(
            f"the database isn't ready ({cause}). Check SAYWHY_HOME and DATABASE_URL, and start `saywhy run` or "
            "`saywhy web` first."
        ) from None
