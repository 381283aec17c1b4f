"""Words that set the scene: the metrics that a conclusion is drawn from, and the classes to choose among."""

from collections.abc import Iterator

from narrate.check.language.clauses import Clause
from narrate.check.language.terms import Run, Term
from narrate.check.metrics.facts import Facts
from narrate.check.results import Verdict, verdict

_AROUND_METRICS = (
    *("DETERMINER", "METRIC_NOUN", "NEUTRAL", "GAP", "ONLY", "EXAMPLE", "ALL"),
    *("between", "of", "(", ":", ",", "DEGREE", "VERY", "FAIRLY", "such"),
)
_DEEDS = ("RIGHT", "FIND", "DISCRIMINATION", "pick out")
_EMPHASES = (
    "strongly SHOWS",
    "good sign|indicator that",
    "good sign of",
    "of|about|assess|evaluate how good|well",
    "we ..4 confident|trust that",
)
_EMPTY = (
    *("SMALL_WORD", "NEUTRAL", "IDIOM", "JOINT", "EVIDENCE", "SHOWS"),
    *("METRIC_NOUN", "MODEL", "END", ",", "(", ")"),
)
_CHOOSES = "FLAG|DISCRIMINATION|FIND|pick_out|sort|sorting|group|grouping"
_TASKS = (
    f"AIM ..12 {_CHOOSES}",
    f"training ..10 {_CHOOSES}",
    f"{_CHOOSES} ..20 BE the ..1 AIM",
    f"{_CHOOSES} ..12 EVALUATED",
    f"{_CHOOSES} ..10 either|one",
    "either|one ..6 CLASS_NOUN",
)


