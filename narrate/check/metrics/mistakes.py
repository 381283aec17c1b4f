"""What precision, recall and specificity imply in words: many false alarms, few misses, most alerts are real."""

from collections.abc import Iterator

from narrate.check.language.clauses import Clause
from narrate.check.language.terms import Run, Term
from narrate.check.metrics.amounts import ABSOLUTES, AMOUNTS, SIZES, VAGUE, fits_amount
from narrate.check.metrics.descriptions import ACTS, context_of, describe, is_idle
from narrate.check.metrics.facts import SOURCES, Facts
from narrate.check.metrics.leaning import leaning
from narrate.check.metrics.mood import is_of_another
from narrate.check.results import Verdict, best, unless, verdict

# The figures that may measure each kind of mistake.
MEASURES = {
    "FALSE_POSITIVE": ("discovery", "alarm"),
    "IS_ALARM": ("alarm", "discovery"),
    "FALSE_NEGATIVE": ("miss",),
    "IS_MISS": ("miss",),
    "IS_ERROR": ("error",),
    "RISK_OF_ERROR": ("error",),
    "MISS": ("miss",),
}
_OPINIONS = ("GOOD", "HIGH", "LOW")
_QUANTITIES = (*AMOUNTS, *ABSOLUTES, *SIZES, *VAGUE, *_OPINIONS)
_PRAISEWORTHY = {"some": 0.6, "many": 0.7}  # "it gets many right" is no fair account of a smaller share
_MANY_ALARMS = 0.25  # of its alerts; then false alarms aren't few, however small a share of the negatives they are
_VERY_RARE = 0.1
_LONGEST = 22  # terms; in a longer clause, a word of amount may belong to something else


