import typer

from saywhy import site

OPTIONS = {"context_settings": {"allow_extra_args": True, "ignore_unknown_options": True}, "add_help_option": False}


def manage(context: typer.Context) -> None:
    """Run one of Django's commands, such as `token USER` or `changepassword USER`."""
    site.manage(context.args)
