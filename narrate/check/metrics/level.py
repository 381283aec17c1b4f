"""Whether a score is high or low, by its rating or by any sane reading."""

from collections.abc import Iterator
from statistics import fmean

from narrate.check.language.clauses import Clause
from narrate.check.language.terms import Term
from narrate.check.metrics.abilities import Said
from narrate.check.metrics.facts import Facts, title
from narrate.check.metrics.mood import is_of_another, is_supposed
from narrate.check.metrics.opinions import said_of
from narrate.check.results import Verdict, negate, unless, verdict, within, worst
from narrate.formats import capital
from narrate.ratings import DEFAULT_GUIDE

CUES = ("DEGREE", "lower", "higher", "DISCRIMINATION", "MIXED", "LIKE", "UNLIKE", "can", "able")
_ABLE = ("can|able to? DISCRIMINATION|pick_out", "can|able to? FIND|FLAG|UNKNOWN the RIGHT")
# For each kind of word: the rating that it expresses, and the scores outside which no sane reader would use it.
_LEVELS = {
    "PERFECT": ("high", 0.85, 1),
    "GREAT": ("high", 0.72, 1),
    "VERY_HIGH": ("high", 0.66, 1),
    "HIGH": ("high", 0.55, 1),
    "DEPENDABLE": ("high", 0.6, 1),
    "GOOD": ("high", 0.5, 1),
    "MEDIUM": ("moderate", 0.35, 0.95),
    "MEDIOCRE": ("moderate", 0, 0.88),
    "AWFUL": ("low", 0, 0.72),
    "LOW": ("low", 0, 0.85),
    "lower": ("low", 0, 1),
    "higher": ("high", 0, 1),
}
# Where a person rated the score otherwise, these plainest words are false beyond these scores too.
_AGAINST_RATING = {"high": (0.7, 1), "moderate": (0.45, 0.9), "low": (0, 0.75)}
_SUPERB = 0.85  # "excellent" is plainly true from here
_VERY_LOW, _VERY_HIGH = 0.5, 0.9
_BORDER = 0.02  # so near the line between two ratings, either word is fair
_MIDDLE = 0.7  # a moderate score is "fairly high" above it, and "fairly low" below
_LOWEST_HIGH_AUC = 0.6  # 0.5 is guessing


