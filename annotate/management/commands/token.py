from typing import Any

from django.contrib.auth.models import User
from django.core.management import BaseCommand, CommandError, CommandParser

from annotate.workflow.accounts import new_token


class Command(BaseCommand):
    help = "Print a new API token for a user. It is shown only this once."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("user")
        parser.add_argument("--revoke-others", action="store_true", help="End the user's earlier tokens.")

    def handle(self, *args: Any, user: str, revoke_others: bool, **options: Any) -> None:
        if (account := User.objects.filter(username=user).first()) is None:
            raise CommandError(f"there is no user {user!r}; add them to a project first", returncode=2)
        if revoke_others:
            account.tokens.all().delete()
        self.stdout.write(new_token(user=account))
