"""Doing a worker's part inside the test's own process and transaction."""

from django.core.files.base import ContentFile

from annotate.jobs.queue import enqueue
from annotate.jobs.runner import Runner
from annotate.models import Job
from annotate.workflow.datasets import request_dataset
from annotate.workflow.uploads import add_upload
from narrate.neural.recipes import Settings


def work():
    """Runs the jobs that wait, and those that they ask for. Returns the first, as it ended."""
    waiting, runner = Job.objects.filter(status="queued").order_by("id"), Runner("test", ["jobs", "training"])
    first = job = waiting.first()
    while job:
        runner.run(job.pk)
        job = waiting.first()
    first.refresh_from_db()
    return first


def frozen(project, **settings):
    request_dataset(project=project, user=None, settings={"synthetic": 0} | settings)
    job = work()
    assert job.status == "done", job.error
    return project.datasets.get(pk=job.result["dataset"])


def one_of_each(project):
    """The ids of one row of each kind that only managers may reach. The narrator's archive holds no model."""
    dataset = frozen(project, synthetic=1)
    summary = {"steps": 1, "seconds": 1, "device": "cpu", "validation_loss": None, "history": [], "notes": []}
    narrator = {"settings": Settings().model_dump(), "summary": summary, "archive": ContentFile(b"", "empty.zip")}
    rows = [
        dataset,
        project.narrators.create(name="Loan narrator", active=True, dataset=dataset, **narrator),
        add_upload(project=project, user=None, file=ContentFile(b"a,b", "Loans.csv"), reading={}),
        project.reports.create(title="Loan report", text="Loan", markdown="Loan", html="Loan", result={}),
        enqueue(Job.Kind.DEMO, project=project),
    ]
    return {row._meta.model_name: row.pk for row in rows}