def judge(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    if not is_stated(clause):
        return
    if found := leaning(facts, clause):
        yield found
    elif clause.has(*_QUANTITIES) and not (clause.has("LETS") and is_idle(clause)):
        yield from _named(facts, clause)
        if not clause.has(*MEASURES) or clause.find("RIGHT ..16 with ..4 RISK_OF_ERROR"):
            yield from _described(facts, clause)
        if cut := clause.find("RIGHT ..24 with|AND ..7 WRONG|IS_ERROR|RISK_OF_ERROR"):
            praise = Clause(clause.before(cut[1]), clause.sentence)
            yield from (Verdict(found.claim, found.holds or None) for found in _described(facts, praise))


def is_stated(clause: Clause) -> bool:
    """Whether the clause tells of this model's mistakes as they are."""
    inferred = (
        clause.opener.has("REASON") and clause.sibling and clause.sibling.group and not clause.sentence.has("CONDITION")
    )
    wished = clause.has("WISH") and not (inferred and clause.has("would", "should be"))  # "so misses should be rare"
    wished = wished and not clause.find("SHOWS that the? MODEL would|must ..1 have")
    return not (
        wished
        or is_of_another(clause)
        or clause.has("CONDITION", "IDEAL")
        or (clause.is_compared and not clause.opener.has("as", "besides"))
    )


def _named(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    """ "Many false alarms", "the false negative rate is low"."""
    for mistake in clause.all(*MEASURES):
        before, after = clause.before(mistake, 6), clause.after(mistake)
        near = [*reversed(before.terms), *after.terms[:6], *clause.before(mistake, 9).all("HOW_OFTEN")]
        near.sort(key=lambda term: not term.has(*AMOUNTS, *SIZES))
        amount = next((term for term in near if _measures(clause, term, mistake)), None)
        others = clause if mistake.has("LETS") else after
        if mistake.has("DERIVED") and (reason := others.first("as")):
            others = others.before(reason)  # "the rate is high, as many cats are …"
        named = {term.name for term in others.all("CLASS") if term not in facts.every_class(clause.sentence)}
        of_other_class = not mistake.has("FALSE_POSITIVE") and (
            others.has("UNAFFECTED") or named - ({facts.case.positive} if not mistake.has("RISK_OF_ERROR") else set())
        )
        if amount and not of_other_class and (amount.has("DEGREE") or not (mistake.read and clause.has("PERCENTAGE"))):
            leads = (term for word in (amount, mistake) for term in clause.before(word, 3).all("NOT", "AVOID"))
            denials = [term for term in dict.fromkeys(leads) if term is not amount]
            cues = [mistake, *denials, *after.all("WRONG")[:1]]
            yield measured(facts, clause, amount, cues, _figures(facts, clause, mistake), denied=bool(denials))


def _measures(clause: Clause, term: Term, mistake: Term) -> bool:
    """Whether a word says how much of the mistake there is; not so in "low recall" or "a high cost"."""
    if not term.has(*_QUANTITIES) or clause.sentence.following(term, "DEGREE").has("METRIC"):
        return False
    noun, between = clause.beside(term, 1), clause.between(term, mistake)
    if noun.word.endswith("likely") or noun.has("WORTH", *AMOUNTS) or between.has("WORTH", *MEASURES):
        return False
    if term.has(*AMOUNTS):
        return not mistake.has("RISK_OF_ERROR")
    if term.has(*VAGUE):
        return term.start < mistake.start and len(between.terms) <= 1 and not clause.sentence.has("THAN")
    if term.has(*ABSOLUTES):
        if term.has("EVERY") and term.start < mistake.start and not term.has("always"):
            return False  # "every missed case costs …"
        return not between.has("BE", "PREPOSITION") and len(between.terms) <= 2 and _is_absolute(clause, term)
    if term.has(*SIZES):
        leads = term.start < mistake.start
        return not (leads and between.has("VERB", "the")) and not (
            noun.has("UNKNOWN", "DATA", "CLASS", "CLASS_NOUN") and not noun.has("EXTENT")
        )
    if term.start < mistake.start:
        return mistake.has("DERIVED", "RISK_OF_ERROR") and not between.terms
    return between.has("BE") and not between.has("PREPOSITION", "METRIC") and not mistake.has("VERB")


def _is_absolute(clause: Clause, term: Term) -> bool:
    """Not so in "to catch all", "of all cases" or "no more"."""
    return not (
        clause.has("MODAL", "MORE", "LESS", "NUMBER", *AMOUNTS)
        or clause.before(term, 3).has("PREPOSITION", "HEDGE")
        or clause.sentence.has("EXCEPT", "GUESSING", "dummy", "naive", "trivial", "would")
    )


def _described(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    """ "It catches most frauds", "healthy people are rarely flagged"."""
    amount = clause.first(*AMOUNTS) or _absolute(clause) or clause.first("SEVERAL_OF")
    muddled = (
        len(clause.all(*AMOUNTS)) > 1
        or (clause.has("RIGHT") and clause.has("WRONG"))
        or clause.has("GUESSING", "likelihood", "probability", "how")
    )
    if not amount or amount.read or muddled or clause.after(amount).has("NUMBER"):
        return
    doubtful = len(clause.terms) > _LONGEST or clause.has("MODAL", "ability")
    denials = [term for term in clause.before(amount, 4).all("NOT") if not term.word.startswith("fail")]
    context = Run(
        term for term in context_of(facts, clause) if term not in denials and not (term is amount and term.has("NOT"))
    )
    described = describe(facts, context)
    tangled = (
        len(clause.all("NOT")) > 1
        or any(term not in denials and not term.word.startswith("fail") for term in clause.before(amount).all("NOT"))
        or clause.before(amount).find("MEDIOCRE to", "less DEPENDABLE")
        or context.find("when it errs", "these|those|such GUESSES")
        or clause.after(amount, 4).starts("DETERMINER ERRORS", "UNKNOWN NOT? catch|find|notice|spot|detect")
    )
    if tangled or (clause.beside(amount, -1).has("a", "the") and amount.has("few")):
        return
    if described.figures and described.complete and (described.firm or clause.has("RIGHT", "WRONG")):
        cited = {term.name for term in clause.sentence.all("METRIC")}
        by_precision = described.figures == ["alarm"] and "precision" in cited and "specificity" not in cited
        names = [*described.figures, *["discovery"] * by_precision]
        found = measured(facts, clause, amount, [*described.cues, *denials], names, denied=bool(denials))
        yield Verdict(found.claim, unless(doubtful, found.holds))


def _absolute(clause: Clause) -> Term | None:
    acts = "|".join(act for act in ACTS if act != "FLAG")
    found = clause.find(
        "CATCH|FIND|CLEAR EVERY|NONE",
        f"always|never BE? {acts}",
        f"EVERY|NONE ..3 BE {acts}|REAL",
        "EVERY|NONE ..1 CLASS|UNAFFECTED ..1 BE FLAG",
        "CLASS|UNAFFECTED ..1 BE always|never FLAG",
    )
    term = next((term for term in found or () if term.has(*ABSOLUTES)), None)
    return term if term and _is_absolute(clause, term) else None


def measured(
    facts: Facts, clause: Clause, amount: Term, cues: list[Term], names: list[str], *, denied: bool = False
) -> Verdict:
    """Whether a word of amount fits one of the figures."""

    def fits(figures: dict[str, float], names: list[str]) -> bool | None:
        shares = [figures[name] for name in names if name in figures]
        holds = best(
            fits_amount(amount, share, denied=denied, grade=clause.sentence.beside(amount, -1)) for share in shares
        )
        praises = amount.has("MANY", "SEVERAL_OF") and not denied and SOURCES.keys().isdisjoint(names)
        least = _PRAISEWORTHY["some" if amount.has("FAIR_SHARE", "SEVERAL_OF") else "many"]
        return None if holds and praises and max(shares) < least else holds

    holds = unless(amount.has("EXPECTED"), fits(facts.figures, names))
    if holds is None and not ("discovery" in names and facts.figures.get("discovery", 0) > _MANY_ALARMS):
        holds = fits(facts.estimates, names) or None
    of_each = (
        "accuracy" in names and "recall" in facts.table and clause.has("CLASS", "classes")
    )  # "most cases of A and of B"
    if holds and of_each and not fits(facts.table, ["recall"]):
        holds = None
    if holds and not denied and _is_strained(facts, clause, amount, names):
        holds = None
    return verdict("mistakes", [amount, *cues], [SOURCES.get(name, name) for name in names], holds, facts.tell(*names))


def _is_strained(facts: Facts, clause: Clause, amount: Term, names: list[str]) -> bool:
    """Errors aren't "very" rare while one class suffers many, and many classes share the false alarms out."""
    if "alarm" in names and facts.case.positive is None and amount.has("BIG"):
        return "alarm" not in facts.figures
    stressed = amount.has("LITTLE") and clause.sentence.beside(amount, -1).has("VERY")
    rate = min((facts.estimates[name] for name in names if name in facts.estimates), default=0)
    uneven = names == ["error"] and facts.estimates.get("miss", 0) > 2 * _VERY_RARE
    return stressed and (rate > _VERY_RARE or uneven)


def _figures(facts: Facts, clause: Clause, mistake: Term) -> list[str]:
    """The figures behind the metrics that the sentence reasons from, or else those that the table holds."""
    kinds = list(next(names for tag, names in MEASURES.items() if mistake.has(tag)))
    held = [name for name in kinds if SOURCES[name] in facts.table]
    if mistake.has("IS_ALARM"):
        return ["alarm"] if "alarm" in held else kinds
    if mistake.has("FALSE_POSITIVE"):
        if "alarm" in held and clause.after(mistake, 4).find("on|among|for ..1 CLASS|UNAFFECTED"):
            return ["alarm"]
        if "discovery" in facts.figures and clause.before(mistake).has("ALERT"):
            return ["discovery"]  # "most alerts are false alarms"
    cited = {term.name for term in clause.sentence.all("METRIC")}
    return [name for name in held if SOURCES[name] in cited] or held or kinds
