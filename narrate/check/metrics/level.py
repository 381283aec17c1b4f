"""Whether a score is high or low, by its rating or by any sane reading."""

from collections.abc import Iterator

from narrate.check.language.clauses import Clause
from narrate.check.language.references import Reference
from narrate.check.language.terms import Term
from narrate.check.metrics.descriptions import describe
from narrate.check.metrics.facts import Facts, title
from narrate.check.results import Verdict, negate, unless, verdict, within, worst
from narrate.formats import capital
from narrate.ratings import DEFAULT_GUIDE

CUES = ("DEGREE", "MIXED", "LIKE", "UNLIKE")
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
# Where a person rated the score otherwise, these plainest words are false beyond these scores too.
_AGAINST_RATING = {"high": (0.7, 1), "moderate": (0.45, 0.9), "low": (0, 0.75)}
_LOWEST_HIGH_AUC = 0.6  # 0.5 is guessing
_PADDING = (
    "DEGREE",
    "VERY",
    "FAIRLY",
    "NUMBER",
    "AND",
    "QUALIFIES",
    ",",
    "scores",
    "score",
    "for",
    "of",
    "in",
    "on",
    "the",
    "its",
)
_OTHER_THINGS = ("DATA", "DERIVED", "FALSE_POSITIVE", "FALSE_NEGATIVE", "MODEL", "WRONG", "PERFORMANCE")
_NOBODY: Reference = [], []


