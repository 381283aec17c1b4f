"""Freezing: its speed and memory, and what the splits and the augmentation do to the two expert corpora.

python -m benchmarks.datasets DATA

`benchmarks.workbench` times the app's whole export job beside Label Studio's.
"""

import argparse
import math
import resource
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle, islice
from multiprocessing import get_context
from pathlib import Path
from random import Random

from narrate.check import check
from narrate.datasets import Settings, freeze
from narrate.datasets.augmenting import augment
from narrate.placeholders import restore
from narrate.reading import read_records
from narrate.records import Record

CORPORA = {
    "Metric narrations": ["metric-narrations/train_data_original.json", "metric-narrations/test set.json"],
    "TEXEN": ["texen/train_70-20-10.json", "texen/val.json", "texen/test_70-20-10.json"],
}
RUNS = [("Metric narrations", 10_000), ("Metric narrations", 100_000), ("TEXEN", 10_000), ("TEXEN", 100_000)]


def corpus(data: Path, name: str) -> list[Record]:
    return [record for file in CORPORA[name] for record in read_records(data / file)]


def varied(records: list[Record], size: int) -> Iterator[Record]:
    """The corpus over and over, with a new number in each case. Making them counts in the time."""
    rng = Random(0)
    for number, record in enumerate(islice(cycle(records), size)):
        parts, field = ("metrics", "value") if record.case.kind == "metrics" else ("features", "attribution")
        first, *rest = getattr(record.case, parts)
        value = math.copysign(rng.random(), getattr(first, "direction", 1))
        case = record.case.model_copy(update={parts: [first.model_copy(update={field: value}), *rest]})
        yield record.replace(case=case, id=number, origin="written", annotator=f"annotator-{number % 8}")


def timed_freeze(data: Path, name: str, size: int) -> tuple[float, float, float]:
    """Seconds, megabytes written, and the process's peak megabytes."""
    records = corpus(data, name)
    with tempfile.TemporaryDirectory() as scratch:
        began = time.perf_counter()
        card = freeze(varied(records, size), Path(scratch) / "out", Settings(factor=1, check=False))
        seconds = time.perf_counter() - began
    written = sum(file.size for file in card.files.values())
    return seconds, written / 1e6, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e3


def speed(data: Path) -> None:
    print("| Like | Narrations | Seconds | MB written | Peak MB |")
    print("|---|--:|--:|--:|--:|")
    for name, size in RUNS:
        with ProcessPoolExecutor(1, mp_context=get_context("spawn")) as own_process:
            seconds, written, peak = own_process.submit(timed_freeze, data, name, size).result()
        print(f"| {name} | {size:,} | {seconds:.2f} | {written:.0f} | {peak:.0f} |", flush=True)


def splits(data: Path) -> None:
    print("| Corpus | Splits | Train | Validation | Test | Test narrations with numbers in train |")
    print("|---|---|--:|--:|--:|--:|")
    for name in CORPORA:
        for keep in (True, False):
            with tempfile.TemporaryDirectory() as scratch:
                settings = Settings(factor=1, check=False, keep_splits=keep)
                card = freeze(corpus(data, name), Path(scratch) / "out", settings)
            sizes = " | ".join(str(counts.narrations) for counts in card.splits.values())
            print(f"| {name} | {'published' if keep else 'by numbers'} | {sizes} | {card.splits['test'].overlap} |")


def augmentation(data: Path) -> None:
    print("| Corpus | Narrations | Not augmented | Copies | Copies with other findings than their source |")
    print("|---|--:|--:|--:|--:|")
    corpora = {name: corpus(data, name) for name in CORPORA}
    corpora["TEXEN under its real names"] = [restore(record) for record in corpora["TEXEN"]]
    for name, records in corpora.items():
        unsafe = copies = different = 0
        for record in records:
            made, expected = augment(record, 10, Random(0)), findings(record)
            unsafe += made is None
            copies += len(made or ())
            different += sum(findings(copy) != expected for copy in made or ())
        print(f"| {name} | {len(records)} | {unsafe} | {copies:,} | {different} |", flush=True)


def findings(record: Record) -> list[str]:
    return sorted(finding.kind for finding in check(record.case, record.text or "").findings)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    arguments = parser.parse_args()
    speed(arguments.data)
    print()
    splits(arguments.data)
    print()
    augmentation(arguments.data)
