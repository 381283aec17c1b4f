"""What a clause speaks of when it names nothing: "it", "the former", "all the others", or the subject before."""

from itertools import takewhile

from narrate.check.language.clauses import COMPARATORS, PAUSES, Clause, Sentence
from narrate.check.language.terms import NOTHING, Term

Reference = tuple[list[Term], list[str]]  # the terms that refer, and the names that they refer to

_LONGEST_LIST = 30
_NOUNS = ("FEATURE_NOUN", "METRIC_NOUN")
_LEADING = (
    *(*PAUSES, *COMPARATORS, ";", "(", "JOINT", "IDIOM", "BULLET", "TOGETHER", "ONLY"),
    *("also", "still", "by", "with", "even", "all", "each", "of", "neither", "none", "further"),
)
_OWN_SUBJECTS = (
    *("MODEL", "CLASS", "VERDICT", "CHANCE", "CLASS_NOUN", "DATA", "DERIVED", "PERFORMANCE", "QUOTATION", "BASELINE"),
    *("ROW", "there", "we", "you", "i", "he", "she"),
)


def resolve(sentences: list[Sentence], names: list[str]) -> None:
    """Chain the clauses, and give each its subjects. `names` are all of the case's features or metrics."""
    earlier = None
    unmentioned = dict.fromkeys(names)
    for place, sentence in enumerate(sentences):
        for terms in sentence.lists:
            for term in terms:
                unmentioned.pop(term.name, None)
        for clause in sentence.clauses:
            clause.earlier, earlier = earlier, clause
            if not clause.group:
                found = (
                    _heading(clause, sentences[place + 1 : place + _LONGEST_LIST])
                    or _announced(clause)
                    or _named_later(clause)
                    or _fronted(clause)
                    or _rest(clause, names, unmentioned)
                    or _all(clause, names)
                    or _pointed_at(clause)
                )
                clause.referring, clause.subjects = found or ([], [])
            elif (
                (last := clause.sibling) and last.has("among") and last.group and {*last.subjects} < {*clause.subjects}
            ):
                clause.subjects = last.subjects  # this list only spells out "among the top features"
            elif (picker := clause.first("FORMER", "LATTER")) and len(clause.subjects) > 1:
                clause.referring, clause.subjects = [*clause.group, picker], _pick(picker, clause.subjects)


def scope_of(clause: Clause) -> list[str] | None:
    """The features that a sentence confines itself to: "of A, B and C, only A …". Empty if it doesn't name them."""
    if found := clause.find("among|amongst|of them|these|those|that|BOTH"):
        wider = (
            other.subjects for other in clause.back(5) if len(other.subjects) > 1 and other.subjects != clause.subjects
        )
        return (
            next(wider, [])
            if not clause.beside(found[1], 1).has("that", "which", "VERB" if found[1].has("those") else "")
            else None
        )
    around = [*clause.siblings(), *filter(None, [clause.later])]
    for other in around:
        listed = [term.name for term in other.group]
        if {*clause.subjects} < {*listed} and (
            clause.subjects or (other.opener.has("among", "of") and not other.has("ONLY"))
        ):
            return listed
    for other in (clause, *around):
        if other.find("among|amongst the ..3 TOP|most|DEGREE|MAIN|IMPACT|remaining", "among|amongst REST") or (
            other.opener.has("of")
            and other.after(other.opener, 6).has("TOP", "most", "DEGREE", "IMPACT")
            and other is not clause.later
        ):
            return []
    return None


def _pick(picker: Term, names: list[str]) -> list[str]:
    return names[:1] if picker.has("FORMER") else names[-1:]


def _heading(clause: Clause, following: list[Sentence]) -> Reference | None:
    """A heading speaks of the items of the list below it."""
    sentence = clause.sentence
    if (
        clause.later
        or sentence.lists
        or sentence.has("END")
        or clause.find("VERDICT : ..3 CLASS")
        or (sentence.has("BULLET") and not _heads(sentence))
    ):
        return None
    items = takewhile(lambda item: item.has("BULLET") and item.lists and not _heads(item), following)
    mentions = [term for item in items for term in item.lists[0]]
    return (mentions, list(dict.fromkeys(term.name for term in mentions))) if mentions else None


def _heads(sentence: Sentence) -> bool:
    return sentence.terms[-1].has(":") or sentence.terms[0].word.startswith("#")


