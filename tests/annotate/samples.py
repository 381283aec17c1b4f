"""Small cases and texts for the app's tests."""

import itertools
import random
import threading
from concurrent.futures import ThreadPoolExecutor

from django.db import connection

from annotate.workflow.assigning import next_assignment
from annotate.workflow.importing import import_records
from annotate.workflow.saving import Work
from annotate.workflow.submitting import submit
from narrate.datasets.splits import split_of
from narrate.records import parse_record

PASSWORD = "a long enough phrase"
TRUE = "The accuracy is 90%."
FALSE = "The accuracy is 12%."
CHURN = {
    "kind": "attribution",
    "task": "Customer churn",
    "probabilities": {"stay": 0.17, "churn": 0.83},
    "features": [
        {"name": "tenure", "value": 3, "attribution": 0.31},
        {"name": "monthly charges", "value": 99.5, "attribution": 0.12},
        {"name": "contract", "value": "two year", "attribution": -0.06},
    ],
}


def table(number=0):
    """A distinct metric table for each number. TRUE holds of all of them, and FALSE of none."""
    rng = random.Random(number)
    scores = {"accuracy": 0.9, "precision": round(rng.uniform(0.4, 0.8), 4), "recall": round(rng.uniform(0.4, 0.8), 4)}
    metrics = [{"name": name, "value": value} for name, value in scores.items()]
    return {"kind": "metrics", "task": f"Loan default {number}", "classes": ["repaid", "default"], "metrics": metrics}


def tables(count, split=None):
    wanted = (case for case in map(table, itertools.count()) if split in (None, split_of(record(case).case)))
    return list(itertools.islice(wanted, count))


def record(case, **keys):
    return parse_record({"case": case, **keys})


def add_cases(project, cases, **keys):
    return import_records(project=project, records=[record(case, **keys) for case in cases])


def member_of(project, user):
    return project.memberships.get(user=user)


def take(project, user):
    return next_assignment(member=member_of(project, user))


def narrate(project, user, text=TRUE, **work):
    return submit(assignment=take(project, user), work=Work(text, **work))


def at_once(jobs):
    """Runs each job in a thread with its own connection, all starting together."""
    start = threading.Barrier(len(jobs))

    def run(job):
        try:
            connection.ensure_connection()
            start.wait()
            return job()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(run, jobs))
