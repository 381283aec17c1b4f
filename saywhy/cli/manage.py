import os

import typer

OPTIONS = {"context_settings": {"allow_extra_args": True, "ignore_unknown_options": True}, "add_help_option": False}


def manage(context: typer.Context) -> None:
    """Run one of Django's commands, such as `token USER` or `changepassword USER`."""
    run_django_command(context.args)


def run_django_command(arguments: list[str]) -> None:
    from django.core.management import execute_from_command_line

    os.environ["DJANGO_SETTINGS_MODULE"] = "saywhy.settings"
    execute_from_command_line(["saywhy manage", *arguments])
