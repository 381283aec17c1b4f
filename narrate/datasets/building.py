"""Each record's way into a split, or its reason for staying out."""

from collections import Counter
from contextlib import ExitStack
from hashlib import sha256
from pathlib import Path
from random import Random

from pydantic_core import to_json

from narrate.check import check
from narrate.datasets.augmenting import augment
from narrate.datasets.card import Kind, Reason, Settings, SplitCounts
from narrate.datasets.folders import CONTRADICTED
from narrate.datasets.ledger import Ledger
from narrate.datasets.privacy import Privacy
from narrate.datasets.splits import SPLITS, fingerprints
from narrate.datasets.statistics import TextStatistics
from narrate.datasets.writing import case_json, fields_of, json_line, split_writer
from narrate.linearise import linearise
from narrate.reading import is_copy
from narrate.records import Record, Split


class Builder:
    """Writes the splits as records are offered, and keeps count for the card."""

    def __init__(self, folder: Path, settings: Settings, ledger: Ledger, files: ExitStack) -> None:
        self.settings, self.ledger, self.privacy, self.texts = settings, ledger, Privacy(), TextStatistics()
        self.held: Counter[tuple[Split, Kind, str, bool]] = Counter()  # by split, kind, origin, and whether synthetic
        self.rows: Counter[Split] = Counter()
        self.left_out: Counter[Reason] = Counter()
        self.annotators: set[str] = set()
        self.corpora: set[str] = set()
        self.kinds: set[Kind] = set()  # of the records offered, whether or not they got in
        self.checked = self.contradicted = self.unaugmented = self.kept = 0
        self._write = {split: files.enter_context(split_writer(folder, split)) for split in SPLITS}
        self._contradicted = files.enter_context((folder / CONTRADICTED).open("wb"))

    def offer(self, record: Record) -> None:
        self.kinds.add(record.case.kind)
        if reason := self._unwanted(record) or self.add(record):
            self.left_out[reason] += 1

    def add(self, record: Record, *, made_here: bool = False) -> Reason | None:
        """Write the record into its split with its copies, or say why not."""
        record = self.privacy.publishable(record if record.origin else record.replace(origin="imported"))
        extra, numbers = record.model_extra or {}, fingerprints(record.case)
        question = record.question if self.settings.questions else None
        kept = record.published.split if self.settings.keep_splits and record.published else None
        split = kept or self.settings.shares.split(numbers.own)
        if split != "train" and not question and (record.narrator or record.origin not in ("written", "imported")):
            return "drafted"
        if not kept and self.ledger.is_elsewhere(numbers, split):
            return "twin"

        case = case_json(record)
        digest = sha256(case + to_json([record.text, question, extra.get("annotator")])).hexdigest()[:24]
        if not self.ledger.enter(numbers, split, digest, str(extra.get("id", digest))):
            return "duplicate"
        if not made_here and self._is_contradicted(record, case, split) and split == "train":
            self.ledger.take_out(numbers.own, split, digest)
            return "contradicted"

        self._count(record, split, kept=bool(kept))
        self._write[split](record, case, linearise(record.case, question))
        if split == "train" and self.settings.factor > 1 and not (question or extra.get("synthetic")):
            self._add_copies(record, Random(f"{self.settings.seed} {digest}"))  # the same copies in every version
        return None

    def counts(self, split: Split) -> SplitCounts:
        kinds: Counter[str] = Counter()
        origins: Counter[str] = Counter()
        synthetic = 0
        for (its_split, kind, origin, made_up), count in sorted(self.held.items()):
            if its_split == split:
                kinds[kind] += count
                origins[origin] += count
                synthetic += count * made_up
        cases, overlap = self.ledger.cases_and_overlap(split)
        return SplitCounts(
            rows=self.rows[split],
            narrations=kinds.total(),
            synthetic=synthetic,
            cases=cases,
            overlap=overlap,
            origins=dict(origins),
            kinds=dict(kinds),
        )

    def _unwanted(self, record: Record) -> Reason | None:
        settings, extra = self.settings, record.model_extra or {}
        annotator = str(extra.get("annotator", ""))
        if (
            (settings.kinds and record.case.kind not in settings.kinds)
            or (settings.origins and (record.origin or "imported") not in settings.origins)
            or (settings.projects and str(extra.get("project", "")) not in settings.projects)
            or (settings.annotators and annotator not in settings.annotators)
            or annotator in settings.without_annotators
        ):
            return "filtered"
        if is_copy(record):
            return "copy"
        if settings.questions:
            return None if record.question and isinstance(extra.get("reference"), str) else "no_question"
        return None if record.text and not record.text.isspace() else "no_text"

    def _is_contradicted(self, record: Record, case: bytes, split: Split) -> bool:
        """Texts of the other origins come from the app, where a reviewer approved them."""
        if not self.settings.check or self.settings.questions or record.origin not in ("imported", "generated"):
            return False
        findings = check(record.case, record.text or "").as_json()["findings"]
        self.checked += 1
        if findings:
            self.contradicted += 1
            self._contradicted.write(json_line(case, fields_of(record) | {"split": split, "findings": findings}))
        return bool(findings)

    def _count(self, record: Record, split: Split, *, kept: bool) -> None:
        extra = record.model_extra or {}
        self.held[split, record.case.kind, str(record.origin), bool(extra.get("synthetic"))] += 1
        self.rows[split] += 1
        self.kept += kept
        self.texts.add((record.question if self.settings.questions else record.text) or "")
        if "annotator" in extra:
            self.annotators.add(extra["annotator"])
        if record.published:
            self.corpora.add(record.published.corpus)

    def _add_copies(self, record: Record, rng: Random) -> None:
        copies = augment(record, self.settings.factor, rng)
        self.unaugmented += copies is None
        for copy in copies or ():
            self._write["train"](copy, case_json(copy), linearise(copy.case))
            self.rows["train"] += 1
