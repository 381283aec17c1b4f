"""What a clause speaks of when it names nothing: "it", "the former", "all the others", or the subject before."""

from itertools import islice

from narrate.check.language.clauses import Clause, Sentence
from narrate.check.language.terms import NOTHING, Term

_NOUNS = ("FEATURE_NOUN", "METRIC_NOUN")
_LEADING = (",", "AND", ":", ";", "DASH", "(", "JOINT", "IDIOM", "BULLET", "THAN", "VERSUS", "BEATS", "TRAILS", "also", "still")
_LEADING += ("TOGETHER", "ONLY", "by", "with", "even", "all", "each", "of", "neither", "none", "QUOTE")
_OWN_SUBJECTS = ("MODEL", "CLASS", "VERDICT", "CHANCE", "CLASS_NOUN", "DATA", "there", "we", "you", "i", "he", "she", "DERIVED")


def resolve(sentences: list[Sentence], names: list[str]) -> None:
    """Chain the clauses, and give each its subjects. `names` are all of the case's features or metrics."""
    earlier = None
    unmentioned = dict.fromkeys(names)
    for sentence in sentences:
        for terms in sentence.lists:
            for term in terms:
                unmentioned.pop(term.name, None)
        for clause in sentence.clauses:
            clause.earlier, earlier = earlier, clause
            if clause.sibling:
                clause.sibling.later = clause
            if not clause.group:
                clause.referring, clause.subjects = _sweeping(clause, names, unmentioned) or _pointed_at(clause) or ([], [])
            elif (picker := clause.first("FORMER", "LATTER")) and len(clause.subjects) > 1:
                clause.referring, clause.subjects = [*clause.group, picker], _pick(picker, clause.subjects)


def _pick(picker: Term, names: list[str]) -> list[str]:
    return names[:1] if picker.has("FORMER") else names[-1:]


def _sweeping(clause: Clause, names: list[str], unmentioned: dict[str, None]) -> tuple[list[Term], list[str]] | None:
    """The subjects of "all the features" and "the rest"."""
    if not clause.has("REST", "ALL", "other", "any"):
        return None
    sentence = clause.sentence
    excepted = {name for other in sentence.clauses if other.opener.has("EXCEPT") for name in other.subjects}
    if rest := clause.first("REST") or (clause.find("the other NUMBER? FEATURE_NOUN|METRIC_NOUN") or [None])[0]:
        after = clause.following(rest, "other", "NUMBER", "of", "the", "input")
        if after.has("UNKNOWN", "CLASS_NOUN", "CLASS", "SIGN", "DEGREE", "DATA", "CHANCE") or clause.beside(rest, 1).has("PERCENTAGE") or clause.after(rest, 2).has("CLASS_NOUN"):
            return None
        named = {term.name for terms in sentence.lists for term in terms}
        if excepted or clause.is_compared or rest.has("no other", "nothing else"):
            named = named or set(next((other.subjects for other in clause.back() if other.subjects), ()))
            return [rest], [name for name in names if name not in named]
        return [rest], list(unmentioned)
    found = clause.find("ALL of? the|its? NUMBER? input|reported|evaluation|listed? FEATURE_NOUN|METRIC_NOUN", "everything", "across_the_board", "METRIC_NOUN ..3 all")
    if found and not clause.before(found[0], 1).has("of", "among", "NOT", "almost", "nearly", "NEARLY_ALL", "these") and not clause.after(found[-1], 1).has("that", "with", "IDIOM"):
        return found, [name for name in names if name not in excepted]
    return None


