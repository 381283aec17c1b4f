"""Names in other words: "the 14 links" for num_links, "survival" for survived, "body mass index" for bmi."""

from collections import defaultdict

from narrate.check.language.names import Named, Wording, generic, stem
from narrate.check.language.senses import GRAMMAR, Senses

_LONGEST = 7  # words
_LINKS = ("of", "the", "on", "in", "to", "per", "since", "for", "'s", "a", "at", "from", "with", "over", "is", "was")
_SCORING = ("WRONG", "MISS", "RIGHT", "FLAG", "ALERT", "CATCH", "CLEAR")  # said of the model, so no class's synonyms
_NO_NAMES = frozenset(GRAMMAR) - {"true", "false"}
_RATIOS = ("to", "per", "ratio")


def reworded(senses: Senses, at: int) -> tuple[int, Named] | None:
    """The one name that the words from a place fit best, and where they stop."""
    word = senses.terms[at]
    if not word.tags.isdisjoint(_NO_NAMES):
        return None
    if not senses.names.wordings(word.word):
        if "UNKNOWN" not in word.tags or word.word[0] not in senses.names.first_letters:
            return None
        return _spelt_out(senses, at) or _written_in_full(senses, at)
    if word.word.endswith("ly") and not word.has("UNKNOWN"):
        return None
    candidates = _parts(senses, at)
    scores = {
        wording: _score(senses, at, wording, set(stops))
        for wording, stops in candidates.items()
        if len(stops) > 1 or not wording.stems.isdisjoint(stops)  # one word of a description names nothing
    }
    top = max(scores.values(), default=0)
    fitting = [wording for wording, score in scores.items() if score == top > 0]
    if len({wording.named.name for wording in fitting}) != 1:
        return None
    return max(candidates[fitting[0]].values()), fitting[0].named


def _parts(senses: Senses, at: int) -> dict[Wording, dict[str, int]]:
    """The parts of each name that follow one another from a place, and where each of them stops."""
    found: dict[Wording, dict[str, int]] = defaultdict(dict)
    for place, term in enumerate(senses.terms[at : at + _LONGEST], start=at):
        if term.has(*_LINKS):
            continue
        entries = [] if term.has("AND") else senses.names.wordings(term.word)
        new = [(name, part) for name, part in entries if place == at or (name in found and part not in found[name])]
        if not new:
            break
        for name, part in new:
            found[name][part] = place + 1
    return found


def _score(senses: Senses, at: int, wording: Wording, parts: set[str]) -> float:
    """How surely these parts of a name stand for it; zero if they don't."""
    telling, described, whole = parts & wording.telling, parts & wording.described, parts >= wording.stems
    if len(parts) == 1:
        enough = _stands_alone(senses, at, wording, parts)
    else:
        enough = whole or bool(telling) or len(described) > 1 or bool(described and parts & wording.stems)
    if not enough:
        return 0
    due = (wording.named.kind == "class") == senses.class_is_due(at)
    ratio = not wording.stems.isdisjoint(_RATIOS)  # "income" is sooner annual_income than debt_to_income
    return len(parts) + len(telling) / 2 + (telling == wording.telling) / 2 + whole / 4 + due / 8 - ratio / 16


def _stands_alone(senses: Senses, at: int, wording: Wording, parts: set[str]) -> bool:
    word, in_task = senses.terms[at], parts <= senses.names.task
    complete = parts in (wording.telling, wording.stems)
    if not complete and (in_task or word.has("PERSON") or not parts <= wording.telling or stem(word.word) in generic()):
        return False
    if wording.named.kind == "class":
        if parts < wording.stems and parts <= senses.names.common:
            return False  # "school", of "school open" and "school closed"
        if word.has(*_SCORING) and stem(word.word) not in wording.stems:
            return False
        return word.has("UNKNOWN") or (
            complete and (senses.class_is_due(at) or (in_task and senses.at(at + 1).has("CHANCE")))
        )
    if not complete and wording.named.name.lower().startswith(word.word) and senses.spells_out(wording.named):
        return False  # who writes "the bid price" means something else by "the bid"
    head = senses.at(at + 1)
    if head.has("UNKNOWN") and not head.word.endswith(("s", "ed", "ing", "ly")) and senses.spells_out(wording.named):
        return False  # and so does "the credit report", beside "the credit score"
    if head.has("second", "third", "fourth", "last") and senses.at(at - 1).has("a"):
        return False  # "a distant third"
    if senses.at(at - 1).has("TOWARD_WORD") or (in_task and parts != wording.stems):
        return False
    if word.has("IMPACT") and len(wording.telling) == 1 and wording.named.name.lower().startswith(word.word):
        return senses.is_noun(at) or senses.feature_is_due(at)  # "weight" for weight_kg
    return word.has("UNKNOWN") or (parts <= wording.telling and senses.feature_is_due(at))


def _written_in_full(senses: Senses, at: int) -> tuple[int, Named] | None:
    """ "Molecular weight" for mol_weight."""
    for wording, part in senses.names.abbreviations(senses.terms[at].word):
        if any(other is wording and rest != part for other, rest in senses.names.wordings(senses.at(at + 1).word)):
            return at + 2, wording.named
    return None


def _spelt_out(senses: Senses, at: int) -> tuple[int, Named] | None:
    words = senses.terms[at : at + 4]
    initials = "".join([term.word[0] for term in words])
    for length in range(len(words), 1, -1):
        if (named := senses.names.initials.get(initials[:length])) and stem(words[0].word) not in generic():
            nouns = [term for term in words[:length] if term.has("UNKNOWN", "VALUE_NOUN") and len(term.word) > 3]
            if len(nouns) == length - (length == 3 and words[1].has("to")):
                return at + length, named
    return None
