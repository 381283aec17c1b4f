"""Narrators: the default recipe beside the thesis's. Needs no Django, and uses a GPU if there is one.

python -m benchmarks.training DATA                      speed, in a few minutes
python -m benchmarks.training DATA RUN... --out DIR     whole runs by name, or `all`; about two hours on two cores

A run keeps its dataset, narrator and scores in DIR, and is never trained or scored twice. Validation picks its
weights, so each test split is scored once. Time the runs on an idle machine.
"""

import argparse
import json
import tempfile
import time
from pathlib import Path
from typing import Any

from sacrebleu import BLEU

from benchmarks.datasets import CORPORA, corpus
from explain.devices import best_device
from narrate import datasets
from narrate.datasets.splits import SPLITS
from narrate.neural.lessons import validation_records
from narrate.neural.narrator import Narrator
from narrate.neural.recipes import DEFAULT_BASE, RecipeName, Settings
from narrate.neural.sentences import split
from narrate.neural.slots import Slots
from narrate.neural.slotting import Slotting
from narrate.neural.training import train
from narrate.reading import read_records
from narrate.records import Record
from narrate.scores import score
from narrate.scores.overlap import bleu
from saywhy.progress import progress_bar

METRICS, TEXEN = CORPORA
# Each dataset's corpus, and how it is frozen. The published ones keep every text, as the thesis does.
DATASETS = {
    "metrics": (METRICS, datasets.Settings(keep_splits=True, check=False)),
    "texen": (TEXEN, datasets.Settings(keep_splits=True, check=False)),
    "metrics-leak-free": (METRICS, datasets.Settings(check=False)),
    "texen-leak-free": (TEXEN, datasets.Settings(check=False)),
    "questions": (None, datasets.Settings(keep_splits=True, questions=27_000)),
}
RUNS = {
    "texen": ("texen", Settings()),
    "metrics": ("metrics", Settings()),
    "texen-leak-free": ("texen-leak-free", Settings()),
    "metrics-leak-free": ("metrics-leak-free", Settings()),
    "metrics-no-mpu": ("metrics", Settings(mpu=False)),
    "texen-paper": ("texen", Settings(recipe="paper", minutes=30)),
    "metrics-paper": ("metrics", Settings(recipe="paper", minutes=30)),
    "texen-bart": ("texen", Settings(base="facebook/bart-base", minutes=10)),
    "questions": ("questions", Settings(minutes=10)),
}
QUICK_RECORDS = 128
QUICK_STEPS: dict[str, dict[RecipeName, int]] = {
    "cpu": {"default": 30, "paper": 4},
    "cuda": {"default": 200, "paper": 200},
}
TIMED_DRAFTS = 16


def frozen(data: Path, out: Path, name: str) -> Path:
    folder, (source, settings) = out / "datasets" / name, DATASETS[name]
    if not folder.exists():
        records = corpus(data, source) if source else read_records(data / "texen/qa_test_hard.json")
        datasets.freeze(records, folder, settings)
    return folder


def whole_run(data: Path, out: Path, name: str) -> dict[str, Any]:
    dataset, folder, kept = frozen(data, out, RUNS[name][0]), out / name, out / f"{name}.json"
    if not kept.exists():
        with progress_bar() as progress:
            if not folder.exists():
                train(dataset, folder, RUNS[name][1], checkpoints=out / "checkpoints", progress=progress)
            narrator, began = Narrator.load(folder), time.perf_counter()
            narrator.write(validation_records(dataset)[:TIMED_DRAFTS])
            result = {"summary": narrator.summary, "seconds_a_draft": (time.perf_counter() - began) / TIMED_DRAFTS}
            for part in ("validation", "test"):
                result[part] = score(dataset, narrator, split=part, texts=True, progress=progress)
        kept.write_text(json.dumps(result))
    return json.loads(kept.read_text())


def shown(measure: dict[str, float]) -> str:
    return f"{measure['score']:.1f} ({measure['low']:.1f} to {measure['high']:.1f})"


