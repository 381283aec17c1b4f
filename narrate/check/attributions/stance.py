"""Which way a clause says that something pushes: "supports churn", "lowers the risk", "pulls the other way"."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache

from narrate.check.attributions.aims import Aim, aim_of
from narrate.check.attributions.cues import denials_of, is_advice, is_idle, is_opinion
from narrate.check.attributions.facts import CLASS_WORDS, Facts
from narrate.check.language.clauses import Clause
from narrate.check.language.terms import Term

_SCORE = "CHANCE|RISK|LOG_ODDS"


@dataclass(frozen=True)
class Stance:
    """`sign` is the sign of the attributions that would make it true; 0 if the words or the case can't tell."""

    terms: list[Term]
    sign: int
    named: bool = False  # whether the text names the class
    negated: bool = False
    firm: bool = True  # whether the words could mean nothing else


def stances(facts: Facts, clause: Clause) -> list[Stance]:
    """At most one from the clause's verbs, and one from the word positive or negative."""
    if clause not in facts.stances:
        factual = clause.has(*_READERS, "PREVENTS") and not clause.has("CONDITION", "GENERAL", "SUPPOSED")
        facts.stances[clause] = _stances(facts, clause) if factual else []
    return facts.stances[clause]


def stance(facts: Facts, clause: Clause) -> Stance | None:
    """The first that has a sign."""
    return next((found for found in stances(facts, clause) if found.sign), None)


def _stances(facts: Facts, clause: Clause) -> list[Stance]:
    if clause.has("PREVENTS") and (barred := clause.find("PREVENTS ..7 from")) and not clause.has("away"):
        return [_prevented(facts, clause, *barred)]
    signs: list[Stance] = []
    verbs: list[Stance] = []
    for cue in clause.all(*_READERS):
        readings = (read(facts, clause, cue) for read in _readers(cue.tags))
        if (found := next(filter(None, readings), None)) and not is_idle(clause, cue):
            denials = denials_of(clause, cue)
            firm = found.firm and not (cue.has("VERB") and is_advice(clause, cue))
            firm = firm and not _may_be_praise(facts, clause, cue, found)
            found = replace(
                found, terms=found.terms + denials + _partners(clause, cue), negated=bool(denials), firm=firm
            )
            (signs if cue.has("SIGN") else verbs).append(found)
    if verbs:
        main = min(verbs, key=lambda found: (not found.sign, not found.named))
        agreeing = [term for found in verbs if found.sign in (main.sign, 0) for term in found.terms]
        verbs = [replace(main, terms=main.terms + agreeing)]
    if len({found.sign for found in signs}) == 1:
        signed = replace(signs[0], terms=[term for found in signs for term in found.terms])
        return [*(found for found in verbs if found.sign or found.named), signed]
    return verbs


def _partners(clause: Clause, cue: Term) -> list[Term]:
    """The words that only go with the cue: "away" in "away toward B", "support" in "negatively support"."""
    if cue.has("TOWARD_WORD"):
        return clause.before(cue, 1).all("away")
    return clause.after(cue, 1).all("support", "supports", "supporting") if cue.has("negatively") else []


@cache
def _readers(tags: frozenset[str]) -> list[Callable[[Facts, Clause, Term], Stance | None]]:
    return [read for tag, read in _READERS.items() if tag in tags]


def _may_be_praise(facts: Facts, clause: Clause, cue: Term, said: Stance) -> bool:
    """Where a positive attribution is bad news, "positive" and "against it" may tell what is good for the row."""
    if said.named or facts.sign_for(facts.welcome) == 1 or clause.has("TECHNICAL"):
        return False
    if cue.has("SIGN"):
        personal = facts.is_letter or clause.sentence.has("he", "she", "his", "her")
        return bool(facts.welcome) and (personal or is_opinion(clause, cue))
    if any(term.has("VERDICT", "CLASS_NOUN", "MODEL") for term in said.terms):
        return False
    lead = clause.sentence.before(cue)
    of_row = cue.has("against") and not lead.has("CLASS", "VERDICT") and lead.starts("its", "the UNKNOWN BE|has")
    return bool(facts.welcome and (facts.is_letter or of_row or cue.word.startswith("improv")))


def _prevented(facts: Facts, clause: Clause, cue: Term, link: Term) -> Stance:
    """ "Keeps the risk from being higher", "stops her from leaving"."""
    way = clause.after(link, 4).first("UPWARD", "RISES", "DOWNWARD", "FALLS")
    aim = aim_of(facts, clause, cue, until=link) if way else aim_of(facts, clause, link)
    if not aim or not (way or aim.named) or clause.negated(cue) or clause.has("enough"):
        return Stance([cue], 0)
    sign = 1 if way and way.has("DOWNWARD", "FALLS") else -1
    return Stance([cue, *filter(None, [way]), *aim.terms], aim.sign * sign, aim.named, firm=aim.named)