def judge(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    for term in clause.all("DEGREE", "lower", "higher"):
        if not term.read and _is_level(clause, term) and (said := said_of(facts, clause, term)):
            yield _judge(facts, clause, term, said)
    if clause.has("CONDITION", "WISH", "MODAL", "SUPPOSED", "IDEAL"):
        return
    if clause.group and not clause.has("DEGREE") and clause.opener.has("LIKE", "UNLIKE"):
        yield from _borrowed(facts, clause)
    unable = None if clause.has("DEGREE", "NUMBER", "CLASS", "EVERY") else clause.find("NOT|little ..1 DISCRIMINATION")
    if unable and (auc := facts.table.get("auc")):
        yield verdict("level", unable, ["auc"], within(auc < _LOWEST_HIGH_AUC, auc > 0.85), facts.tell("auc"))
    if not clause.has("NOT", "NUMBER", "BASELINE") and (able := clause.find(*_ABLE)) and not able[-1].read:
        yield from _able(facts, clause, able)
    if clause.has("PERFORMANCE", "METRIC_NOUN") and (cue := clause.first("MIXED")):
        spread = max(facts.table.values()) - min(facts.table.values())
        ratings = {metric.rating for metric in DEFAULT_GUIDE.fill(facts.case).metrics}
        holds = within(len(ratings) > 1 or spread > 0.15, spread < 0.04)
        yield verdict("level", [cue], facts.table, holds, facts.tell(*facts.table))


def _able(facts: Facts, clause: Clause, words: list[Term]) -> Iterator[Verdict]:
    """ "It can tell the classes apart" holds where no score is low."""
    of_one = len({term.name for term in clause.all("CLASS")}) == 1
    if not of_one and min(facts.table.values()) >= _MIDDLE:
        yield verdict("level", words, facts.table, True)


def _is_level(clause: Clause, term: Term) -> bool:
    """Not so in "well above", "as high as" or "less impressive"."""
    compares = clause.sentence.has("THAN", "VERSUS")
    if term.has("lower", "higher"):  # with nothing to compare to, as in "a lower performance", it says "low"
        return (
            not compares
            and not clause.after(term, 2).has("METRIC")
            and (not clause.subjects or _qualifies(clause, term))
        )
    if clause.beside(term, -1).has("less"):
        return not compares
    if clause.beside(term, -1).has("how"):
        return clause.sentence.before(term, 4).has("SHOWS", "indicating")
    grades = clause.beside(term, 1).has("DEGREE", "MORE", "LESS", "BALANCED", "IMBALANCED", "above", "below")
    if clause.beside(term, -1).has("as"):  # but "described as low" and "just as good" are levels
        if clause.before(term, 3).starts("not be as"):
            return not clause.sentence.after(term).has("as")
        return not clause.sentence.after(term, 4).has("as") and not clause.has("NOT", "TIMES", "FRACTION", "FLAG")
    return (
        not grades
        and not (term.has("well") and clause.beside(term, 1).has("NUMBER"))
        and not clause.beside(term, -1).has("on", "too", "MORE", "LESS", "short of", "shy of")
    )


def _qualifies(clause: Clause, term: Term) -> bool:
    return clause.after(term, 3).has("PERFORMANCE", "ABILITY", "CONFIDENCE")


def _judge(facts: Facts, clause: Clause, term: Term, said: Said) -> Verdict:
    mentions, names = said.terms, said.names
    before = clause.beside(term, -1)
    vague = (
        not said.sure
        or term.has("EXPECTED", "lower", "higher")
        or before.has("less", "how")
        or bool(clause.find("not be as"))
    )
    doubtful = vague or _is_general(clause, term) or is_supposed(clause, term, "MODAL", "SUPPOSED")
    # Precision and recall are often inferred from other scores, so they are unknown only where flatly reported.
    reported = ("METRIC",) if clause.sentence.starts("its|the? METRIC ..1 BE ..1 DEGREE END") else ("FOREIGN", "IS_AUC")
    if absent := next((word for word in mentions if word.has(*reported) and word.name not in facts.figures), None):
        return verdict(
            "unknown_name", [term, absent], [absent.name], unless(doubtful, False), facts.tell_absent(absent.name)
        )
    grade = before if before.has("VERY", "FAIRLY", "DEGREE") else None
    denials = [before] if before.has("little", "less") else clause.denials(term, 3)
    if clause.before(term, 2).has("ONLY"):
        denials = []  # "not the only low score"
    elif not denials and term.has("TRUST"):
        denials = clause.before(term).all("NOT")[:1]
    judged = {name: fits_level(facts, name, term, grade) for name in names}
    if denials:
        judged = {name: _denied(facts, name, term, holds) for name, holds in judged.items()}
    holds = worst(judged.values())
    scores = [facts.estimates[name] for name in names if name in facts.estimates]
    if said.whole:
        holds = _overall(facts, judged, term, grade, hedged=bool(denials or (grade and grade.has("FAIRLY"))))
        holds = _on_average(scores, term, grade, holds, denied=bool(denials))
    if holds and scores and _is_strained(scores, said, term, before, denied=bool(denials)):
        holds = None
    belittled = bool(denials) or not term.has("HIGH", "GOOD", "low")
    beside_majority = names == ["accuracy"] and facts.accuracy_is_cheap and belittled
    wrong = [name for name, fits in judged.items() if fits is False]
    rated = "; ".join(
        f"{title(m.name)} is rated {m.rating}" for m in facts.case.metrics if m.name in wrong and m.rating
    )
    message = facts.tell(*(wrong or names)) + (f" {capital(rated)}." if rated else "")
    return verdict(
        "level", [term, grade, *mentions, *denials], wrong or names, unless(doubtful or beside_majority, holds), message
    )


def _is_strained(scores: list[float], said: Said, term: Term, grade: Term, *, denied: bool) -> bool:
    """Whether a word that the scores allow is still too strong or too weak to be plainly true of them."""
    mean, least = fmean(scores), min(scores)
    if denied or term.has("TRAIT"):
        return grade.has("less") and least >= DEFAULT_GUIDE.moderate_from
    if grade.has("VERY"):
        return mean < _VERY_HIGH if term.has("HIGH", "GOOD") else term.has("LOW") and mean > _VERY_LOW
    if not said.whole:
        return False
    if term.has("HIGH", "GOOD"):
        if grade.has("fairly", "moderately", "somewhat", "reasonably"):
            return least < _VERY_LOW or (not grade.has("fairly") and mean >= _SUPERB)
        return least < DEFAULT_GUIDE.moderate_from
    if term.has("MEDIUM"):
        return mean >= DEFAULT_GUIDE.high_from
    return term.has("LOW") and not grade.has("FAIRLY") and mean >= DEFAULT_GUIDE.moderate_from


def _is_general(clause: Clause, term: Term) -> bool:
    """ "Perfect recall is easy", and what is said of another model."""
    bare = clause.starts("DEGREE METRIC BE UNKNOWN|DEGREE|MORE|LESS|WISH", "DEGREE METRIC matters|counts")
    return bool(bare and bare[0] is term) or is_of_another(clause)


def fits_level(facts: Facts, name: str, term: Term, grade: Term | None = None) -> bool | None:
    return unless(name not in facts.figures, _fits(facts, name, term, grade)) if name in facts.estimates else None


def _fits(facts: Facts, name: str, term: Term, grade: Term | None) -> bool | None:
    if term.has("TRAIT") and len(facts.table) > 2 and facts.order.stands([name], 1, 1, from_bottom=term.has("LOW")):
        return True  # the lowest score is a weakness, however high it is
    level = next(level for level in _LEVELS if term.has(level))
    if level in ("HIGH", "GOOD") and (term.has("STRESSED") or (grade and grade.has("VERY"))):
        level = "VERY_HIGH"
    value, metric, softened = facts.estimates[name], facts.case.metric(name), bool(grade and grade.has("FAIRLY"))
    rating, (meant, lowest, highest) = metric.rating if metric else None, _LEVELS[level]
    if rating == meant and not term.has("GREAT", "AWFUL"):
        return level != "VERY_HIGH" or value >= _SUPERB or None
    if rating and not grade and term.word in _AGAINST_RATING:
        lowest, highest = _AGAINST_RATING[term.word]
    if rating == "moderate" and term.has("GREAT"):
        lowest = max(lowest, 0.8)
    if name == "auc" and meant == "high":
        lowest = max(lowest, _LOWEST_HIGH_AUC)
    opposite = {rating, meant} == {"high", "low"} and not (softened and 0.55 < value < 0.8)
    leans_so = level == "GOOD" or (value >= _MIDDLE if meant == "high" else value <= _MIDDLE)
    fitting = {meant, "moderate"} if softened and leans_so else {meant, "low"} if level == "MEDIOCRE" else {meant}
    near = {DEFAULT_GUIDE.rate(value - _BORDER), DEFAULT_GUIDE.rate(value + _BORDER)}
    readings = {
        rating or DEFAULT_GUIDE.rate(value),
        *(near if len(near) > 1 and not opposite and level != "MEDIOCRE" else ()),
    }
    agrees = not readings.isdisjoint(fitting) and (value >= _SUPERB or not (term.has("GREAT") or level == "VERY_HIGH"))
    leeway = 0.05 * softened
    return within(agrees and lowest <= value <= highest, opposite or not lowest - leeway <= value <= highest + leeway)


def _denied(facts: Facts, name: str, term: Term, holds: bool | None) -> bool | None:
    """ "Not good" and "not bad" are false only of scores that are plainly so."""
    value = facts.figures.get(name, 0.7)
    plain = value < 0.5 if term.has("LOW", "MEDIOCRE") else value > (0.995 if term.has("PERFECT") else 0.9)
    return unless(not plain, negate(holds))


def _overall(
    facts: Facts, judged: dict[str, bool | None], term: Term, grade: Term | None, *, hedged: bool
) -> bool | None:
    """A verdict on the whole table needs half of the scores to bear it out, and fails only if most belie it."""
    verdicts, scores = list(judged.values()), [facts.figures[name] for name in judged if name in facts.figures]
    rated_so = (
        term.has("HIGH", "GOOD")
        and not term.has("GREAT")
        and any(m.rating == "high" for m in facts.case.metrics if m.name in judged and m.value < _SUPERB)
    )
    if True in verdicts or hedged or rated_so or not scores:
        return (0 < len(verdicts) <= 2 * verdicts.count(True) and False not in verdicts) or None
    if term.has("MEDIUM", "MEDIOCRE"):
        return unless(None in verdicts, False)
    belied_under = 0.78 if term.has("GREAT") else 0.72 if grade and grade.has("VERY") else 0.62
    belied = min(scores) >= 0.75 and list(judged) != ["accuracy"] if term.has("LOW") else max(scores) < belied_under
    return within(False, belied or (2 * verdicts.count(False) > len(verdicts) and not term.has("PERFECT")))


def _on_average(
    scores: list[float], term: Term, grade: Term | None, holds: bool | None, *, denied: bool
) -> bool | None:
    """A verdict on several scores that differ is settled by their mean and the worst of them."""
    if holds is False or not scores:
        return holds
    mean, least = sum(scores) / len(scores), min(scores)
    softened, stressed = (bool(grade and grade.has(how)) for how in ("FAIRLY", "VERY"))
    praises = term.has("HIGH", "GOOD", "higher")
    if denied and term.has("ABLE"):  # a model that is right more often than not is not "unable"
        return mean < 0.55 or None
    if denied:
        return holds or (praises and (mean < _MIDDLE or least < 0.5)) or None
    if praises and (stressed or term.has("GREAT", "STRESSED")):
        return holds if least >= DEFAULT_GUIDE.high_from else None
    if term.has("HIGH") and least < DEFAULT_GUIDE.moderate_from:
        return None
    if praises:
        bar = (
            (DEFAULT_GUIDE.moderate_from if softened else 0.75)
            if term.has("GOOD")
            else _MIDDLE
            if softened
            else DEFAULT_GUIDE.high_from
        )
        return holds or (mean >= bar and least >= bar - 0.12) or None
    if term.has("MEDIUM"):
        return holds or (0.55 <= mean <= 0.82 and least >= 0.45) or None
    if stressed or term.has("AWFUL"):
        return holds or (mean < 0.6 and least < 0.45) or None
    mild = softened or term.has("MEDIOCRE", "lower")
    return (
        holds
        or mean < (_MIDDLE if mild else 0.6)
        or (least < 0.5 and mean < 0.75)
        or (least < 0.6 and mean < _MIDDLE)
        or None
    )


def _borrowed(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    """ "Accuracy is high, and so is recall"."""
    source = clause.sibling or clause.later
    for term in source.all("DEGREE")[:1] if source and source.subjects else ():
        if source and said_of(facts, source, term):
            holds = worst(fits_level(facts, name, term) for name in clause.subjects)
            holds = negate(holds, clause.opener.has("UNLIKE") != source.negated(term, 3))
            yield verdict("level", [clause.opener, *clause.group], clause.subjects, holds, facts.tell(*clause.subjects))
