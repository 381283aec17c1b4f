"""Features that are spoken of by their side, with no names: "the negative features", "not all of them support it"."""

from collections.abc import Iterator

from narrate.check.attributions.facts import NEGLIGIBLE, Facts
from narrate.check.attributions.size import fits, size_of
from narrate.check.attributions.stance import Stance, stances
from narrate.check.language.clauses import Clause
from narrate.check.language.terms import Term
from narrate.check.results import Verdict, verdict

CUES = ("SIGN", "UP", "DOWN", "MOVE", "TOWARD_WORD", "ALL", "SEVERAL", "some", "enough")
_QUANTIFIERS = ("NUMBER", "ALL", "ONLY", "NOT", "SEVERAL", "most", "majority", "minority", "bulk", "few", "number")
_BEFORE_SIDE = ("the", "these", "those", "their", "NOTHING", "comparing", "to", "of", "that", ",", "JOINT")
_ADJECTIVES = ("TOGETHER", "EARLIER", "other", "top")


def judge(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    if clause.has("CONDITION", "would", "QUOTATION"):
        return
    unnamed = () if clause.subjects else (_not_all, _some_sized, _side_sized, _complement, _agrees, _named)
    verdicts = (read(facts, clause) for read in (_falls_short, _suffices, _all_count, *unnamed))
    if found := next(filter(None, verdicts), None):
        yield found


def _falls_short(facts: Facts, clause: Clause) -> Verdict | None:
    """ "Their pull is not enough to shift it toward B" is true of any features that oppose the prediction."""
    if not (found := clause.find("not LARGE? enough to")):
        return None
    sided = [term for term in _side_words(clause) if term.start < found[0].start]
    names = clause.subjects or [name for term in sided for name in facts.side(_sign_of(term)).scores]
    rest = clause.after(found[-1])
    aims = rest.all("CLASS", "OTHER_CLASS")
    if (
        not names
        or not aims
        or any(term.name == facts.predicted for term in aims)
        or rest.has("DOWN", "NOT", "FEATURE")
    ):
        return None
    opposed = all(facts.case.pull(facts.features[name]) == -1 for name in names)
    terms = [*clause.referring, *sided, *found, *aims, *rest.all("UP", "TOWARD_WORD")]
    return verdict("direction", terms, names, opposed or None)


def _suffices(facts: Facts, clause: Clause) -> Verdict | None:
    """ "A and B are strong enough to tip it toward the prediction": they outweigh all that opposes it."""
    if not (found := clause.find("BE LARGE? enough to")) or not clause.subjects or clause.has("NOT"):
        return None
    rest, backing = clause.after(found[-1]), facts.sign_for(facts.predicted)
    if [term.name for term in rest.all("CLASS")] != [facts.predicted] or rest.has("DOWN", "OFFSET", "from"):
        return None
    holds = backing and facts.backing({*clause.subjects, *facts.side(-backing).scores}) > 0
    terms = [*clause.referring, *found, *rest.all("CLASS", "UP", "TOWARD_WORD")]
    return verdict("comparison", terms, clause.subjects, bool(holds) or None)


def _all_count(facts: Facts, clause: Clause) -> Verdict | None:
    """ "All the features contribute", "each has a different degree of influence"."""
    if len(clause.subjects) < len(facts.features) or clause.group or any(term.read for term in clause):
        return None
    if clause.has("NOT", "DEGREE", "SIGN", "CLASS", "EQUAL"):
        return None
    sizes = facts.strength.scores.values()
    if found := clause.find("different|varying|distinct ..2 IMPACT"):
        return verdict("count", [*clause.referring, *found], [], len({*sizes}) > len(sizes) / 3 or None)
    found = clause.find("contribute|contributes|contributed ..3 to", "have|has some ..2 IMPACT")
    return (
        verdict("count", [*clause.referring, *found], [], 0 not in facts.signs(clause.subjects) or None)
        if found
        else None
    )


def _not_all(facts: Facts, clause: Clause) -> Verdict | None:
    """ "Not all the features support it", "… are relevant"."""
    found = clause.find("not ALL ..4 FEATURE_NOUN", "not ..3 ALL ..3 FEATURE_NOUN")
    if not found or len(clause.all("NOT")) > 1 or clause.has("NUMBER", "TOP", "most", "DEGREE"):
        return None
    said = stances(facts, clause)
    if not said:
        heeded = clause.after(found[-1]).has("relevant", "important", "considered", "used") or clause.has("consider")
        idle = any(facts.is_nil(feature.attribution) for feature in facts.case.features)
        return verdict("count", found, [], idle or None) if heeded or clause.has("take into account") else None
    if not (sign := _one_sign(said)):
        return None
    least = NEGLIGIBLE if clause.between(found[1], found[-1]).has("IMPACT") else 0
    holds = any(facts.share(name) > least for name in facts.side(-sign).scores)
    return verdict("count", [*found, *(term for one in said for term in one.terms)], [], holds or None)


def _some_sized(facts: Facts, clause: Clause) -> Verdict | None:
    """ "Many features have a small effect"."""
    found = clause.find("SEVERAL|some input? FEATURE_NOUN")
    if not found or clause.has("NOT") or stances(facts, clause) or not (said := size_of(clause)):
        return None
    total = sum(bool(fits(facts, name, said.size)) for name in facts.features)
    return verdict("size", [*found, *said.cues], [], total >= (4 if found[0].has("many", "numerous") else 2) or None)


def _side_sized(facts: Facts, clause: Clause) -> Verdict | None:
    """ "The negative features have little influence" goes by the strongest of them."""
    words, said = _side_words(clause), size_of(clause)
    if len(words) != 1 or words[0].read or not said or said.cues[0].start < words[0].start or said.or_else:
        return None
    if clause.has("NOT", "TOP", "MAIN", "NUMBER", "REST", "other") or (clause.later and clause.later.is_compared):
        return None
    side = facts.side(_sign_of(words[0])).order
    return verdict("size", [*words, *said.cues], side, bool(side and fits(facts, side[0], said.size)) or None)


def _complement(facts: Facts, clause: Clause) -> Verdict | None:
    """ "Four features support it, while the rest oppose it"."""
    said = stances(facts, clause)
    if not clause.has("REST", "others") or clause.has("NOT", "NUMBER") or not (sign := _one_sign(said)):
        return None
    near = next((other for other in clause.siblings(3) if not other.is_participial), None)
    before = [one for one in stances(facts, near) if one.terms[0].read and not one.negated] if near else []
    if not near or _one_sign(before) != -sign or near.sentence.has("TOP", "most", "among", "EXCEPT"):
        return None
    rest = facts.features.keys() - (near.subjects or facts.side(-sign).scores)
    return verdict("direction", [term for one in said for term in one.terms], [], facts.signs(rest) == {sign} or None)


def _agrees(facts: Facts, clause: Clause) -> Verdict | None:
    """ "The negative features lower the odds", "four features oppose it, pushing toward B", "some support it"."""
    said = stances(facts, clause)
    unread = [one for one in said if not one.terms[0].read]
    if not unread or any(one.negated for one in said) or not all(term.read for term in clause.all(*_QUANTIFIERS)):
        return None
    near = clause.sibling
    if near and not near.subjects and (clause.is_participial or clause.opener.has("which")):
        before = [one for one in stances(facts, near) if one.terms[0].read and not one.negated]
        said = [*said, *before] if before and not near.has("NOT") else []
    elif len(unread) == len(said) and not (
        (len(said) > 1 and _side_words(clause))
        or clause.find("some|a_number_of of? the|these? input|relevant? FEATURE_NOUN")
    ):
        return None
    if not (sign := _one_sign(said)) or not facts.side(sign).scores:
        return None
    return verdict("direction", [term for one in unread for term in one.terms], [], True)


def _named(facts: Facts, clause: Clause) -> Verdict | None:
    """A side that is only mentioned, as the source of the confidence or the doubt, or to be compared with the other."""
    words = [term for term in _side_words(clause) if not term.read]
    signs = set(map(_sign_of, words))
    if not signs or not all(facts.side(sign).scores for sign in signs) or clause.has("NUMBER", "ONLY"):
        return None
    backing = facts.sign_for(facts.predicted)
    if clause.has("comparing", "compare"):
        fitting = len(signs) == 2
    else:
        fitting = signs == {-backing if clause.has("DOUBT") else backing} and clause.has("BASIS", "CREDITS", "judging")
    return verdict("direction", words, [], True) if fitting and not clause.has("NOT") else None


def _side_words(clause: Clause) -> list[Term]:
    """The sign in "the negative features", but not in "has a negative effect"."""
    return [
        term
        for term in clause.all("SIGN")
        if (term.word.endswith("s") or clause.following(term, "input").has("FEATURE_NOUN", "IMPACT"))
        and clause.previous(term, *_ADJECTIVES).has(*_BEFORE_SIDE)
    ]


def _sign_of(word: Term) -> int:
    return 1 if word.has("POSITIVE") else -1


def _one_sign(said: list[Stance]) -> int:
    """The sign that all of them plainly give, or 0."""
    signs = {one.sign if one.firm else 0 for one in said}
    return signs.pop() if len(signs) == 1 else 0