def _announced(clause: Clause) -> Reference | None:
    """ "The strongest factor opposes it: tenure …"."""
    later = clause.later
    if later and later.terms[0].has(":", "DASH") and later.group and not clause.has("COUNT", "NOT", "ALL", "REST"):
        if clause.has("APART"):
            return [], [term.name for terms in clause.sentence.lists for term in terms]
        if found := clause.find("TOP|MAIN|most ..2 FEATURE_NOUN|IMPACT"):
            return found[-1:], later.subjects
    return None


def _named_later(clause: Clause) -> Reference | None:
    """ "Some features oppose it, and these are A and B"."""
    if not clause.has("FEATURE_NOUN") or clause.has("NOT", "ALL", "REST", "most", "majority", "PRONOUN", "these"):
        return None
    later = clause.later
    while later and later.is_participial:
        later = later.later
    naming = later and later.starts(
        ",? AND IDIOM? ,? these|they FEATURE_NOUN? are|were|include FEATURE", ", are FEATURE"
    )
    return (later.group, later.subjects) if later and naming and not any(c.group for c in clause.siblings(2)) else None


def _fronted(clause: Clause) -> Reference | None:
    """ "At 145, the room rate …", "Pushing toward B, the weakest features are …"."""
    later = clause.later
    pushing = not clause.sibling and clause.starts("CONTRAST? ,? MOVE|UP|DOWN ..8 TOWARD_WORD ..3 CLASS")
    if pushing and pushing[2].word.endswith("ing") and later and later.group and later.starts(", the|FEATURE"):
        return later.group, later.subjects
    if later and len(later.group) == 1 and len(clause.terms) <= 5 and clause.starts("at just|only? COUNT|DECIMAL"):
        return (later.group, later.subjects) if later.starts(", DETERMINER? UNKNOWN? FEATURE") else None
    return None


def _rest(clause: Clause, names: list[str], unmentioned: dict[str, None]) -> Reference | None:
    found = (
        clause.find("REST", "the other NUMBER? FEATURE_NOUN|METRIC_NOUN", "the other COUNT VERB")
        if clause.has("REST", "other")
        else None
    )
    if not found:
        return None
    rest, siblings = found[0], clause.siblings()
    noun = clause.following(rest, "other", "COUNT", "of", "the", "input", "single", "individual")
    if noun.has(
        "UNKNOWN", "CLASS_NOUN", "CLASS", "SIGN", "DEGREE", "DATA", "CHANCE", "PERCENTAGE", "MORE", "LESS", "IMPACT"
    ) and not noun.has("VERB", *_NOUNS):
        return [], []
    if (clause.has("CLASS") and not clause.has("UP", "DOWN", "MOVE", "TOWARD_WORD")) or clause.before(rest, 3).has(
        "majority", "bulk", "most", "some", "many", "almost", "nearly", "several", "few"
    ):
        return [], []
    if any(
        other.has("COUNT", "some", "most", "few") and other.has("FEATURE_NOUN") and not other.group
        for other in siblings
    ):
        return [], []  # the rest of a number that the text didn't name
    scope = scope_of(clause)
    if clause.after(rest, 4).has("EARLIER"):
        scope = next(
            (other.subjects for other in clause.back() if other.sentence is not clause.sentence and other.subjects), []
        )
    named = {name for other in clause.sentence.clauses[:40] if other.subjects != scope for name in other.subjects}
    if scope is not None:
        return [rest], [name for name in scope if name not in named]
    if clause.is_compared or rest.has("no other", "nothing else") or clause.sentence.set_aside("EXCEPT"):
        if rest.has("no other", "nothing else") and not named:
            return [rest], list(unmentioned)
        return [rest], [name for name in names if name not in named]
    if not unmentioned and any(other.has("ONLY") for other in siblings):
        return [rest], [name for name in names if name not in named]
    return [rest], list(unmentioned)


def _all(clause: Clause, names: list[str]) -> Reference | None:
    if (
        clause.later
        and clause.later.opener.has("BEATS", "THAN")
        and (none := clause.find("no|none ..2 FEATURE_NOUN|METRIC_NOUN", "nothing"))
    ):
        return none, [name for name in names if name not in clause.later.subjects]
    found = clause.has("ALL") and clause.find(
        "ALL of? the|its? COUNT? input|UNKNOWN|VALUE_NOUN|TOTAL? FEATURE_NOUN|METRIC_NOUN|attribution|attributions",
        "everything|across_the_board",
        "METRIC_NOUN|FEATURE_NOUN ..2 all",
    )
    if not found or clause.has("these", "those") or clause.after(found[-1], 1).has("that", "with", "EARLIER", "which"):
        return None
    before = clause.before(found[0], 4)
    if before.has("NOT", "NEXT", "considering", "almost", "nearly", "NEARLY_ALL", "TOP", "most") or clause.beside(
        found[0], -1
    ).has("of", "among"):
        return [], []
    excepted = clause.sentence.set_aside("EXCEPT")
    if not excepted and clause.later and clause.later.opener.has("EXCEPT"):
        return [], []
    return [term for term in found if term is not NOTHING], [name for name in names if name not in excepted]


