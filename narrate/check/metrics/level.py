"""Whether a score is high or low, by its rating or by any sane reading."""

from collections.abc import Iterator

from narrate.check.language.clauses import Clause
from narrate.check.language.terms import Term
from narrate.check.metrics.descriptions import describe
from narrate.check.metrics.facts import TITLES, Facts
from narrate.ratings import DEFAULT_GUIDE
from narrate.check.results import Verdict, negate, verdict, within, worst

# For each kind of word: the rating that it expresses, and the scores outside which no sane reader would use it.
_LEVELS = {
    "GREAT": ("high", 0.72, 1),
    "VERY_HIGH": ("high", 0.66, 1),
    "HIGH": ("high", 0.55, 1),
    "GOOD": ("high", 0.5, 1),
    "MEDIUM": ("moderate", 0.35, 0.95),
    "MEDIOCRE": ("moderate", 0, 0.88),
    "AWFUL": ("low", 0, 0.72),
    "LOW": ("low", 0, 0.85),
}
_PADDING = ("DEGREE", "VERY", "FAIRLY", "NUMBER", "AND", ",", "overall", "predictive", "prediction", "classification", "scores", "score", "for", "of", "in", "on", "the", "test", "its")


def judge(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    if clause.has("CONDITION", "WISH", "MODAL"):
        return
    for term in clause.all("DEGREE"):
        if term.read or clause.beside(term, 1).has("DEGREE", "MORE", "LESS", "BALANCED", "IMBALANCED", "above", "below", "NUMBER" if term.has("well") else "") or clause.beside(term, -1).has("as", "how", "on", "too", "MORE", "LESS"):
            continue
        mentions, names = _said_of(facts, clause, term)
        if names:
            yield _judge(facts, clause, term, mentions, names)
    if clause.group and not clause.has("DEGREE") and (link := clause.first("LIKE", "UNLIKE")) and link is clause.opener:
        source = clause.sibling or clause.later
        if source and source.subjects and (term := next((term for term in source.all("DEGREE") if _said_of(facts, source, term)[1]), None)):
            level = next(level for level in _LEVELS if term.has(level))
            holds = worst(_fits(facts, name, level, softened=False) for name in clause.subjects)
            yield verdict("level", [link, *clause.group], clause.subjects, negate(holds, link.has("UNLIKE") != source.negated(term, 3)), facts.tell(*clause.subjects))
    if cue := clause.first("MIXED") if clause.has("PERFORMANCE", "METRIC_NOUN") else None:
        spread = max(facts.table.values()) - min(facts.table.values())
        ratings = {metric.rating for metric in DEFAULT_GUIDE.fill(facts.case).metrics}
        yield verdict("level", [cue], list(facts.table), within(len(ratings) > 1 or spread > 0.15, spread < 0.04), facts.tell(*facts.table))
    if facts.shares and clause.subjects == ["accuracy"] and (found := clause.sentence.find("above|below|BEATS|TRAILS|THAN ..4 BASELINE")) and clause.group and clause.group[0].start < found[0].start:
        lower = found[0].has("below", "TRAILS") or (found[0].has("THAN") and clause.has("LESS"))
        pair = facts.table.get("accuracy", 0), max(facts.shares.values())
        holds = facts.order.exceeds(*(pair[::-1] if lower else pair))
        denied = any(word.has("not", "no", "fails to") for word in clause)
        yield verdict("comparison", [*clause.group, *found, *clause.all("MORE", "LESS", "NOT")], ["accuracy"], (negate(holds) or None) if denied else holds, f"{facts.tell('accuracy')} {facts.tell_shares()}")
    if (guess := clause.first("GUESSING")) and not guess.read and (near := clause.sibling if clause.opener.has("THAN") else clause):
        yield from _beside_chance(facts, near, guess)


def _said_of(facts: Facts, clause: Clause, term: Term) -> tuple[list[Term], list[str]]:
    after = clause.following(term, *_PADDING)
    if clause.beside(term, 1).has("NUMBER") and (owner := clause.sentence.owner(clause.beside(term, 1), "METRIC", "DERIVED")):
        return [owner.mention], [owner.mention.name] if owner.mention.name else []
    if clause.sentence.has("RESPECTIVELY") and len(degrees := clause.all("DEGREE")) == len(clause.subjects) > 1:
        return clause.referring, [clause.subjects[degrees.index(term)]]
    if after.has("METRIC") and not clause.between(term, after).find("METRIC_NOUN ,"):
        rest = clause.group[clause.group.index(after) :]
        bare = not any(other.has("DEGREE", "NUMBER", "a", "an") for other in clause.terms[clause.places[after] : clause.places[rest[-1]]])
        mentions = rest if bare else [after]
        return mentions, [mention.name for mention in mentions]
    if clause.has("DISCRIMINATION") and "auc" in facts.table and clause.subjects in ([], ["auc"]) and (clause.sentence.has("IS_AUC") or not clause.has("VERB") or clause.has("discrimination")):
        return clause.all("DISCRIMINATION"), ["auc"]
    if clause.after(term, 5).find("at|job|in ..2 CATCH|FIND|CLEAR") and not clause.subjects and len((described := describe(facts, clause)).figures) == 1:
        return described.cues, [name for name in described.figures if name in facts.table and name != "accuracy"]
    if clause.beside(term, 1).has("model", "classifier") and not clause.subjects and not term.has("MEDIUM") and not clause.has("CLASS", "BASELINE", "THAN"):
        return [clause.beside(term, 1)], list(facts.table)
    if clause.has("PERFORMANCE") and not clause.subjects and not clause.has("CLASS", "CLASS_NOUN", "MINORITY", "MAJORITY", "at", "in", "SIGN"):
        return (clause.all("PERFORMANCE"), list(facts.table)) if after.has("PERFORMANCE") or clause.before(term, 4).has("PERFORMANCE") else ([], [])
    if after.has("UNKNOWN", "DATA", "DERIVED", "FALSE_POSITIVE", "FALSE_NEGATIVE", "MODEL", "WRONG", "PERFORMANCE", "ALERT", "SHARE", "CLASS", "RIGHT", "indicators", "GUESSING", "SIGN") and not term.has("VERB") or (after.has("at") and not clause.beside(after, 1).has("NUMBER", "ONLY", "JUST")):
        return [], []
    if clause.group and clause.beside(term, -1).has("the") and clause.beside(term, 1).has("METRIC_NOUN") and clause.group[0].start < term.start:
        return [], []
    before = clause.before(term)
    start = clause.group[-1] if clause.group and clause.group[-1] in before.places else None
    between = before.after(start) if start else before
    if between.has("MODEL", "that", "PERFORMANCE", "DERIVED", "FALSE_POSITIVE", "FALSE_NEGATIVE", "WRONG", "DATA", "means", "confidence") and not (clause.referring and clause.referring[0].has("it")) or len(between.all("UNKNOWN")) > 2:
        return [], []
    if start is None and clause.group and (not clause.after(term, 3).has("METRIC", "METRIC_NOUN", ":") or clause.between(term, clause.group[0]).has(",")):
        return [], []
    return clause.referring, clause.subjects


def _judge(facts: Facts, clause: Clause, term: Term, mentions: list[Term], names: list[str]) -> Verdict:
    modifiers = [word for word in clause.before(term, 1) if word.has("VERY", "FAIRLY", "DEGREE")]
    level = next(level for level in _LEVELS if term.has(level))
    softened = any(word.has("FAIRLY") for word in modifiers)
    negated = clause.negated(term, 3) or clause.beside(term, -1).has("little")
    if level in ("HIGH", "GOOD") and any(word.has("VERY") for word in modifiers):
        level = "VERY_HIGH"
    judged = {name: _fits(facts, name, level, softened=softened) for name in names}
    if negated:
        judged = {name: negate(holds) if holds is False or facts.figures.get(name, 0.7) > 0.9 or (level in ("LOW", "MEDIOCRE") and facts.figures.get(name, 1) < 0.5) else None for name, holds in judged.items()}
    holds = worst(judged.values())
    overall = any(word.has("PERFORMANCE", "MODEL", "these", "they") for word in mentions)
    if overall and (softened or level in ("MEDIUM", "MEDIOCRE")) and (softened or set(judged.values()) != {False}):
        holds = holds or None
    scores = [facts.figures[name] for name in names if name in facts.figures]
    if overall and holds is None and scores and not negated and (min(scores) >= 0.75 and names != ["accuracy"] if term.has("LOW") else max(scores) < 0.62 and term.has("HIGH", "GOOD") and not softened):
        return verdict("level", [term, *mentions], names, False, facts.tell(*names))
    if overall and holds is None and True in judged.values():
        holds = True
    if holds is False and (overall and (True in judged.values() or 2 * list(judged.values()).count(False) <= len(judged)) or negated and clause.has("because", "given", "IMBALANCED")):
        holds = None
    if holds is False and names == ["accuracy"] and facts.case.is_balanced is False and (negated or level not in ("GREAT", "HIGH", "GOOD")) and not term.has("low"):
        holds = None  # accuracy may well be poor beside the majority's share
    if absent := [word for word in mentions if word.has("METRIC") and word.name not in facts.figures and word.name in ("auc", *(w.name for w in mentions if w.has("FOREIGN")))]:
        return verdict("unknown_name", [term, absent[0]], [absent[0].name], False, facts.tell_absent(absent[0].name))
    wrong = [name for name, fits in judged.items() if fits is False]
    rated = "; ".join(f"{TITLES.get(metric.name, metric.name)} is rated {metric.rating}" for metric in facts.case.metrics if metric.name in wrong and metric.rating)
    terms = [term, *modifiers, *mentions, *(clause.before(term, 3).all("NOT") if negated else ())]
    return verdict("level", terms, wrong or names, holds, facts.tell(*wrong) + (f" {rated[0].upper()}{rated[1:]}." if rated else ""))


def _fits(facts: Facts, name: str, level: str, *, softened: bool) -> bool | None:
    if name not in facts.figures:
        return None
    value, metric = facts.figures[name], facts.case.metric(name)
    rating = metric.rating if metric else None
    meant, lowest, highest = _LEVELS[level]
    if rating == meant and level not in ("GREAT", "AWFUL"):
        return True
    opposite = {rating, meant} == {"high", "low"} and not (softened and 0.55 < value < 0.8)
    wide = 0.05 * softened
    lowest = max(lowest, 0.6) if name == "auc" and meant == "high" else lowest  # 0.5 is guessing
    agrees = (rating or DEFAULT_GUIDE.rate(value)) in (meant, "moderate" if softened and level == "GOOD" else meant) and (level != "GREAT" or value >= 0.85) and lowest <= value <= highest
    return within(agrees, opposite or not lowest - wide <= value <= highest + wide)


def _beside_chance(facts: Facts, clause: Clause, guess: Term) -> Iterator[Verdict]:
    """ "Better than chance", "barely above a coin toss"."""
    cue = clause.first("MORE", "LESS", "above", "below", "close to", "near", "BEATS")
    subjects = clause.subjects or next((other.subjects for other in clause.siblings(2) if other.subjects), [])
    names = [name for name in subjects if name in ("auc", "accuracy") and name in facts.table]
    if cue is None or len(names) != 1 or clause.beside(cue, 1).has("chance") and cue.has("MORE", "LESS"):
        return
    lead = facts.table[names[0]] - (0.5 if names == ["auc"] else 1 / len(facts.case.classes))
    hedges = clause.before(cue, 3).all("NOT", "JUST", "little")
    if hedges or cue.has("close to", "near"):
        holds = within(lead <= 0.1, lead > 0.22 and (names == ["auc"] or facts.case.is_balanced is not False))
    else:
        holds = within(lead > 0.02, lead < -0.02) if cue.has("MORE", "above", "BEATS") else within(lead < 0, lead > 0.1)
    yield verdict("level", [*clause.referring, cue, guess, *hedges, *clause.before(cue, 1).all("DEGREE")], names, holds, facts.tell(*names))
