"""The job in which a project's active narrator writes drafts."""

from annotate.jobs.narrators import load_and_keep
from annotate.jobs.queue import enqueue
from annotate.jobs.run import Run
from annotate.models import Job
from annotate.workflow.drafts import add_drafts, cases_to_draft
from explain.errors import InputError
from narrate.records import RULES

BATCH = 32  # cases in one job. The rest are the next job's, so that exports and uploads get their turn between.


def write(run: Run, *, count: int, tried: list[int]) -> None:
    """Draft `count` cases. `tried` are those whose draft was a text that a reviewer had already turned down."""
    project = run.project
    if not (narrator := project.narrators.filter(active=True).first()):
        raise InputError("This project has no active narrator. Train one, or promote one.")
    cases = list(cases_to_draft(project).exclude(pk__in=tried)[: min(count, BATCH)])
    if not cases:
        run.finish(drafts=0, notes=["No case is waiting for a draft. Upload a table to make more cases."])
        return
    drafts = load_and_keep(run, narrator).draft(
        [case.record for case in cases], guide=project.rating_guide, progress=run.progress
    )
    by_rules = sum(draft.narrator == RULES for draft in drafts)
    with run.finishing() as result:
        result["drafts"] = add_drafts(project=project, drafts=list(zip(cases, drafts, strict=True)))
        if by_rules:
            result["notes"] = [f"The rule narrator stood in for {by_rules} of {len(drafts)}, and is named on those."]
        tried = tried + list(cases_to_draft(project).filter(pk__in=[c.pk for c in cases]).values_list("pk", flat=True))
        if count > BATCH and cases_to_draft(project).exclude(pk__in=tried).exists():
            result["next"] = enqueue(Job.Kind.DRAFT, project=project, count=count - BATCH, tried=tried).pk
