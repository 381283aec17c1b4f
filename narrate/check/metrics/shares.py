"""One class's size in words: most of the data, the rarest, as common as another, nineteen to one."""

from collections.abc import Iterator
from dataclasses import replace

from narrate.check.comparison import classes_of, compare
from narrate.check.language.clauses import Clause
from narrate.check.language.terms import Run, Term
from narrate.check.metrics.amounts import AMOUNTS, fits_amount
from narrate.check.metrics.descriptions import ACTS, context_of
from narrate.check.metrics.facts import Facts
from narrate.check.results import Verdict, negate, unless, verdict, within

CUES = ("CLASS", "MAJORITY", "MINORITY", "ODDS", "TIMES", "NUMBER")
_AMOUNT = "|".join(AMOUNTS)
_SO_MUCH = (
    f"{_AMOUNT} ..5 BE|SHARE|has|have|contain|contains|show|shows ..2 CLASS",
    f"{_AMOUNT} of? the? UNKNOWN|DATA ..4 CLASS END|,|AND",
    f"CLASS ..3 BE|SHARE ..2 {_AMOUNT}",
    f"DATA|there ..3 {_AMOUNT} of? CLASS",
)
_SKEWED = "DATA ..4 IMBALANCED|LEANS|FAVOURS ..2 CLASS"
_AT_AN_END = (
    "TOP|BOTTOM|larger|bigger|smaller CLASS_NOUN",
    "larger|bigger|smaller proportion|share|part ..3 belonging|belongs|belonged",
    "TOP|BOTTOM|larger|bigger|smaller of the|the_two COUNT? CLASS_NOUN",
)
_OF_THE_LARGER = (
    "IS_ACCURACY ..6 dominated|controlled by ..7 CLASS",
    "MOST|a_larger_proportion_of ..2 DATA SHARE ..4 CLASS",
)
_RARE = 0.42  # no larger share is "few"
_LARGER = 1.1  # times; no class dominates by less
_FAR_LARGER = 1.3  # times; a class that "vastly outnumbers" another is at least this


