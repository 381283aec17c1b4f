"""A verdict is only as sure as the reading behind it. Where that rests on a guess, the claim is left unjudged."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice

from narrate.check.attributions.facts import Facts
from narrate.check.attributions.values import truth_of
from narrate.check.language.clauses import Clause, Sentence
from narrate.check.language.terms import Run, Term
from narrate.check.results import Claim, Verdict

_OF_LISTS = ("rank", "count", "amount", "value", "comparison")
_OF_FEATURES = (*_OF_LISTS, "direction", "size", "negligible")
_GROUPS = ("UNKNOWN with|who", "FEATURE? UNKNOWN PLURAL|had MORE|LESS", "most|many|few CLASS? UNKNOWN PLURAL")
_PROMISE = "will|LIKELY to? UP|DOWN|HELPS|bring"
# Words that change the sense of a kind of claim, so that it can't fail while they are unread.
_QUALIFIERS = {
    "direction": ("RESPECTIVELY", "TIMES", "VERSUS", "LESS", "least", "RISES", "FALLS", "OTHER_WAY"),
    "prediction": ("TIMES", "ORDINAL", "SMALL", "NEGLIGIBLE", "SIGN", "CLASS"),
    "count": ("TOP", "would"),
    "rank": ("BOTTOM",),
    "probability": ("BASELINE", "USUAL", "no", "neither"),
}


@dataclass(frozen=True)
class _Reading:
    facts: Facts
    claim: Claim
    clause: Clause  # the one that the claim ends in
    words: Run  # of the claim's span
    verified: list[Claim]  # in the same sentence


def weighed(facts: Facts, sentence: Sentence, verdicts: list[Verdict]) -> Iterator[Verdict]:
    verified: list[Claim] = [found.claim for found in verdicts if found.holds]
    for found in verdicts:
        claim = found.claim
        table = _DOUBTS if found.holds is False else _DOUBTS_OF_PROOF if found.holds else ()
        if doubts := [doubt for doubt, kinds in table if claim.kind in kinds]:
            clause = next((c for c in reversed(sentence.clauses) if c.terms[0].start < claim.end), sentence.clauses[0])
            words = Run(term for term in sentence if claim.start <= term.start < claim.end)
            reading = _Reading(facts, claim, clause, words, verified)
            if any(doubt(reading) for doubt in doubts):
                found = Verdict(claim, None)
        yield found


def _is_qualified(reading: _Reading) -> bool:
    """As in "twice as likely to be A as not"."""
    return not all(term.read for term in reading.clause.all(*_QUALIFIERS[reading.claim.kind]))


def _is_advice(reading: _Reading) -> bool:
    """As in "cutting your debt will help" and "aim for a BMI of 25"."""
    sentence, kind = reading.clause.sentence, reading.claim.kind
    if sentence.has("ADVICE") or sentence.starts("UNKNOWN the|your FEATURE ORDINAL"):
        return True
    if (kind == "value" and reading.clause.has("WISH")) or (kind == "direction" and sentence.find(_PROMISE)):
        return True
    change = sentence.starts("UP|DOWN|AVERTS|TREATS DETERMINER? FEATURE")
    return bool(change and change[0].word.partition(" ")[0].endswith("ing"))


def _is_of_other_rows(reading: _Reading) -> bool:
    """As in "customers with long tenure stay", "age is a known risk" and "it was rated low yesterday"."""
    clause = reading.clause
    if clause.has("HABIT") or (reading.claim.kind == "prediction" and clause.has("FORMERLY")):
        return True
    nouns = Run(clause.starts(*_GROUPS) or ()).all("UNKNOWN")
    return bool(nouns) and nouns[-1].word.endswith(("s", "men", "people"))


def _is_of_other_values(reading: _Reading) -> bool:
    """As in "a shorter stay lowers it", "it falls with age", and "a deposit lowers it" where there is none."""
    clause, sentence = reading.clause, reading.clause.sentence
    if reading.claim.kind == "value":
        return sentence.has("would") and clause.opener.has("REMOVES", "had")
    graded = clause.starts("a|an MORE|LESS|UNKNOWN FEATURE", "older|younger FEATURE")
    if (graded and graded[-2].word.endswith("er")) or clause.find("CHANCE ..2 UP|DOWN|RISES|FALLS with FEATURE"):
        return True
    return bool(clause.starts("a|an FEATURE")) and truth_of(reading.facts.features[clause.group[0].name]) is False


def _miscounts_the_rest(reading: _Reading) -> bool:
    """ "The other three" can't be the five that the text hasn't named."""
    clause = reading.clause
    found = clause.is_sweeping and clause.find("REST|other COUNT")
    return bool(found and found[1].count != len(clause.subjects))


def _misses_a_name(reading: _Reading) -> bool:
    """A list may hold a feature in words that weren't recognised: "the pet and the mileage weigh most"."""
    facts, clause = reading.facts, reading.clause
    if facts.features.keys() <= facts.mentioned or (clause.group and reading.claim.kind not in _OF_LISTS):
        return False
    source = clause if clause.group else next((other for other in clause.back() if other.group), clause)
    for sentence in (clause.sentence, source.sentence):
        for link in sentence.all("AND", "EXCEPT"):
            left, right = sentence.beside(link, -1), sentence.following(link, "DETERMINER")
            if (left.has("FEATURE") or link.has("EXCEPT")) and _is_stray(sentence, right):
                return True
            if right.has("FEATURE") and _is_stray(sentence, left):
                return True
    return False


