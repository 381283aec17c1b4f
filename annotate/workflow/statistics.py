"""How a study is going. Each figure takes a fixed number of queries, however large the project."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Any

from django.db.models import Avg, Count, Q, Sum
from django.db.models.functions import Least

from annotate.models import Assignment, Membership, Project, Status
from narrate.agreement import alpha


@dataclass(frozen=True)
class Coverage:
    cases: int
    wanted: int
    taken: int

    @property
    def share(self) -> float:
        return self.taken / self.wanted if self.wanted else 0


@dataclass(frozen=True)
class Tally:
    """One member's narrations."""

    member: Membership
    submitted: int = 0
    approved: int = 0
    returned: int = 0
    rejected: int = 0
    skipped: int = 0
    mean_seconds: float | None = None

    @property
    def pass_rate(self) -> float | None:
        return self.approved / settled if (settled := self.approved + self.rejected) else None


@dataclass(frozen=True)
class Agreement:
    metric: str
    alpha: float | None
    compared: int


def coverage(project: Project) -> Coverage:
    """How many of the wanted narrations are written, or being written."""
    each = project.narrations_per_case
    found = project.real_cases.aggregate(cases=Count("*"), filled=Sum(Least("taken", each), default=0))
    return Coverage(cases=found["cases"], wanted=found["cases"] * each, taken=found["filled"])


def statuses(project: Project) -> dict[str, int]:
    counted = project.narrations.with_consent().values_list("status").annotate(Count("pk"))
    return dict.fromkeys(Status.values, 0) | dict(counted)


def pass_rate(project: Project) -> float | None:
    """The share approved of the narrations that people wrote here and a reviewer has settled."""
    counts = project.narrations.exclude(author=None).aggregate(
        passed=Count("pk", filter=Q(status=Status.APPROVED)), failed=Count("pk", filter=Q(status=Status.REJECTED))
    )
    settled = counts["passed"] + counts["failed"]
    return counts["passed"] / settled if settled else None


def tallies(project: Project, members: list[Membership]) -> list[Tally]:
    outcomes = {str(s): Count("pk", filter=Q(status=s)) for s in (Status.APPROVED, Status.RETURNED, Status.REJECTED)}
    narrations = project.narrations.filter(author__in=members).values("author")
    rows = narrations.annotate(submitted=Count("pk"), mean_seconds=Avg("seconds"), **outcomes)
    counts: dict[int, dict[str, Any]]
    counts = {row["author"]: {key: value for key, value in row.items() if key != "author"} for row in rows}
    skips = project.assignments.filter(status=Assignment.Status.SKIPPED).values_list("member").annotate(Count("pk"))
    skipped = dict(skips)
    return [Tally(member, skipped=skipped.get(member.pk, 0), **counts.get(member.pk, {})) for member in members]


def tally(member: Membership) -> Tally:
    return tallies(member.project, [member])[0] if member.pk else Tally(member)


def commonest_findings(project: Project) -> list[tuple[str, int]]:
    """Each kind of finding, with the number of narrations that have one."""
    counts: Counter[str] = Counter()
    found = project.narrations.exclude(finding_kinds="").values_list("finding_kinds").annotate(Count("pk"))
    for kinds, count in found:
        counts.update(dict.fromkeys(kinds.split(), count))
    return counts.most_common()


def agreement(project: Project) -> list[Agreement]:
    """Krippendorff's alpha over all metrics and then for each, where a case has been rated more than once."""
    ratings_of: dict[str, dict[int, list[str]]] = defaultdict(lambda: defaultdict(list))
    shared = project.narrations.standing().filter(case__kind="metrics", case__taken__gt=1, draft_text="")
    for case, ratings in shared.values_list("case", "ratings"):
        for metric, rating in ratings.items():
            ratings_of[metric][case].append(rating)
    units = {metric: [unit for unit in cases.values() if len(unit) > 1] for metric, cases in sorted(ratings_of.items())}
    units = {"all": [unit for some in units.values() for unit in some], **units}
    return [Agreement(metric, alpha(some), len(some)) for metric, some in units.items() if some]


def progress(project: Project) -> dict[str, Any]:
    """All that a manager sees of the study."""
    members = list(project.memberships.select_related("user").order_by("user__username"))
    return {
        "coverage": coverage(project),
        "statuses": statuses(project),
        "pass_rate": pass_rate(project),
        "annotators": [each for each in tallies(project, members) if each.submitted or each.skipped],
        "findings": dict(commonest_findings(project)),
        "agreement": agreement(project),
    }