def judge(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    if clause.has("CONDITION", "WISH", "MODAL", "SUPPOSED"):
        return
    for term in clause.all("DEGREE"):
        if not term.read and _is_level(clause, term) and (said_of := _said_of(facts, clause, term))[1]:
            yield _judge(facts, clause, term, *said_of)
    if clause.group and not clause.has("DEGREE") and clause.opener.has("LIKE", "UNLIKE"):
        yield from _borrowed(facts, clause)
    if clause.has("PERFORMANCE", "METRIC_NOUN") and (cue := clause.first("MIXED")):
        spread = max(facts.table.values()) - min(facts.table.values())
        ratings = {metric.rating for metric in DEFAULT_GUIDE.fill(facts.case).metrics}
        holds = within(len(ratings) > 1 or spread > 0.15, spread < 0.04)
        yield verdict("level", [cue], facts.table, holds, facts.tell(*facts.table))


def _is_level(clause: Clause, term: Term) -> bool:
    """Not so in "well above", "as high as" or "less impressive"."""
    grades = clause.beside(term, 1).has("DEGREE", "MORE", "LESS", "BALANCED", "IMBALANCED", "above", "below")
    return (
        not grades
        and not (term.has("well") and clause.beside(term, 1).has("NUMBER"))
        and not clause.beside(term, -1).has("as", "how", "on", "too", "MORE", "LESS")
    )


def _said_of(facts: Facts, clause: Clause, term: Term) -> Reference:
    after, noun = clause.beside(term, 1), clause.following(term, *_PADDING)
    if after.has("NUMBER") and (owner := clause.sentence.owner(after, "METRIC", "DERIVED")):
        return ([owner.mention], [owner.mention.name]) if owner.mention.name else _NOBODY
    if clause.sentence.has("RESPECTIVELY") and len(degrees := clause.all("DEGREE")) == len(clause.subjects) > 1:
        return clause.referring, [clause.subjects[degrees.index(term)]]
    if noun.has("METRIC") and not clause.between(term, noun).find("METRIC_NOUN ,"):
        rest = clause.group[clause.group.index(noun) :]
        mentions = [noun] if clause.between(noun, rest[-1]).has("DEGREE", "NUMBER", "a", "an") else rest
        return mentions, [mention.name for mention in mentions]
    if clause.has("DISCRIMINATION") and "auc" in facts.table and clause.subjects in ([], ["auc"]):
        if clause.sentence.has("IS_AUC") or not clause.has("VERB") or clause.has("discrimination"):
            return clause.all("DISCRIMINATION"), ["auc"]
        return _NOBODY
    return _predicated(clause, term, noun) if clause.subjects else _unnamed(facts, clause, term, noun)


def _predicated(clause: Clause, term: Term, noun: Term) -> Reference:
    """ "Recall is, at 41%, low"."""
    before_other = noun.has(
        *_OTHER_THINGS, "UNKNOWN", "ALERT", "SHARE", "CLASS", "RIGHT", "GUESSING", "SIGN", "indicators"
    )
    skill = noun.has("at") and not clause.beside(noun, 1).has("NUMBER", "ONLY", "JUST")
    if skill or (before_other and not term.has("VERB")):
        return _NOBODY
    if clause.group and term.start < clause.group[-1].start:
        between = clause.between(term, clause.group[0])
        heading = clause.after(term, 3).has("METRIC", "METRIC_NOUN", ":") and not between.has(",", "IDIOM")
        return (clause.referring, clause.subjects) if heading else _NOBODY
    between = clause.between(clause.group[-1], term) if clause.group else clause.before(term)
    of_pronoun = clause.referring and clause.referring[0].has("it")
    other_subject = between.has(*_OTHER_THINGS, "MEANS", "that", "confidence") and not of_pronoun
    other_scores = (
        clause.group and clause.beside(term, -1).has("the", "with") and clause.beside(term, 1).has("METRIC_NOUN")
    )
    return (
        _NOBODY
        if other_subject or other_scores or len(between.all("UNKNOWN")) > 2
        else (clause.referring, clause.subjects)
    )


def _unnamed(facts: Facts, clause: Clause, term: Term, noun: Term) -> Reference:
    """ "Poor at catching fraud", "a strong model", "it performs well"."""
    if (
        clause.after(term, 5).find("at|job|in ..2 CATCH|FIND|CLEAR")
        and len((described := describe(facts, clause)).figures) == 1
    ):
        return described.cues, [name for name in described.figures if name in facts.table and name != "accuracy"]
    if (
        clause.beside(term, 1).has("model", "classifier")
        and not term.has("MEDIUM")
        and not clause.has("CLASS", "BASELINE", "THAN")
    ):
        return [clause.beside(term, 1)], list(facts.table)
    confined = clause.has("CLASS", "CLASS_NOUN", "MINORITY", "MAJORITY", "SIGN", "at", "in")
    if not confined and (noun.has("PERFORMANCE") or clause.before(term, 4).has("PERFORMANCE")):
        return clause.all("PERFORMANCE"), list(facts.table)
    return _NOBODY


def _judge(facts: Facts, clause: Clause, term: Term, mentions: list[Term], names: list[str]) -> Verdict:
    if absent := next(
        (word for word in mentions if word.has("FOREIGN", "IS_AUC") and word.name not in facts.table), None
    ):
        return verdict("unknown_name", [term, absent], [absent.name], False, facts.tell_absent(absent.name))
    before = clause.beside(term, -1)
    grade = before if before.has("VERY", "FAIRLY", "DEGREE") else None
    denials = [before] if before.has("little") else clause.denials(term, 3)
    judged = {name: _fits(facts, name, term, grade) for name in names}
    if denials:
        judged = {name: _denied(facts, name, term, holds) for name, holds in judged.items()}
    holds = worst(judged.values())
    if any(word.has("PERFORMANCE", "MODEL", "these", "they") for word in mentions):
        holds = _overall(facts, judged, term, hedged=bool(denials or (grade and grade.has("FAIRLY"))))
    belittled = bool(denials) or not term.has("HIGH", "GOOD", "low")
    beside_majority = names == ["accuracy"] and facts.case.is_balanced is False and belittled
    wrong = [name for name, fits in judged.items() if fits is False]
    rated = "; ".join(
        f"{title(m.name)} is rated {m.rating}" for m in facts.case.metrics if m.name in wrong and m.rating
    )
    message = facts.tell(*(wrong or names)) + (f" {capital(rated)}." if rated else "")
    return verdict("level", [term, grade, *mentions, *denials], wrong or names, unless(beside_majority, holds), message)


def _fits(facts: Facts, name: str, term: Term, grade: Term | None = None) -> bool | None:
    if name not in facts.figures:
        return None
    level = next(level for level in _LEVELS if term.has(level))
    if level in ("HIGH", "GOOD") and grade and grade.has("VERY"):
        level = "VERY_HIGH"
    value, metric, softened = facts.figures[name], facts.case.metric(name), bool(grade and grade.has("FAIRLY"))
    rating, (meant, lowest, highest) = metric.rating if metric else None, _LEVELS[level]
    if rating == meant and level not in ("GREAT", "AWFUL"):
        return True
    if rating and not grade and term.word in _AGAINST_RATING:
        lowest, highest = _AGAINST_RATING[term.word]
    if name == "auc" and meant == "high":
        lowest = max(lowest, _LOWEST_HIGH_AUC)
    opposite = {rating, meant} == {"high", "low"} and not (softened and 0.55 < value < 0.8)
    fitting = {meant, "moderate"} if softened and level == "GOOD" else {meant}
    agrees = (rating or DEFAULT_GUIDE.rate(value)) in fitting and (level != "GREAT" or value >= 0.85)
    leeway = 0.05 * softened
    return within(agrees and lowest <= value <= highest, opposite or not lowest - leeway <= value <= highest + leeway)


def _denied(facts: Facts, name: str, term: Term, holds: bool | None) -> bool | None:
    """ "Not good" and "not bad" are false only of scores that are plainly so."""
    value = facts.figures.get(name, 0.7)
    plain = value < 0.5 if term.has("LOW", "MEDIOCRE") else value > 0.9
    return unless(not plain, negate(holds))


def _overall(facts: Facts, judged: dict[str, bool | None], term: Term, *, hedged: bool) -> bool | None:
    """A verdict on the whole table needs one score to bear it out, and fails only if most belie it."""
    verdicts, scores = list(judged.values()), [facts.figures[name] for name in judged if name in facts.figures]
    if True in verdicts or hedged or not scores:
        return (True in verdicts and False not in verdicts) or None
    if term.has("MEDIUM", "MEDIOCRE"):
        return unless(None in verdicts, False)
    belied = min(scores) >= 0.75 and list(judged) != ["accuracy"] if term.has("LOW") else max(scores) < 0.62
    return within(False, belied or 2 * verdicts.count(False) > len(verdicts))


def _borrowed(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    """ "Accuracy is high, and so is recall"."""
    source = clause.sibling or clause.later
    for term in source.all("DEGREE")[:1] if source and source.subjects else ():
        if source and _said_of(facts, source, term)[1]:
            holds = worst(_fits(facts, name, term) for name in clause.subjects)
            holds = negate(holds, clause.opener.has("UNLIKE") != source.negated(term, 3))
            yield verdict("level", [clause.opener, *clause.group], clause.subjects, holds, facts.tell(*clause.subjects))
