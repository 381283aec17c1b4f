"""Whether a word of direction is asserted of the clause's subject, or is denied, advised or said of something else."""

from narrate.check.language.clauses import Clause
from narrate.check.language.terms import NOTHING, Term


def denials_of(clause: Clause, cue: Term) -> list[Term]:
    """Not those of "no late payments" or "not the only"."""
    found = [] if cue.has("LIKELY", "REMOVES") else clause.denials(cue, 5 if cue.has("TOWARD_WORD", "against") else 4)
    misplaced = len(found) == 1 and clause.after(found[0], 2).starts("FEATURE|CLASS", "..1 ONLY")
    return [] if misplaced else found


def is_advice(clause: Clause, verb: Term) -> bool:
    """As in "a deposit would raise your chances" and "to lower the risk, …"."""
    lead = clause.before(verb, 2)
    return lead.has("would", "could", "might") or (lead.has("to") and clause.opener.has("to"))


def is_opinion(clause: Clause, sign: Term) -> bool:
    """As in "a real positive", "on the negative side" and "is viewed positively"."""
    before, after = clause.beside(sign, -1), clause.beside(sign, 1)
    if sign.word.endswith("ly"):
        return before.has("UNKNOWN", "PREDICT")
    return after.has("UNKNOWN") or (clause.before(sign, 2).has("a") and not after.has("IMPACT", "FEATURE_NOUN", "AND"))


def _acts_on_feature(clause: Clause, cue: Term) -> bool:
    """As in "cutting the price", "set against age", "A, backed by B", "A survives the objection from B"."""
    if cue.has("UP") and clause.after(cue, 3).starts("by DETERMINER? FEATURE") and clause.before(cue).has("FEATURE"):
        return True
    if clause.group and cue.start < clause.group[0].start:
        return clause.following(cue, "DETERMINER").has("FEATURE")
    if not clause.later or not clause.later.group:
        return False
    if cue is clause.terms[-1]:
        return clause.later.terms[0].has("by") and clause.before(cue, 3).has("BE")
    return clause.following(cue, "from", "of", "DETERMINER") is NOTHING and clause.beside(cue, 1).has("from", "of")


def is_idle(clause: Clause, cue: Term) -> bool:
    """Whether a word of direction says nothing of the subject's: "a reduced fee", "not enough to tip it"."""
    before, after = clause.beside(cue, -1), clause.beside(cue, 1)
    if clause.has("enough", "too", "NOT") and not cue.has("REMOVES"):
        lead = clause.before(cue, 6)
        falls_short = lead.has("enough") and (clause.has("NOT") or not lead.find("BE ..1 enough to"))
        if (
            falls_short
            or lead.find("too|hardly|barely|scarcely", "NOT ..1 DEGREE|MUCH|really")
            or (lead.has("NOT") and clause.has("much"))
        ):
            return True
    if cue.has("HELPS", "HARMS", "SAFE") and before.has("least", "less"):
        return True
    if cue.has("SIGN"):
        return _is_of_value(clause, cue) or _is_of_others(clause, cue)
    if cue.has("UP", "DOWN") and _acts_on_feature(clause, cue):
        return True
    if clause.following(cue, "from").has("the rest", "the others") or (cue.has("DOWN") and after.has("out")):
        return True  # "stands out against the rest", "drops out"
    if cue.has("against"):
        return after.has("NUMBER") or clause.before(cue, 6).has("SAFE") or clause.after(cue, 3).has("NORM", "BASELINE")
    if after.has("each", "one") and clause.beside(cue, 2).has("other", "another"):
        return True
    if cue.has("OFFSET") and len(clause.subjects) > 1 and after.has("END", "NOTHING") and cue.word.endswith("out"):
        return True
    if before.has("FEATURE") and cue.has("DOWN") and after.has("VERB") and after.word.endswith("s"):
        return not cue.word.endswith("s")  # "the pressure drop adds"
    if cue.has("benefit", "benefits", "harm", "help") and after.has("of", "from", "done"):
        return before.has("DETERMINER")
    if cue.has("back"):
        return not after.has("DETERMINER", "CLASS", "PRONOUN")
    if cue.has("away"):
        moved = after.has("from") or clause.has("MOVE", "UP") or not clause.has("VERB")  # not "gives it away"
        return after.has("TOWARD_WORD") or not moved
    if cue.word.endswith(" for"):
        return after.has("MORE", "LESS", "NUMBER", "NEGLIGIBLE", "little", "nothing", "much", "as")
    adjective = after.has("FEATURE") and (cue.word.endswith("ed") or before.has("DETERMINER"))
    return adjective or before.has("NEGATIVE")


def _is_of_value(clause: Clause, sign: Term) -> bool:
    """As in "a negative balance"."""
    after, leads = clause.beside(sign, 1), not clause.group or sign.start < clause.group[0].start
    before_noun = after.has("FEATURE", "CLASS_NOUN") or (
        after.has("UNKNOWN") and leads and not after.has("side", "one")
    )
    return before_noun and not sign.word.endswith("ly") and not clause.beside(sign, -1).has("IMPACT")


def _is_of_others(clause: Clause, sign: Term) -> bool:
    """As in "A offsets the negative features", and "this positive effect is countered by B"."""
    if not clause.subjects or not clause.before(sign, 3).has("the", "this", "these", "those", "other", "REST"):
        return False
    if clause.group and sign.start < clause.group[0].start:
        between = clause.between(sign, clause.group[0])
        return between.has("OFFSET") or (clause.before(sign).has("DOWN", "OFFSET") and between.has("BE"))
    lead = clause.before(sign, 7)
    predicative = lead.has("BE", "has", "have", "had", "having", "TOP", "most", "ONLY", "MAIN")
    return lead.has("OFFSET", "DOWN", "to", "than") or (lead.has("VERB") and not predicative)
