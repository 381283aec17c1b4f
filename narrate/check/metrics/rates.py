"""Figures told without their names: "it misses 20% of frauds", "two in five alerts are real", "9% are toxic"."""

from collections.abc import Iterator

from narrate.check.language.clauses import Clause
from narrate.check.language.quantities import Quantity
from narrate.check.language.terms import Run, Term
from narrate.check.metrics.facts import Facts
from narrate.check.metrics.values import is_score
from narrate.check.results import Verdict, best, verdict

_ACTS = ("CATCH", "FIND", "MISS", "FLAG", "ALERT", "CLEAR", "RIGHT", "WRONG", "FALSE_POSITIVE", "FALSE_NEGATIVE")
_AMOUNTS = {"MOST": Quantity(50, percent=True, hedge="over"), "NEARLY_ALL": Quantity(85, percent=True, hedge="over")}


def judge(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    for term in clause.all("NUMBER"):
        if not term.read and term.number and is_score(clause, term, term.number) and (not term.has("COUNT") or clause.after(term, 2).has("perfect")):
            yield _judge(facts, clause, term, term.number)
    if not clause.has("NUMBER", "MODAL", "NOT", "CONDITION") and clause.has("CATCH", "MISS", "ALERT") and (term := clause.first(*_AMOUNTS)):
        names, cues = _described(facts, clause, _context(clause))
        amount = _AMOUNTS["MOST" if term.has("MOST") else "NEARLY_ALL"]
        if names:
            holds = best(facts.fits(amount, name) for name in names)
            clear = all(name in facts.figures and 100 * facts.figures[name] < amount.value - 8 for name in names)
            yield verdict("rate", [term, *cues], names, holds or (False if clear else None), facts.tell(*names))


def _context(clause: Clause) -> Run:
    """The clause with the frame that it stands in: "of the welds it rejects, 64% are bad"."""
    frames: list[Term] = []
    for other in clause.back(3):
        if other.sentence is not clause.sentence or other.subjects or any(not term.has("BASE") for term in other.all("NUMBER")):
            break
        if other.opener.has("of", "among", "when", "whenever", "out of", "for", "if", "from", "in") or other.has("BASE") or (frames and other.opener.has("who", "which")):
            frames = [*other.terms, *frames]
    following = clause.later if clause.later and clause.later.opener.has("when", "whenever", "who", "which") and not clause.later.has("NUMBER") and not clause.later.terms[0].has(",") else ()
    return Run([*frames, *clause, *following])


def _judge(facts: Facts, clause: Clause, term: Term, number: Quantity) -> Verdict:
    context, anyone = _context(clause), facts.fits_any(number)
    if number.fits_share(1) and not number.hedge and (perfect := clause.after(term, 3).first("perfect")):
        return verdict("value", [term, perfect], [], True, "")
    if context.has("BASELINE", "GUESSING") or (clause.sibling and clause.sibling.has("BASELINE", "GUESSING")):
        chances = [0.5, 1 / len(facts.case.classes), *facts.shares.values()]
        holds = best([*map(number.fits_share, chances), anyone])
        return verdict("share", [term, *context.all("BASELINE", "GUESSING", "CLASS", "MAJORITY", *_ACTS)], [], holds if facts.shares else holds or None, _tell_shares(facts))
    names, cues = _described(facts, clause, context)
    if names:
        holds = best(facts.fits(number, name) for name in names)
        if holds is False and anyone is not False and not _is_plain(context, names):
            holds = None
        if holds is None and anyone is False and "npv" not in names and any(name in facts.figures for name in names) and all(facts.fits(number, name) is False for name in names if name in facts.figures):
            holds = False
        return verdict("rate", [term, *cues], [name for name in names if name in facts.table], holds, facts.tell(*names))
    if facts.shares and (share := _share(facts, clause, term, number)):
        return share
    about_case = clause.sentence.has("METRIC", "CLASS", "MODEL", "METRIC_NOUN", *_ACTS) and not clause.sentence.has("SETUP")
    unknowable = not facts.shares and clause.has("CLASS", "DATA", "SHARE")
    holds = False if anyone is False and about_case and not unknowable and not term.has("POINTS") else None
    return verdict("value", [term], [], holds, f"No figure of this case is that number. {facts.tell(*facts.table)}")


def _described(facts: Facts, clause: Clause, context: Run) -> tuple[list[str], list[Term]]:
    """The figures that the words may describe, and those words."""
    cues = context.all(*_ACTS, "CLASS", "REAL", "SIGN", "NOT")
    if not context.has(*_ACTS):
        return [], []
    positive = facts.case.positive
    population = context.find("of|FRACTION|MOST|NEARLY_ALL|BASE|among ..4 CLASS|NEGATIVE|UNAFFECTED")
    last = population[-1] if population else None
    negative = bool(last and positive and ((last.name != positive if last.name else True) != context.before(last, 2).has("NOT")))
    wrong = context.has("WRONG", "FALSE_POSITIVE")
    flagged = context.first("FLAG", "ALERT")
    conditioned = flagged and _is_population(context, flagged)
    if context.has("MISS", "FALSE_NEGATIVE"):
        names = ["alarm"] if negative else ["miss"]
    elif conditioned and not (context.has("CATCH") and not wrong):
        denied = wrong or context.after(flagged).has("NOT") or (negative and last and flagged and last.start > flagged.start + 25)
        names = ["discovery"] if denied else ["precision"]
        if flagged and (context.after(flagged, 3).has("NEGATIVE") or any(term.name != positive for term in context.after(flagged, 6).all("CLASS")[:1]) and not context.after(flagged, 1).has("BE")) and positive:
            names = ["npv", *names]
        elif not context.has("CLASS", "ALERT", "POSITIVE") and flagged and flagged.word.startswith(("predict", "classif", "label", "assign", "call")):
            names.append("error" if denied else "accuracy")
    elif context.has("CATCH", "FIND", "CLEAR") and not wrong:
        names = ["specificity"] if negative or context.has("CLEAR") else ["recall"] if last or context.has("CATCH") else ["recall", "specificity", "accuracy"]
        names = [{"recall": "miss", "specificity": "alarm", "accuracy": "error"}[name] for name in names] if clause.has("NOT") and not negative else names
    elif wrong:
        names = ["alarm"] if negative else ["alarm", "discovery"] if context.has("FALSE_POSITIVE") or (flagged and flagged.word.startswith(("flag", "reject", "block", "refer"))) else ["miss"] if last and positive else ["error"]
    elif context.has("RIGHT"):
        names = ["specificity"] if negative else ["recall", "precision"] if last and positive else ["accuracy"]
    else:
        names = ["alarm", "specificity"] if negative else ["recall", "flagged", "precision"]
    if positive is None and context.has("CLASS") and not context.has("ALL") and names != ["accuracy"]:
        return [], []
    return names, cues


def _is_population(context: Run, flagged: Term) -> bool:
    """Whether the share is of what the model flags: "of the welds it rejects", "two in five alerts"."""
    before = context.before(flagged, 6)
    if context.beside(flagged, -1).has("BE", "RIGHT", "WRONG", "get", "gets", "got") and not before.has("when", "whenever", "if", "that", "who"):
        return False
    return before.has("of", "when", "whenever", "if", "among", "FRACTION", "BASE", "out of", "MOST", "NEARLY_ALL") or (flagged.has("ALERT") and not before.has("VERB"))


def _is_plain(context: Run, names: list[str]) -> bool:
    """Whether the words leave no doubt of which figure they mean."""
    if names in (["accuracy"], ["error"]):
        return not context.has("CLASS", "when", "those", "among", "REAL", "POSITIVE", "NEGATIVE", "METRIC", "who", "that") and bool(context.find("of_the_time", "of ..1 all|DATA|predictions|cases", "overall"))
    return len(context.all("NUMBER")) - len(context.all("BASE")) <= 1 and "flagged" not in names


def _share(facts: Facts, clause: Clause, term: Term, number: Quantity) -> Verdict | None:
    owner = clause.sentence.owner(term, "CLASS")
    mention = owner.mention if owner else clause.first("CLASS")
    cues = [term, *clause.all("SHARE", "MAJORITY", "MINORITY")]
    shares = list(facts.shares.values())
    if mention and not clause.subjects:
        share = facts.shares[mention.name]
        holds = number.fits_share(1 - share if clause.negated(mention, 3) else share)
        peers = [facts.shares[other.name] for other in (owner.peers if owner and owner.paired else clause.all("CLASS"))]
        if holds is False and (any(map(number.fits_share, [*peers, sum(peers)])) or not clause.has("SHARE", "DATA") and any(facts.fits(number, name) for name in facts.figures if name != "prevalence")):
            holds = None
        return verdict("share", [*cues, mention], [mention.name], holds, _tell_shares(facts))
    if clause.has("MAJORITY", "MINORITY"):
        return verdict("share", cues, [], number.fits_share(max(shares) if clause.has("MAJORITY") else min(shares)), _tell_shares(facts))
    holds = best(map(number.fits_share, shares))
    if holds or (clause.has("SHARE") and not clause.sentence.has("SETUP")):
        return verdict("share", cues, [], holds, _tell_shares(facts))
    return None


def _tell_shares(facts: Facts) -> str:
    return "The class shares are " + ", ".join(f"{name} {share:.1%}" for name, share in list(facts.shares.items())[:8]) + "."
