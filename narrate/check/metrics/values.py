"""The value of a named metric, and metrics that the table doesn't hold."""

from collections.abc import Iterator
from dataclasses import replace

from narrate.check.language.clauses import Clause
from narrate.check.language.owners import Owner
from narrate.check.language.quantities import Quantity
from narrate.check.language.terms import Term
from narrate.check.metrics.facts import TITLES, Facts, figure_name
from narrate.check.results import Verdict, best, negate, verdict, worst

_DESCRIBED = ("CATCH", "FIND", "MISS", "FLAG", "WRONG", "CLEAR", "RIGHT", "SHARE", "BASELINE", "GUESSING", "MAJORITY", "MINORITY", "ALERT", "means", "implies", "indicates", "signifies", "that", "shows", "suggests")


def judge(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    for term in clause.all("NUMBER"):
        if term.read or not (number := term.number) or not is_score(clause, term, number):
            continue
        owner = clause.sentence.owner(term, "METRIC", "DERIVED")
        if owner and owner.mention not in clause.places and clause.sibling and clause.sibling.is_compared and clause.subjects:
            owner = None  # "every metric except recall is above 0.8"
        if owner and (owner.paired or _is_linked(clause, term, owner)):
            shared = len(clause.subjects) > 1 and owner.mention in clause.group and (number.bounds or len(clause.all("NUMBER")) == 1) and (number.bounds or clause.has("BOTH", "ALL")) and clause.group[-1].start < term.start and not clause.between(clause.group[0], clause.group[-1]).has("NUMBER")
            yield _of_all(facts, clause, term, number) if shared and not owner.paired else _of_one(facts, clause, term, number, owner)
        elif owner is None and len(clause.subjects) == len(numbers := clause.all("NUMBER")) > 1 and not clause.has(*_DESCRIBED):
            name = clause.subjects[numbers.index(term)]
            yield verdict("value", [term], [name], facts.fits(number, name), facts.tell(name))
        elif number.upper and not clause.subjects and clause.has("METRIC_NOUN"):
            ends = replace(number, upper=None).fits_share(min(facts.table.values())), replace(number, value=number.upper, upper=None).fits_share(max(facts.table.values()))
            holds = True if all(ends) else worst(facts.fits(number, name) for name in facts.table)
            yield verdict("value", [term], list(facts.table), holds or (None if clause.has("other", "REST", "most") else holds), facts.tell(*facts.table))
        elif owner is None and clause.subjects and (number.bounds or len(clause.all("NUMBER")) == 1) and not clause.has(*_DESCRIBED, "CLASS", "UNKNOWN") and not clause.beside(term, 1).has("of"):
            yield _of_all(facts, clause, term, number)


def is_score(clause: Clause, term: Term, number: Quantity) -> bool:
    """Whether a number could be one of the case's fractions, as it stands now."""
    after = clause.beside(term, 1)
    if term.has("BASE") or not 0 <= number.value <= 100 or number.signed or after.has("ASIDE") or clause.previous(term, "of", "at", "=", "a", "is").has("ASIDE"):
        return False
    if clause.has("CONDITION") and not clause.has("FLAG", "BASELINE") or clause.before(term, 8).has("WISH", "ELSEWHERE") and not clause.has("BASELINE") and not term.has("FRACTION") or clause.after(term, 3).has("ELSEWHERE", "target", "goal"):
        return False
    return not term.has("COUNT") or (not term.has("SPELT") and not after.has("UNKNOWN", "DATA", "METRIC_NOUN", "CLASS_NOUN", ")") and (number.value > 10 or number.value in (0, 1)))


def _is_linked(clause: Clause, term: Term, owner: Owner) -> bool:
    gap = owner.gap
    if not owner.follows:
        return len(gap.terms) <= 4 and not gap.has("VERB", "with", "CLASS") and not (gap.has("of") and gap.has("UNKNOWN"))
    return not gap.has(*_DESCRIBED, "NUMBER") and len(gap.terms) <= 12 and not clause.after(term, 1).has("of", "CLASS") or not gap.terms


def _of_one(facts: Facts, clause: Clause, term: Term, number: Quantity, owner: Owner) -> Verdict:
    name, terms = figure_name(owner.mention), [term, owner.mention]
    holds = facts.fits(number, name)
    if name not in facts.table and owner.mention.has("METRIC") and not holds:
        return verdict("unknown_name", terms, [name], None if name in facts.figures and holds is None else False, facts.tell_absent(name))
    if holds is False and any(facts.fits(number, figure_name(peer)) for peer in owner.peers):
        holds = None
    if holds is False and clause.has("BASELINE", "GUESSING") and (number.fits_share(0.5) or any(map(number.fits_share, facts.shares.values()))):
        holds = True
    if holds is False and name == "alarm" and facts.fits(number, "discovery"):
        holds = None  # many say "false positive rate" for this
    if denials := clause.before(term, 1).all("NOT") or (clause.before(term, 3).all("NOT") if term.has("VERB") else []):
        holds = negate(holds)
    elif denials := clause.before(term, 4).find("NOT ..1 REACHES") or []:
        holds = facts.fits(replace(number, hedge="under"), name)
    mixed_up = [TITLES.get(other, other) for other in facts.table if other != name and not number.bounds and facts.fits(number, other)]
    return verdict("value", [*terms, *denials], [name], holds, facts.tell(name) + (f" That number is {mixed_up[0]}." if mixed_up else ""))


def _of_all(facts: Facts, clause: Clause, term: Term, number: Quantity) -> Verdict:
    """One number for the clause's subjects: "both round to 0.97", "all are above 90%"."""
    each = [facts.fits(number, name) for name in clause.subjects]
    denials = clause.before(term).all("NOT", "no other")
    holds = negate(best(each)) if denials else worst(each)
    if holds is False and not number.bounds and not clause.has("BOTH", "ALL") and (best(each) or (not clause.referring and facts.fits_any(number) is not False and len(clause.terms) > 5)):
        holds = best(each) or None
    return verdict("value", [term, *clause.referring, *denials], clause.subjects, holds, facts.tell(*clause.subjects))