def judge(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    """Most such words claim nothing, and are only marked as read."""
    if clause.group:
        yield from _metrics(facts, clause)
    if clause.has("SIGN"):
        _read_signs(facts, clause)
    if clause.has("CLASS", "CLASS_NOUN", "AIM"):
        yield from _task(facts, clause)
    if clause.has(*_DEEDS):
        _read_deeds(clause)
    if found := clause.find(*_EMPHASES):
        _mark(Run(found).all("DEGREE"))
    if clause.subjects and _is_empty(clause):
        _mark(clause.terms)
    if not clause.group and any(term.read for term in clause):
        _mark(clause.referring)


def _is_empty(clause: Clause) -> bool:
    """ "…, and so it can be concluded"."""
    ends_in_claim = clause.find("BE|has|have ..1 PREPOSITION|so END")  # "the scores are off"
    return clause.has("NEUTRAL") and not ends_in_claim and len(clause.all(*_EMPTY)) == len(clause.terms)


def _read_deeds(clause: Clause) -> None:
    """In "good at correctly separating them" and "its ability to identify them", the claim lies in other words."""
    sentence = clause.sentence
    for deed in clause.all(*_DEEDS):
        link = sentence.previous(deed, *_DEEDS, "AND", "FLAG", "NEUTRAL", "DETERMINER", "(", "out")
        if not deed.has("ABLE") and (before := sentence.beside(deed, -1)).read and before.has("RIGHT", "ABLE"):
            deed.read = True  # "can correctly distinguish"
        if deed.has("ABLE") or not link.has("at", "to", "in", "REGARDING"):
            continue
        lead = sentence.before(link, 6)
        topical = not lead.terms or lead.has("ABILITY", "PERFORMANCE")
        judged = sentence.has("EVALUATED", "PERCENTAGE") or any(term.read for term in sentence.all("DEGREE"))
        praised = any(term.read for term in lead.all("DEGREE"))
        if praised or (topical and judged) or lead.find("those|that ..2 difficult|hard"):
            _mark([deed])


def _metrics(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    cue = citing(facts, clause)
    if all(term.read for term in clause.group):  # their values stand in another clause
        _mark(clause.all("EVIDENCE", "METRIC_NOUN", "for") if not clause.has("SHOWS", "NOT") else [])
    elif cue:
        _mark([*clause.group, *([] if _says_more(clause) else [cue])])
    elif cues := _listing(facts, clause):
        _mark([*clause.group, *cues])
    elif (listing := clause.find("EVALUATED|EVIDENCE ..6 METRIC")) and not clause.has("NOT", "MODAL", "WISH", "from"):
        for mention in clause.group:
            if mention.has("FOREIGN", "IS_AUC") and mention.name not in facts.table and not mention.read:
                terms = [listing[0], mention]
                yield verdict("unknown_name", terms, [mention.name], False, facts.tell_absent(mention.name))


def _listing(facts: Facts, clause: Clause) -> list[Term]:
    """ "The metrics used are recall and AUC", "only recall and AUC are important here"."""
    if not facts.table.keys() >= {*clause.subjects}:
        return []
    if advice := clause.find("WISH ..5 IMPROVING ..4 METRIC", "IMPROVING ..1 METRIC ..6 WISH|will"):
        return advice
    cue = None if clause.has("SHOWS") else clause.first("WEIGHS")
    if cue and not _says_more(clause.after(cue)) and not clause.after(cue, 2).has("DEGREE", "that"):
        dismissed = clause.has("NOT", "less", "ignored")
        blind = "accuracy" in clause.subjects or not {"recall", "f1", "f2"} & {*clause.subjects}
        flatters = blind and facts.case.is_balanced is False
        return [cue, *clause.before(cue, 1).all("MORE", "LESS", "TOP", "most", "good")] if dismissed == flatters else []
    if found := clause.find("METRIC BE the NEUTRAL? metrics NEUTRAL"):
        return found
    sentence = clause.sentence
    noun = next(reversed(sentence.before(clause.group[0], 22).all("metrics")), None)
    opens = sentence.previous(clause.group[0], "DETERMINER", "EXAMPLE").has("BE", ":", "(", ",", "metrics")
    closes = sentence.following(clause.group[-1], "METRIC_NOUN").has("END", ")", "NOTHING", "IDIOM", "BE")
    if not noun or not opens or not closes:
        return []
    return [] if _says_more(Run([*sentence.before(noun, 2), *sentence.between(noun, clause.group[0])])) else [noun]


def _read_signs(facts: Facts, clause: Clause) -> None:
    """ "The positive class, fraud". Which class is positive is often only the default, so this is never a finding."""
    _mark(clause.sentence.find("POSITIVE AND NEGATIVE", "NEGATIVE AND POSITIVE") or [])
    if found := clause.sentence.find(
        "SIGN CLASS_NOUN label? ,|(? CLASS", "CLASS ( the? SIGN", "CLASS ..2 which ..2 BE the SIGN"
    ):
        (sign,), (mention,) = Run(found).all("SIGN"), Run(found).all("CLASS")
        fits = facts.case.positive is not None and sign.has("POSITIVE") == (mention.name == facts.case.positive)
        _mark([sign] if fits else [])


def _task(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    """ "It was trained to label each case as either A or B"."""
    listed = facts.every_class(clause.sentence)
    _mark((clause.find("one of ..3 CLASS_NOUN|CLASS") or [])[:1])
    task = None if clause.has("DEGREE", "NOT", "MODAL", "can") else clause.find(*_TASKS)
    if task and (listed or not clause.has("CLASS")):
        _mark([*task, *clause.all(*_DEEDS)])
        if listed and not listed[0].read:
            yield verdict("count", listed, [], True)
    if not _says_more(clause) or any(term.read for term in clause):
        _mark([term for term in listed if term in clause.places])


def _mark(terms: list[Term]) -> None:
    for term in filter(None, terms):
        term.read = True


def citing(facts: Facts, clause: Clause) -> Term | None:
    """The word that makes evidence of the clause's metrics: "judging by the recall", "the AUC shows that …"."""
    if not clause.group or not facts.table.keys() >= {term.name for term in clause.group}:
        return None
    before = clause.sentence.previous(clause.group[0], *_AROUND_METRICS)
    before = clause.sentence.previous(before, *_AROUND_METRICS) if before.has("across", "for", "on", "in") else before
    after = clause.sentence.following(clause.group[-1], *_AROUND_METRICS, "NUMBER", ")", "also", "TOGETHER", "BE")
    if after.has("SHOWS") or before.has("EVIDENCE", "REGARDING"):
        return before if before.has("EVIDENCE", "REGARDING") else after
    return None


def _says_more(words: Run) -> bool:
    return any(term.has("UNKNOWN", "NOT") and not term.has("NEUTRAL", "EVIDENCE", "SHOWS") for term in words)
