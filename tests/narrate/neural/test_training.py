import json
import resource
import shutil
import subprocess
import sys
from random import Random

import pytest
import torch
from safetensors.torch import load_file

import saywhy
from explain.errors import InputError
from narrate.datasets.splits import split_of
from narrate.neural.lessons import read_lessons
from narrate.neural.loop import rate_at
from narrate.neural.model import NarratorModel
from narrate.neural.narrator import Narrator
from narrate.neural.recipes import Settings, estimate_seconds
from narrate.neural.training import train
from narrate.records import Published, Record
from narrate.rules import narrate_record
from narrate.synthetic import synthetic_case
from tests.narrate.lessons import narrated, prediction, records, table, write_dataset


class CancelledError(Exception):
    pass


def ignore(*_):
    pass


@pytest.fixture
def run(bases, dataset, tmp_path):
    def run(name="out", *, data=dataset, progress=ignore, on_event=None, **settings):
        chosen = Settings(**{"base": bases["t5"], "steps": 2} | settings)
        checkpoints = tmp_path / "checkpoints"
        return train(data, tmp_path / name, chosen, checkpoints=checkpoints, progress=progress, on_event=on_event)

    return run


def test_a_run_reports_its_losses_the_time_left_and_sample_drafts(trained):
    folder, events = trained
    losses = [event["loss"] for event in events if "loss" in event]
    assert losses[-1] < losses[0] / 10
    assert [event["seconds_left"] for event in events if "seconds_left" in event][-1] == 0
    assert [event["samples"] for event in events if "samples" in event][-1][0].startswith("The accuracy is")
    assert json.loads(json.dumps(events)) == events
    assert {path.suffix for path in folder.iterdir()} == {".json", ".safetensors"}


@pytest.mark.parametrize(
    ("family", "recipe", "mpu"), [("t5", "paper", True), ("bart", "paper", False), ("bart", "default", True)]
)
def test_each_family_trains_under_each_recipe_and_drafts(run, bases, tmp_path, family, recipe, mpu):
    assert run(base=bases[family], recipe=recipe, mpu=mpu)["kinds"] == ["attribution", "metrics"]
    assert (tmp_path / "out" / "mpu.safetensors").exists() == mpu
    drafts = Narrator.load(tmp_path / "out").draft([Record(case=table()), Record(case=prediction())])
    assert [draft.narrator for draft in drafts] == ["rules", "rules"]  # two steps teach it nothing


def test_validation_picks_the_weights(run, tmp_path):
    unlike = [Record(case=table(), text="Quite a jumble, with zany quirks.")]
    data = write_dataset(tmp_path / "data", records(2), unlike)
    summary = run(data=data, steps=32, learning_rate=0.03)
    losses = {event["step"]: event["validation_loss"] for event in summary["history"] if "validation_loss" in event}
    assert summary["best_step"] == min(losses, key=losses.get) < summary["steps"]


def test_the_paper_recipe_stops_after_three_epochs_without_progress(run, tmp_path):
    data = write_dataset(tmp_path / "data", [narrated(prediction())], [narrated(prediction())])
    assert run(data=data, recipe="paper", steps=None, learning_rate=1e-30)["epochs"] == 4


def test_a_run_ends_at_its_nearest_bound_where_the_rate_is_zero(run):
    assert run("a", steps=100, epochs=1.5)["steps"] == 6
    assert run("b", steps=10**9, minutes=1e-6)["steps"] == 1
    assert (rate_at(0), rate_at(0.03), rate_at(1)) == (0, 1, 0)


def test_the_estimate_grows_with_the_work_and_keeps_to_the_bound():
    assert (
        estimate_seconds(Settings(), 300)
        < estimate_seconds(Settings(), 600)
        < estimate_seconds(Settings(), 10**6)
        < 1800
    )
    assert estimate_seconds(Settings(recipe="paper", minutes=3), 600) == 180


def test_an_interrupted_run_goes_on_to_the_very_same_weights(run, tmp_path):
    def stop(done, doing):
        if doing == "Training: step 7":
            raise CancelledError

    whole, seen = run("whole", steps=8), []
    with pytest.raises(CancelledError):
        run("resumed", steps=8, progress=stop)
    assert not (tmp_path / "resumed").exists()
    resumed = run("resumed", steps=8, progress=lambda done, doing: seen.append(doing))
    assert [doing[-1] for doing in seen if doing.startswith("Training")] == ["7", "8"]  # it saved at step 6
    assert resumed["history"] == whole["history"]
    for file in ("model.safetensors", "mpu.safetensors"):
        torch.testing.assert_close(
            *(load_file(tmp_path / name / file) for name in ("whole", "resumed")), rtol=0, atol=0
        )
    assert not list((tmp_path / "checkpoints").iterdir())


