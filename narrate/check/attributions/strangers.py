"""Features and classes that the case doesn't have.

A placeholder or a column-like name that is not in the case is plainly wrong. Plain words in a feature's place may be a
rewording, so they are a finding only where the case and the rest of the text leave little room for that.
"""

import re
from collections.abc import Iterator

from narrate.check.attributions.amounts import fits_amount
from narrate.check.attributions.facts import Facts
from narrate.check.attributions.size import size_of
from narrate.check.attributions.stance import stance
from narrate.check.language.clauses import Clause
from narrate.check.language.names import PLACEHOLDER, parts, synonyms
from narrate.check.language.terms import Term
from narrate.check.results import Verdict, unless, verdict

CUES = ("UNKNOWN",)
_COLUMN_LIKE = re.compile(r"[A-Za-z\d]_[A-Za-z\d]|[A-Z][a-z]{2,20}[A-Z][a-z]{2}")
_INFLECTED = re.compile(r"(ly|[^e]ed)$")
_SERIAL = re.compile(r"\d+$|(?<=#C)[A-Z]+$")
_LONGEST_NAME = 3  # words
_RANKS = ("TOP", "BOTTOM", "most", "MAIN", "NEXT")
_CLOSERS = ("END", "NOTHING", ",", "(")
_BEFORE_SHARE = (
    *("at", "with", "has", "gets", "receives", "takes", "keeps", "holds", "trails", "NEXT", "ORDINAL"),
    *("a", "(", ":", ","),
)


