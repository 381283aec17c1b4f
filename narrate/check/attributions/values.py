"""A feature's value told in words: "Contract (One year)", "being female", "no late payments", "age is missing"."""

from collections.abc import Iterator

from explain.cases import Feature
from narrate.check.attributions.facts import Facts
from narrate.check.language.clauses import Clause
from narrate.check.language.names import parts, stem, synonyms
from narrate.check.language.terms import Run, Term
from narrate.check.results import Verdict, verdict

_TRUTHS = {"yes": True, "true": True, "y": True, "1": True, "present": True}
_TRUTHS |= {"no": False, "false": False, "n": False, "0": False, "0.0": False, "none": False, "absent": False}
_LONGEST = 4  # words

Statement = tuple[list[Term], bool | None]


def judge(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    if clause.has("CONDITION", "GENERAL", "would", "WISH"):
        return
    for mention in clause.group:
        feature = facts.features[mention.name]
        before, after = clause.before(mention, 3), clause.sentence.after(mention, _LONGEST + 3)
        said = _blank(feature, before, after) or _own_value(feature, after)
        if said is None and feature.value is not None and not feature.words:
            said = _contrary(feature, mention, before, after) or _presence(feature, before, after) or _bracketed(feature, after)
        if said:
            yield verdict("value", [mention, *said[0]], [feature.name], said[1], tell_value(feature))


def tell_value(feature: Feature) -> str:
    return f"The value of {feature.shown_name} is {feature.value}."


def _blank(feature: Feature, before: Run, after: Run) -> Statement | None:
    found = after.find("(|BE|: BLANK")
    if not found or found[0] is not after.terms[0]:
        return None
    return found[1:], True if feature.missing else None if not feature.value or isinstance(feature.value, str) else False


def _own_value(feature: Feature, after: Run) -> Statement | None:
    own = [term for term in after.all("VALUE") if term.name == feature.name]
    return (own[:1], True) if own else None


def _contrary(feature: Feature, mention: Term, before: Run, after: Run) -> Statement | None:
    """A word of the same kind as the value, such as another sex, colour or season."""
    if not isinstance(feature.value, str) or before.has("NOT", "THAN", "INSTEAD"):
        return None
    own, kinds, alike = set(map(stem, parts(feature.value))), synonyms("kinds"), synonyms("values")
    linked = after.terms[1:3] if after.terms and after.terms[0].has("(", "BE", ":", "=", "of") else []
    for term in (mention, *before.terms[-1:], *linked):
        for word in map(stem, term.word.split()):
            if word in kinds and not own.isdisjoint(kinds[word]) and word not in map(stem, parts(feature.name)):
                return [term], not own.isdisjoint(alike.get(word, (word,)))
    return None


def _presence(feature: Feature, before: Run, after: Run) -> Statement | None:
    """Whether the row has the thing at all."""
    flag = _TRUTHS.get(str(feature.value).casefold())
    found = after.find("(|=|BE|: yes|no|true|false|present|absent )|,|END|AND")
    if found and found[0] is after.terms[0]:
        return found[1:2], None if flag is None else flag == _TRUTHS[found[1].word]
    lead = [term for term in before if not term.has("a", "an", "any")][-2:]
    if not lead or after.terms[:1] and after.terms[0].has("IMPACT", "FEATURE_NOUN", "(", "of", "UNKNOWN"):
        return None
    denied = lead[0].has("not", "never") and len(lead) == 2
    if before.has("NUMBER") or before.has("UNKNOWN") and lead[-1].has("without"):
        return None  # "five years without a promotion"
    if lead[-1].has("LACKING") or (denied and lead[-1].has("HAVING")):
        counted = isinstance(feature.value, int) and feature.value > 0 and lead[-1].has("no", "without")
        flag = None if feature.value == 1 and feature.description else flag
        return lead, False if flag or counted else None if flag is None else True
    if lead[-1].has("HAVING") and flag is not None and not before.has("NOT") and feature.value not in (0, 1):
        return lead[-1:], flag
    return None


def _bracketed(feature: Feature, after: Run) -> Statement | None:
    """A category in brackets that has nothing in common with the real one."""
    closing = after.first(")", "END", ",", ";", "AND", "CONTRAST") if after.terms and after.terms[0].has("(") else next((term for term in after.terms[2:] if term.has("END", ",", ";", "AND", "VERB")), None)
    if not (isinstance(feature.value, str) and closing and after.terms[0].has("(", "is", "was", "=", "set to")):
        return None
    inside, own = after.between(after.terms[0], closing), parts(feature.value)
    if not inside.terms or len(inside.all("UNKNOWN", "SPELT", "CLASS", "on", "off")) < len(inside.terms) or inside.has("OPINION"):
        return None
    if after.terms[0].has("BE") and inside.terms[-1].word.endswith(("ed", "ing", "ly", "ive", "ant", "ent", "able", "ful")):
        return inside.terms, None
    if any(term.word[:3] == word[:3] or (len(word) < 3 and term.word[0] == word[0]) for term in inside for word in own):
        return inside.terms, None
    return inside.terms, None if feature.value.casefold() in _TRUTHS or len(feature.value) < 3 else False