def _pointed_at(clause: Clause) -> Reference | None:
    opening = clause.sentence.clauses[0].earlier
    near = (clause.sentence, opening.sentence if opening else None)
    recent = [other for other in clause.back() if other.subjects and other.sentence in near]
    if not recent:
        return None
    if picker := clause.first("FORMER", "LATTER"):
        listed = [term.name for term in recent[0].group]
        return [picker], _pick(picker, listed if len(listed) > 1 else _several(recent, pair=True))
    pair = next((other.subjects for other in recent if other.group), [])
    if (
        len(pair) == 2
        and (found := clause.starts("..2 the ORDINAL VERB|HELPS|HARMS|SIGN|against"))
        and found[1].count <= 2
    ):
        found[1].read = True
        return found[1:2], [pair[found[1].count - 1]]
    if (found := clause.starts("..2 all COUNT VERB")) and found[1].count == len(recent[0].subjects):
        return found[:2], recent[0].subjects
    head = next((term for term in clause.terms[:7] if not term.has(*_LEADING)), NOTHING)
    if (
        clause.starts(", that SIGN|DEGREE|HELPS? UP|DOWN|MOVE")
        and recent[0] is clause.sibling
        and not recent[0].is_compared
    ):
        return [head], recent[0].subjects
    if owned := clause.starts("..3 the TOGETHER? IMPACT|values of these FEATURE_NOUN"):
        head = owned[-2]
    if reasoned := clause.starts(",? REASON that they|their", ",? REASON for the ROW , they", ", as they"):
        head = reasoned[-1]
    if head.has("BOTH") and recent[0].is_compared and len(compared := _several(recent[:2], pair=True)) == 2:
        return ([head], compared) if len(recent[0].subjects) == 1 and _plural(clause, head, recent) else None
    if recent[0] is clause.sibling and _is_apposed(clause, recent[0]):
        return recent[0].group[-1:], recent[0].subjects[-1:]
    recent = [other for other in recent if not other.is_compared] or recent
    if clause.opener.has(*COMPARATORS) and (head.has("that", "those") or clause.has("WISH")):
        return None
    if (
        clause.opener.has(*COMPARATORS)
        and head.has("it", "them")
        and clause.sibling
        and not clause.after(head, 1).has("VERB", "WISH")
    ):
        return next((([head], other.subjects) for other in recent if other.subjects != clause.sibling.subjects), None)
    if head.has("they", "their", "them", "these", "those", "BOTH"):
        return _plural(clause, head, recent)
    main = recent[0]
    if head.has("it", "its", "this", "that"):
        return ([head], main.subjects) if _stands_for_one(clause, head, main) else None
    if clause.opener.has("RELATIVE") and (last := clause.sibling) and last.subjects:
        return [clause.opener], _relative(last, head)
    if main.sentence is not clause.sentence:
        return (
            ([clause.opener], _several(recent))
            if not clause.sibling and clause.find("TOGETHER|ALL|neither NUMBER? ,? VERB")
            else None
        )
    resumes = head.has("VERB") and not head.word.endswith("ing") and not main.has("VERB")  # after an aside
    if resumes or (clause.sibling and clause.sibling.subjects and not main.is_compared and _goes_on(clause, head)):
        return [] if main.has("VERB") else main.group, main.subjects
    return None


def _is_apposed(clause: Clause, last: Clause) -> bool:
    """ "A outweighs B, the most negative feature"."""
    ends_in_name = last.is_compared and last.terms[-1] in last.group and len(last.group) == 1
    return ends_in_name and not clause.has("VERB") and clause.starts(", the ..3 FEATURE_NOUN") is not None


