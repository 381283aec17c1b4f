import errno
from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from annotate.jobs import queue, runner
from annotate.jobs.run import Run, Stopped
from annotate.models import Job, Project, Worker
from explain.errors import InputError
from tests.annotate.samples import at_once
from tests.annotate.working import work

FAULTS = {
    "input": InputError("the table has no rows"),
    "memory": MemoryError(),
    "disk": OSError(errno.ENOSPC, "No space left on device"),
    "bug": KeyError("/a/private/path"),
}


def rename(run, fault=None):
    """A job's function that leaves a mark each time that it stores its work."""
    with run.finishing() as result:
        Project.objects.filter(pk=run.project.pk).update(name=f"{run.project.name}!")
        result["renamed"] = True
        if fault:
            raise FAULTS[fault]


@pytest.fixture(autouse=True)
def sent(monkeypatch):
    monkeypatch.setitem(runner.FUNCTIONS, "demo", f"{__name__}.rename")
    monkeypatch.setattr(queue, "send", (jobs := []).append)
    return jobs


@pytest.fixture
def job(project):
    return queue.enqueue(Job.Kind.DEMO, project=project)


def fall_silent(job):
    Job.objects.filter(pk=job.pk).update(heard_at=timezone.now() - timedelta(minutes=5))


def stored(job):
    return Job.objects.select_related("project").get(pk=job.pk)


@pytest.mark.django_db(transaction=True)
def test_a_job_is_sent_only_after_its_transaction_commits(project, sent):
    with transaction.atomic():
        job = queue.enqueue(Job.Kind.DEMO, project=project)
        assert sent == []
    assert sent == [job]


@pytest.mark.django_db(transaction=True)
def test_a_job_delivered_to_many_workers_at_once_runs_once(job):
    at_once([lambda n=n: runner.Runner(f"worker {n}", ["jobs"]).run(job.pk) for n in range(6)])
    assert (stored(job).attempt, stored(job).result, stored(job).project.name) == (1, {"renamed": True}, "Loan study!")


@pytest.mark.django_db(transaction=True)
def test_train_clicked_many_times_at_once_is_one_run_on_its_own_queue(project):
    jobs = at_once([lambda n=n: queue.enqueue(Job.Kind.TRAIN, project=project, seed=n) for n in range(6)])
    assert {(job.pk, job.queue) for job in jobs} == {(Job.objects.get().pk, "training")}


def test_the_same_work_can_be_asked_for_again_once_it_has_ended(job):
    assert queue.enqueue(Job.Kind.DEMO, project=job.project) == job
    work()
    assert queue.enqueue(Job.Kind.DEMO, project=job.project) != job


@pytest.mark.parametrize(
    ("fault", "words"),
    [("input", "the table has no rows"), ("memory", "out of memory"), ("disk", "disk is full"), ("bug", "KeyError")],
)
def test_a_failed_job_stores_nothing_and_says_why_in_plain_words(project, fault, words):
    queue.enqueue(Job.Kind.DEMO, project=project, fault=fault)
    job = stored(work())
    assert (job.status, job.result, job.project.name) == ("failed", {}, "Loan study")
    assert words in job.error
    assert "private" not in job.error


def test_a_heartbeat_stores_the_progress(job):
    run = Run.claim(job.pk, worker="one")
    run.progress(0.4, "Counting")
    run.beat()
    assert (stored(job).progress, stored(job).doing) == (0.4, "Counting")


def test_a_cancelled_job_stops_at_its_next_step_and_stores_nothing(job):
    run = Run.claim(job.pk, worker="one")
    queue.cancel(job)
    run.beat()
    for step in (lambda: run.progress(0.5, "Counting"), lambda: rename(run)):
        with pytest.raises(Stopped):
            step()
    run.hand_back()
    assert (stored(job).status, stored(job).project.name) == ("cancelled", "Loan study")


def test_a_worker_that_was_taken_for_dead_cannot_store_its_work_beside_the_next_ones(job):
    slow = Run.claim(job.pk, worker="slow")
    fall_silent(job)
    queue.release_silent()
    quick = Run.claim(job.pk, worker="quick")
    with pytest.raises(Stopped):
        rename(slow)
    rename(quick)
    assert (stored(job).status, stored(job).project.name) == ("done", "Loan study!")


def test_a_job_that_keeps_killing_its_worker_fails(job):
    for _ in range(queue.MAX_DEATHS):
        assert Run.claim(job.pk, worker="doomed")
        runner.Runner("doomed", ["jobs"]).sign_in()
    assert stored(job).status == "failed"
    assert "lack of memory" in stored(job).error


def test_an_idle_worker_sends_again_what_the_broker_lost(job, sent):
    idle = runner.Runner("idle", ["jobs"])
    idle.make_rounds()
    assert sent == []
    fall_silent(job)
    runner.Runner("of another queue", ["training"]).make_rounds()
    assert sent == []
    idle.make_rounds()
    assert sent == [job]


def test_the_page_says_when_no_worker_runs_and_how_to_start_one(job, manager, visit):
    def page():
        return visit(manager).get(f"/admin/annotate/job/{job.pk}/change/").text

    assert "saywhy worker" in page()
    runner.Runner("one", ["jobs"]).sign_in()
    assert "saywhy worker" not in page()
    Worker.objects.update(heard_at=timezone.now() - timedelta(minutes=5))
    assert "saywhy worker" in page()
