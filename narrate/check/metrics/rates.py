"""Figures told without their names: "it misses 20% of frauds", "two in five alerts are real", "9% are toxic"."""

from collections.abc import Iterator

from narrate.check.language.clauses import Clause
from narrate.check.language.quantity import Quantity
from narrate.check.language.terms import Term
from narrate.check.metrics.descriptions import ACTS, Description, context_of, describe
from narrate.check.metrics.facts import SOURCES, Facts
from narrate.check.metrics.values import is_score
from narrate.check.results import Verdict, best, unless, verdict, within

CUES = ("NUMBER",)
_NO_SHARES = ("auc", "f1", "f2", "balanced")  # figures that are no share of any cases


def judge(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    for term, number in clause.numbers():
        after = clause.after(term, 3)
        if after.has("perfect") and number.fits_share(1) and not number.hedge:
            yield verdict("value", [term, *after.all("perfect")], [], True)
        elif term.has("COUNT"):
            if after.starts("FALSE_POSITIVE") and context_of(clause).find("for|per every|each? ..1 REAL|RIGHT"):
                yield _per_catch(facts, [term, after.terms[0]], number)
        elif is_score(clause, term, number):
            yield _judge(facts, clause, term, number)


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
        part.has("BASELINE", "GUESSING") and not part.find("NUMBER chance") for part in (clause, *clause.siblings(1))
    ):
        holds = unless(not facts.shares, best([*map(number.fits_share, facts.chance_scores()), facts.fits_any(number)]))
        terms = [term, *context_of(clause).all("CLASS", "MAJORITY", *ACTS)]
        return verdict("share", terms, [], holds, facts.tell_shares())
    if (described := describe(facts, clause)).figures:
        return _of_description(facts, clause, term, number, described)
    if found := clause.find("UNKNOWN coefficient|index|statistic|loss|distance|divergence ..3 NUMBER"):
        return verdict(
            "unknown_name", [*found[:2], term], [], False, facts.tell_absent(f"{found[0].word} {found[1].word}")
        )
    return _of_class(facts, clause, term, number) or _of_nothing(facts, clause, term, number)


def _of_description(facts: Facts, clause: Clause, term: Term, number: Quantity, described: Description) -> Verdict:
    known = [name for name in described.figures if name in facts.figures]
    crowded = len(clause.all("NUMBER")) - len(clause.all("BASE")) > 1
    restated = any(other.has("RIGHT", "WRONG") and other.has("NUMBER") for other in clause.siblings(1))
    plain = described.firm or (restated and not clause.has("REAL", "those", "who", "that"))
    doubtful = crowded or not plain or known != described.figures
    of_else = doubtful and any(facts.fits(number, name) for name in facts.figures if name not in _NO_SHARES)
    holds = unless(of_else, best(facts.fits(number, name) for name in known))
    subjects = [source for name in known if (source := SOURCES.get(name, name)) in facts.table]
    return verdict("rate", [term, *described.cues], subjects, holds, facts.tell(*known))


def _of_class(facts: Facts, clause: Clause, term: Term, number: Quantity) -> Verdict | None:
    if not facts.shares:
        return None
    owner, shares = clause.sentence.owner(term, "CLASS"), facts.shares
    mention = owner.mention if owner else clause.first("CLASS")
    cues = [term, *clause.all("SHARE", "MAJORITY", "MINORITY")]
    if mention and not clause.subjects:
        share = shares[mention.name]
        holds = number.fits_share(1 - share if clause.sentence.before(mention, 3).has("NOT") else share)
        plain = clause.has("SHARE", "DATA") or clause.find("BE a|an? CLASS", "CLASS ..1 BE ..1 NUMBER of")
        a_score = not plain and any(facts.fits(number, name) for name in facts.figures if name != "prevalence")
        peers = [shares[other.name] for other in clause.all("CLASS")] if len(clause.all("NUMBER")) == 1 else []
        of_peers = len(peers) > 1 and any(map(number.fits_share, [*peers, sum(peers)]))
        return verdict(
            "share", [*cues, mention], [mention.name], unless(a_score or of_peers, holds), facts.tell_shares()
        )
    if clause.has("MAJORITY", "MINORITY"):
        holds = number.fits_share((max if clause.has("MAJORITY") else min)(shares.values()))
    elif not (holds := best(map(number.fits_share, shares.values()))) and (
        clause.sentence.has("SETUP") or not clause.has("SHARE")
    ):
        return None
    return verdict("share", cues, [], holds, facts.tell_shares())


def _of_nothing(facts: Facts, clause: Clause, term: Term, number: Quantity) -> Verdict:
    """A share in a sentence about the case must at least be some figure of it."""
    anyone = facts.fits_any(number)
    if anyone and clause.before(term, 2).has("other", "REST"):
        return verdict("rate", [term], [], True)
    about_case = clause.sentence.has("METRIC", "CLASS", "MODEL", "METRIC_NOUN", *ACTS) and not clause.sentence.has(
        "SETUP"
    )
    unknowable = term.has("POINTS") or (
        clause.has("CLASS", "DATA", "SHARE") and (not facts.shares or clause.has(*ACTS))
    )
    holds = within(False, anyone is False and about_case and not unknowable)
    return verdict("value", [term], [], holds, f"No figure of this case is that number. {facts.tell(*facts.table)}")
