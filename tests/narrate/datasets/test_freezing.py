import json
import resource
import signal
import subprocess
import sys

import pytest

from explain.errors import InputError
from narrate.check import check
from narrate.datasets import Settings, freeze, read_card, read_split
from narrate.datasets.splits import fingerprint, split_of
from narrate.reading import read_records, to_record
from narrate.records import parse_record
from tests.narrate.datasets.samples import TEXEN_ROW, contents, explanation, in_split, splits_of, table

PLAIN = Settings(factor=1, synthetic=0)
MIXED = [make(number) for number in range(20) for make in (table, explanation)]


def with_last(number, size):
    record = explanation(number).as_json()
    record["case"]["features"][-1]["attribution"] = size
    return parse_record(record)


def test_every_narration_is_in_its_cases_split_and_only_train_has_copies(frozen):
    folder, card = frozen([*MIXED, *(record.replace(text=f"{record.text} That is all.") for record in MIXED)], factor=3)

    for split, records in splits_of(folder).items():
        expected = sum(split_of(record.case) == split for record in MIXED)
        assert {split_of(record.case) for record in records} == {split}
        assert len(records) == card.splits[split].rows == 2 * expected * (3 if split == "train" else 1)
        assert (card.splits[split].narrations, card.splits[split].cases) == (2 * expected, expected)
    assert (card.overlap, card.needed, card.notes) == (0, 0, [])
    assert read_card(folder) == card


@pytest.mark.parametrize(
    "keys",
    [{"origin": "edited"}, {"origin": "accepted"}, {"origin": "generated"}, {"narrator": "rules"}],
    ids=str,
)
def test_what_a_narrator_touched_enters_train_but_is_not_moved_there(frozen, keys):
    _, card = frozen([in_split(split, **keys) for split in ("train", "validation", "test")])

    assert [counts.rows for counts in card.splits.values()] == [1, 0, 0]
    assert card.left_out == {"drafted": 2}


@pytest.mark.parametrize("order", [1, -1])
def test_a_case_and_its_copy_rounded_by_a_spreadsheet_never_stand_in_two_splits(frozen, order):
    pairs = [(with_last(number, 0.125), with_last(number, 0.13))[::order] for number in range(30)]
    folder, card = frozen([record for pair in pairs for record in pair])

    homes = [{record.case.features[0].attribution for record in records} for records in splits_of(folder).values()]
    assert sum(map(len, homes)) == 30
    assert card.left_out["twin"] == sum(split_of(first.case) != split_of(second.case) for first, second in pairs) > 0


def test_cases_that_only_lie_close_are_no_twins(frozen):
    _, card = frozen([with_last(number, size) for number in range(15) for size in (0.125, 0.131, 0.135)], check=False)
    assert card.left_out == {}


def test_kept_splits_are_the_corpuss_own_and_the_card_counts_their_overlap(frozen):
    other = TEXEN_ROW | {"values": ["0.44", "-0.12", "0.12", "-0.00", "0.00"]}
    files = [("train_70.json", TEXEN_ROW), ("test_70.json", TEXEN_ROW), ("test_70.json", other), ("val.json", other)]
    _, card = frozen([to_record(row, name, name) for name, row in files], keep_splits=True, synthetic=None)

    assert [(counts.rows, counts.overlap) for counts in card.splits.values()] == [(1, 0), (1, 0), (2, 1)]
    assert "1 of the 2 narrations in test" in card.notes[0]
    assert "Burton" in card.credits[0]


def test_made_up_cases_avoid_the_numbers_of_a_kept_test_split(frozen):
    first, _ = frozen([], synthetic=4, check=False)
    held_out = [
        parse_record({"case": record.case, "text": "A text.", "published": {"corpus": "texen", "split": "test"}})
        for record in read_split(first, "train")
    ]
    folder, card = frozen(held_out, synthetic=4, keep_splits=True)

    numbers = {split: {fingerprint(r.case) for r in records} for split, records in splits_of(folder).items()}
    assert len(numbers["train"]) == len(numbers["test"]) == 4
    assert not numbers["train"] & numbers["test"]
    assert card.overlap == 0


def test_a_small_project_is_filled_with_true_generated_narrations_and_told_what_it_needs(frozen):
    folder, card = frozen([in_split("train"), in_split("test")], synthetic=None)

    _, *filling = read_split(folder, "train")
    assert len(filling) == card.splits["train"].synthetic == 199
    assert {(r.origin, r.narrator, r.case.kind, split_of(r.case)) for r in filling} == {
        ("generated", "rules", "metrics", "train")
    }
    assert all(check(record.case, record.text).proved for record in filling[:10])
    assert card.needed == 29
    assert "no validation score. It needs about 29 more" in card.notes[0]


def test_a_project_with_three_splits_is_not_filled(frozen):
    _, card = frozen([in_split(split) for split in ("train", "validation", "test")], synthetic=None)
    assert (card.splits["train"].rows, card.scorable) == (1, True)


def test_contradicted_imports_are_left_out_of_train_counted_and_listed(frozen):
    wrong = [in_split(split, text="The recall is 93%.") for split in ("train", "train", "test")]
    folder, card = frozen([*wrong, in_split("train"), in_split("validation")])

    listed = [json.loads(line) for line in (folder / "contradicted.jsonl").read_text().splitlines()]
    assert [(entry["split"], len(entry["findings"])) for entry in listed] == [("train", 1), ("test", 1)]
    assert [counts.rows for counts in card.splits.values()] == [1, 1, 1]
    assert (card.left_out, card.contradicted, card.pass_rate) == ({"duplicate": 1, "contradicted": 1}, 2, 0.5)


