"""Lists of mentions, such as "tenure (3 months), the contract and age", which share whatever is said of them."""

from itertools import pairwise, takewhile

from narrate.check.language.terms import Run, Term

SEPARATORS = (",", "AND", "/")
_LONGEST_GAP = 10
_PREDICATES = (
    *(
        "VERB",
        "PREDICT",
        "JOINT",
        ";",
        ":",
        "DASH",
        "THAN",
        "VERSUS",
        "BEATS",
        "EXAMPLE",
        "MAINLY",
        "RESPECTIVELY",
        "TIMES",
        "FEATURE_NOUN",
    ),
    *("TOP", "BOTTOM", "NEXT", "ORDINAL", "most", "MORE", "LESS", "TOWARD_WORD", "UP", "against", "NEGLIGIBLE", "SIGN"),
)


def find_lists(sentence: Run, *tags: str) -> list[list[Term]]:
    """Every mention with one of the tags, grouped; one that stands alone is a list of one."""
    mentions = sentence.all(*tags)
    lists = [mentions[:1]] if mentions else []
    if len(mentions) < 2:
        return lists
    gaps = [gap_between(sentence, left, right) for left, right in pairwise(mentions)]
    separated = [*map(is_separator, gaps), False]
    closed = False  # by its "and"
    for place, (gap, mention) in enumerate(zip(gaps, mentions[1:], strict=True)):
        comma, conjunction, alone = gap.has(","), gap.has("AND"), len(lists[-1]) == 1
        joins = separated[place] and not (closed and comma)
        if joins and conjunction and (comma or closed or alone) and _follows_verb(sentence, lists[-1][0]):
            likely = closed or (comma and alone)
            last = mentions[separated.index(False, place + 1)] if likely else mention
            joins = not _opens_clause(sentence, last, likely=likely)
        elif joins and not conjunction and not separated[place + 1]:
            joins = not (
                _opens_clause(sentence, mention, likely=True) and (alone or _follows_verb(sentence, lists[-1][0]))
            )
        if joins:
            lists[-1].append(mention)
        else:
            lists.append([mention])
        closed = joins and conjunction
    return lists


def number_lists(sentence: Run) -> list[list[Term]]:
    """Runs such as "62.4 Nm and 211 minutes"."""
    runs: list[list[Term]] = []
    for term in sentence.all("NUMBER"):
        gap = sentence.between(runs[-1][-1], term) if runs else Run(())
        padding = gap.all(*SEPARATORS, "UNKNOWN", "versus", "vs", "DEGREE", "VERY", "a")
        if (
            gap.has(*SEPARATORS, "versus", "vs")
            and len(gap.terms) == len(padding) <= 5
            and len(gap.all("UNKNOWN")) <= 2
        ):
            runs[-1].append(term)
        else:
            runs.append([term])
    return runs


def gap_between(sentence: Run, left: Term, right: Term) -> Run:
    return _outside_brackets(sentence.between(left, right))


def is_separator(gap: Run) -> bool:
    """Whether the terms between two mentions only close the one and open the other."""
    if not gap.has(*SEPARATORS) or len(gap.terms) > _LONGEST_GAP:
        return False
    if len(gap.terms) == 1:
        return True
    last = gap.all(*SEPARATORS)[-1]
    closer, opener = gap.before(last), gap.after(last)
    if closer.has("DEGREE", "CLASS", "IMPACT") or (opener.has("with", "IMPACT") and not gap.has("AND")):
        return False
    if opener.starts("not DETERMINER") or opener.terms[-1:] == opener.all("not") != []:
        return False  # "A, not B"
    if opener.has("DEGREE") and opener.has("IMPACT", "METRIC_NOUN"):
        return False
    adjectives = [term for term in opener if term.has("MORE", "LESS", "SIGN") or term.word.endswith(("ed", "ing"))]
    adjectives += [term for term in opener.terms[-1:] if term.has("feature")]  # the feature “5”
    return all(term in adjectives or term.has("NUMBER") for term in gap.all(*_PREDICATES))


def _outside_brackets(run: Run) -> Run:
    if not run.has("(", "["):
        return run
    kept, depth = [], 0
    for term in run:
        depth += term.has("(", "[")
        if not depth:
            kept.append(term)
        depth -= depth > 0 and term.has(")", "]")
    return Run(kept)


def _follows_verb(sentence: Run, first: Term) -> bool:
    """Whether a list is the object of its clause, and so needs no verb after it."""
    for term in reversed(sentence.before(first, 20).terms):
        if term.has("VERB", ":", "THEN", "BASIS", "as", "THAN", "UNLIKE", "VERSUS", "after", "behind"):
            return True
        if term.has("JOINT", "that", ";", ",", "EXAMPLE", "FEATURE", "METRIC"):
            break
    return False


def _opens_clause(sentence: Run, mention: Term, *, likely: bool) -> bool:
    """Whether a mention is the subject of a new clause: "the top one is A and B opposes it".

    Unless the commas make that `likely`, it takes a verb in the singular.
    """
    ahead = _outside_brackets(sentence.after(mention, 14)).terms[:6]
    for term in takewhile(lambda term: not term.has(":", "DASH", ";"), ahead):
        if term.has("VERB") and not term.has("FEATURE_NOUN", "METRIC_NOUN"):
            singular = term.word.endswith("s") and not term.has("NUMBER")
            return not term.word.endswith("ing") and (likely or singular)
        if term.has("JOINT", "END", "that", "to", *SEPARATORS):
            break
    return likely and Run(ahead[:3]).has("NEXT", "ORDINAL", "BOTTOM", "TOP", "DEGREE")
