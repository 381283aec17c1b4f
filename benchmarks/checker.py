"""The checker: errors caught, true texts flagged, and time.

python -m benchmarks.checker DATA [--twins FILE]… [--entailment]

`--twins` scores more files of twins. `--entailment` runs facebook/bart-large-mnli on the published twins, which
takes several minutes on a CPU.
"""

import argparse
import json
import subprocess
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random

from benchmarks.corruptions import CORRUPTIONS
from explain.cases import Case
from narrate.check import check, sentences
from narrate.reading import read_records
from narrate.records import MAX_TEXT_LENGTH, Record, parse_case

OWN = Path(__file__).with_name("twins")
CORPORA = {
    "metric-narrations": ["metric-narrations/train_data_original.json"],
    "texen": ["texen/train_70-20-10.json", "texen/val.json"],
}
TESTS = ["metric-narrations/test set.json", "texen/test_70-20-10.json"]

Row = tuple[str, str]


@dataclass(frozen=True)
class Twin:
    case: Case
    true_text: str
    false_text: str
    hard: bool


def read_twins(path: Path) -> list[Twin]:
    rows = map(json.loads, path.read_text(encoding="utf-8").splitlines())
    return [Twin(parse_case(r["case"]), r["true_text"], r["false_text"], r["difficulty"] == "hard") for r in rows]


def twins_in(folder: Path) -> list[Twin]:
    return [twin for path in sorted(folder.glob("*.jsonl")) for twin in read_twins(path)]


def flags(case: Case, text: str | None) -> bool:
    return bool(check(case, text or "").findings)


def rate(outcomes: list[bool]) -> str:
    return f"{sum(outcomes)} of {len(outcomes)} ({sum(outcomes) / len(outcomes):.1%})"


def twins(name: str, pairs: list[Twin]) -> Iterator[Row]:
    yield f"{name}: everyday errors caught", rate([flags(t.case, t.false_text) for t in pairs if not t.hard])
    yield f"{name}: all errors caught", rate([flags(t.case, t.false_text) for t in pairs])
    yield f"{name}: true texts flagged", rate([flags(t.case, t.true_text) for t in pairs])
    yield f"{name}: false texts proved", rate([check(t.case, t.false_text).proved for t in pairs])
    yield f"{name}: true texts proved", rate([check(t.case, t.true_text).proved for t in pairs])


def football(records: list[Record]) -> Iterator[Row]:
    labels = [(record.model_extra or {})["label"] == "wrong" for record in records]
    agreeing = [flags(record.case, record.text) == wrong for record, wrong in zip(records, labels, strict=True)]
    yield "Football narratives: agreement with their labels", rate(agreeing)


def experts(corpora: dict[str, list[Record]]) -> Iterator[Row]:
    """A flagged narration counts as a false alarm unless a model, reading it, found the error real."""
    wrong = json.loads((OWN / "expert_errors.json").read_text())
    for name, records in corpora.items():
        flagged = [flags(record.case, record.text) for record in records]
        yield f"{name}, train and validation: flagged", rate(flagged)
        yield f"{name}: false alarms", rate([hit for place, hit in enumerate(flagged) if place not in wrong[name]])
        unjudged = sum(len(check(record.case, record.text or "").unjudged) for record in records)
        yield f"{name}: sentences unjudged", f"{unjudged / sum(len(sentences(r.text or '')) for r in records):.0%}"


def corrupted(records: list[Record]) -> Iterator[Row]:
    clean = [record for record in records if not flags(record.case, record.text)]
    for name, corrupt in CORRUPTIONS.items():
        rng = Random(0)
        texts = ((record.case, corrupt(record.case, record.text or "", rng)) for record in clean)
        yield f"Caught: {name[0].lower()}{name[1:]}", rate([flags(case, text) for case, text in texts if text])


def seconds(texts: list[tuple[Case, str]]) -> float:
    """The least CPU time of three runs."""
    runs = []
    for _ in range(3):
        start = time.process_time()
        for case, text in texts:
            check(case, text)
        runs.append(time.process_time() - start)
    return min(runs)


def speed(samples: dict[str, list[Record]]) -> Iterator[Row]:
    for name, records in samples.items():
        texts = [(record.case, record.text or "") for record in records[:100]]
        words = sum(len(text.split()) for _, text in texts)
        yield f"Time for 200 words, {name}", f"{seconds(texts) / words * 200_000:.1f} ms"
    case, text = samples["texen"][0].case, f"{samples['texen'][0].text} "
    for shape, piece in {"sentences": text, "one sentence": text.replace(". ", ", ")}.items():
        longest = (piece * (MAX_TEXT_LENGTH // len(piece) + 1))[:MAX_TEXT_LENGTH]
        tenth, whole = seconds([(case, longest[: MAX_TEXT_LENGTH // 10])]), seconds([(case, longest)])
        yield (
            f"{MAX_TEXT_LENGTH:,} characters in {shape}",
            f"{whole * 1000:.0f} ms, {whole / tenth:.1f} times a tenth of it",
        )
    line, start = json.dumps(samples["texen"][0].as_json()).encode(), time.perf_counter()
    subprocess.run([sys.executable, "-m", "saywhy", "check", "-"], input=line, capture_output=True, check=False)
    yield "`saywhy check` on one record", f"{time.perf_counter() - start:.2f} s"


def entailment(pairs: list[Twin]) -> Iterator[Row]:
    """The model is given the threshold that suits it best on these very texts."""
    from benchmarks.entailment import MODEL, Entailment

    texts = [(twin.case, text) for twin in pairs for text in (twin.true_text, twin.false_text)]
    truths = [False, True] * len(pairs)
    peer, start = Entailment(), time.process_time()
    scores = [peer.contradiction(case, text) for case, text in texts]
    taken = time.process_time() - start
    theirs = min(sum((score >= bar) != truth for score, truth in zip(scores, truths, strict=True)) for bar in scores)
    ours = sum(flags(*text) != truth for text, truth in zip(texts, truths, strict=True))
    yield f"Errors in {len(texts)} texts: the checker, {MODEL}", f"{ours}, {theirs}"
    yield f"Speed beside {MODEL}, in CPU time", f"{taken / seconds(texts):,.0f} times"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--twins", type=Path, action="append", default=[])
    parser.add_argument("--entailment", action="store_true")
    arguments = parser.parse_args()
    data = arguments.data

    published = read_twins(data / "checker/twins.jsonl")
    narratives = read_records(data / "checker/football-narratives.jsonl")
    corpora = {
        name: [record for file in files for record in read_records(data / file)] for name, files in CORPORA.items()
    }
    parts = [
        twins("Published twins", published),
        twins("Own twins", twins_in(OWN)),
        twins("Unread twins", twins_in(OWN / "unread")),
        *(twins(path.name, read_twins(path)) for path in arguments.twins),
        football(narratives),
        experts(corpora),
        ((f"{file}: flagged", rate([flags(r.case, r.text) for r in read_records(data / file)])) for file in TESTS),
        corrupted([record for records in corpora.values() for record in records]),
        speed({**corpora, "football narratives": narratives}),
        entailment(published) if arguments.entailment else (),
    ]
    print("| Measure | Result |\n|---|---|")
    for part in parts:
        for measure, result in part:
            print(f"| {measure} | {result} |", flush=True)


if __name__ == "__main__":
    main()