def _plural(clause: Clause, pronoun: Term, recent: list[Clause]) -> Reference | None:
    noun = clause.beside(pronoun, 1)
    if pronoun.has("their"):
        return ([pronoun], _several(recent)) if clause.after(pronoun, 3).has("IMPACT", "VALUE_NOUN") else None
    if pronoun.has("the two") and not noun.has(*_NOUNS) and clause.beside(pronoun, 2).has("FEATURE_NOUN"):
        return None  # "the two mitigating factors"
    if noun.has("SIGN"):
        signed = (other for other in recent if noun.tags & other.tags & {"POSITIVE", "NEGATIVE"})
        return next((([pronoun], other.subjects) for other in signed), None)
    if (
        noun.has("results", "scores", "values", "metrics", "figures", "numbers")
        and not pronoun.has("they")
        and not clause.after(noun, 1).has("BE")
    ):
        return None
    if not pronoun.has("they", "them") and not noun.has(
        "VERB", "COUNT", "ALL", "DEGREE", "TOGETHER", "of", "END", ",", "also", *_NOUNS
    ):
        return None
    if clause.after(pronoun, 2).has("CLASS_NOUN", "NEXT") or (pronoun.has("those") and noun.has("of")):
        return None
    return [pronoun], _several(recent, pair=pronoun.has("BOTH") or noun.has("two"))


def _several(recent: list[Clause], *, pair: bool = False) -> list[str]:
    """The latest list, or else the latest subjects taken together."""
    if len(recent[0].subjects) > 1:
        return recent[0].subjects
    same = [other for other in reversed(recent) if pair or other.sentence is recent[0].sentence]
    names = list(dict.fromkeys(name for other in same for name in other.subjects))
    return names[-2:] if pair else names


def _relative(last: Clause, verb: Term) -> list[str]:
    """ "Which" is said of a whole list, unless its verb is singular or the list was built up to its last member."""
    ends_clause = bool(last.group) and not last.after(last.group[-1]).has("VERB")
    singular = verb.has("VERB") and verb.word.endswith("s")
    return last.subjects[-1:] if ends_clause and (singular or last.has("finally", "lastly")) else last.subjects


def _stands_for_one(clause: Clause, pronoun: Term, main: Clause) -> bool:
    """Whether "it" or "this" is the feature or metric before, and not the model or a figure of speech."""
    after, noun = clause.after(pronoun, 4), clause.beside(pronoun, 1)
    if len(main.subjects) != 1 or clause.has("PREDICT", "FLAG", "CATCH", "FIND", "MISS") or noun.has(*_OWN_SUBJECTS):
        return False
    if clause.find("it ..2 matters whether|how|what") or (clause.later and clause.later.terms[0].has("which")):
        return False  # "it hardly matters which slot she had"
    if pronoun.has("its"):
        return after.has("IMPACT", "VALUE_NOUN", "SIGN")
    if noun.has("DETERMINER") or clause.find("it|this BE ..3 that|why", "it BE ..2 to VERB|UNKNOWN"):
        return False
    if noun.has("UNKNOWN", "FEATURE") and not noun.word.endswith("ly") and not after.has("FEATURE_NOUN", "IMPACT"):
        return False
    about_metric = any(other.has("METRIC") for other in clause.back(4))
    return not about_metric or (after.has("BE") and not clause.has("RIGHT", "WRONG", "at", "on", "in"))


def _goes_on(clause: Clause, head: Term) -> bool:
    """Whether a clause has no subject of its own, and so says more of the one before."""
    if clause.is_compared or clause.opener.has(
        "CONDITION", "because", "since", "when", "where", "given that", "considering"
    ):
        return False
    if (
        clause.find(
            "that DETERMINER|there|MODEL|UNKNOWN", "DETERMINER ..2 UNKNOWN|VERDICT|VALUE_NOUN the? NEXT|ORDINAL END|,"
        )
        or head is NOTHING
        or (clause.opener.has("REASON") and not clause.has("VERB"))
    ):
        return False
    subject = None
    for term in clause.terms[clause.places[head] :]:
        if term.has("VERB") and (
            term is head or term.has("PREDICT") or not term.has("IMPACT", *_NOUNS) or term.word.endswith("ed")
        ):
            return subject is None or (term.word.endswith(("ing", "ed")) and clause.opener.has("with"))
        if term.has(*_OWN_SUBJECTS) and not clause.before(term).has("PREPOSITION"):
            return False
        if term.has("DETERMINER", "UNKNOWN", "SIGN", "NUMBER", "ALL", *_NOUNS) and not term.word.endswith("ly"):
            subject = term
    return not (clause.opener.has("CONTRAST") and head.has("the", "those")) and not clause.terms[0].has(";")