def _aimed(cues: list[Term], aim: Aim | None, sign: int) -> Stance | None:
    """The stance of cues that raise (1) or lower (-1) their aim."""
    return Stance([*cues, *aim.terms], aim.sign * sign, aim.named) if aim else None


def _signed(facts: Facts, clause: Clause, cue: Term) -> Stance:
    """Positive is the sign of the attribution, unless a class follows: "a positive effect on staying"."""
    sign = 1 if cue.has("POSITIVE") else -1
    link = clause.after(cue, 9).starts("..1 on|to|for|toward|towards ..5 CLASS")
    if link and (aim := aim_of(facts, clause, link[0])) and aim.named:
        return Stance([cue, link[0], *aim.terms], aim.sign * sign, named=True, firm=1 in (aim.sign, sign))
    return Stance([cue], sign)


def _marked(facts: Facts, clause: Clause, cue: Term) -> Stance | None:
    """ "Age (+)"."""
    bracketed = clause.beside(cue, -1).has("(") and clause.beside(cue, 1).has(")")
    return Stance([cue], 1 if cue.has("+") else -1) if bracketed else None


def _risky(facts: Facts, clause: Clause, cue: Term) -> Stance | None:
    """ "A risk factor", "protects against churn"."""
    if cue.has("encouraging") and clause.beside(cue, 1).has("DETERMINER"):
        return None
    link = clause.after(cue, 2).first("against", "for")
    aim = aim_of(facts, clause, link) if link else None
    feared = aim.sign if aim and aim.named else facts.sign_for(facts.event)
    return Stance([cue], feared if cue.has("UNSAFE") else -feared, named=True)


def _welcome(facts: Facts, clause: Clause, cue: Term) -> Stance | None:
    """ "Counts in your favour" points to the welcome outcome. Where there is none, "helps" may mean the prediction."""
    after = clause.after(cue, 5)
    transitive = cue.has("VERB") and not cue.has("PERSONAL")
    if transitive and after.has(*CLASS_WORDS, "AVERTS", "VERDICT", "CHANCE", "RISK", "MOVE", "UP", "DOWN", "MODEL"):
        return None
    if not cue.has("VERB") and (link := after.starts("to|for|of CLASS")):  # "an obstacle to churn"
        return _aimed([cue], aim_of(facts, clause, link[0]), 1 if cue.has("HELPS") else -1)
    third_party = transitive and after.starts("the UNKNOWN") and not after.has("PERSON", "case")
    if cue.word.startswith("favo") and clause.sentence.has("TOWARD_WORD"):
        return None  # "favourably toward late"
    sign = facts.sign_for(facts.welcome or facts.predicted) * (1 if cue.has("HELPS") else -1)
    return Stance([cue], sign, named=True, firm=bool(facts.welcome) and not third_party)


def _transitive(facts: Facts, clause: Clause, cue: Term) -> Stance | None:
    """ "Supports churn", "lowers the risk"."""
    turned = clause.after(cue, 4).first("DOWNWARD", "DOWN") if cue.has("UP") else None
    if turned and not turned.has("lower") and not clause.between(cue, turned).has(*CLASS_WORDS):
        return None  # "helps reduce", "adds to the case against"
    if (cue.has("lower") and not _is_verb(clause, cue)) or _is_two_faced(clause, cue):
        return None
    if cue.has("INDUCES"):  # "leads the model to choose A" may credit a feature for a choice that it only took part in
        said = None if clause.has("NOT") else _aimed([cue], aim_of(facts, clause, cue), 1)
        return replace(said, firm=False) if said and said.named else None
    if acted_on := _features_after(clause, cue):  # "agrees with A", "works against A"
        signs = facts.signs(acted_on.subjects)
        sign = signs.pop() if len(signs) == 1 and not acted_on.has("VERB") else 0
        return Stance([cue, *acted_on.group], sign if cue.has("UP") else -sign, firm=not cue.has("RAISES"))
    verb = clause.previous(cue, "the", "case", "evidence", "argument")
    weakened = (
        [verb] if verb.has("DOWN") and verb.has("VERB") and verb is not clause.beside(cue, -1) else []
    )  # "weakens the case for"
    aim = aim_of(facts, clause, cue)
    spoils = cue.word.startswith("worsen") and aim and aim.named and aim.sign == facts.sign_for(facts.welcome)
    said = _aimed([cue, *weakened], aim, 1 if cue.has("UP") != bool(weakened or spoils) else -1) or Stance([cue], 0)
    bare = cue.word.endswith(("against", "favour", "favor")) and clause.beside(cue, 1).has("END", "NOTHING", ",")
    return replace(
        said, firm=not bare or clause.sentence.has("for") or facts.welcome in (None, facts.predicted)
    )  # against the verdict, or the person?


