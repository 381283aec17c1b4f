"""Jobs that train a narrator, and score it."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path, PurePath
from typing import Any

from django.conf import settings as site

from annotate.jobs import spreading
from annotate.jobs.archives import scratch, storing, unpack
from annotate.jobs.narrators import load
from annotate.jobs.queue import enqueue
from annotate.jobs.run import Run
from annotate.models import Job, Narrator
from annotate.workflow import narrators
from explain.progress import between
from narrate import scores
from narrate.neural.recipes import Settings
from narrate.records import Split

MAX_POINTS = 400  # of a loss curve


def train(run: Run, *, dataset: int, settings: dict[str, Any], promote: narrators.Promotion) -> None:
    project, chosen = run.project, Settings(**settings)
    name = f"{PurePath(chosen.base).name[:150]}-{project.narrators.count() + 1}"
    narrator = Narrator(project=project, name=name, dataset=project.datasets.get(pk=dataset), settings=settings)
    run.log.clear()  # a resumed run tells its losses again
    with scratch(run) as folder, _checkpoints(run) as checkpoints:
        narrator.summary = spreading.train(
            site.TRAINING_PROCESSES,
            dataset=unpack(narrator.dataset.archive, folder / "dataset"),
            out=folder / "narrator",
            settings=chosen,
            name=name,
            checkpoints=checkpoints,
            progress=run.progress,
            on_event=partial(_keep, run.log),
        )
        with storing(folder / "narrator", narrator.archive), run.finishing() as result:
            narrator.save()
            result.update(narrator=narrator.pk, notes=narrator.summary["notes"])
            if promote == "always" or (promote == "if_better" and not project.narrators.filter(active=True).exists()):
                result["next"] = narrators.promote(narrator=narrator).pk
            if narrator.dataset.facts.splits["validation"].rows:
                challenge = promote == "if_better"
                enqueue(Job.Kind.SCORE, project=project, narrator=narrator.pk, split="validation", challenge=challenge)


def score(run: Run, *, narrator: int, split: Split, challenge: bool = False) -> None:
    """With `challenge`, it takes the active narrator's place if it beats that one on the same records."""
    scored = run.project.narrators.get(pk=narrator)
    rival = run.project.narrators.filter(active=True).exclude(pk=narrator).first() if challenge else None
    entrants, results = [scored, rival] if rival else [scored], []
    for place, entrant in enumerate(entrants):
        loaded, progress = load(run, entrant), between(run.progress, place / len(entrants), (place + 1) / len(entrants))
        with scratch(run) as folder:
            results.append(scores.score(unpack(scored.dataset.archive, folder), loaded, split=split, progress=progress))
    with run.finishing() as result:
        scored = Narrator.objects.select_for_update().get(pk=narrator)
        scored.scores[split] = results[0]
        scored.save(update_fields=["scores"])
        result.update(narrator=narrator, notes=list(results[0]["notes"]))
        if rival and scores.is_better(*results):
            narrators.promote(narrator=scored)
            result["notes"].append(f"{scored} is better than {rival} on validation, so it took its place.")
        elif rival:
            result["notes"].append(f"{scored} is no better than {rival} on validation, so {rival} stays.")


@contextmanager
def _checkpoints(run: Run) -> Iterator[Path]:
    """A folder that outlives a stopped worker. That of any job which has ended goes when a run begins or ends."""
    root = Path(site.WORK_ROOT, "checkpoints")

    def clear_ended() -> None:
        live = set(map(str, Job.objects.filter(status__in=Job.LIVE).values_list("pk", flat=True)))
        for folder in root.glob("*"):
            if folder.name not in live:
                shutil.rmtree(folder, ignore_errors=True)

    clear_ended()
    try:
        yield root / str(run.job.pk)
    finally:
        clear_ended()


def _keep(log: dict[str, Any], event: dict[str, Any]) -> None:
    """Each value is replaced, never changed, since the heartbeat's thread reads the log meanwhile."""
    if "step" not in event:
        log.update(event)
        return
    history = [*log.get("history", []), event]
    if len(history) > MAX_POINTS:
        history = [point for place, point in enumerate(history) if place % 2 or "validation_loss" in point]
    log["history"] = history
