"""Words that only explain a term, and claim nothing: "recall (also called sensitivity)", "F1, which balances …"."""

from narrate.check.language.terms import Run, Term

_LONGEST = 22  # terms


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
    return [term for term in terms if term not in dropped] or terms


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
