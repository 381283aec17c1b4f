import hashlib
import json

import datasets
import mlcroissant
import pytest

from narrate.datasets import Settings, freeze
from tests.narrate.datasets.samples import explanation, in_split, splits_of, table

WHOLE = [make(number, id=number) for number in range(15) for make in (table, explanation)]


@pytest.fixture(scope="module", params=[WHOLE, [in_split("train")]], ids=["three splits", "train alone"])
def folder(request, tmp_path_factory):
    out = tmp_path_factory.mktemp("published") / "loans"
    freeze(request.param, out, Settings(factor=2, synthetic=0, licence="CC-BY-4.0"), title='Loans: "2027" <b>\n# no')
    return out


def texts(folder):
    return {split: [record.text for record in records] for split, records in splits_of(folder).items() if records}


def test_hugging_face_loads_the_folder_as_it_is(folder, tmp_path, monkeypatch):
    monkeypatch.setattr(datasets.config, "HF_HUB_OFFLINE", True)
    loaded = datasets.load_dataset(str(folder), cache_dir=str(tmp_path))

    assert {split: list(rows["text"]) for split, rows in loaded.items()} == texts(folder)
    assert loaded["train"][0]["linearised"].startswith(("<MetricsInfo>", "Predicted class"))


def test_croissant_validates_and_yields_the_same_texts(folder):
    described = mlcroissant.Dataset(folder / "croissant.json")
    found = {
        s.id: [row[f"{s.id}/text"].decode() for row in described.records(s.id)] for s in described.metadata.record_sets
    }

    assert not described.metadata.issues.errors
    assert found == texts(folder)


def test_the_card_has_every_data_files_checksum(folder):
    files = json.loads((folder / "card.json").read_text())["files"]
    readme = (folder / "README.md").read_text()

    assert len(files) == 10
    for name, file in files.items():
        assert hashlib.sha256((folder / name).read_bytes()).hexdigest() == file["sha256"]
        assert file["sha256"] in readme


def test_a_title_stays_text(folder):
    assert '\n# Loans: "2027" \\<b\\> \\# no, version 1\n' in (folder / "README.md").read_text()


def test_lengths_and_vocabulary_are_those_of_the_sources(frozen):
    written = ["Recall is 41%. It's low.", "The recall, at 41.00%, is low, low indeed"]
    _, card = frozen([in_split("train", text=text) for text in written], factor=5, check=False)

    assert card.words.model_dump() == {
        "shortest": 5,
        "longest": 8,
        "mean": 6.5,
        "deviation": 1.5,
        "sentences": {"1": 1, "2": 1, "3": 0, "more": 0},
        "vocabulary": 7,
    }