def _features_after(clause: Clause, cue: Term) -> Clause | None:
    later = clause.later
    return later if later and later.terms[0] in later.group and not clause.following(cue, "DETERMINER") else None


def _is_verb(clause: Clause, lower: Term) -> bool:
    before, after = clause.beside(lower, -1), clause.beside(lower, 1)
    return after.has("DETERMINER", "PRONOUN", "CHANCE", "RISK", "CLASS") and not before.has(
        "TOWARD", "TOWARD_WORD", "a", "with"
    )


def _is_two_faced(clause: Clause, cue: Term) -> bool:
    """ "Lowers the response toward A" is used both ways."""
    return (
        cue.has("TOWARD_WORD")
        and not cue.has("away")
        and bool(clause.before(cue, 5).find("DOWN ..3 response|CHANCE", "lower"))
        and not clause.beside(cue, -1).has("CLASS")  # "lowers the odds of A in favour of B"
    )


def _toward(facts: Facts, clause: Clause, cue: Term) -> Stance | None:
    before, aim = clause.before(cue, 3), aim_of(facts, clause, cue)
    sizes_only = before.has("contribution", "contributions", "influence", "impact") and not (aim and aim.named)
    acts = clause.beside(cue, 1).has("OFFSET", "UP", "DOWN")  # "goes some way toward offsetting it"
    if before.has("SIGN") or sizes_only or acts or _is_two_faced(clause, cue):
        return None
    return _aimed([cue], aim, 1) or Stance([cue], 0)


def _for(facts: Facts, clause: Clause, cue: Term) -> Stance | None:
    """ "Evidence for churn"."""
    backs = clause.beside(cue, -1).has("FEATURE_NOUN", "NUMBER", "NOTHING", "BULLET", "evidence", "case", "is", "are")
    aim = aim_of(facts, clause, cue) if backs and not clause.has("SIGN", "DOWN") else None
    return _aimed([cue], aim, 1) if aim and (aim.named or clause.beside(cue, 1).has(":", "it")) else None


def _movement(facts: Facts, clause: Clause, cue: Term) -> Stance | None:
    """ "Points to churn", "pulls the risk down", "adds risk"."""
    after = clause.after(cue, 9)
    if (
        (clause.before(cue, 3).has("SIGN") and not clause.beside(cue, -1).has("FEATURE_NOUN"))
        or after.starts("..1 SIGN|by")
        or (cue.has("CONSEQUENCE") and not clause.group)
    ):
        return None
    if cue.has("add", "adds", "added") and after.starts("a_little|a_bit|a_touch|some|more|further more? END|,|too"):
        return _aimed([cue], aim_of(facts, clause, cue), 1)
    for term in after:
        following = after.beside(term, 1)
        if (
            term.has("UPWARD", "DOWNWARD")
            and not following.has("IMPACT", "FEATURE")
            and not after.starts("up DETERMINER")
        ):
            return _aimed([cue, term], aim_of(facts, clause, cue, until=term), 1 if term.has("UPWARD") else -1)
        if term.has("UP", "DOWN", "TOWARD_WORD", "OTHER_WAY", "SAME_WAY", "FEATURE", "LIKELY"):
            return None
        if (
            term.has("RISK")
            and cue.has("ADDS")
            and not after.has("DOWNWARD", "away")
            and not after.before(term).has("PREPOSITION", "NOT")
        ):
            return _aimed([cue], aim_of(facts, clause, cue), 1)
        if term.has("TOWARD") or (term.has(*CLASS_WORDS) and cue.has("HINTS")):
            aim = (
                None
                if following.has("UP", "DOWN", "MOVE")
                else aim_of(facts, clause, term if term.has("TOWARD") else cue)
            )
            ranked = cue.word.startswith(("contribut", "le", "driv")) and clause.has(
                "DEGREE", "TOP", "BOTTOM", "most", "NOT"
            )
            return Stance([cue, *aim.terms], aim.sign, named=True, firm=not ranked) if aim and aim.named else None
    return None


def _likelier(facts: Facts, clause: Clause, cue: Term) -> Stance | None:
    """ "Makes churn more likely"."""
    degree = clause.beside(cue, -1)
    graded = degree.has("more", "less") or cue.has("likelier")
    if not graded or not clause.before(cue).has("MOVE", "PRONOUN") or clause.has("TOWARD_WORD"):
        return None
    return _aimed([degree, cue], aim_of(facts, clause, cue, either_side=True), -1 if degree.has("less") else 1)