def judge(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    for name in _noun_phrases(clause):
        written = facts.text[name[0].start : name[-1].end]
        column_like = bool(_COLUMN_LIKE.search(written))
        if kind := _placeholder_kind(facts, written):
            yield verdict("unknown_name", name, [], False, f"The case has no {kind} {written}.")
        elif _is_vague(name) or (not column_like and any(facts.names.knows(term.word) for term in name)):
            continue
        elif _stands_as_feature(facts, clause, name):
            holds = unless(not column_like and _may_be_reworded(facts, clause, name), False)
            yield verdict("unknown_name", name, [], holds, f"The case has no feature {written}.")
        elif not facts.binary and _stands_as_class(facts, clause, name):
            yield verdict("unknown_name", name, [], False, f"The case has no class {written}. {facts.tell_chances()}")


def _noun_phrases(clause: Clause) -> Iterator[list[Term]]:
    """Runs of ordinary words, which belong to no mention."""
    runs: list[list[Term]] = []
    for term in clause.all("UNKNOWN", "VALUE_NOUN", "CLASS_NOUN"):
        before = clause.beside(term, -1)
        if "of" in before.tags and "UNKNOWN" in term.tags:
            before = clause.beside(term, -2)
        if runs and before is runs[-1][-1] and not any(map(PLACEHOLDER.fullmatch, (term.word, before.word))):
            runs[-1].append(term)
        elif term.has("UNKNOWN"):
            runs.append([term])
    return (run for run in runs if len(run) <= _LONGEST_NAME)


def _is_vague(name: list[Term]) -> bool:
    return all(term.has("VAGUE", "PERSON", "one") for term in (name[0], name[-1])) or bool(
        _INFLECTED.search(name[-1].word)
    )


def _placeholder_kind(facts: Facts, written: str) -> str | None:
    """The kind of name that it continues the series of: F12 beside F1 to F9."""
    if not (written[-1].isdigit() or written[0] == "#") or not PLACEHOLDER.fullmatch(written):
        return None
    series = _SERIAL.sub("#", written)
    known = {"feature": list(facts.features)[:50], "class": facts.case.classes[:50]}
    return next(
        (kind for kind, names in known.items() if any(_SERIAL.sub("#", name) == series for name in names)), None
    )


def _stands_as_feature(facts: Facts, clause: Clause, name: list[Term]) -> bool:
    sentence = clause.sentence
    if _is_item(clause):
        return name[-1] is clause.all("UNKNOWN")[-1]
    before, after = sentence.previous(name[0], "DETERMINER"), sentence.beside(name[-1], 1)
    if before.has("UNKNOWN") and sentence.beside(name[0], -1).has("'s"):  # "the reviewer's address"
        before = sentence.previous(before, "DETERMINER")
    if not before.has("NOTHING", "BULLET", "JOINT", "AND", "BE", ",", ";", ":") or clause.has("QUOTATION"):
        return False
    opens = not before.has("BE", "JOINT") or before.has("CONTRAST")
    listed_after = before.has("AND", ",") and sentence.previous(before, ",").has("FEATURE")
    listed_before = after.has("AND", ",") and sentence.following(after, "AND", "DETERMINER").has("FEATURE")
    if listed_after and (
        listed_before or (before.has("AND") and after.has("END", "NOTHING", "VERB", "BOTH", "all", ",", ";"))
    ):
        return sentence.has("IMPACT", "FEATURE_NOUN", "UP", "DOWN", "TOWARD_WORD", "NEGLIGIBLE", "MAINLY", *_RANKS)
    if before.has("THEN", "LIKE") and before is clause.opener and after.has(*_CLOSERS):
        return not clause.group and bool(clause.sibling and clause.sibling.subjects)
    if opens and not clause.subjects and _takes_attribution(facts, clause, name):
        return True
    ranked = clause.has(*_RANKS) and (clause.has("FEATURE_NOUN", "IMPACT") or clause.has("strongest", "weakest"))
    ranked = ranked or bool(
        clause.find("BE the? ORDINAL|secondary|NEXT one|END|FEATURE_NOUN", "comes|ranks|follows ORDINAL|NEXT END")
    )
    if not (ranked or stance(facts, clause) or size_of(clause)):
        return False
    if listed_before and after.has("AND"):
        return opens or before.has("BE")
    if clause.subjects:
        return False
    if before.has(":") and after.has(*_CLOSERS) and clause.places[name[0]] <= 3:
        return len(name) > 1  # "Against: soil temperature"
    if (
        opens
        and sentence.following(name[-1], "also", "barely", "hardly", "DEGREE").has("VERB")
        and not clause.before(name[0]).has("VERB")
    ):
        sets_scene = sentence is facts.sentences[0] and sentence.beside(name[0], -1).has("DETERMINER")
        return not sets_scene and not clause.has("PREDICT", "SURE", "HINTS", "PERCENTAGE")
    return (ranked or clause.has("what", "ONLY")) and before.has("BE") and after.has(*_CLOSERS)


def _follows_item(clause: Clause) -> bool:
    """Whether it is an item of a list whose item before names a feature."""
    above = clause.earlier
    return clause.has("BULLET") and above is not None and above.sentence.has("BULLET") and bool(above.sentence.lists)


def _is_item(clause: Clause) -> bool:
    """The same, if it is nothing but a name."""
    sentence = clause.sentence
    plain = (
        len(sentence.clauses) == 1
        and len(sentence.terms) <= 8
        and not sentence.has("VERB", "FEATURE", "CLASS", ":", "NUMBER")
    )
    return plain and _follows_item(clause)


def _takes_attribution(facts: Facts, clause: Clause, name: list[Term]) -> bool:
    """ "A customs strike adds 0.17", where that is some feature's attribution."""
    found = clause.after(name[-1], 5).starts("ADDS|UP|DOWN ..2 DECIMAL|POINTS")
    number = found[-1].number if found else None
    return number is not None and any(fits_amount(facts, number, f.attribution) for f in facts.case.features)


def _may_be_reworded(facts: Facts, clause: Clause, name: list[Term]) -> bool:
    """Writers reword abbreviations and described features freely; other names, seldom inside a list of exact ones."""
    left = [feature for feature in facts.case.features if feature.name not in facts.mentioned]
    if not left:
        return False
    if any(feature.description or _is_abbreviated(feature.shown_name) for feature in left):
        return True
    listed = clause.sentence.lists and clause.sentence.previous(name[0], "DETERMINER").has("AND", "THEN")
    listed = listed or _follows_item(clause) or _takes_attribution(facts, clause, name)
    features = facts.mentions.all("FEATURE")
    literal = len(features) > 1 and all(term.has("EXACT") or term.word in parts(term.name) for term in features)
    return not (listed or (literal and not clause.beside(name[0], -1).has("the", "a", "an", "NUMBER", "DEGREE")))


def _is_abbreviated(name: str) -> bool:
    return all(len(part) <= 3 and part not in synonyms("features") for part in parts(name))


def _stands_as_class(facts: Facts, clause: Clause, name: list[Term]) -> bool:
    """Whether the words are given the probability of a class that the text never names, among classes that it does."""
    classes = facts.mentions.all("CLASS")
    if not classes or not all(term.has("EXACT") for term in classes):
        return False
    placed = clause.find("ORDINAL|NEXT most LIKELY ..1 BE DETERMINER? UNKNOWN")
    if placed and placed[-1] is name[0] and not clause.has("CLASS"):
        return clause.beside(name[-1], 1).has(*_CLOSERS)
    share = clause.sentence.following(name[-1], *_BEFORE_SHARE)
    introduced = clause.previous(name[0], "the", "a").has(
        "AND", "BEATS", "THEN", "PREDICT", "CONTRAST", "BE", ",", "with", "as"
    )
    if clause.sentence.beside(name[0], -1).has("NOTHING", "BULLET") and not name[-1].word.endswith("ing"):
        introduced = True
        if clause.after(name[-1]).starts("VERB ..2 ORDINAL|NEXT"):
            share = clause.sentence.first("PERCENTAGE", "DECIMAL") or share
    if not (introduced and share.has("PERCENTAGE", "DECIMAL") and share.number):
        return False
    unnamed = (chance for cls, chance in facts.chances.items() if cls not in facts.mentioned)
    return any(map(share.number.fits_share, unnamed))
