import multiprocessing

import pytest

from annotate.jobs import spreading
from annotate.jobs.run import Stopped
from annotate.models import Job
from annotate.workflow import narrators
from narrate import scores
from narrate.check import check
from tests.annotate.samples import TRUE, add_cases, narrate, tables
from tests.annotate.working import frozen, work
from tests.tiny_models import tiny_t5


@pytest.fixture(scope="module")
def quick(tmp_path_factory):
    return {"base": str(tiny_t5(tmp_path_factory.mktemp("models") / "tiny-t5")), "steps": 2}


@pytest.fixture
def dataset(project):
    add_cases(project, tables(6, "train") + tables(1, "validation") + tables(1, "test"), text=TRUE)
    add_cases(project, tables(8, "train")[6:] + tables(2, "test")[1:])
    return frozen(project, factor=1)


@pytest.fixture
def train(dataset, quick):
    def run(promote="always", **settings):
        narrators.request_training(dataset=dataset, user=None, settings=quick | settings, promote=promote)
        return work()

    return run


def active(project):
    return list(project.narrators.filter(active=True).values_list("name", flat=True))


def test_a_trained_narrator_is_scored_on_validation_and_sends_proved_drafts_of_train_cases(project, train):
    job, narrator = train(), project.narrators.get(active=True)
    assert any("loss" in point for point in job.log["history"])
    assert (list(narrator.scores), narrator.scores["validation"]["records"]) == (["validation"], 1)
    drafts = project.narrations.filter(status="draft")
    assert [draft.case.split for draft in drafts] == ["train", "train"]
    assert all(check(draft.record.case, draft.text).proved for draft in drafts)


def test_a_run_spreads_over_two_processes_and_still_reports(project, train, settings):
    settings.TRAINING_PROCESSES = 2
    job = train(promote="never")
    assert job.status == "done", job.error
    summary = project.narrators.get().summary
    assert (summary["processes"], job.log["history"]) == (2, summary["history"])


def test_a_spread_run_that_fails_says_why(train, settings, tmp_path):
    settings.TRAINING_PROCESSES = 2
    assert "no-such-model" in train(base=str(tmp_path / "no-such-model")).error


def test_stopping_a_spread_run_ends_its_processes():
    def stop(done, doing):
        assert len(multiprocessing.active_children()) == 2
        raise Stopped

    with pytest.raises(Stopped):
        spreading.train(2, progress=stop, on_event=print)
    assert multiprocessing.active_children() == []


def test_narrators_are_compared_promoted_rolled_back_and_scored_on_test_once(project, train, manager, visit):
    train(), train(promote="never")
    second, first = project.narrators.all()
    browser, address = visit(manager), f"/admin/annotate/narrator/{second.pk}/change/"
    chosen = {"action": "compare", "_selected_action": [first.pk, second.pk]}
    comparison = browser.post("/admin/annotate/narrator/", chosen).text
    assert all(words in comparison for words in ("tiny-t5-1", "tiny-t5-2", "Validation: BLEU"))
    assert active(project) == ["tiny-t5-1"]
    browser.post(address, {"promote": ""})
    assert active(project) == ["tiny-t5-2"]
    browser.post(address, {"roll_back": ""})
    assert active(project) == ["tiny-t5-1"]
    assert "nothing to roll back" in browser.post(address, {"roll_back": ""}, follow=True).text
    assert active(project) == ["tiny-t5-1"]

    browser.post(address, {"test": ""})
    work()
    assert "Test: BLEU" in browser.get(address).text
    assert "test score already" in browser.post(address, {"test": ""}, follow=True).text


def test_a_failed_run_says_why_and_leaves_the_active_narrator_serving(project, train, tmp_path):
    train()
    failed = train(base=str(tmp_path / "no-such-model"))
    assert failed.status == "failed"
    assert "no-such-model" in failed.error
    assert active(project) == ["tiny-t5-1"]


@pytest.mark.parametrize(("better", "serving"), [(True, "tiny-t5-2"), (False, "tiny-t5-1")])
def test_a_project_retrains_after_enough_approvals_and_promotes_only_a_better_narrator(
    project, train, annotator, reviewer, api, monkeypatch, django_capture_on_commit_callbacks, better, serving
):
    train()
    monkeypatch.setattr(scores, "is_better", lambda new, old: better)  # random weights write alike
    monkeypatch.setattr("annotate.jobs.queue.send", lambda job: None)
    type(project).objects.update(retrain_after=2)
    for due in (False, True):
        narration = narrate(project, annotator)
        with django_capture_on_commit_callbacks(execute=True):
            api(reviewer).post(f"/api/narrations/{narration.pk}/review/", {"decision": "approve"})
        assert Job.objects.filter(status="queued").exists() == due
    work()
    assert [narrator.dataset.number for narrator in project.narrators.all()] == [2, 1]
    assert active(project) == [serving]


def test_a_narrator_shows_how_its_drafts_were_received(project, train, reviewer, api):
    train()
    narrator, drafts = project.narrators.get(), project.narrations.filter(status="draft")
    drafts.update(narrator=narrator.name)  # the rule narrator stands in for random weights
    for draft, added in zip(drafts, ("", " Please read it twice."), strict=True):
        api(reviewer).post(f"/api/narrations/{draft.pk}/review/", {"decision": "approve", "text": draft.text + added})
    reception = narrators.reception(narrator)
    assert (reception.drafts, reception.accepted, reception.edited, reception.accepted_share) == (2, 1, 1, 0.5)
    assert 0 < reception.edit_share < 0.2
