"""Getting the database ready, and the first user in."""

from django.contrib.auth.models import User
from django.core.management import call_command
from django.db import transaction

from annotate.jobs.queue import enqueue
from annotate.models import Job
from annotate.workflow.accounts import sign_in_link
from annotate.workflow.members import create_project

ADMIN = "admin"


def prepare(address: str) -> str:
    """Migrate, make `admin` and the demo project if there is no site admin yet, and say how to sign in."""
    call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
    with transaction.atomic():
        if not User.objects.filter(is_superuser=True).exists() and not User.objects.filter(username=ADMIN).exists():
            owner = User.objects.create_superuser(ADMIN)
            enqueue(Job.Kind.DEMO, project=create_project(user=owner, slug="demo", name="Demo"), user=owner)
    admin = User.objects.filter(username=ADMIN, is_superuser=True).first()
    greeting = f"Saywhy is running at {address}/"
    if admin and not admin.has_usable_password():
        return f"{greeting}\nSign in as {ADMIN} and choose a password: {address}{sign_in_link(admin)}"
    return f"{greeting}\nForgot a password? Run: saywhy manage changepassword USER"
