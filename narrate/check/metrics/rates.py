"""Figures told without their names: "it misses 20% of frauds", "two in five alerts are real", "9% are toxic"."""

from collections.abc import Iterator

from narrate.check.language.clauses import Clause
from narrate.check.language.quantity import Quantity
from narrate.check.language.terms import Run, Term
from narrate.check.metrics.descriptions import ACTS, Description, context_of, describe, narrowed
from narrate.check.metrics.facts import SOURCES, Facts
from narrate.check.metrics.values import is_elsewhere, is_score
from narrate.check.results import Verdict, best, unless, verdict, within

CUES = ("NUMBER",)
_FATES = "|".join((*ACTS, "REAL", "CLASS", "AFFECTED", "UNAFFECTED"))
_NO_SHARES = ("auc", "f1", "f2", "balanced")  # figures that are no share of any cases


def judge(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    for term, number in clause.numbers():
        after = clause.after(term, 3)
        if after.has("perfect") and number.fits_share(1) and not number.hedge:
            yield verdict("value", [term, *after.all("perfect")], [], True)
        elif term.has("COUNT"):
            if after.starts("FALSE_POSITIVE") and context_of(facts, clause).find(
                "for|per every|each? ..1 REAL|RIGHT|CATCH"
            ):
                yield _per_catch(facts, [term, after.terms[0]], number)
            elif found := _of_total(facts, clause, term, number):
                yield found
        elif is_score(clause, term, number):
            found = _judge(facts, clause, term, number)
            yield Verdict(found.claim, unless(is_elsewhere(clause, term), found.holds))


def _of_total(facts: Facts, clause: Clause, term: Term, number: Quantity) -> Verdict | None:
    """ "It caught 190 of the 200 defects", "of 500 welds, 100 were defective"."""
    total = _total(clause, term)
    if not total or total is term or not 0 < number.value <= total.count or number.upper is not None:
        return None
    if clause.sentence.has("SETUP", "METRIC_NOUN", "CLASS_NOUN", "KINDS", "ASIDE"):
        return None
    unit = 100 / total.count
    share = Quantity(number.value * unit, step=max(unit, 2), percent=True, hedge=number.hedge or "about")
    if (described := describe(facts, context_of(facts, clause))).figures:
        total.read = True
        return _of_description(facts, clause, term, share, described)
    of_class = (
        total in clause.sentence.places
        and clause.find("COUNT ..5 BE|has|have|had a|an? CLASS")
        and len(clause.sentence.all("CLASS")) == 1
    )
    return _of_class(facts, clause, term, share) if of_class else None


def _total(clause: Clause, count: Term) -> Term | None:
    """The number that a count is a part of."""
    after = clause.after(count, 4)
    if found := after.starts("..1 of|out_of the|its|those|these? COUNT"):
        return found[-1]
    if after.starts("of them|those|these"):
        return next((other.all("COUNT")[-1] for other in clause.back(3) if other.has("COUNT")), None)
    found = clause.sentence.starts("of|out_of|among the|its|those|these? COUNT")
    return found[-1] if found else None


def _per_catch(facts: Facts, terms: list[Term], number: Quantity) -> Verdict:
    """ "Three false alarms for every real one"."""
    precision = facts.figures.get("precision")
    odds = 1 / precision - 1 if precision else 0
    off = abs(number.value - odds)
    holds = within(off <= max(0.5, 0.15 * odds), off > max(0.9, 0.3 * odds)) if precision else None
    return verdict(
        "rate",
        terms,
        ["precision"],
        holds,
        f"{facts.tell('precision')} That is {odds:.1f} false alarms for each true one.",
    )


def _judge(facts: Facts, clause: Clause, term: Term, number: Quantity) -> Verdict:
    sentence = clause.sentence
    if "auc" in facts.table and sentence.find("random|randomly ..16 higher|above|ahead_of|outranks|first"):
        return verdict(
            "rate",
            [term, *sentence.all("CLASS", "MORE", "SIGN")],
            ["auc"],
            facts.fits(number, "auc"),
            facts.tell("auc"),
        )
    if any(
        (part.has("BASELINE", "GUESSING") or part.find("FLAG everyone|everything|everybody"))
        and not part.find("NUMBER chance")
        for part in (clause, *clause.siblings(1))
    ):
        holds = unless(not facts.shares, best([*map(number.fits_share, facts.chance_scores()), facts.fits_any(number)]))
        if not facts.shares and clause.has("always") and facts.case.is_balanced is False:
            holds = None  # what always naming one class would score is that class's share
        terms = [term, *context_of(facts, clause).all("CLASS", "MAJORITY", *ACTS)]
        return verdict("share", terms, [], holds, facts.tell_shares())
    if (own := narrowed(clause, term)) and (described := describe(facts, own)).firm and len(described.figures) == 1:
        holds = facts.fits(number, described.figures[0])
        return verdict(
            "rate", [term, *described.cues], _sources(facts, described.figures), holds, facts.tell(*described.figures)
        )
    if (described := describe(facts, context_of(facts, clause))).figures:
        return _of_description(facts, clause, term, number, described)
    if found := clause.find("UNKNOWN coefficient|index|statistic|loss|distance|divergence ..3 NUMBER"):
        return verdict(
            "unknown_name", [*found[:2], term], [], False, facts.tell_absent(f"{found[0].word} {found[1].word}")
        )
    return _of_class(facts, clause, term, number) or _of_nothing(facts, clause, term, number)


def _of_description(facts: Facts, clause: Clause, term: Term, number: Quantity, described: Description) -> Verdict:
    """A number that is another figure of the case is more often misread than wrong, unless the wording is plain."""
    known = [name for name in described.figures if name in facts.figures]
    crowded = len(list(clause.numbers())) > 1 or any(
        other.read for other in clause.all("NUMBER") if not clause.has("MEANS", "COUNT")
    )
    restated = any(other.has("RIGHT", "WRONG") and other.has("NUMBER") for other in clause.siblings(1))
    firm = described.firm or (restated and not clause.has("REAL", "those", "who", "that"))
    doubtful = crowded or not firm or known != described.figures or not _is_plain(clause, term)
    of_else = doubtful and any(facts.fits(number, name) for name in facts.figures if name not in _NO_SHARES)
    rebased = (
        clause.sentence.has("BASE")
        and len(clause.sentence.all("NUMBER")) > 2
        and clause.after(term, 2).starts("of them|those|these")
    )
    holds = best(facts.fits(number, name) for name in known)
    holds = unless(of_else or rebased or _may_be_share(facts, clause, term, number, described), holds)
    if not described.complete and (holds or not clause.after(term, 7).starts("of? ..3 ALERT|FLAG ..2 BE")):
        holds = None
    return verdict("rate", [term, *described.cues], _sources(facts, known), holds, facts.tell(*known))


def _is_plain(clause: Clause, term: Term) -> bool:
    """Whether known words beside a number tell the fate of those cases: "it catches 70%", "70% of them are caught"."""
    before, after = clause.before(term, 3), clause.after(term, 12)
    if before.has(*ACTS, "gets", "got") or before.find("BE CLASS"):
        return True
    fate = after.find(f"BE|VERB|go|REAL|chance ..3 {_FATES}", "MISS", "have|had ..1 CLASS")
    if not fate or after.before(fate[-1]).has("who", "which", "whose", "where"):
        return False
    return not after.has("NOT") or after.find(f"NOT ..1 {_FATES}") is not None


def _may_be_share(facts: Facts, clause: Clause, term: Term, number: Quantity, described: Description) -> bool:
    """ "Sepsis was detected in 12% of them" may tell the class's share, which "it detects 12% of sepsis" can't."""
    if described.complete and "precision" in _sources(facts, described.figures):
        return False
    if described.figures in (["accuracy"], ["error"]):  # a class may be called "wrong"
        spelt = {word for name in facts.shares for word in name.casefold().split()}
        if not clause.has("CLASS", *spelt):
            return False
    of_class = clause.after(term, 5).starts("of? DETERMINER|ALL? REAL? CLASS|SIGN|AFFECTED|UNAFFECTED")
    acted_on = clause.previous(term, "ONLY", "JUST").has(*ACTS, "gets", "got")
    if of_class or acted_on or clause.has("ALERT") or len({word.name for word in clause.all("CLASS")}) > 1:
        return False
    return any(map(number.fits_share, facts.shares.values()))


def _sources(facts: Facts, figures: list[str]) -> list[str]:
    return [source for name in figures if (source := SOURCES.get(name, name)) in facts.table]


def _of_class(facts: Facts, clause: Clause, term: Term, number: Quantity) -> Verdict | None:
    if not facts.shares:
        return None
    owner, shares = clause.sentence.owner(term, "CLASS"), facts.shares
    mention = owner.mention if owner else clause.first("CLASS")
    cues = [term, *clause.all("SHARE", "MAJORITY", "MINORITY")]
    if mention and (not clause.subjects or clause.after(term, 2).starts("CLASS AND|,|END")):
        share = shares[mention.name]
        holds = number.fits_share(1 - share if clause.sentence.before(mention, 3).has("NOT") else share)
        peers = [shares[other.name] for other in clause.all("CLASS")] if len(clause.all("NUMBER")) == 1 else []
        of_peers = len(peers) > 1 and (
            any(map(number.fits_share, [*peers, sum(peers)])) or facts.fits_any(number) is not False
        )
        holds = unless(of_peers or _may_be_no_share(facts, clause, term, number), holds)
        return verdict("share", [*cues, mention], [mention.name], holds, facts.tell_shares())
    if (
        (sign := clause.first("SIGN"))
        and "prevalence" in facts.figures
        and clause.has("SHARE", "DATA")
        and not clause.subjects
    ):
        share = facts.figures["prevalence"]
        cues, holds = [*cues, sign], number.fits_share(share if sign.has("POSITIVE") else 1 - share)
    elif clause.has("MAJORITY", "MINORITY"):
        holds = number.fits_share((max if clause.has("MAJORITY") else min)(shares.values()))
    elif not (holds := best(map(number.fits_share, shares.values()))) and (
        clause.sentence.has("SETUP") or not clause.has("SHARE")
    ):
        return None
    elif not clause.has("SHARE", "DATA", "CLASS_NOUN"):
        holds = None  # it is some class's share, but the words don't say so
    return verdict("share", cues, [], holds, facts.tell_shares())


def _may_be_no_share(facts: Facts, clause: Clause, term: Term, number: Quantity) -> bool:
    """A number beside a class may be a score, a part of that class, or a figure from elsewhere."""
    plain = clause.has("SHARE", "DATA") or clause.find("BE a|an? CLASS", "CLASS ..1 BE ..1 NUMBER of")
    if not plain and clause.find("UNKNOWN from|for|of|among|in|with CLASS ..3 NUMBER"):  # "deaths from sepsis are 30%"
        return True
    goes_on = clause.sentence.has("SHARE") and not clause.has("VERB")
    stated = clause.has("SHARE") or goes_on or (plain and not clause.has("MODEL", "which", "that", "who"))
    if stated and not clause.after(term, 3).starts("of the|its|all CLASS"):
        return False
    return any(facts.fits(number, name) for name in facts.figures if name != "prevalence")


def _of_nothing(facts: Facts, clause: Clause, term: Term, number: Quantity) -> Verdict:
    """A share in a sentence about the case must at least be some figure of it."""
    anyone = facts.fits_any(number)
    if anyone and clause.before(term, 2).has("other", "REST"):
        return verdict("rate", [term], [], True)
    near = Run(word for part in (clause, *clause.siblings()) for word in part if not word.has("we"))
    topics = ("METRIC", "CLASS", "METRIC_NOUN", *ACTS)
    about_case = (near.has("MODEL", *topics) or clause.sentence.has("METRIC")) and not clause.sentence.has("SETUP")
    unknowable = (
        term.has("POINTS")
        or clause.beside(term, -1).has("by")
        or clause.has("ASIDE", "MODAL")
        or (clause.has("CLASS", "DATA", "SHARE") and (not facts.shares or clause.has(*ACTS)))
    )
    holds = within(False, anyone is False and about_case and not unknowable)
    return verdict("value", [term], [], holds, f"No figure of this case is that number. {facts.tell(*facts.table)}")