def _pointed_at(clause: Clause) -> tuple[list[Term], list[str]] | None:
    recent = [other for other in clause.back() if other.subjects and _is_near(other, clause)]
    if not recent:
        return None
    main = next((other for other in recent if not other.is_compared or other.sentence is not recent[0].sentence), recent[0])
    if picker := clause.first("FORMER", "LATTER"):
        return [picker], _pick(picker, _several(recent))
    head = next((term for term in islice(clause, 6) if not term.has(*_LEADING)), NOTHING)
    after = clause.after(head, 3) if head is not NOTHING else clause
    if head.has("they", "their", "BOTH", "them") or (head.has("these", "those") and not after.terms[:1] == [] and after.terms[0].has("VERB", "NUMBER", "ALL", "POINTER", "SIGN", *_NOUNS)):
        if after.has("CLASS_NOUN", "CLASS") and not after.has("VERB") or (head.has("both") and after.terms and after.terms[0].has("UNKNOWN")):
            return None
        return [head], _several(recent, pair=head.has("BOTH") or after.has("two"))
    within = main.sentence is clause.sentence
    if head.has("it", "its", "this", "that"):
        return ([head], main.subjects) if _stands_for_one(clause, head, main) else None
    if clause.opener.has("RELATIVE") and clause.sibling and (last := clause.sibling).subjects:
        singular = head.has("VERB") and head.word.endswith("s") and bool(last.group)
        if last.group and last.after(last.group[-1]).has("VERB") and len(last.subjects) > 1:
            singular = False
        return [clause.opener], last.subjects[-1:] if singular else last.subjects
    if within and _goes_on(clause, head) and clause.sibling and clause.sibling.subjects:
        return [], main.subjects
    if within and head.has("VERB") and not head.word.endswith("ing") and not main.has("VERB"):
        return [], main.subjects
    if not within and clause.find("TOGETHER|each|all|neither|ALL NUMBER? ,? VERB") and not clause.sibling:
        return [clause.opener], _several(recent)
    return None


def _is_near(other: Clause, clause: Clause) -> bool:
    opening = clause.sentence.clauses[0].earlier
    return other.sentence is clause.sentence or (opening is not None and other.sentence is opening.sentence)


def _several(recent: list[Clause], *, pair: bool = False) -> list[str]:
    """The latest list, or else the latest subjects taken together."""
    if len(recent[0].subjects) > 1:
        return recent[0].subjects
    same = [other for other in reversed(recent) if other.sentence is recent[0].sentence]
    names = list(dict.fromkeys(name for other in same for name in other.subjects))
    return names[-2:] if pair else names


def _stands_for_one(clause: Clause, pronoun: Term, main: Clause) -> bool:
    """Whether "it" or "this" is the feature or metric before, and not the model or a figure of speech."""
    after = clause.after(pronoun, 4)
    if len(main.subjects) != 1 or clause.has("PREDICT", "FLAG", "CATCH", "MISS") or not after.terms:
        return False
    if pronoun.has("its"):
        return after.has("IMPACT", "VALUE_NOUN", "SIGN")
    if after.terms[0].has(*_OWN_SUBJECTS) or (after.has("BE") and clause.after(pronoun, 6).has("that", "to", "why")):
        return False
    if after.terms[0].has("UNKNOWN") and not after.terms[0].word.endswith("ly") and not after.has("FEATURE_NOUN", "IMPACT"):
        return False
    about_metric = main.group[0].has("METRIC") if main.group else False
    return not about_metric or (after.has("BE") and not clause.has("RIGHT", "WRONG", "at", "on", "in"))


def _goes_on(clause: Clause, head: Term) -> bool:
    """Whether a clause has no subject of its own, and so says more of the one before."""
    if clause.is_compared or clause.opener.has("CONDITION", "REASON") and not clause.opener.has("so", "thereby", "thus", "hence", "therefore"):
        return False
    for term in clause.terms[clause.places.get(head, 0) :]:
        if term.has("VERB") and not term.has("IMPACT", *_NOUNS) or (term.has("VERB") and term is head):
            return term is head or term.word.endswith(("ing", "ed")) or not clause.before(term).has("DETERMINER", "UNKNOWN", "SIGN", "NUMBER", *_NOUNS) or clause.beside(term, -1).word.endswith("ly")
        if term.has(*_OWN_SUBJECTS) and not clause.before(term).has("PREPOSITION"):
            return False
    return True
