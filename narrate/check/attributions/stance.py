"""Which way a clause says that something pushes: "supports churn", "lowers the risk", "pulls the other way"."""

from dataclasses import dataclass, replace

from narrate.check.attributions.aims import Aim, aim_of
from narrate.check.attributions.facts import CLASS_WORDS, Facts
from narrate.check.language.clauses import Clause
from narrate.check.language.terms import Term

_CUES = ("UP", "DOWN", "MOVE", "OFFSET", "TOWARD_WORD", "SIGN", "SAFE", "UNSAFE", "SAME_WAY", "OTHER_WAY", "LIKELY", "for", "HELPS", "HARMS", "RISES", "FALLS", "MORE", "LESS", "CAUSE", "+", "-", "−")


@dataclass(frozen=True)
class Stance:
    """`sign` is the sign of the attributions that would make it true; None if the words or the case can't tell."""

    terms: list[Term]
    sign: int | None
    named: bool = False  # whether the text names the class
    negated: bool = False
    firm: bool = True  # whether the words could mean nothing else


def stances(facts: Facts, clause: Clause) -> list[Stance]:
    """At most one from the clause's verbs, and one from the word positive or negative."""
    if clause not in facts.stances:
        facts.stances[clause] = _stances(facts, clause) if clause.has(*_CUES) and not clause.has("CONDITION", "GENERAL", "SUPPOSED") else []
    return facts.stances[clause]


def stance(facts: Facts, clause: Clause) -> Stance | None:
    """The first that has a sign."""
    return next((found for found in stances(facts, clause) if found.sign is not None), None)


def _stances(facts: Facts, clause: Clause) -> list[Stance]:
    signs, verbs = [], []
    for cue in clause.all(*_CUES):
        if not _is_idle(clause, cue) and (found := _read(facts, clause, cue)):
            denials = [] if cue.has("LIKELY") else clause.denials(cue, 5 if cue.has("TOWARD_WORD", "against") else 4)
            denials = [word for word in denials if not clause.beside(word, 1).has("FEATURE", "CLASS") and not clause.after(word, 2).has("ONLY")] if len(denials) == 1 else denials
            (signs if cue.has("SIGN") else verbs).append(replace(found, terms=[*found.terms, *denials], negated=bool(denials)))
    chosen = []
    if verbs:
        main = min(verbs, key=lambda found: (found.sign is None, not found.named))
        agreeing = [term for found in verbs if found.sign in (main.sign, None) or not found.named for term in found.terms]
        chosen.append(replace(main, terms=[*main.terms, *agreeing]))
    if len({found.sign for found in signs}) == 1:
        return [*(found for found in chosen if found.sign is not None or found.named), signs[0]]
    return chosen


def _is_idle(clause: Clause, cue: Term) -> bool:
    """Whether a word of direction says nothing of the subject's: "a reduced fee", "not enough to tip it"."""
    before, after = clause.beside(cue, -1), clause.beside(cue, 1)
    lead = clause.before(cue, 6)
    if lead.has("enough", "too") or (lead.has("NOT") and (lead.find("NOT ..1 DEGREE|MUCH|really", "hardly|barely|scarcely") or clause.has("much"))):
        return True
    if cue.has("SIGN"):
        leads = not clause.group or cue.start < clause.group[0].start
        valued = (after.has("FEATURE", "CLASS_NOUN") or (after.has("UNKNOWN") and leads)) and not cue.word.endswith("ly") and not before.has("IMPACT")
        return valued or _is_of_others(clause, cue)
    if cue.word.endswith(" for") and after.has("MORE", "LESS", "little", "nothing", "much", "NUMBER"):
        return True
    if cue.has("back") and not after.has("DETERMINER", "CLASS", "PRONOUN"):
        return True
    if cue.has("away") and after.has("TOWARD_WORD"):
        return True
    if cue.has("against"):
        return lead.has("SAFE") or after.has("NUMBER")
    return before.has("NEGATIVE") or (after.has("FEATURE") and (cue.word.endswith("ed") or before.has("DETERMINER")))


def _is_verb(clause: Clause, lower: Term) -> bool:
    before, after = clause.beside(lower, -1), clause.beside(lower, 1)
    return after.has("DETERMINER", "PRONOUN", "CHANCE", "RISK", "CLASS") and not before.has("TOWARD", "TOWARD_WORD", "a", "with")


