"""How much a feature matters: strongly, a little, or not at all."""

from collections.abc import Iterator
from dataclasses import dataclass
from statistics import fmean

from narrate.check.attributions.facts import NEGLIGIBLE, Facts
from narrate.check.language.clauses import Clause
from narrate.check.language.terms import Term
from narrate.check.results import Band, Verdict, negate, unless, verdict, worst

# Shares of the strongest attribution.
_SIZES = {
    "NEGLIGIBLE": Band((0, NEGLIGIBLE), (0, 0.2)),
    "SLIGHT": Band((0, 0.2), (0, 0.3)),
    "SMALL": Band((0, 0.4), (0, 0.75)),
    "SMALLISH": Band((0.05, 0.4), (0, 0.75)),
    "MEDIUM": Band((0.1, 0.75), (0, 1)),
    "LARGE": Band((0.4, 1), (0.1, 1)),
}
_FAINT, _VERY_LARGE = 1 / 3, 0.5
_ACTIONS = ("IMPACT", "UP", "DOWN", "MOVE", "OFFSET", "FEATURE_NOUN", "TOWARD_WORD", "SIGN")
_PADDING = (
    "DEGREE",
    "VERY",
    "FAIRLY",
    "AND",
    "CONTRAST",
    ",",
    "degree",
    "level",
    "amount",
    "of",
    "to",
    "overall",
    "joint",
    "combined",
    "collective",
    "net",
    "more",
    "ranked",
)
_OTHER_THINGS = (
    "FEATURE",
    "CHANCE",
    "RISK",
    "VALUE_NOUN",
    "CLASS",
    "SURE",
    "NUMBER",
    "LIKELY",
    "TOP",
    "above",
    "below",
)
_OTHER_CLAIMS = (
    "UP",
    "DOWN",
    "SIGN",
    "TOWARD_WORD",
    "SAFE",
    "UNSAFE",
    "MORE",
    "LESS",
    "TOP",
    "ONLY",
    "TIMES",
    "THAN",
    "most",
    "enough",
    "as",
)


@dataclass(frozen=True)
class Sized:
    cues: list[Term]
    size: str
    negated: bool = False
    or_else: str | None = None  # the other end of "moderate to low"