def by_rote(dataset: Path) -> None:
    """The BLEU of reciting a train narration unchecked, with the test table's names and numbers filled in."""
    train, test = (list(datasets.read_split(dataset, name, augmented=False)) for name in ("train", "test"))
    known = [" ".join(Slotting(Slots(r.case)).narration(part) or part for part in split(r.text)) for r in train]
    scorer, nearest, luckiest = BLEU(lowercase=True, effective_order=True), [], []
    for record in test:
        recited = list(map(Slots(record.case).fill, known))
        nearest.append(min(zip((distance(record, other) for other in train), recited, strict=True))[1])
        luckiest.append(max((scorer.sentence_score(text, [record.text]).score, text) for text in recited)[1])
    for title, texts in (("of the nearest table", nearest), ("that is most like the reference", luckiest)):
        measure = bleu(texts, [record.text for record in test], lowercase=True)
        print(f"\nBLEU of the train narration {title}: {shown(measure.as_json())}")


def distance(*records: Record) -> float:
    one, other = ({metric.name: metric.value for metric in record.case.metrics} for record in records)
    return sum(abs(one.get(name, -1) - other.get(name, -1)) for name in one | other)


def whole_runs(data: Path, out: Path, names: list[str]) -> None:
    results = {name: whole_run(data, out, name) for name in names}
    print("| Run | Minutes | Examples/s | s/draft | Validation BLEU | Test BLEU | METEOR | PARENT ", end="")
    print("| BLEU, METEOR off train | From the model | Unchecked: BLEU | wrong sentences |\n" + "|---" * 12 + "|")
    for name, result in results.items():
        summary, test = result["summary"], result["test"]
        if "questions" in test:
            continue
        unseen = test.get("not_in_train", test)
        cells = (
            f"{summary['seconds'] / 60:.1f} | {summary['examples_per_second']} | {result['seconds_a_draft']:.2f}",
            f"{result['validation']['bleu']['score']:.1f}",
            *(shown(test[measure]) for measure in ("bleu", "meteor", "parent")),
            f"{unseen['bleu']['score']:.1f}, {unseen['meteor']['score']:.1f}",
            f"{test['from_model']['score']:.0f}% | {test['before_checking']['bleu']['score']:.1f}",
            f"{test['before_checking']['wrong']['score']:.1f}%",
        )
        print(f"| {name} | {' | '.join(cells)} |")
    if "metrics" in results:
        by_rote(frozen(data, out, "metrics"))
    if {"metrics", "metrics-no-mpu"} <= results.keys():
        references = [record.text or "" for record in datasets.read_split(frozen(data, out, "metrics"), "test")]
        on, off = (
            bleu(results[run]["test"]["texts"], references, lowercase=True) for run in ("metrics", "metrics-no-mpu")
        )
        print(f"\nThe MPU's effect on test BLEU, from one seed: {shown(on.minus(off))}")
    if questions := results.get("questions", {}).get("test", {}).get("questions"):
        print(f"\nExact match on the thesis's questions: {shown(questions['exact_match'])}; {questions['by_kind']}")


def quick_run(records: list[Record], folder: Path, settings: Settings) -> float:
    """Narrations learnt in a second."""
    folder.mkdir()
    for part in SPLITS:
        lines = (json.dumps(record.as_json()) + "\n" for record in records if part == "train")
        (folder / f"{part}.jsonl").write_text("".join(lines))
    return train(folder, folder / "narrator", settings)["examples_per_second"]


def quick(data: Path, base: str) -> None:
    runs = [
        Settings(base=base, recipe=recipe, steps=steps) for recipe, steps in QUICK_STEPS[best_device().type].items()
    ]
    print("| Corpus | Narrations a second: default | paper | ratio |\n" + "|---" * 4 + "|")
    for name in CORPORA:
        records = [record.replace(published=None) for record in corpus(data, name)[:QUICK_RECORDS]]
        with tempfile.TemporaryDirectory() as folder:
            rate, paper_rate = (quick_run(records, Path(folder, run.recipe), run) for run in runs)
        print(f"| {name} | {rate:.1f} | {paper_rate:.2f} | {rate / paper_rate:.1f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("runs", nargs="*", metavar="RUN", help=f"all, or any of: {', '.join(RUNS)}")
    parser.add_argument("--out", type=Path, help="where whole runs are kept")
    parser.add_argument("--base", default=DEFAULT_BASE, help="the model whose speed is timed; a name or a folder")
    arguments = parser.parse_args()
    names = list(RUNS) if arguments.runs == ["all"] else arguments.runs
    if set(names) - set(RUNS) or (names and not arguments.out):
        parser.error(f"name runs out of {', '.join(RUNS)}, and give --out")
    print(f"On {best_device().type}\n")
    if names:
        whole_runs(arguments.data, arguments.out, names)
    else:
        quick(arguments.data, arguments.base)


if __name__ == "__main__":
    main()