def _outcome(facts: Facts, clause: Clause, cue: Term) -> Stance | None:
    """The output is said to move: "the risk falls because of A", "A is linked to a lower chance"."""
    scores = "CHANCE|RISK|LOG_ODDS"
    source = clause.later if cue.has("CAUSE") and clause.later and not clause.later.subjects and not clause.before(cue).has("VERB") else clause
    found = source.find(f"{scores} ..3 RISES|FALLS", f"{scores} ..3 BE ..1 higher|lower")
    if not found and (linked := clause.find(f"with|to|means|meant|gives|for a|an? FAIRLY|MUCH? higher|greater|lower|smaller|less|more CLASS? {scores}")):
        found = [linked[-1], linked[3]]
    if not found or not (cue in found or (cue.has("CAUSE") and source is not clause)) or clause.has("TOWARD_WORD", "UP", "MOVE") and not cue.has("RISES", "FALLS") and not clause.has("leads", "led"):
        return None
    start = source.previous(found[0], "CLASS", "MORE", "LESS")
    aim = aim_of(facts, source, start, turning=False) if start.end else None
    return _aimed(found, aim, 1 if found[-1].has("RISES", "MORE") else -1)


def _is_of_others(clause: Clause, sign: Term) -> bool:
    """As in "A offsets the negative features", and "this positive effect is countered by B"."""
    if not clause.before(sign, 3).has("the", "this", "these", "those", "other", "REST"):
        return False
    if clause.group and sign.start < clause.group[0].start:
        between = clause.between(sign, clause.group[0])
        return between.has("OFFSET") or (clause.before(sign).has("DOWN", "OFFSET") and between.has("BE"))
    lead = clause.before(sign, 7)
    return bool(clause.subjects) and (lead.has("OFFSET", "DOWN", "to", "than") or (lead.has("VERB") and not lead.has("BE", "has", "have", "had", "having") and not lead.has("TOP", "most", "ONLY", "MAIN")))


def _read(facts: Facts, clause: Clause, cue: Term) -> Stance | None:
    if cue.has("SIGN"):
        return _signed(facts, clause, cue)
    if cue.has("+", "-", "−"):
        return Stance([cue], 1 if cue.has("+") else -1) if clause.beside(cue, -1).has("(") and clause.beside(cue, 1).has(")") else None
    if cue.has("RISES", "FALLS", "CAUSE") or (cue.has("MORE", "LESS") and not (cue.has("lower") and _is_verb(clause, cue))):
        return _outcome(facts, clause, cue)
    if cue.has("SAFE", "UNSAFE"):
        against = clause.after(cue, 2).first("against", "for")
        aim = aim_of(facts, clause, against) if against else None
        event = aim.sign if aim and aim.named else facts.sign_for(facts.event) if facts.event else None
        return Stance([cue], event and (event if cue.has("UNSAFE") else -event), named=True)
    if cue.has("HELPS", "HARMS") and not (cue.has("VERB") and clause.after(cue, 5).has(*CLASS_WORDS, "VERDICT", "CHANCE", "RISK", "MOVE", "UP", "DOWN", "MODEL") and not cue.has("PERSONAL")):
        return _welcomed(facts, cue)
    if cue.has("SAME_WAY", "OTHER_WAY", "OFFSET"):
        return _relative(facts, clause, cue)
    if cue.has("LIKELY"):
        degree = clause.beside(cue, -1)
        if not degree.has("more", "less") or not clause.before(cue).has("MOVE", "PRONOUN") or clause.has("TOWARD_WORD"):
            return None
        return _aimed([degree, cue], aim_of(facts, clause, cue, either_side=True), 1 if degree.has("more") else -1)
    if cue.has("toward", "towards", "in favour", "in favor") and clause.before(cue, 5).find("DOWN ..3 response|CHANCE", "lower"):
        return None  # "lowers the response toward A" is used both ways
    if cue.has("UP", "DOWN"):
        turned = clause.after(cue, 4).first("DOWNWARD", "DOWN")
        if cue.has("UP") and turned and not turned.has("lower") and not clause.between(cue, turned).has(*CLASS_WORDS):
            return None  # "helps reduce", "adds to the case against"
        return _aimed([cue], aim_of(facts, clause, cue), 1 if cue.has("UP") else -1) or Stance([cue], None)
    return _movement(facts, clause, cue)


def _welcomed(facts: Facts, cue: Term) -> Stance:
    """ "Counts in your favour" points to the welcome outcome. Where there is none, "helps" may mean the prediction."""
    sign = facts.sign_for(facts.welcome or facts.predicted)
    return Stance([cue], sign and sign * (1 if cue.has("HELPS") else -1), named=True, firm=bool(facts.welcome))


def _aimed(cues: list[Term], aim: Aim | None, sign: int) -> Stance | None:
    """The stance of cues that raise (1) or lower (-1) their aim."""
    return aim and Stance([*cues, *aim.terms], aim.sign and aim.sign * sign, aim.named)


