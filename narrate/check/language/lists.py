"""Lists of mentions, such as "tenure (3 months), the contract and age", which share whatever is said of them."""

from itertools import pairwise

from narrate.check.language.terms import Run, Term

SEPARATORS = (",", "AND", "/")
_LONGEST_GAP = 9
_PREDICATES = ("VERB", "JOINT", ";", ":", "DASH", "THAN", "VERSUS", "BEATS", "TOP", "BOTTOM", "NEXT", "FEATURE_NOUN", "MAINLY")
_PREDICATES += ("EXAMPLE", "TOWARD_WORD", "against", "NEGLIGIBLE", "SIGN", "MORE", "LESS", "most", "respectively", "ORDINAL", "UP")


def find_lists(sentence: Run, *tags: str) -> list[list[Term]]:
    """Every mention with one of the tags, grouped; one that stands alone is a list of one."""
    mentions = sentence.all(*tags)
    lists = [mentions[:1]] if mentions else []
    closed = False  # by its "and"
    opening = 0
    for place, (left, right) in enumerate(pairwise(mentions)):
        gap = _gap(sentence, left, right)
        comma, conjunction = gap.has(","), gap.has("AND")
        joins = _is_separator(gap) and not (closed and comma)
        if joins and conjunction and (comma or closed or len(lists[-1]) == 1):
            begun = Run(sentence.terms[max(opening, sentence.places[left] - 30) : sentence.places[lists[-1][0]]])
            joins = not (_has_verb(begun) and _opens_clause(sentence, mentions, place + 1, closed or (comma and len(lists[-1]) == 1)))
        elif joins and not conjunction and len(lists[-1]) == 1:
            joins = _goes_on(sentence, mentions, place + 1) or not sentence.following(right, "UNKNOWN").has("VERB")
        if joins:
            lists[-1].append(right)
        else:
            lists.append([right])
            opening = sentence.places[left] + 1
        closed = joins and conjunction
    return lists


def outside_brackets(terms: list[Term]) -> list[Term]:
    kept, depth = [], 0
    for term in terms:
        depth += term.word in "(["
        if not depth:
            kept.append(term)
        depth -= depth > 0 and term.word in ")]"
    return kept


def _gap(sentence: Run, left: Term, right: Term) -> Run:
    return Run(outside_brackets(sentence.terms[sentence.places[left] + 1 : sentence.places[right]]))


def _is_separator(gap: Run) -> bool:
    """Whether the terms between two mentions only close the one and open the other."""
    if not gap.has(*SEPARATORS) or len(gap.terms) > _LONGEST_GAP:
        return False
    last = gap.all(*SEPARATORS)[-1]
    opener = gap.after(last)
    if gap.before(last).has("DEGREE", "CLASS", "IMPACT") or (opener.has("with", "IMPACT") and not gap.has("AND")):
        return False
    if opener.has("DEGREE") and opener.has("IMPACT", "METRIC_NOUN"):
        return False
    adjectives = [term for term in opener if term.has("being", "having", "MORE", "LESS") or term.word.endswith("ed")]
    return all(term in adjectives or term.has("NUMBER") for term in gap.all(*_PREDICATES))


def _has_verb(begun: Run) -> bool:
    """Whether the clause that holds a list had its verb before the list."""
    for term in reversed(begun.terms):
        if term.has("VERB", ":", "THEN", "BASIS"):
            return True
        if term.has("JOINT", "that", ";", ",", "EXAMPLE"):
            break
    return False


def _goes_on(sentence: Run, mentions: list[Term], place: int) -> bool:
    return place + 1 < len(mentions) and _is_separator(_gap(sentence, mentions[place], mentions[place + 1]))


def _opens_clause(sentence: Run, mentions: list[Term], place: int, likely: bool) -> bool:
    """Whether a mention after "and" is the subject of a new clause: "the top one is A and B opposes it"."""
    while likely and _goes_on(sentence, mentions, place):
        place += 1
    for term in outside_brackets(sentence.after(mentions[place], 12).terms)[:6]:
        if term.has("VERB") and not term.has("FEATURE_NOUN", "METRIC_NOUN"):
            return not term.word.endswith("ing") and (likely or (term.word.endswith("s") and not term.has("NUMBER")))
        if term.has("JOINT", "END", "that", "to", *SEPARATORS):
            break
    return likely and sentence.after(mentions[place], 3).has("NEXT", "ORDINAL", "BOTTOM", "TOP", "DEGREE")
