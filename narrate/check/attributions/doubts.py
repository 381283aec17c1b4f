"""A verdict is only as sure as the reading behind it. Where that rests on a guess, the claim is left unjudged."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from narrate.check.attributions.facts import Facts
from narrate.check.attributions.values import truth_of
from narrate.check.language.clauses import Clause, Sentence
from narrate.check.language.terms import Run, Term
from narrate.check.results import Claim, Verdict

_OF_LISTS = ("rank", "count", "amount", "value", "comparison")
_OF_FEATURES = (*_OF_LISTS, "direction", "size", "negligible")
# Words that change the sense of a kind of claim, so that it can't fail while they are unread.
_QUALIFIERS = {
    "direction": ("RESPECTIVELY", "TIMES", "VERSUS", "LESS", "least", "RISES", "FALLS"),
    "prediction": ("TIMES", "ORDINAL", "SMALL", "NEGLIGIBLE", "NEGATIVE", "CLASS"),
    "count": ("TOP", "would"),
    "probability": ("BASELINE", "USUAL"),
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
        if found.holds is False:
            clause = next((c for c in reversed(sentence.clauses) if c.terms[0].start < claim.end), sentence.clauses[0])
            words = Run(term for term in sentence if claim.start <= term.start < claim.end)
            reading = _Reading(facts, claim, clause, words, verified)
            if any(claim.kind in kinds and doubt(reading) for doubt, kinds in _DOUBTS):
                found = Verdict(claim, None)
        yield found


def _is_qualified(reading: _Reading) -> bool:
    """As in "twice as likely to be A as not"."""
    return not all(term.read for term in reading.clause.all(*_QUALIFIERS[reading.claim.kind]))


def _is_advice(reading: _Reading) -> bool:
    """As in "cutting your debt will help"."""
    sentence = reading.clause.sentence
    change = sentence.starts("UP|DOWN|AVERTS DETERMINER? FEATURE")
    promised = reading.claim.kind == "direction" and sentence.find("will|LIKELY to? UP|DOWN|HELPS")
    order = sentence.starts("UNKNOWN the|your FEATURE ORDINAL")
    return bool(sentence.has("ADVICE") or promised or order or (change and change[0].word.endswith("ing")))


def _is_of_other_rows(reading: _Reading) -> bool:
    """As in "customers with long tenure stay", "age is a known risk" and "without a deposit, it would fail"."""
    clause, sentence = reading.clause, reading.clause.sentence
    group = sentence.starts("UNKNOWN with|who")
    imagined = reading.claim.kind == "value" and clause.has("REMOVES") and sentence.has("would")
    return bool(clause.has("HABIT") or imagined or (group and group[0].word.endswith("s")))


def _is_of_other_values(reading: _Reading) -> bool:
    """As in "a shorter stay lowers the risk", and "a deposit lowers it" where there is none."""
    clause = reading.clause
    if (found := clause.starts("a|an MORE|LESS|UNKNOWN FEATURE")) and found[1].word.endswith("er"):
        return True
    found = clause.starts("a|an FEATURE")
    return bool(found) and truth_of(reading.facts.features[clause.group[0].name]) is False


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
    return any(_is_stray(clause.sentence, term) for term in clause if term.start < claim.end or claim.kind == "value")


def _is_stray(sentence: Sentence, term: Term) -> bool:
    """Whether it looks like a noun that belongs to no name, number or claim."""
    if not term.has("UNKNOWN") or term.read or term.word.endswith(("ly", "ing")):
        return False
    after = sentence.following(term, "UNKNOWN", "VALUE_NOUN", "of")
    return not (after.has("FEATURE") or sentence.previous(term, "UNKNOWN").has("FEATURE", "ORDINAL"))


def _has_unknown_verb(reading: _Reading) -> bool:
    """It may turn the direction round: "age belies the risk factors"."""
    words = reading.words
    return any(
        not term.read
        and term.word.endswith(("s", "ed", "ing"))
        and words.beside(term, -1).has("FEATURE", "BE")
        and not words.beside(term, 1).has("VERB")
        for term in words.all("UNKNOWN")
    )


def _is_told_rightly_too(reading: _Reading) -> bool:
    """Of two numbers for one feature, or a class that has its own probability, the second means something else."""
    claim = reading.claim
    kind = "probability" if claim.kind == "prediction" else claim.kind
    return any(other.kind == kind and other.subjects == claim.subjects for other in reading.verified)


def _is_confined(reading: _Reading) -> bool:
    """As in "of the other two, B is likelier" and "if not A, then B"."""
    return any(
        part.has("CONDITION")
        or (
            part.opener.has("among", "of")
            and part.has("other", "REST", "UNKNOWN")
            and not part.find("the COUNT", "BOTH")
        )
        for part in (reading.clause, *reading.clause.siblings(1))
    )


_DOUBTS: tuple[tuple[Callable[[_Reading], bool], tuple[str, ...]], ...] = (
    (_is_qualified, tuple(_QUALIFIERS)),
    (_is_advice, (*_OF_FEATURES, "prediction")),
    (_is_of_other_rows, _OF_FEATURES),
    (_misses_a_name, _OF_FEATURES),
    (_has_another_subject, _OF_FEATURES),
    (_is_of_other_values, ("direction",)),
    (_miscounts_the_rest, ("direction", "size", "negligible", "comparison")),
    (_has_unknown_verb, ("direction",)),
    (_is_told_rightly_too, ("amount", "value", "prediction")),
    (_is_confined, ("prediction",)),
)