def test_what_a_reviewer_approved_is_not_checked_again(tmp_path):
    disputed = in_split("train", text="The recall is 93%.")
    card = freeze([disputed], tmp_path / "out", Settings(check=False, synthetic=0), pass_rate=0.8)

    assert (card.splits["train"].narrations, card.pass_rate) == (1, 0.8)
    assert "contradicted.jsonl" not in card.files


@pytest.mark.parametrize(
    ("filters", "ids"),
    [
        ({"kinds": "attribution"}, [2]),
        ({"origins": ["imported"]}, [3]),
        ({"projects": ["loans"]}, [1, 3]),
        ({"annotators": ["annotator-1", "annotator-2"]}, [1, 2]),
        ({"without_annotators": ["annotator-1"]}, [2, 3]),
    ],
)
def test_filters_choose_narrations(frozen, filters, ids):
    records = [
        in_split("train", id=1, origin="written", project="loans", annotator="annotator-1"),
        in_split("train", explanation, id=2, origin="edited", project="churn", annotator="annotator-2"),
        in_split("train", id=3, project="loans"),
    ]
    folder, _ = frozen(records, **filters, synthetic=None if "origins" in filters else 0)
    assert [record.id for record in read_split(folder, "train")] == ids


@pytest.mark.parametrize(
    ("records", "settings", "cause"),
    [([table(1, text=None)], {}, "1 without a text"), ([table(1)], {"projects": "typo"}, "not chosen by the filters")],
)
def test_a_dataset_of_nothing_that_was_given_is_refused(frozen, tmp_path, records, settings, cause):
    with pytest.raises(InputError, match=cause):
        frozen(records, **settings)
    assert not list(tmp_path.iterdir())


def test_the_same_input_and_seed_give_the_same_bytes(frozen):
    first, again, other = (contents(frozen(MIXED, factor=3, synthetic=2, seed=seed)[0]) for seed in (1, 1, 2))

    assert first == again
    assert {path.stem for path in first if first[path] != other[path]} >= {"train"}
    assert all(first[path] == other[path] for path in first if path.stem in ("validation", "test"))


def test_a_narration_has_the_same_copies_in_the_next_version(frozen):
    before, after = (list(read_split(frozen(records, factor=4)[0], "train")) for records in (MIXED[10:], MIXED))
    assert after[-len(before) :] == before


def test_an_export_imports_again_without_loss_or_doubling(frozen):
    first, card = frozen(MIXED, factor=4, synthetic=3)
    second, again = frozen(read_records(first) * 2, factor=4, synthetic=None)

    assert splits_of(second) == splits_of(first)
    assert again.splits == card.splits
    assert again.left_out["duplicate"] == len(MIXED) + 3


def test_a_dataset_of_questions_keeps_made_up_ones_out_of_test(frozen):
    asked = TEXEN_ROW | {"question": "What is the value of F5?", "answer": "-0.12", "question_id": 5}
    folder, card = frozen([to_record(asked, "qa.json", ""), table(1)], questions=90, keep_splits=True, factor=10)

    found = splits_of(folder)
    assert [len(records) for records in found.values()] == [90, 10, 1]
    assert {(r.origin, split_of(r.case)) for r in found["validation"]} == {("generated", "validation")}
    assert found["test"][0].linearised.endswith("Answer the following question: What is the value of F5?")
    assert card.left_out == {"no_question": 1}


def test_a_frozen_dataset_never_changes(tmp_path):
    card = freeze(MIXED[:4], tmp_path / "out", PLAIN)
    before = contents(tmp_path)

    assert freeze(MIXED[:4], tmp_path / "out", PLAIN) == card
    with pytest.raises(InputError, match="never changes"):
        freeze(MIXED[:5], tmp_path / "out", PLAIN)
    assert contents(tmp_path) == before


@pytest.mark.parametrize(("out", "cause"), [(".", "is not empty"), ("notes.txt", "could not be written")])
def test_other_files_are_never_overwritten(tmp_path, out, cause):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(InputError, match=cause):
        freeze(MIXED, tmp_path / out, PLAIN)
    assert list(contents(tmp_path).values()) == [b"mine"]


@pytest.mark.parametrize("at", [0, 0.95, 1])
def test_a_cancelled_export_leaves_nothing(tmp_path, at):
    def cancel(done, doing):
        if done >= at:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        freeze(MIXED[:4], tmp_path / "out", PLAIN, total=4, progress=cancel)
    assert not list(tmp_path.iterdir())


def test_a_full_disk_fails_in_plain_words_and_leaves_nothing(tmp_path):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, limits[1]))
    try:
        with pytest.raises(InputError, match=r"could not be written: .*File too large"):
            freeze([table(number, origin="written") for number in range(500)], tmp_path / "out", PLAIN)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert not list(tmp_path.iterdir())


def test_a_killed_export_leaves_no_version_and_the_next_one_tidies_up(tmp_path):
    script = (
        "import os, pathlib, sys; from narrate.datasets import Settings, freeze;"
        "freeze([], pathlib.Path(sys.argv[1]), Settings(synthetic=1),"
        "       progress=lambda done, _: done == 1 and os.kill(os.getpid(), 9))"
    )
    assert subprocess.run([sys.executable, "-c", script, tmp_path / "out"], check=False).returncode == -signal.SIGKILL
    assert not (tmp_path / "out").exists()

    freeze(MIXED[:4], tmp_path / "out", PLAIN)
    assert [path.name for path in tmp_path.iterdir()] == ["out"]
