"""Records in, a finished dataset out: the one implementation behind the command, Python and the app."""

import math
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing
from itertools import cycle
from pathlib import Path
from random import Random
from typing import get_args

from explain.errors import InputError
from explain.progress import Progress, between, silent
from narrate.corpora import CREDITS
from narrate.datasets.building import Builder
from narrate.datasets.card import REASONS, Card, Kind, Settings
from narrate.datasets.describing import describe, notes
from narrate.datasets.folders import staged
from narrate.datasets.ledger import Ledger
from narrate.datasets.splits import SPLITS
from narrate.datasets.versions import write_manifest
from narrate.records import Record, Split
from narrate.synthetic import question_record, synthetic_case

ENOUGH_TO_TRAIN = 200  # narrations, up to which a dataset that is too small is filled
SURENESS = 0.95  # that the narrations asked for will fill the empty splits
REPORT_EVERY = 50  # records


def freeze(
    records: Iterable[Record],
    out: Path,
    settings: Settings,
    *,
    title: str = "Narrations",
    version: int = 1,
    pass_rate: float | None = None,
    total: int | None = None,
    progress: Progress = silent,
) -> Card:
    """Write the dataset to `out` in one pass. `pass_rate` is the reviewers', and `total` is for the progress."""
    with staged(out) as folder, closing(Ledger(folder.parent / "ledger")) as ledger:
        with ExitStack() as files:
            builder = Builder(folder, settings, ledger, files)
            reading_ends = 0.1 if settings.questions or settings.synthetic else 0.9
            _offer(builder, records, total, between(progress, 0, reading_ends))
            _fill(builder, between(progress, reading_ends, 0.95))
        progress(0.95, "Writing the card")
        write_manifest(folder, ledger.manifest())
        card = describe(folder, _card(builder, title, version, pass_rate))
        progress(1, "Frozen")
    return card


def _offer(builder: Builder, records: Iterable[Record], total: int | None, progress: Progress) -> None:
    for done, record in enumerate(records):
        if done % REPORT_EVERY == 0:
            progress(min(done / total, 1) if total else 0, f"Writing record {done + 1:,}")
        builder.offer(record)
    settings, left_out = builder.settings, builder.left_out
    if left_out and not (
        builder.held or left_out["drafted"] or left_out["contradicted"] or settings.synthetic or settings.questions
    ):
        causes = "; ".join(f"{number:,} {REASONS[reason]}" for reason, number in left_out.items())
        advice = ". `saywhy narrate` writes texts" if left_out["no_text"] else ""
        raise InputError(f"no record is left for the dataset: {causes}{advice}")


def _fill(builder: Builder, progress: Progress) -> None:
    """Add made-up records. They pass the same guards as any other, so none has the numbers of a held-out case."""
    settings, shares = builder.settings, builder.settings.shares
    wanted: dict[Split, int] = {"train": settings.questions or _synthetic_narrations(builder)}
    wanted["validation"] = settings.questions // 9 if shares.validation else 0  # the thesis has 27,000 and 3,000
    done, total = 0, sum(wanted.values())
    for split, number in wanted.items():
        made_up = _made_up(builder, split)
        for _ in range(number):
            if done % REPORT_EVERY == 0:
                progress(done / total, f"Making up record {done + 1:,}")
            while builder.add(next(made_up), made_here=True):
                pass
            done += 1


def _synthetic_narrations(builder: Builder) -> int:
    settings = builder.settings
    if settings.synthetic is not None or (settings.origins and "generated" not in settings.origins):
        return settings.synthetic or 0
    too_small = not builder.kept and (_needed(builder) or not builder.rows["train"])
    return max(0, ENOUGH_TO_TRAIN - builder.counts("train").narrations) if too_small else 0


def _made_up(builder: Builder, split: Split) -> Iterator[Record]:
    from narrate.rules import narrate_record  # with the checker, whose vocabulary takes a moment to load

    settings = builder.settings
    rng = Random(f"{settings.seed} {split}")
    kinds = cycle(settings.kinds or sorted(builder.kinds) or get_args(Kind))
    while True:
        if settings.questions:
            yield question_record(rng, split, settings.shares)
        else:
            case = synthetic_case(next(kinds), rng, split, settings.shares)
            yield narrate_record(Record(case=case)).replace(synthetic=True)


def _needed(builder: Builder) -> int:
    """The split follows from the numbers, so a new case lands in an empty one only by chance."""
    shares = builder.settings.shares._asdict()
    empty = [shares[split] for split in ("validation", "test") if shares[split] and not builder.rows[split]]
    return math.ceil(math.log(1 - SURENESS, 1 - min(empty) / 100)) if empty else 0


def _card(builder: Builder, title: str, version: int, pass_rate: float | None) -> Card:
    settings, pseudonym = builder.settings, builder.privacy.pseudonym
    named = {key: tuple(map(pseudonym, getattr(settings, key))) for key in ("annotators", "without_annotators")}
    if pass_rate is None and builder.checked:
        pass_rate = 1 - builder.contradicted / builder.checked
    card = Card(
        title=title,
        version=version,
        settings=settings.model_copy(update=named),
        splits={split: builder.counts(split) for split in SPLITS},
        words=builder.texts.lengths(),
        annotators=len(builder.annotators),
        pass_rate=None if pass_rate is None else round(pass_rate, 4),
        contradicted=builder.contradicted,
        unaugmented=builder.unaugmented,
        left_out={reason: builder.left_out[reason] for reason in REASONS if builder.left_out[reason]},
        dropped_keys=sorted(builder.privacy.dropped_keys),
        needed=0 if builder.kept or settings.questions else _needed(builder),
        credits=[CREDITS[corpus] for corpus in sorted(builder.corpora)],
    )
    return card.model_copy(update={"notes": list(notes(card, kept=builder.kept))})