def _has_another_subject(reading: _Reading) -> bool:
    """Unknown words may be what the claim is said of: "age adds 0.3, and the pet 0.1"."""
    clause, claim = reading.clause, reading.claim
    if clause.group:
        found = reading.words.find(",|AND|JOINT|with DETERMINER? UNKNOWN")
        return bool(found and _is_stray(clause.sentence, found[-1]))
    if not clause.subjects or clause.is_sweeping or any(term in clause.places for term in clause.referring):
        return False
    following = (other for other in clause.sentence.clauses if other.terms[0].start >= claim.end)
    if any(other.starts(",? BE ..4 FEATURE", "BEATS") for other in islice(following, 3)):
        return True  # its subject is still to come: "reducing the risk are A and B"
    return any(_is_stray(clause.sentence, term) for term in clause if term.start < claim.end or claim.kind == "value")


def _may_be_of_another(reading: _Reading) -> bool:
    """The same, but the unknown words of ", supporting the generation of A" are no subject."""
    return not reading.clause.is_participial and _has_another_subject(reading)


def _only_describes(reading: _Reading) -> bool:
    """A loose mention may belong to the feature before it: "you owe 52% of your income"."""
    clause = reading.clause
    first = clause.terms[0]
    return first.has("REWORDED") and clause.sentence.previous(first, "DETERMINER").has("of", "on", "in", "at")


def _is_stray(sentence: Sentence, term: Term) -> bool:
    """Whether it looks like a noun that belongs to no name, number or claim."""
    if not term.has("UNKNOWN") or term.read or term.has("worth") or term.word.endswith(("ly", "ing")):
        return False
    after = sentence.following(term, "UNKNOWN", "VALUE_NOUN", "of")
    return not (after.has("FEATURE") or sentence.previous(term, "UNKNOWN").has("FEATURE", "ORDINAL"))


def _has_unknown_verb(reading: _Reading) -> bool:
    """It may turn the direction round: "age belies the risk factors"."""
    found = reading.words.find("FEATURE UNKNOWN VERB?", "BE UNKNOWN by")
    return bool(found and not found[1].read and found[1].word.endswith(("s", "ed", "ing")) and not found[2].has("VERB"))


def _has_its_number(reading: _Reading) -> bool:
    """Of two numbers for one feature, the second means something else."""
    claim = reading.claim
    return any(other.kind == claim.kind and other.subjects == claim.subjects for other in reading.verified)


def _is_worked_out(reading: _Reading) -> bool:
    """The number is the gap between two features beside it, or the sum of one side."""
    facts, scores = reading.facts, reading.facts.strength.scores
    named = [scores[term.name] for term in reading.clause.sentence.all("FEATURE")]
    gaps = [abs(named[0] - named[1])] if len(named) == 2 else []
    totals = [sum(facts.side(sign).scores.values()) for sign in (1, -1) if len(facts.side(sign).scores) > 1]
    results = gaps if reading.clause.sentence.has("DIFFERENCE") else totals if reading.clause.has("SIGN") else []
    numbers = (term.number for term in reading.words.all("DECIMAL") if term.number)
    return any(number.fits(math.copysign(result, number.value)) for number in numbers for result in results)


def _is_only_scored(reading: _Reading) -> bool:
    """A class that is given its own low probability isn't being predicted: "predicted mortality is 14%"."""
    claim = reading.claim
    scores = (other for other in reading.verified if other.kind == "probability" and other.subjects == claim.subjects)
    return any(other.start < claim.end and claim.start < other.end for other in scores)


def _is_confined(reading: _Reading) -> bool:
    """As in "of the other two, B is likelier" and "if not A, then B"."""
    parts = (reading.clause, *reading.clause.siblings(1))
    scopes = (part for part in parts if part.opener.has("among", "of") and not part.find("the COUNT", "BOTH"))
    supposed = any(part.has("CONDITION", "otherwise") or part.starts("should ..2 be", "failing that") for part in parts)
    return supposed or any(part.has("other", "REST", "UNKNOWN") for part in scopes)


# Each doubt, with the kinds of claim that it applies to. A direction is right by chance half of the time.
_Doubts = tuple[tuple[Callable[[_Reading], bool], tuple[str, ...]], ...]
_DOUBTS_OF_PROOF: _Doubts = ((_may_be_of_another, ("direction",)), (_has_unknown_verb, ("direction",)))
_DOUBTS: _Doubts = (
    (_is_qualified, tuple(_QUALIFIERS)),
    (_is_advice, (*_OF_FEATURES, "prediction")),
    (_is_of_other_rows, (*_OF_FEATURES, "prediction")),
    (_misses_a_name, _OF_FEATURES),
    (_has_another_subject, _OF_FEATURES),
    (_only_describes, _OF_FEATURES),
    (_is_of_other_values, ("direction", "value")),
    (_miscounts_the_rest, ("direction", "size", "negligible", "comparison")),
    (_has_unknown_verb, ("direction",)),
    (_has_its_number, ("amount", "value")),
    (_is_worked_out, ("amount",)),
    (_is_only_scored, ("prediction",)),
    (_is_confined, ("prediction",)),
)
