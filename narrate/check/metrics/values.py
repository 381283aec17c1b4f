"""The value of a named metric, and metrics that the table doesn't hold."""

from collections.abc import Iterator
from dataclasses import replace

from narrate.check.language.clauses import Clause
from narrate.check.language.owners import Owner
from narrate.check.language.quantity import Quantity
from narrate.check.language.terms import Run, Term
from narrate.check.mentions import figure_name
from narrate.check.metrics.descriptions import ACTS
from narrate.check.metrics.facts import Facts, title
from narrate.check.metrics.mood import is_of_another, is_of_some, is_supposed
from narrate.check.results import Verdict, best, negate, unless, verdict, worst

CUES = ("NUMBER",)
_DESCRIBING = (*ACTS, "SHARE", "BASELINE", "GUESSING", "MAJORITY", "MINORITY", "MEANS", "that")


def judge(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    for term, number in clause.numbers():
        if is_score(clause, term, number) and (found := _judge(facts, clause, term, number)):
            yield Verdict(found.claim, unless(is_elsewhere(clause, term), found.holds))


def is_score(clause: Clause, term: Term, number: Quantity) -> bool:
    """Whether a number could be one of the case's fractions, as it stands now."""
    after = clause.beside(term, 1)
    if (
        not 0 <= number.value <= 100
        or number.signed
        or after.has("ASIDE")
        or clause.previous(term, "of", "at", "=", "a", "is").has("ASIDE")
    ):
        return False
    counts = (
        term.has("SPELT") or after.has("UNKNOWN", "DATA", "METRIC_NOUN", "CLASS_NOUN", ")") or 1 < number.value <= 10
    )
    return not (term.has("COUNT") and counts)


def is_elsewhere(clause: Clause, term: Term) -> bool:
    """Whether a number may be a target, a supposition, or that of another time or model."""
    if clause.has("BASELINE"):
        return False
    lead = clause.before(term, 8)
    if (
        lead.find("IMPROVING ..1 METRIC to")
        or clause.sentence.after(term, 2).starts("to NUMBER")
        or is_of_another(clause)
    ):
        return True
    if clause.after(term, 6).has("ASKED") or clause.after(term, 3).has("ELSEWHERE", "target", "goal"):
        return True
    if lead.has("ELSEWHERE") and not term.has("FRACTION"):
        return True
    taken_as_given = clause.before(term, 3).find("METRIC (", "the|its METRIC of") or clause.after(term, 1).has(")")
    describes = term.has("FRACTION") and not clause.has("CONDITION")
    return is_supposed(clause, term) and not (taken_as_given or describes or clause.find("CONDITION ..3 FLAG|ALERT"))


def _judge(facts: Facts, clause: Clause, term: Term, number: Quantity) -> Verdict | None:
    owner, subjects, numbers = clause.sentence.owner(term, "METRIC", "DERIVED"), clause.subjects, clause.all("NUMBER")
    if owner and subjects and owner.mention not in clause.places and clause.sibling and clause.sibling.is_compared:
        owner = None  # "every metric except recall is above 0.8"
    if len(subjects) == len(numbers) == 1 and (found := clause.find("FORMER|LATTER BE|VERB? at? NUMBER")):
        return verdict(
            "value", [*found, *clause.referring], subjects, facts.fits(number, subjects[0]), facts.tell(*subjects)
        )
    if (found := clause.find("the ORDINAL BE? NUMBER")) and found[-1] is term and not clause.group:
        pair = next((other.group for other in clause.back(3) if other.group), [])
        if len(pair) >= found[1].count > 0 and len(pair) > 1:
            return _of_one(facts, clause, term, number, Owner(pair[found[1].count - 1], Run(()), follows=True))
    if not owner and (found := clause.find("FOREIGN ..4 BE ..1 NUMBER")) and found[-1] is term:
        owner = Owner(found[0], Run(()), follows=True)
    unlinked = not owner or not (owner.paired or _is_linked(clause, term, owner))
    if unlinked and (topic := _topic(clause, term)):
        return _of_one(facts, clause, term, number, Owner(topic, Run(()), follows=True))
    if owner:
        if unlinked:
            return None
        shared = not owner.paired and (number.bounds or (clause.has("BOTH", "ALL") and len(numbers) == 1))
        if shared and len(clause.group) > 1 and clause.group[-1].start < numbers[0].start:
            return _of_all(facts, clause, term, number)
        return _of_one(facts, clause, term, number, owner)
    if (
        not subjects
        and clause.find("at NUMBER") == clause.terms
        and clause.later
        and len(ahead := clause.later.group) == 1
    ):
        return _of_one(facts, clause, term, number, Owner(ahead[0], Run(()), follows=False))  # "at 41%, recall is low"
    if not clause.sentence.has("METRIC") and (name := _listed_before(clause, term)) and facts.fits(number, name):
        return verdict("value", [term], [name], True)
    if not subjects:
        return _of_table(facts, clause, term, number) if clause.has("METRIC_NOUN") else None
    if clause.has(*_DESCRIBING):
        return None
    if len(subjects) == len(numbers) > 1:
        name = subjects[numbers.index(term)]
        return verdict("value", [term], [name], facts.fits(number, name), facts.tell(name))
    wordy = clause.has("UNKNOWN") and not (clause.is_sweeping and number.bounds)
    plain = not wordy and not clause.has("CLASS") and not clause.beside(term, 1).has("of")
    return _of_all(facts, clause, term, number) if plain and (number.bounds or len(numbers) == 1) else None


def _listed_before(clause: Clause, term: Term) -> str | None:
    """ "The metrics are recall and AUC. It scored 60% and 0.7, respectively"."""
    numbers = clause.sentence.number_list(term)
    source = next((other for other in clause.back(4) if other.group), None)
    paired = source and len(source.subjects) == len(numbers) > 1 and clause.sentence.has("RESPECTIVELY")
    return source.subjects[numbers.index(term)] if source and paired else None


def _topic(clause: Clause, term: Term) -> Term | None:
    """The metric that a bare score goes on about: "for the accuracy, it scored 96%", "Precision? A mere 57%"."""
    last = clause.earlier
    if not last or len(last.group) != 1 or last.has("NUMBER") or clause.before(term).has("NUMBER", "METRIC"):
        return None
    if clause.has(*_DESCRIBING, "CLASS", "DERIVED", "GAP") or clause.beside(term, 1).has("of", "MORE", "LESS"):
        return None
    introduces = last.opener.has("for", "on", "REGARDING") or last.find("for|on|REGARDING the? METRIC") or last.has("?")
    bare = len([word for word in clause.before(term).all("UNKNOWN") if not word.has("NEUTRAL")]) <= 1
    return last.group[0] if introduces and bare and (clause.sibling or last.has("?")) else None


def _is_linked(clause: Clause, term: Term, owner: Owner) -> bool:
    """Not so in "low recall means that 63% of frauds are missed"."""
    gap = owner.gap
    if not owner.follows:
        has_its_own = bool(gap.terms) and clause.sentence.after(owner.mention, 2).starts("of|= NUMBER")
        of_cases = gap.has("of") and gap.has("UNKNOWN", "PRONOUN", "those", "these")
        return len(gap.terms) <= 4 and not (gap.has("VERB", "NUMBER", "with", "CLASS") or of_cases or has_its_own)
    describes = gap.has("NUMBER", "MEANS", "that") or (gap.has(*_DESCRIBING) and not Run(gap.terms[-3:]).has("BE"))
    return not gap.terms or not (describes or len(gap.terms) > 12 or clause.beside(term, 1).has("of", "CLASS"))


def _of_one(facts: Facts, clause: Clause, term: Term, number: Quantity, owner: Owner) -> Verdict:
    name, terms = figure_name(owner.mention), [term, owner.mention]
    holds = facts.fits(number, name)
    if owner.mention.has("LOOSE") and not holds and facts.fits(number, "accuracy"):
        name, holds = "accuracy", True
    if name not in facts.table and owner.mention.has("METRIC") and not holds:
        holds = holds if name in facts.figures and number.hedge else False
        return verdict("unknown_name", terms, [name], holds, facts.tell_absent(name))
    if holds is False and clause.has("BASELINE", "GUESSING") and any(map(number.fits_share, facts.chance_scores())):
        holds = True
    reordered = any(facts.fits(number, figure_name(peer)) for peer in owner.peers)
    confused = name == "alarm" and facts.fits(number, "discovery")
    holds = unless(reordered or confused, holds)
    of_scale = number.fits_share(1) or number.fits_share(0.5)  # "an AUC of 1 is perfect"
    holds = unless(of_scale and clause.find("a|an METRIC of NUMBER ..3 perfect|GUESSING"), holds)
    if denials := clause.denials(term, 3 if term.has("VERB") else 1):
        holds = negate(holds)
    elif denials := clause.before(term, 4).find("NOT ..1 REACHES") or []:
        holds = facts.fits(replace(number, hedge="under"), name)
    message = facts.tell(name)
    if holds is False and not number.bounds:
        message += "".join(
            [f" That number is {title(other)}." for other in facts.table if facts.fits(number, other)][:1]
        )
    return verdict("value", [*terms, *denials], [name], holds, message)


def _of_all(facts: Facts, clause: Clause, term: Term, number: Quantity) -> Verdict:
    """One number for the clause's subjects: "both round to 0.97", "all are above 90%"."""
    each = [facts.fits(number, name) for name in clause.subjects]
    denials = clause.before(term).all("NOT", "no other")
    holds = negate(best(each)) if denials else worst(each)
    unnamed = any(other.has("COUNT") and not other.group for other in clause.siblings(2))
    holds = unless(unnamed and is_of_some(clause), holds)
    if holds is False and not number.bounds and not clause.has("BOTH", "ALL"):
        of_else = not clause.referring and len(clause.terms) > 5 and facts.fits_any(number) is not False
        holds = unless(of_else, best(each))
    return verdict("value", [term, *clause.referring, *denials], clause.subjects, holds, facts.tell(*clause.subjects))


def _of_table(facts: Facts, clause: Clause, term: Term, number: Quantity) -> Verdict | None:
    """ "The scores range from 37% to 99%", "the highest score is 0.99"."""
    if (end := clause.head("TOP|BOTTOM METRIC_NOUN ..4 BE ..1 NUMBER")) and not clause.has(
        "MAYBE", "NEXT", "ORDINAL", "CLASS"
    ):
        name = facts.order.order[0 if end.has("TOP") else -1]
        holds = unless(clause.sentence.has("EXCEPT", "REST", "other"), facts.fits(number, name))
        return verdict("value", [end, term], [name], holds, facts.tell(name))
    if number.upper is None:
        return None
    holds = unless(clause.has("other", "REST", "most"), worst(facts.fits(number, name) for name in facts.table))
    return verdict("value", [term], facts.table, holds, facts.tell(*facts.table))
