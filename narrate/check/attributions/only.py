"""That no other feature does the same: "the only factor against it", "only A and B support it"."""

from collections.abc import Iterator

from narrate.check.attributions.counts import pool_of
from narrate.check.attributions.facts import NEGLIGIBLE, Facts
from narrate.check.attributions.size import fits, size_of
from narrate.check.attributions.stance import stance
from narrate.check.language.clauses import Clause
from narrate.check.language.references import scope_of
from narrate.check.results import Verdict, unless, verdict, within

CUES = ("ONLY", "SEVERAL")
_UNNOTICED = 0.04  # of the largest attribution
_QUALIFIERS = (
    "DEGREE",
    "NOTICEABLE",
    "MAIN",
    "TOP",
    "important",
    "real",
    "meaningfully",
    "noticeably",
    "any",
    "worth",
    "note",
)


def judge(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    found = clause.subjects and clause.find(
        "one of SEVERAL",
        "the|its|your|his|her|their|'s ONLY",
        "ONLY the? ..1 FEATURE|FORMER|LATTER",
        "BE|stands not? alone",
        "FEATURE alone UP|DOWN",
    )
    if (
        found
        and found[-1].has("ONLY")
        and clause.has("IMPACT")
        and not stance(facts, clause)
        and (sized := size_of(clause))
    ):
        peers = [name for name in facts.features if name not in clause.subjects and fits(facts, name, sized.size)]
        if peers and sized.size != "SMALL" and not clause.has("REST", "other"):
            yield verdict("count", found[-1:], peers, None)  # "the only feature with a strong effect"
    if not found or not (said := stance(facts, clause)) or (said.negated and not found[-1].has("alone")):
        return
    only = next(term for term in found if term.has(*CUES))
    scope = _scope(facts, clause)
    if scope == [] and not clause.has("other", "remaining"):  # "among the top features" leaves out no close rival
        rivals = facts.side(said.sign).scores.keys() - clause.subjects
        if max(map(facts.share, rivals), default=0) > 0.7 * min(map(facts.share, clause.subjects)) > NEGLIGIBLE:
            yield verdict("count", [only], clause.subjects, None)
    if not scope or clause.beside(only, 1).has("other", "remaining") or (only.has("alone") and clause.has("NUMBER")):
        return
    others = [name for name in scope if name not in clause.subjects and facts.features[name].direction == said.sign]
    strongest = max(map(facts.share, others), default=0)
    if (denials := clause.before(only, 2).all("NOT")) or only.has("SEVERAL"):
        holds: bool | None = bool(others)
    elif clause.has(*_QUALIFIERS):  # "the only real objection"
        rivalled = strongest > max(0.7 * min(map(facts.share, clause.subjects)), NEGLIGIBLE)
        holds = unless(clause.has("TOP"), within(strongest <= NEGLIGIBLE, rivalled))
        if holds and clause.has("LARGE") and not clause.has("NOTICEABLE"):
            holds = all(fits(facts, name, "LARGE") for name in clause.subjects) or None
    else:
        holds = within(not others, strongest > (NEGLIGIBLE if facts.is_crowded else _UNNOTICED))
    terms = [only, *denials, *clause.referring, *said.terms, *clause.all("LARGE")]
    message = f"The other features on that side: {facts.strength.listed(others) or 'none'}."
    yield verdict("count", terms, [*clause.subjects, *others[:6]], unless(not said.firm, holds), message)


def _scope(facts: Facts, clause: Clause) -> list[str]:
    if clause.has("FORMER", "LATTER"):
        return next((other.subjects for other in clause.back(4) if len(other.subjects) > 1), [])
    pool, scope = pool_of(facts, clause), scope_of(clause)
    return pool.names if pool.size or scope is None else scope
