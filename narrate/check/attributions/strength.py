"""One feature, list or side set against another."""

from collections.abc import Iterator
from functools import partial

from narrate.check.attributions.facts import Facts
from narrate.check.attributions.rank import OF_STRENGTH
from narrate.check.attributions.size import size_of
from narrate.check.attributions.stance import stance
from narrate.check.comparison import compare, compare_within
from narrate.check.language.clauses import Clause
from narrate.check.language.references import Reference
from narrate.check.language.terms import Term
from narrate.check.results import Verdict, verdict, within, worst

_WEIGHING = (*OF_STRENGTH, "OFFSET", "DEGREE", "RANKS", "stronger", "weaker", "much")


def judge(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    """ "Higher than" alone may compare values, so the words must speak of strength."""
    turned = clause.opener.has("VERSUS") and clause.before(clause.opener).has("CONTRAST")
    near = clause.later if turned else clause.sibling or clause.later
    if near and (
        any(not term.has("lower") for term in near.all(*_WEIGHING))
        or (
            not near.group
            and not near.has("VERB")
            and any(part.has("IMPACT", "UP", "DOWN") for part in near.siblings(2))
        )
        or clause.opener.has("BEATS", "TRAILS", "OFFSET", "behind", "lead", "leads")
        or (clause.opener.has("THAN") and clause.has("TOGETHER"))
    ):
        yield from _compare(facts, clause)
    if not clause.subjects:
        return
    if near and clause.opener.has("BEATS", "THAN") and (found := near.starts("..1 only the? FEATURE")):
        yield from _only_ahead(facts, near, clause, found[0])
    if (cue := clause.first("MORE", "LESS")) and not cue.read and not (clause.later and clause.later.is_compared):
        yield from _with_earlier(facts, clause, cue)
    if found := clause.find("TIMES as much|IMPACT|LARGE END"):
        yield from _multiple_of_earlier(facts, clause, found[0])
    if clause.opener.has("unlike") and clause.group and not clause.has("VERB") and clause.later:
        yield from _unlike(facts, clause, clause.later)
    if clause.has("EQUAL", "apart", "different") and clause.has("IMPACT", "tied"):
        yield from compare_within(facts.strength, clause)
    if (
        len(clause.subjects) == 2
        and len(clause.sentence.lists) == 1
        and (cues := clause.find("cancel each|one other|another"))
    ):
        sizes = [facts.strength.scores[name] for name in clause.subjects]
        holds = worst([facts.strength.alike(*sizes), facts.signs(clause.subjects) == {1, -1}])
        message = f"Compare {facts.strength.listed(clause.subjects)}."
        yield verdict("comparison", [*clause.referring, *cues], clause.subjects, holds, message)


def _compare(facts: Facts, far: Clause) -> Iterator[Verdict]:
    """ "The negative features, such as A" may mean A or that whole side, so the verdict must hold of both."""

    def side(part: Clause, *, widely: bool = False) -> Reference:
        whole = part.has("FEATURE_NOUN", "IMPACT", "positives", "negatives", "those")
        whole = whole and (not part.subjects or (widely and part.has("EXAMPLE")))
        said = stance(facts, part) if whole else None
        return (said.terms, list(facts.side(said.sign).scores)) if said else (part.referring, part.subjects)

    if far.sibling and far.sibling.find("number|ratio|proportion of SIGN? FEATURE_NOUN"):
        return
    if far.sibling and far.sibling.subjects and not far.subjects and not far.has("other", "REST", "remaining"):
        said = stance(facts, far)
        if said and far.has("FEATURE_NOUN") and facts.signs(far.sibling.subjects) == {said.sign}:
            return  # nothing outweighs the side that it belongs to
    wide = compare(facts.strength, far, partial(side, widely=True), adds_up=True)
    for found in compare(facts.strength, far, side, adds_up=True):
        yield found if all(other.holds == found.holds for other in wide) else Verdict(found.claim, None)


def _unlike(facts: Facts, clause: Clause, main: Clause) -> Iterator[Verdict]:
    """ "Unlike A, B has a moderate effect" makes A the stronger."""
    said, scores = size_of(main), facts.strength.scores
    weaker = [scores[name] for name in main.subjects if name not in clause.subjects]
    if said and said.size != "LARGE" and not said.negated and weaker and not stance(facts, main):
        holds = min(scores[name] for name in clause.subjects) >= max(weaker)
        yield verdict("comparison", [clause.opener, *clause.group], clause.subjects, holds or None)


def _only_ahead(facts: Facts, near: Clause, far: Clause, only: Term) -> Iterator[Verdict]:
    """ "Only A outranks B"."""
    if far.opener.has("BEATS") or (near.has("MORE") and near.has(*_WEIGHING)):
        holds = facts.strength.stands(far.subjects, 1, len(near.subjects) + len(far.subjects))
        yield verdict("rank", [only, *far.referring], far.subjects, holds, facts.strength.describe(far.subjects))


def _multiple_of_earlier(facts: Facts, clause: Clause, cue: Term) -> Iterator[Verdict]:
    """ "A leads, and B matters half as much"."""
    earlier = next((other.subjects for other in clause.back(2) if other.subjects), [])
    names, scores = [*clause.subjects, *earlier], facts.strength.scores
    if cue.number and len(names) == len(set(names)) == 2 and scores[names[1]] and clause.has(*_WEIGHING):
        holds = cue.number.fits_ratio(scores[names[0]] / scores[names[1]])
        yield verdict("comparison", [*clause.referring, cue], names, holds, f"Compare {facts.strength.listed(names)}.")


def _with_earlier(facts: Facts, clause: Clause, cue: Term) -> Iterator[Verdict]:
    """ "The others matter less": than the features before."""
    before_noun = cue.has("stronger", "weaker") or clause.following(cue, "SIGN", "so").has("IMPACT", "FEATURE_NOUN")
    after_verb = (clause.before(cue, 4).has("IMPACT") or cue.has("harder")) and not clause.beside(cue, 1).has(
        "UNKNOWN", "LIKELY", "FEATURE", "DEGREE"
    )
    before = clause.siblings() if any(other.group for other in clause.siblings()) else clause.back(8)
    earlier = [name for other in before if other.group for name in other.subjects if name not in clause.subjects]
    if not (before_noun or after_verb) or not earlier or cue.has("lower") or clause.has("NOT"):
        return
    order = facts.strength
    ours, theirs = ([order.scores[name] for name in names] for names in (clause.subjects, earlier))
    if cue.has("MORE"):
        selects = clause.sibling and not clause.sibling.subjects  # "two oppose it, A being the stronger"
        definite = len(theirs) == 1 and not clause.has("a", "an") and not selects
        holds = within(min(ours) > theirs[0], definite and bool(order.exceeds(theirs[0], max(ours))))
    elif clause.group:
        holds = within(max(ours) < max(theirs), bool(order.exceeds(max(ours), max(theirs))))
    else:
        holds = within(max(ours) <= min(theirs) and max(ours) < max(theirs), False)
    terms = [*clause.referring, cue, *clause.before(cue, 1).all("DEGREE")]
    yield verdict(
        "comparison",
        terms,
        clause.subjects,
        holds,
        f"Compare {order.listed(clause.subjects)} with {order.listed(earlier)}.",
    )