def _outcome(facts: Facts, clause: Clause, cue: Term) -> Stance | None:
    """The output is said to move: "the risk falls because of A", "without A, it would be lower"."""
    fronted = cue.has("CAUSE", "REMOVES") and clause.later and not clause.later.subjects and cue is clause.opener
    source = clause.later if fronted and clause.later else clause
    found = source.find(f"{_SCORE} ..3 RISES|FALLS", f"{_SCORE} ..5 BE ..1 higher|lower")
    if not found and (
        linked := source.find(f"with|to|means|meant|gives|for a|an? FAIRLY|MUCH? MORE|LESS CLASS? {_SCORE}")
    ):
        found = [linked[-1], linked[3]]
    if not found and (linked := source.find("with|to MORE|LESS CLASS END|,|AND")):
        return _aimed(linked[1:2], aim_of(facts, source, linked[1]), 1 if linked[1].has("MORE") else -1)
    trailing = found and cue.has("REMOVES") and cue.start > found[-1].start
    if not found or not (fronted or trailing or cue in found) or source.has("would") != cue.has("REMOVES"):
        return None
    if clause.has("TOWARD_WORD", "UP", "MOVE") and not (
        fronted or cue.has("RISES", "FALLS") or clause.has("leads", "led")
    ):
        return None
    start = source.previous(found[0], "CLASS", "MORE", "LESS")
    aim = aim_of(facts, source, start, turning=False) if start else None
    return _aimed(found, aim, 1 if found[-1].has("RISES", "MORE") != cue.has("REMOVES") else -1)


def _headed(facts: Facts, clause: Clause, cue: Term) -> Stance | None:
    """ "Risk down: age"."""
    if not (found := clause.starts("BULLET? RISK UPWARD|DOWNWARD :")):
        return None
    return Stance(found[1:3], facts.sign_for(facts.event) * (1 if cue.has("UPWARD") else -1), named=True)


def _relative(facts: Facts, clause: Clause, cue: Term) -> Stance:
    """The same or the other way: as other features, or else as the prediction."""
    if cue.has("OFFSET") and cue is clause.opener and clause.group and clause.sibling and not cue.word.endswith("ing"):
        return Stance([cue], 0)  # the features here are what is offset
    if cue.has("OFFSET") and (signed := clause.after(cue, 4).first("SIGN")):
        return Stance([cue, signed], -1 if signed.has("POSITIVE") else 1)
    passive = clause.beside(cue, 1).has("by") and not clause.after(cue).has("FEATURE")
    if passive or clause.find("SAME_WAY|OTHER_WAY ..3 as|to|from ..2 FEATURE"):
        return Stance([cue], 0)
    far = (
        clause.later.subjects
        if clause.later and clause.later.opener.has("as", "to", "from", "that", "OFFSET", "by")
        else []
    )
    if cue.has("SAME_WAY") and len(clause.subjects) > 1 and not far and clause.after(cue, 2).starts("of IMPACT"):
        return Stance([cue], facts.features[clause.subjects[0]].direction, firm=False)  # as each other
    spoken = (
        other
        for other in clause.back(6)
        if not (other.opener.has("EXCEPT") and other is clause.sibling and not clause.group)
    )
    earlier = (other.subjects for other in spoken if other.subjects and other.subjects != clause.subjects)
    backing = facts.sign_for(facts.predicted)
    signs = facts.signs(far or next(earlier, [])) or {facts.sign_for(facts.topic or facts.predicted)}
    if not far and not clause.group and clause.sibling and clause.sibling.has("TIMES", "MORE", "LESS"):
        return Stance([cue], 0)  # the way of whatever it was just compared with
    if len(signs) > 1:
        return Stance([cue], -backing if cue.has("OTHER_WAY") else 0, firm=False)
    if cue.has("SAME_WAY"):
        return Stance([cue], signs.pop())
    explicit = far or clause.opener is cue or (clause.sibling and clause.sibling.subjects and not cue.has("OFFSET"))
    return Stance([cue], -min(signs), firm=bool(explicit) or signs == {backing})


# How each kind of word gives a direction. Of a word's kinds, the first that gives one counts.
_READERS = {
    "SIGN": _signed,
    **dict.fromkeys(("+", "-", "−"), _marked),
    **dict.fromkeys(("SAFE", "UNSAFE"), _risky),
    **dict.fromkeys(("HELPS", "HARMS"), _welcome),
    **dict.fromkeys(("SAME_WAY", "OTHER_WAY", "OFFSET"), _relative),
    **dict.fromkeys(("UP", "DOWN"), _transitive),
    **dict.fromkeys(("RISES", "FALLS", "MORE", "LESS", "CAUSE", "REMOVES"), _outcome),
    **dict.fromkeys(("toward", "towards"), _toward),
    **dict.fromkeys(("UPWARD", "DOWNWARD"), _headed),
    "LIKELY": _likelier,
    "MOVE": _movement,
    "for": _for,
}
