from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from annotate.models import Worker
from annotate.models.jobs import Queue


class Command(BaseCommand):
    help = "Fails unless a live worker serves the queue. For health checks."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("queue", choices=Queue.values)

    def handle(self, *args: Any, queue: str, **options: Any) -> None:
        if not Worker.serves(queue):
            raise CommandError(f"no worker serves the {queue} queue. Start one with: saywhy worker")
        self.stdout.write(f"A worker serves the {queue} queue.")
