"""How likely a mistake is, where words stand between: "the chance of cats being mislabelled as dogs is low"."""

from collections.abc import Iterator

from narrate.check.language.clauses import Clause
from narrate.check.language.terms import Run, Term
from narrate.check.metrics.amounts import AMOUNTS, SIZES, VAGUE
from narrate.check.metrics.facts import Facts
from narrate.check.metrics.mistakes import MEASURES, is_stated, measured
from narrate.check.results import Verdict, unless

_MISTAKES = ("WRONG", *MEASURES)
CUES = (*_MISTAKES, "CLASS")
_SIZES = "|".join((*SIZES, "lower", "higher", "MEDIUM"))
_BEFORE_CLASS = ("DETERMINER", "CLASS_NOUN", "SIGN", "MINORITY", "MAJORITY", "being", "part", "of", "(")
_PLAIN_ENDS = ("END", "NOTHING", ",", "AND", ")", "(", "EVIDENCE", "as", "IDIOM")


def judge(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    sentence = clause.sentence
    for mistake in clause.all(*_MISTAKES) or _mislabelling(clause):
        if mistake.read or not is_stated(clause):
            continue
        likelihood = _likelihood(clause, mistake)
        if not (amount := likelihood or _quantity(clause, mistake)):
            continue
        first, last = sorted((amount, mistake), key=lambda term: term.start)
        subject = sentence.before(mistake, 10) if first is mistake else ()
        words = Run(dict.fromkeys([*subject, *sentence.between(first, last), *clause.after(mistake, 12)]))
        classes = [term for term in words.all("CLASS") if term not in facts.every_class(sentence)]
        denied = words.has("NOT", "AVOID") or sentence.before(first, 4).has("NOT", "AVOID")
        if denied or words.has("PERCENTAGE", "DECIMAL", "THAN"):
            continue
        if names := _figures(facts, clause, mistake, classes, words):
            cues = [mistake, *classes, *clause.after(mistake, 2).all("WRONG", "DERIVED")]
            found = measured(facts, clause, amount, cues, names)
            yield Verdict(found.claim, unless(classes or not likelihood or names != ["error"], found.holds))


def _mislabelling(clause: Clause) -> list[Term]:
    """The verb of "some cats are labelled as dogs"."""
    verb, mentions = clause.first("FLAG", "labeling"), clause.all("CLASS")
    if not verb or len(mentions) != 2 or mentions[0].name == mentions[1].name:
        return []
    return [verb] if [is_given(clause.sentence, mention) for mention in mentions] == [False, True] else []


def _likelihood(clause: Clause, mistake: Term) -> Term | None:
    """The last word of "the chance of … is low"."""
    is_rate = mistake.has("RISK_OF_ERROR", "DERIVED") or clause.before(mistake, 12).has("EXTENT")
    found = clause.after(mistake, 20).find(f"BE ..4 {_SIZES}") if is_rate else None
    if not found or clause.between(mistake, found[0]).has("METRIC", "WORTH", "CONFIDENCE", "ABILITY", "PERFORMANCE"):
        return None
    size = found[-1]
    return size if not size.read and clause.beside(size, 1).has(*_PLAIN_ENDS) else None


def _quantity(clause: Clause, mistake: Term) -> Term | None:
    """As in "little chance of cats being mislabelled", "many cats are mislabelled" and "it errs on a few"."""
    if shared := clause.sentence.before(mistake, 3).starts(f"{_SIZES} FALSE_POSITIVE|FALSE_NEGATIVE AND"):
        return shared[0]  # "low false positive and false negative rates"
    lead = clause.sentence if clause.opener.has("where") or clause.terms[0].has("or") else clause
    for term in reversed(lead.before(mistake, 14).terms):
        if term.has("RIGHT", "CATCH", "FIND", "CLEAR", "METRIC", "WORTH", *_MISTAKES):
            break
        noun = lead.beside(term, 1)
        sized = term.has(*_SIZES.split("|")) and (noun.has("EXTENT") or noun is mistake)
        if not term.read and (sized or (term.has(*AMOUNTS, *VAGUE) and not term.has("MORE", "lower", "MEDIUM"))):
            return term
    return next((term for term in clause.after(mistake, 4).all(*AMOUNTS, "SEVERAL_OF") if not term.read), None)


def _figures(facts: Facts, clause: Clause, mistake: Term, classes: list[Term], words: Run) -> list[str]:
    """The rates that measure the mistake, by the class that the cases belong to or are taken for."""
    if mistake.has(*MEASURES) and not mistake.has("WRONG", "RISK_OF_ERROR", "IS_ERROR"):
        return [] if classes else list(next(names for tag, names in MEASURES.items() if mistake.has(tag)))
    if not classes:
        of_some = words.has("SIGN", "MINORITY", "AFFECTED", "UNAFFECTED") or clause.has("ALERT")
        return [] if of_some else ["error"]
    if facts.case.positive is None:
        return []
    given = [term for term in classes if is_given(clause.sentence, term)]
    sources = {(term.name == facts.case.positive) != (term in given) for term in classes}
    return [] if len(sources) > 1 else ["miss"] if True in sources else ["alarm", "discovery"]


def is_given(sentence: Run, mention: Term) -> bool:
    """Whether a class is the label that the model gives, and not the true one."""
    before = sentence.previous(mention, *_BEFORE_CLASS)
    return before.has("as") or sentence.beside(mention, 1).has("prediction", "predictions")
