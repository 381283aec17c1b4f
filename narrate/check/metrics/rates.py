"""Figures told without their names: "it misses 20% of frauds", "two in five alerts are real", "9% are toxic"."""

from collections.abc import Iterator

from narrate.check.language.clauses import Clause
from narrate.check.language.quantities import Quantity
from narrate.check.language.terms import Term
from narrate.check.metrics.descriptions import ACTS, Description, context_of, describe
from narrate.check.metrics.facts import SOURCES, Facts
from narrate.check.metrics.values import is_score
from narrate.check.results import Verdict, best, verdict, within


def judge(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    if (found := clause.find("COUNT FALSE_POSITIVE")) and context_of(clause).find("for|per every|each? ..1 REAL|RIGHT") and facts.table.get("precision") and (number := found[0].number):
        ratio = 1 / facts.table["precision"] - 1
        holds = within(abs(number.value - ratio) <= max(0.5, 0.15 * ratio), abs(number.value - ratio) > max(0.9, 0.3 * ratio))
        yield verdict("rate", found, ["precision"], holds, f"{facts.tell('precision')} That is {ratio:.1f} false alarms for each true one.")
    for term in clause.all("NUMBER"):
        if term.read or not (number := term.number):
            continue
        if number.fits_share(1) and not number.hedge and (perfect := clause.after(term, 3).first("perfect")):
            yield verdict("value", [term, perfect], [], True, "")
        elif is_score(clause, term, number) and not term.has("COUNT"):
            yield _judge(facts, clause, term, number)


def _judge(facts: Facts, clause: Clause, term: Term, number: Quantity) -> Verdict:
    if "auc" in facts.table and clause.sentence.find("random|randomly ..16 higher|above|ahead_of|outranks|first"):
        return verdict("rate", [term, *clause.sentence.all("CLASS", "MORE", "SIGN")], ["auc"], facts.fits(number, "auc"), facts.tell("auc"))
    if any(part.has("BASELINE", "GUESSING") and not part.find("NUMBER chance") for part in (clause, *clause.siblings(1))):
        return _of_guessing(facts, clause, term, number)
    if (described := describe(facts, clause)).figures:
        return _of_description(facts, clause, term, number, described)
    if facts.shares and (share := _of_class(facts, clause, term, number)):
        return share
    anyone = facts.fits_any(number)
    if found := clause.find("UNKNOWN coefficient|index|statistic|loss|distance|divergence ..3 NUMBER"):
        return verdict("unknown_name", [*found[:2], term], [], False, facts.tell_absent(f"{found[0].word} {found[1].word}"))
    if anyone and clause.before(term, 2).has("other", "REST"):
        return verdict("rate", [term], [], True, "")
    about_case = clause.sentence.has("METRIC", "CLASS", "MODEL", "METRIC_NOUN", *ACTS) and not clause.sentence.has("SETUP")
    unknowable = term.has("POINTS") or (clause.has("CLASS", "DATA", "SHARE") and (not facts.shares or clause.has(*ACTS)))
    holds = False if anyone is False and about_case and not unknowable else None
    return verdict("value", [term], [], holds, f"No figure of this case is that number. {facts.tell(*facts.table)}")


def _of_guessing(facts: Facts, clause: Clause, term: Term, number: Quantity) -> Verdict:
    """What a coin, or always naming one class, would score."""
    context = context_of(clause)
    chances = [0.5, 1 / len(facts.case.classes), *facts.shares.values()]
    holds = best([*map(number.fits_share, chances), facts.fits_any(number)])
    terms = [term, *context.all("BASELINE", "GUESSING", "CLASS", "MAJORITY", *ACTS)]
    return verdict("share", terms, [], holds if facts.shares else holds or None, facts.tell_shares())


def _of_description(facts: Facts, clause: Clause, term: Term, number: Quantity, described: Description) -> Verdict:
    known = [name for name in described.figures if name in facts.figures]
    holds = best(facts.fits(number, name) for name in known) if known else None
    crowded = len(clause.all("NUMBER")) - len(clause.all("BASE")) > 1
    rivals = [name for name in facts.figures if name not in ("auc", "f1", "f2", "balanced")]
    if holds is False and any(facts.fits(number, name) for name in rivals) and (crowded or not described.firm or len(known) < len(described.figures)):
        holds = None
    subjects = [SOURCES.get(name, name) for name in known if SOURCES.get(name, name) in facts.table]
    return verdict("rate", [term, *described.cues], subjects, holds, facts.tell(*known))


def _of_class(facts: Facts, clause: Clause, term: Term, number: Quantity) -> Verdict | None:
    owner = clause.sentence.owner(term, "CLASS")
    mention = owner.mention if owner else clause.first("CLASS")
    cues, shares = [term, *clause.all("SHARE", "MAJORITY", "MINORITY")], list(facts.shares.values())
    if mention and not clause.subjects:
        share = facts.shares[mention.name]
        holds = number.fits_share(1 - share if clause.sentence.before(mention, 3).has("NOT") else share)
        peers = [facts.shares[other.name] for other in clause.all("CLASS")] if not (owner and owner.paired) else []
        plain = clause.has("SHARE", "DATA") or clause.find("BE a|an? CLASS", "CLASS ..1 BE ..1 NUMBER of")
        a_score = not plain and any(facts.fits(number, name) for name in facts.figures if name != "prevalence")
        if holds is False and (a_score or (len(peers) > 1 and (number.fits_share(sum(peers)) or len(clause.all("NUMBER")) == 1 and any(map(number.fits_share, peers))))):
            holds = None
        return verdict("share", [*cues, mention], [mention.name], holds, facts.tell_shares())
    if clause.has("MAJORITY", "MINORITY"):
        holds = number.fits_share(max(shares) if clause.has("MAJORITY") else min(shares))
        return verdict("share", cues, [], holds, facts.tell_shares())
    holds = best(map(number.fits_share, shares))
    if holds or (clause.has("SHARE") and not clause.sentence.has("SETUP")):
        return verdict("share", cues, [], holds, facts.tell_shares())
    return None
