"""Scoring a narrator on one split of a dataset."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from explain.cases import Case
from explain.errors import InputError
from explain.progress import Progress, between, silent
from narrate import rules
from narrate.datasets import read_split
from narrate.datasets.splits import SPLITS, fingerprint
from narrate.formats import series
from narrate.linearise import linearise
from narrate.neural.lessons import is_question, validation_records, with_targets
from narrate.records import RULES, Record, Split
from narrate.scores.answers import exact_match, exact_reply
from narrate.scores.faithfulness import coverage, variety, wrong_sentences
from narrate.scores.intervals import share
from narrate.scores.overlap import bleu, meteor
from narrate.scores.parent import parent

if TYPE_CHECKING:
    from narrate.neural.narrator import Narrator

TEMPLATE = "template"


def score(
    dataset: Path,
    narrator: "Narrator | None" = None,
    *,
    split: Split = "test",
    template: bool = False,
    bleurt: str | None = None,
    texts: bool = False,
    progress: Progress = silent,
) -> dict[str, Any]:
    """The scores of drafts as they are delivered, under the names that the dataset has; all are percentages.

    Without a narrator, the rule narrator is scored, or with `template` the thesis's fixed template.
    With `texts`, the drafts come back too. An empty split gives only `records: 0` and a note.
    """
    if split not in SPLITS:
        raise InputError(f"The split is {split!r}, but must be {series(SPLITS, 'or')}.")
    if template and narrator:
        raise InputError("Score a narrator or the fixed template, not both at once.")
    records = with_targets(read_split(dataset, split, augmented=False))
    if split == "validation":
        records = validation_records(dataset)
    name = narrator.name if narrator else TEMPLATE if template else RULES
    scores: dict[str, Any] = {"narrator": name, "split": split, "records": len(records), "notes": []}
    if not records:
        return scores | {"notes": [f"There is no {split} score, since the dataset's {split} split is empty."]}
    if questions := list(filter(is_question, records)):
        replies = narrator.replies(questions, progress=progress) if narrator else list(map(exact_reply, questions))
        return scores | {"records": len(questions), "questions": exact_match(replies, questions)}

    judge = None
    if bleurt:
        from narrate.scores.bleurt import Bleurt

        judge = Bleurt(bleurt)  # before the drafts, so that a wrong name fails at once
    cases = [record.case for record in records]
    if narrator:
        drafts = narrator.write(records, progress=between(progress, 0, 0.9))
        written, raw = [draft.text for draft in drafts], [draft.raw for draft in drafts]
        own = [draft.narrator != RULES for draft in drafts]
        scores["from_model"] = share(own, signature="draft:full").as_json()
        scores["before_checking"] = wrong_sentences(raw, cases) | _overlap(raw, records)
    elif template:
        written = list(map(fixed_template, cases))
    else:
        written = [rules.narrate(record.case, questions=record.questions or ()) for record in records]
    progress(0.9, "Scoring")
    scores |= _overlap(written, records) | {
        "delivered": wrong_sentences(written, cases),
        "coverage": coverage(written, cases),
        "variety": variety(written),
    }
    if judge:
        scores["bleurt"] = judge.measure(written, [record.text or "" for record in records]).as_json()
    if split == "test":
        _score_unseen(scores, dataset, written, records)
    return scores | ({"texts": written} if texts else {})


def is_better(new: dict[str, Any], old: dict[str, Any]) -> bool:
    """Whether one narrator beats another on the same records: by exact match, or by BLEU, METEOR and PARENT together.

    Without a score there is no telling, and the answer is no.
    """

    def merit(scores: dict[str, Any]) -> float:
        if "questions" in scores:
            return scores["questions"]["exact_match"]["score"]
        return sum(scores[name]["score"] for name in ("bleu", "meteor", "parent"))

    return bool(new["records"] and old["records"]) and merit(new) > merit(old)


def fixed_template(case: Case) -> str:
    """The thesis's baseline (section 4.4.3): the model's input for three top features, without their values."""
    return re.sub(r",? with values \[[^]]*\]", "", linearise(case, top=3))


def _overlap(texts: Sequence[str], records: Sequence[Record]) -> dict[str, Any]:
    """As in the thesis, BLEU ignores letter case for metric narrations only."""
    references, cases = [record.text or "" for record in records], [record.case for record in records]
    return {
        "bleu": bleu(texts, references, lowercase=all(case.kind == "metrics" for case in cases)).as_json(),
        "meteor": meteor(texts, references).as_json(),
        "parent": parent(texts, references, cases).as_json(),
    }


def _score_unseen(scores: dict[str, Any], dataset: Path, texts: Sequence[str], records: Sequence[Record]) -> None:
    """A corpus's published test split may repeat cases of its train split, so the others get scores of their own."""
    seen = {fingerprint(record.case) for record in read_split(dataset, "train", augmented=False)}
    unseen = [place for place, record in enumerate(records) if fingerprint(record.case) not in seen]
    if len(unseen) < len(records):
        scores["notes"].append(f"{len(records) - len(unseen)} of the {len(records)} test cases are also in train.")
    if 0 < len(unseen) < len(records):
        overlap = _overlap([texts[place] for place in unseen], [records[place] for place in unseen])
        scores["not_in_train"] = {"records": len(unseen)} | overlap
