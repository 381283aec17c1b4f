"""Words that only explain a term, and claim nothing: "recall (also called sensitivity)", "F1, which balances …"."""

from collections.abc import Iterator
from itertools import takewhile

from narrate.check.language.terms import Run, Term

_LONGEST = 22  # terms
_DOUBLED = {"CHANCE", "IMPACT", "VERDICT", "UP", "DOWN", "MODEL"}
_EFFECTS = ("influence", "impact", "contribution", "contributions", "effect")
_OF_OCCASIONS = (
    *("DETERMINER", "CORRECT", "CLASS_NOUN", "THIS_CLASS", "VERDICT", "ROW", "IDIOM"),
    *("case", "instance", "data", "most", "for", "at", "in", "here"),
)


def without_glosses(terms: list[Term]) -> list[Term]:
    sentence = Run(terms)
    dropped = set(sentence.all("QUOTE"))
    for digit in sentence.all("DIGITS") if sentence.has("METRIC") and sentence.has("(") else ():
        if len(digit.word) == 1 and sentence.beside(digit, -1).has("(") and sentence.beside(digit, 1).has(")"):
            dropped.add(digit)  # "(1) accuracy …, (2) recall …"
    for mention in sentence.all("METRIC", "FEATURE"):
        if mention not in dropped:
            after = sentence.after(mention, _LONGEST)
            dropped.update(_other_name(mention, after) or _definition(mention, after) or _explanation(mention, after))
    dropped.update(_doublets(sentence), _occasion(sentence), _apposing_commas(sentence), _interruption(sentence))
    dropped.update((sentence.find("one|any|either of the? OTHER_CLASS") or [])[:2])
    return [term for term in terms if term not in dropped] or terms


def _doublets(sentence: Run) -> Iterator[Term]:
    """The first half of "the likelihood or chance", and the whole of "either positively or negatively"."""
    for link in sentence.all("or", "and"):
        one, other = sentence.beside(link, -1), sentence.beside(link, 1)
        doubled = one.tags & other.tags & _DOUBLED if link.has("or") else one.has(*_EFFECTS) and other.has(*_EFFECTS)
        if doubled and not (one.has("DEGREE") or other.has("DEGREE")):
            yield from (one, link)
    yield from sentence.find("either POSITIVE or NEGATIVE", "either NEGATIVE or POSITIVE") or ()


def _occasion(sentence: Run) -> list[Term]:
    """ "When determining the correct label for the given case"."""
    if not (found := sentence.find("when|while DECIDING")):
        return []
    words = list(takewhile(lambda term: term.has(*_OF_OCCASIONS), sentence.after(found[-1])))
    closed = words and sentence.beside(words[-1], 1).has("END", "NOTHING", ",", ";", "JOINT", "AND", "BE")
    return [*found, *words] if closed else []


def _apposing_commas(sentence: Run) -> Iterator[Term]:
    """Those of "the other label, B, is …"."""
    for label in sentence.all("OTHER_CLASS", "THIS_CLASS", "label"):
        closers = "END" if label.has("label") else "END|,|AND|JOINT"
        if found := sentence.after(label, 4).starts(", CLASS , VERB", f", CLASS {closers}"):
            yield found[0]
            if found[-1].has("VERB") and not found[-1].word.endswith("ing"):
                yield found[2]


def _other_name(mention: Term, after: Run) -> list[Term]:
    again = after.first("METRIC", "FEATURE")
    if again is None or again.name != mention.name or mention.has("QUOTED"):
        return []
    between = after.before(again)
    if between.has("DIGITS") or not (
        between.has("(") or [term.word for term in between] in (["or"], ["/"], [",", "or"])
    ):
        return []
    return [*between, again, *after.after(again, 1).all(")")]


def _explanation(mention: Term, after: Run) -> list[Term]:
    """ "Recall, which measures how many cases are found, …" and "precision (the share of alerts that are real)"."""
    found = after.find(", which|i.e. MEASURES", ",|( the|how MEASURES", "( how") if mention.has("METRIC") else None
    if not found or found[0] is not after.terms[0]:
        return []
    closing = after.after(found[-1]).first(")" if found[0].has("(") else ",")
    gloss = after.before(closing) if closing else None
    return [*gloss, closing] if gloss and closing and not gloss.has("DIGITS") else []


def _definition(mention: Term, after: Run) -> list[Term]:
    cue = after.first("DEFINES")
    if cue is None or mention.name not in ("f1", "f2") or after.before(cue).has("METRIC", ";"):
        return []
    rest = after.after(cue)
    parts = [term for term in rest.all("METRIC")[:2] if term.name in ("precision", "recall")]
    if not parts or rest.before(parts[-1]).has("DIGITS") or rest.after(parts[-1], 2).has("("):
        return []
    opening = next(reversed(after.before(cue, 5).all("(", ",", "which")), cue)
    start, stop = after.places[opening], after.places[parts[-1]] + 1
    start -= after.beside(opening, -1).has(",", "(") and opening.has("which")
    while stop < len(after.terms) and after.terms[stop].has("METRIC_NOUN", ")", ","):
        stop += 1
    return after.terms[start:stop]


def _interruption(sentence: Run) -> list[Term]:
    """ "The weakest features, on the other hand, are A and B"."""
    found = sentence.find("FEATURE_NOUN , CONTRAST , BE")
    return found[1:4] if found else []