def _signed(facts: Facts, clause: Clause, cue: Term) -> Stance:
    """Positive is the sign of the attribution, unless a class follows: "a positive effect on staying"."""
    sign = 1 if cue.has("POSITIVE") else -1
    after = clause.after(cue, 9)
    link = after.find("on|to|for|toward|towards ..5 CLASS")
    if link and after.places[link[0]] <= 1 and (aim := aim_of(facts, clause, link[0])) and aim.named:
        return Stance([cue, link[0], *aim.terms], aim.sign and aim.sign * sign, named=True, firm=aim.sign == 1 or cue.has("POSITIVE"))
    return Stance([cue], sign)


def _movement(facts: Facts, clause: Clause, cue: Term) -> Stance | None:
    """Pushes toward a class, pulls the risk down, is evidence for it."""
    before, after = clause.before(cue, 3), clause.after(cue, 9)
    if cue.has("toward", "towards"):
        aim = aim_of(facts, clause, cue)
        idle = before.has("SIGN") or (before.has("contribution", "contributions", "influence", "impact") and not (aim and aim.named))
        return None if idle else _aimed([cue], aim, 1) or Stance([cue], None)
    if cue.has("for"):
        backs = clause.beside(cue, -1).has("FEATURE_NOUN", "evidence", "case", "is", "are", "NOTHING", "BULLET", "NUMBER")
        aim = aim_of(facts, clause, cue) if backs and not clause.has("SIGN", "DOWN") else None
        return _aimed([cue], aim, 1) if aim and (aim.named or clause.beside(cue, 1).has(":", "it")) else None
    if not cue.has("MOVE") or before.has("SIGN") or clause.after(cue, 2).has("SIGN", "by"):
        return None
    if cue.has("leading", "making", "suggesting", "indicating") and not clause.group:
        return None
    if cue.word.startswith(("add", "bring", "contribut")) and after.has("RISK") and not after.before(after.all("RISK")[0]).has("PREPOSITION", "NOT") and not after.has("DOWNWARD", "away"):
        return _aimed([cue], aim_of(facts, clause, cue), 1)
    for term in after:
        if term.has("UPWARD", "DOWNWARD") and not after.beside(term, 1).has("IMPACT", "FEATURE", "DETERMINER" if cue.has("make", "makes") else ""):
            return _aimed([cue, term], aim_of(facts, clause, cue, until=term), 1 if term.has("UPWARD") else -1)
        if term.has("UP", "DOWN", "TOWARD_WORD", "OTHER_WAY", "SAME_WAY", "FEATURE", "LIKELY"):
            return None
        if term.has("to") and after.beside(term, 1).has("UP", "DOWN", "MOVE"):
            return None
        if term.has("TOWARD") or (term.has(*CLASS_WORDS) and cue.has("HINTS")):
            aim = aim_of(facts, clause, term if term.has("TOWARD") else cue)
            ranked = cue.word.startswith(("contribut", "le", "driv")) and clause.has("DEGREE", "TOP", "BOTTOM", "most", "NOT")
            found = _aimed([cue], aim, 1) if aim and aim.named else None
            return found and replace(found, firm=not ranked)
    return None


def _relative(facts: Facts, clause: Clause, cue: Term) -> Stance:
    """The same or the other way: as the features before, or else as the prediction."""
    if cue.has("OFFSET") and (signed := clause.after(cue, 4).first("SIGN")):
        return Stance([cue, signed], -1 if signed.has("POSITIVE") else 1)
    if clause.group and clause.find("SAME_WAY|OTHER_WAY ..3 as|to|from ..2 FEATURE"):
        return Stance([cue], None)
    far = clause.later if clause.later and clause.later.opener.has("as", "to", "from", "that", "OFFSET", "by") else None
    others = (other.subjects for other in clause.back(6) if other.subjects and other.subjects != clause.subjects)
    source = far.subjects if far and far.subjects else next(others, [])
    backing = facts.sign_for(facts.predicted)
    signs = {facts.features[name].direction for name in source} or {backing}
    sign = signs.pop() if len(signs) == 1 else backing if cue.has("OTHER_WAY") else None
    passive = clause.beside(cue, 1).has("by") and not clause.after(cue).has("FEATURE")
    if not sign or passive:
        return Stance([cue], None)
    if cue.has("SAME_WAY"):
        return Stance([cue], sign)
    mixed = len(signs) > 0
    explicit = bool(far and far.subjects) or clause.opener is cue or bool(clause.sibling and clause.sibling.subjects and not cue.has("OFFSET"))
    return Stance([cue], -sign, firm=not mixed and (explicit or sign == backing))