def judge(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    acted_on = clause.find("affect|affects DETERMINER FEATURE", "IMPACT on DETERMINER FEATURE")  # not the one acting
    if not clause.subjects or acted_on or not (said := size_of(clause) or _borrowed(clause) or _removed(clause)):
        return
    judged = {name: negate(_fits_said(facts, name, said), said.negated != clause.is_denied) for name in clause.subjects}
    relative = clause.has("VERSUS") or (clause.later and clause.later.opener.has("VERSUS"))
    several = len(judged) > 3 or not clause.group
    as_a_whole = said.size == "LARGE" and (clause.has("TOGETHER") or (several and set(judged.values()) != {False}))
    wrong = [name for name, holds in judged.items() if holds is False]
    message = f"Compare {facts.strength.listed(wrong)} with the strongest, {facts.show(facts.strength.order[0])}."
    kind = "negligible" if said.size == "NEGLIGIBLE" else "size"
    mostly = facts.is_crowded and several and 2 * len(wrong) < len(judged)
    either = clause.sentence.find("DEGREE or a? DEGREE")
    holds = unless(relative or either or as_a_whole or mostly, worst(judged.values()))
    if holds and said.size == "LARGE" and not (said.negated or said.or_else) and clause.find("very|extremely LARGE"):
        holds = min(map(facts.share, judged)) >= _VERY_LARGE or None
    if holds is None and not (said.negated or said.or_else or clause.is_denied):
        holds = _fit_together(facts, clause, said.size) or None
    if holds and _is_absolute(clause, said):
        holds = all(facts.is_nil(facts.features[name].attribution) for name in judged) or None
    yield verdict(kind, [*clause.referring, *said.cues], wrong or clause.subjects, holds, message)


def _fits_said(facts: Facts, name: str, said: Sized) -> bool | None:
    if said.or_else:
        return fits(facts, name, said.size) or fits(facts, name, said.or_else) or None
    return fits(facts, name, said.size)


def _fit_together(facts: Facts, clause: Clause, size: str) -> bool:
    """Whether a list has the size as a whole: its sum is meant, or its mean fits and no member is far off."""
    names, shares = clause.subjects, [facts.share(name) for name in clause.subjects]
    if size == "MEDIUM":
        return all(map(_SIZES[size].judge, (fmean(shares), max(shares)))) and min(shares) >= NEGLIGIBLE / 2
    if size != "LARGE":
        return False
    if clause.has("TOGETHER") or clause.is_participial or clause.find("influence|impact|effect of|from ..2 FEATURE"):
        return len(facts.signs(names)) == 1 and sum(shares) >= 1
    orders = (facts.strength, *map(facts.side, facts.signs(names)))
    leading = any(order.stands(names, 1, len(names)) for order in orders)
    return leading and min(shares) > _FAINT + 0.1 * clause.has("VERY") and fmean(shares) >= _SIZES["LARGE"].true[0]


def _is_absolute(clause: Clause, said: Sized) -> bool:
    """As in "no effect" and "irrelevant", but not "hardly any effect" or "largely irrelevant"."""
    cue = next((term for term in said.cues if term.has("NIL", "NOT", "zero", "UNMOVED")), None)
    if (
        cue is None
        or said.size != "NEGLIGIBLE"
        or said.negated
        or said.or_else
        or cue.has("barely", "hardly", "scarcely")
    ):
        return False
    return not clause.sentence.before(cue, 2).has("ABOUT", "MAINLY", "FAIRLY") and not clause.has("real", "really")


def fits(facts: Facts, name: str, size: str) -> bool | None:
    """Among many features, a writer may judge by place as well as by size."""
    holds = _SIZES[size].judge(facts.share(name), facts.blur)
    place, total = facts.strength.places(name, loosely=True).start, len(facts.features)
    if holds is None and size == "MEDIUM" and facts.is_crowded:
        return (NEGLIGIBLE / 2 <= facts.share(name) <= NEGLIGIBLE and place <= total // 2) or None
    if holds is not False:
        return holds
    return unless(place <= total // 2 and total > 8 if size == "LARGE" else size == "NEGLIGIBLE" and place > 5, holds)


def size_of(clause: Clause, *, again: bool = False) -> Sized | None:
    """`again`: even if a claim has read the words already."""
    degrees = [
        term for term in clause.all("DEGREE", "MAIN") if (again or not term.read) and _sizes_effect(clause, term)
    ]
    if degrees:
        return _graded(clause, degrees)
    if found := clause.find("CHANCE|VERDICT|RISK ..3 UNMOVED"):
        return Sized(found, "NEGLIGIBLE")
    if (found := clause.find("barely|hardly|scarcely MOVE|budges|alters|dents|touches")) and not clause.has(
        "THAN", "enough"
    ):
        return Sized(found, "SLIGHT" if clause.has(*_OTHER_CLAIMS) or not found[1].has("IMPACT") else "NEGLIGIBLE")
    if not clause.has("NOT", "zero"):
        found = clause.find("BE VERY|FAIRLY? important|influential END|,|here")
        return Sized(found[1:3], "LARGE") if found else None
    denial = clause.find(
        "NOT|zero ..3 IMPACT",
        "neither ..8 IMPACT",
        "IMPACT|VERB ..1 nothing|zero|none",
        "VERB the MODEL nothing",
        "IMPACT ..6 BE zero",
    )
    if not denial or clause.has(*_OTHER_CLAIMS) or (denial[0].has("NOT") and denial[0].read and not again):
        return None
    if denial[0].has("without") and clause.sentence.has("would"):
        return None  # "without the effect of A, it would be higher"
    if denial[-1].has("zero") and denial[-1].read and not clause.has("IMPACT"):
        return None  # the feature's value
    if denial[-1].has("nothing") and clause.beside(denial[-1], 1).has("UNKNOWN"):
        return None  # "nothing unusual"
    if any(
        clause.following(term, "the", "any").has("FEATURE")
        for term in denial
        if term.has("no", "not", "zero", "without")
    ):
        return None  # "no late payments"
    return Sized(denial, "SMALL" if clause.has("much", "very") else "NEGLIGIBLE")


def _graded(clause: Clause, degrees: list[Term]) -> Sized | None:
    term = degrees[-1]
    sizes = {_size(other) for other in degrees if not clause.beside(other, 1).has("DEGREE")}
    if ends := clause.find("DEGREE to|or a? VERY? DEGREE"):
        plain = len(degrees) <= 2 and term in ends and not clause.has("NOT")
        return Sized([ends[0], ends[-1]], _size(ends[-1]), or_else=_size(ends[0])) if plain else None
    if len(sizes) > 1:
        return None
    if _size(term) == "SMALL" and clause.beside(term, -1).has("moderately") and not clause.has("NOT"):
        return Sized(degrees, "SMALLISH")
    far = clause.before(term, 3).has("IMPACT", "VERB")
    denials = clause.denials(term, 6 if far else 3 if _size(term) == "LARGE" else 2)
    if denials and _size(term) == "LARGE":
        return Sized([*degrees, *denials], "SLIGHT" if term.has("NOTICEABLE") else "SMALL")
    return Sized([*degrees, *denials], _size(term), bool(denials))


def _size(term: Term) -> str:
    return next((size for size in _SIZES if term.has(size)), "LARGE")


def _borrowed(clause: Clause) -> Sized | None:
    """ "…, just like age"."""
    if not clause.group or not clause.opener.has("LIKE") or clause.has("UP", "DOWN", "SIGN"):
        return None
    source = next((other for other in clause.siblings(2) if other.subjects), None)
    said = source and size_of(source, again=True)
    return Sized([clause.opener], said.size, said.negated) if said else None


def _removed(clause: Clause) -> Sized | None:
    """ "Take age away, and the score would barely move"."""
    later = clause.later
    if (
        later
        and not later.subjects
        and clause.has("REMOVES")
        and (
            found := later.find(
                "CHANCE|VERDICT|RISK|would ..2 NOT IMPACT", "nothing ..1 IMPACT", "would ..2 UNMOVED|the_same"
            )
        )
    ):
        return Sized(found, "NEGLIGIBLE")
    return None


def _sizes_effect(clause: Clause, term: Term) -> bool:
    """Whether a word of degree is said of the feature's effect, and not of its value or of the model's confidence."""
    noun, compared = clause.following(term, *_PADDING), clause.later and clause.later.opener.has("as")
    if clause.beside(term, 1).has("MORE", "LESS") or (compared and clause.beside(term, -1).has("as", "how", "too")):
        return False
    if term.has("NEGLIGIBLE"):
        if term.has("IGNORES") and term.word.endswith("ing") and noun.has("IMPACT"):
            return False  # "ignoring sign"
        return term.has("IGNORES") or not noun.has("FEATURE", "CHANCE", "DOUBT")
    if noun.has(*_OTHER_THINGS, "MORE", "LESS"):
        return False
    if noun.has(*_ACTIONS, "UNKNOWN", "DOUBT"):
        return noun.has(*_ACTIONS)
    before = clause.before(term, 12 + 2 * len(clause.group[1:]))
    adverb = before.has("UP", "DOWN", "MOVE") and not term.has("high", "low")
    return adverb or before.has("IMPACT", "REST") or term.has("OF_EFFECT", "MAIN")
