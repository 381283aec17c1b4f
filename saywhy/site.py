"""Loading Django, for the commands that need the app."""

import os

from explain.errors import InputError

SETTINGS = {"DJANGO_SETTINGS_MODULE": "saywhy.settings"}


def manage(arguments: list[str]) -> None:
    from django.core.management import execute_from_command_line

    os.environ.update(SETTINGS)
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