def test_generated_narrations_alone_will_do_and_the_summary_says_so(run, tmp_path):
    rng = Random(0)
    generated = [narrate_record(Record(case=synthetic_case(kind, rng))) for kind in ("metrics", "attribution")]
    summary = run(data=write_dataset(tmp_path / "data", generated))
    assert summary["validation_loss"] is None
    assert all(said in " ".join(summary["notes"]) for said in ("generated", "no validation score", "no test score"))


def test_a_contradicted_sentence_is_not_learnt_and_copies_are_skipped(tmp_path):
    record = Record(case=table(), text="The accuracy is 41%. The recall is 41%.")
    lessons = read_lessons(write_dataset(tmp_path / "d", [record, record.replace(augmented=1)]), Settings(), ignore)
    assert [prompt.target for prompt in lessons.train] == ["The <recall> is <recall_score>."]
    assert "Left out 1 of two training sentences" in lessons.notes[0]


def test_beside_enough_narrations_by_people_generated_ones_only_warm_up(tmp_path):
    written = Record(case=table(), text="The recall is 41%.")
    data = write_dataset(tmp_path / "d", [written.replace(origin="generated"), *[written] * 100])
    lessons = read_lessons(data, Settings(), ignore)
    assert (len(lessons.warm_start), len(lessons.train)) == (1, 100)


def test_a_corpus_without_a_validation_split_lends_cases_that_are_then_not_trained_on(tmp_path):
    corpus = [record.replace(published=Published(corpus="texen")) for record in records(60)]
    lent = sum(split_of(record.case) == "validation" for record in corpus)
    lessons = read_lessons(write_dataset(tmp_path / "d", corpus), Settings(), ignore)
    assert round(sum(prompt.share for prompt in lessons.validation)) == lent > 0
    assert round(sum(prompt.share for prompt in lessons.train)) == 60 - lent


def test_a_long_narration_is_never_cut(run, tmp_path):
    long, too_long = (Record(case=table(), text="The model is right. " * n) for n in (60, 300))
    summary = run(data=write_dataset(tmp_path / "data", [long, too_long]), recipe="paper")
    assert json.loads((tmp_path / "out" / "narrator.json").read_text())["lengths"]["metrics"] > 300
    assert "Left out one example of more than 1,000 tokens." in summary["notes"]


def test_a_nan_loss_fails_the_run(run, tmp_path):
    with pytest.raises(InputError, match=r"NaN.*lower learning rate"):
        run(steps=6, learning_rate=1e30)
    assert not (tmp_path / "out").exists()


def test_running_out_of_memory_fails_the_run(run, monkeypatch):
    monkeypatch.setattr(NarratorModel, "forward", lambda *_: torch.empty(2**60, dtype=torch.int8))
    with pytest.raises(InputError, match="ran out of memory"):
        run()


def test_a_full_disk_fails_the_run_and_leaves_nothing(run, tmp_path):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    try:
        with pytest.raises(InputError, match="disk is full"):
            run(
                progress=lambda done, doing: (
                    doing.startswith("Saving") and resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, limits[1]))
                )
            )
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert [path.name for path in tmp_path.iterdir()] == ["checkpoints"]
    assert run()["steps"] == 2


def test_a_missing_model_fails_the_run(run, tmp_path):
    with pytest.raises(InputError, match=r"Can't load the model .*nowhere"):
        run(base=str(tmp_path / "nowhere"))


def test_pickled_weights_are_refused(run, bases, tmp_path):
    base = shutil.copytree(bases["t5"], tmp_path / "base")
    torch.save(load_file(base / "model.safetensors"), base / "pytorch_model.bin")
    (base / "model.safetensors").unlink()
    with pytest.raises(InputError, match="safetensors"):
        run(base=str(base))


def test_a_narrator_is_never_overwritten(run):
    run()
    with pytest.raises(InputError, match="already exists"):
        run()


def test_an_unknown_setting_is_refused(dataset, tmp_path):
    with pytest.raises(InputError, match="epoch"):
        saywhy.train(dataset, tmp_path / "out", epoch=3)


def test_two_processes_share_one_run(bases, dataset, tmp_path):
    launcher = [
        sys.executable,
        "-m",
        "torch.distributed.run",
        "--nproc-per-node=2",
        "--standalone",
        "--local-addr=127.0.0.1",
    ]
    arguments = ["train", dataset, "--out", tmp_path / "out", "--base", bases["t5"], "--epochs", "3", "--json"]
    done = subprocess.run([*launcher, "-m", "saywhy", *arguments], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    summary = json.loads(done.stdout)
    assert (summary["processes"], summary["steps"]) == (2, 6)  # one process would take twelve
    assert [path.name for path in tmp_path.iterdir()] == ["out"]
    assert Narrator.load(tmp_path / "out").summary == summary