def judge(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    if not facts.shares:
        yield from _presumed(facts, clause)
    if not facts.shares or clause.has("CONDITION", "WISH"):
        return
    of_scores = context_of(facts, clause).has("METRIC", *ACTS)
    if not of_scores and (found := _dwarfs(facts, clause) or _pair(facts, clause)):
        yield found
        return
    if clause.has("CLASS"):
        yield from _in_words(facts, clause, of_scores=of_scores)
    if not clause.has("METRIC", *ACTS):
        yield from _ratio(facts, clause)


def _presumed(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    """Which class is the larger, of a case without shares: "the minority class, B", "accuracy is dominated by A"."""
    if facts.case.is_balanced is not False or clause.has("BASELINE"):
        return
    for cue in clause.all("MAJORITY", "MINORITY"):
        after = clause.sentence.after(cue, 6)
        if found := after.starts("CLASS_NOUN? label? ,|(? CLASS") or clause.before(cue, 3).starts("CLASS BE the"):
            (mention,) = Run(found).all("CLASS")
            if facts.smaller_class and (mention.name == facts.smaller_class) == cue.has("MINORITY"):
                yield verdict("balance", [cue], [mention.name], True)
        elif after.starts("CLASS_NOUN"):
            yield verdict("balance", [cue], [], True)
    found = clause.find(*_OF_THE_LARGER) if not clause.has("NOT") else None
    if found and facts.smaller_class not in (None, found[-1].name) and len(clause.all("CLASS")) == 1:
        cues = [*found, *clause.all("RIGHT"), *clause.group] if found[0].has("METRIC") else found
        yield verdict("balance", cues, [found[-1].name], True)


def _in_words(facts: Facts, clause: Clause, *, of_scores: bool) -> Iterator[Verdict]:
    if clause.sibling and clause.opener.has("THAN") and not clause.has("METRIC", *ACTS):
        yield from _compared(facts, clause.sibling, clause)
    elif clause.later and clause.later.opener.has("THAN"):
        return
    elif not of_scores and (found := clause.find(*_SO_MUCH)):
        yield _amount(facts, clause, Run(filter(None, found)))
    elif not clause.has("FALSE_POSITIVE", "FALSE_NEGATIVE", "MISS"):
        skewed = not of_scores and clause.has("TOWARD_WORD", "LEANS") and clause.find(_SKEWED)
        cues = skewed[1:2] if skewed else filter(None, [clause.head(*_AT_AN_END)])
        for cue in clause.all("MAJORITY", "MINORITY") or cues:
            yield from _extreme(facts, clause, cue)


def _compared(facts: Facts, near: Clause, far: Clause) -> Iterator[Verdict]:
    if near.has(*ACTS, "METRIC", "WORTH", "better", "worse", "harder", "easier"):
        return
    if (near.has("MUCH") or near.find("many more")) and near.has("CLASS") and _are_close(facts):
        yield verdict("balance", [*near.all("MUCH", "CLASS"), far.opener], [], False, facts.tell_shares())
    yield from compare(facts.sizes, far, classes_of)


def _dwarfs(facts: Facts, clause: Clause) -> Verdict | None:
    far, mention = clause.later, clause.first("CLASS")
    if not mention or not far or not far.opener.has("DWARFS") or far.has("METRIC", *ACTS):
        return None
    passive, slack = far.beside(far.opener, 1).has("by"), len(facts.shares) - 2
    holds = not _are_close(facts) and facts.sizes.stands([mention.name], 1, 1, slack=slack, from_bottom=passive)
    terms = [mention, far.opener, *far.all("CLASS")]
    return verdict("balance", terms, [mention.name], unless(clause.has("NOT"), holds), facts.tell_shares())


def _are_close(facts: Facts) -> bool:
    return max(facts.shares.values()) < _FAR_LARGER * min(facts.shares.values())


def _amount(facts: Facts, clause: Clause, found: Run) -> Verdict:
    """ "Most loans are repaid", "fraud is a tiny part of the data"."""
    (mention,), amount = found.all("CLASS"), found.all(*AMOUNTS)[0]
    listed = clause.all("CLASS") if clause.find("CLASS ..1 AND|, CLASS") else [mention]
    share = sum(facts.shares[name] for name in {term.name for term in listed})
    of_rest = clause.before(mention, 2).has("NOT") and (
        amount.start < mention.start or clause.beside(mention, -1).has("NOT")
    )
    share = 1 - share if of_rest else share
    holds = fits_amount(amount, share, denied=clause.negated(amount, 3) and not of_rest)
    doubtful = len(listed) < len(clause.all("CLASS")) or (
        amount.has("FEW", "MANY") and (len(listed) > 1 or 0.1 < share < _RARE)
    )
    return verdict("share", [amount, *listed], [mention.name], unless(doubtful, holds), facts.tell_shares())


def _pair(facts: Facts, clause: Clause) -> Verdict | None:
    """ "As many cats as dogs", "twice as many", "four cats for every dog"."""
    sentence = clause.sentence
    mentions = clause.all("CLASS") if len(clause.all("CLASS")) == 2 else sentence.all("CLASS")
    names = list(dict.fromkeys(term.name for term in mentions))
    if len(names) == 1 and len(facts.shares) == 2 and clause.find("as ..2 REST|ones|not"):
        names += facts.shares.keys() - {*names}
    if len(names) != 2 or mentions[0] not in clause.places or not all(facts.shares[name] for name in names):
        return None
    ratio = facts.shares[names[0]] / facts.shares[names[1]]
    found = clause.find("TIMES ..1 MANY|MORE|LESS|as", "COUNT CLASS ..2 for|to|per every|each|BASE|one ..1 CLASS")
    if found and (stated := found[0].number) and not clause.has("BASE", "NOT"):
        holds = stated.fits_ratio(1 / ratio if found[1].has("LESS") else ratio)
    elif (found := sentence.find("for every|each CLASS ..5 COUNT CLASS")) and (stated := found[3].number):
        holds = stated.fits_ratio(1 / ratio)
    elif found := clause.find("as MANY|prevalent ..4 as", "CLASS ..2 AND ..1 CLASS ..4 BALANCED"):
        if clause.has("TIMES", "FRACTION") or (len(facts.shares) == 2 and found[-1].has("BALANCED")):
            return None
        spread = max(ratio, 1 / ratio)
        holds = within(ratio < 1, ratio > 1.1) if clause.has("NOT") else within(spread < 1.3, spread > 1.7)
    else:
        return None
    return verdict("share", [*found, *mentions], names, holds, facts.tell_shares())


def _extreme(facts: Facts, clause: Clause, cue: Term) -> Iterator[Verdict]:
    """ "Fraud is the minority", "frauds are outnumbered"."""
    outnumbers = cue.word.startswith("outnumber")
    distances = {term: abs(clause.places[term] - clause.places[cue]) for term in clause.all("CLASS")}
    mention = min(distances, key=lambda term: (outnumbers and term.start > cue.start, distances[term]))
    if distances[mention] > 7 + 4 * clause.has("belonging", "belongs", "belonged") or (
        clause.beside(cue, 1).has("of") and clause.has(*ACTS)
    ):
        return
    low = cue.has("MINORITY", "BOTTOM", "smaller") != (outnumbers and clause.before(cue, 2).has("BE"))
    shares, name = facts.shares, mention.name
    order = facts.sizes.among(term.name for term in distances) if outnumbers and len(distances) > 1 else facts.sizes
    holds = order.stands([name], 1, 1, from_bottom=low)
    if len(shares) > 2 and low and not (outnumbers or cue.has("BOTTOM") or "est" in cue.word or "least" in cue.word):
        holds = shares[name] < max(shares.values())  # one of several small classes
    if clause.before(cue, 1).has("VERY", "MUCH") and _are_close(facts):
        holds = False
    elif "dominat" in cue.word and _are_close(facts):
        holds = within(False, max(shares.values()) < _LARGER * min(shares.values()))
    yield verdict("balance", [cue, mention], [name], negate(holds, clause.negated(cue, 3)), facts.tell_shares())


def _ratio(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    """ "Nineteen to one", "a 95/5 split"."""
    largest, smallest = max(facts.shares.values()), min(facts.shares.values())
    of_sizes = clause.has("MAJORITY", "MINORITY", "IMBALANCED", "DATA", "CLASS_NOUN", "CLASS")
    odds = clause.first("ODDS", "TIMES") if of_sizes and not clause.has("WORTH") else None
    if odds and (stated := odds.number) and stated.value and smallest:
        holds = replace(stated, value=max(stated.value, 1 / stated.value)).fits_ratio(largest / smallest)
        yield verdict("share", [odds], [], unless(len(facts.shares) > 2, holds), facts.tell_shares())
    of_classes = clause.has("split", "CLASS_NOUN", "BALANCED", "IMBALANCED") and not clause.sentence.has(
        "train", "training", "trained", "testing", "validation"
    )
    if len(facts.shares) == 2 and of_classes and (split := clause.find("NUMBER /|to|:? NUMBER")):
        small, large = sorted((term.number for term in split if term.number), key=lambda number: number.value)
        if round(small.value + large.value) == 100:
            yield verdict("share", split, [], small.roughly().fits_share(smallest), facts.tell_shares())
