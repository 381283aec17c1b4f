"""Quoted words of a text column: that they occur in it, which way they push, how hard, and which is strongest."""

from collections.abc import Iterator

from explain.cases import Feature, Phrase
from narrate.check.attributions.amounts import fits_amount
from narrate.check.attributions.facts import Facts
from narrate.check.attributions.stance import stance
from narrate.check.language.clauses import Clause
from narrate.check.language.terms import Term
from narrate.check.ranking import Ranking
from narrate.check.results import Verdict, best, negate, unless, verdict, worst

CUES = ("QUOTATION",)


def judge(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    columns = [feature for feature in facts.case.features if feature.words]
    naming = [term for term in clause.sentence.all("FEATURE") if facts.features[term.name].words]
    columns = [facts.features[term.name] for term in naming] or columns
    known = {_plain(phrase.text): (column, phrase) for column in reversed(columns) for phrase in column.words or ()}
    found = {quote: known[key] for quote in clause.all("QUOTATION") if (key := _plain(quote.word)) in known}
    for quote in clause.all("QUOTATION"):
        if quote not in found:
            yield _unlisted(clause, quote, columns)
    if found:
        yield from _effects(facts, clause, found)
    for term in naming:
        term.read = term.read or term in clause.group or clause.sentence.beside(term, -1).has("in", "within", "from")
    clause.subjects = []  # what the clause says is said of the words, not of their column


def _unlisted(clause: Clause, quote: Term, columns: list[Feature]) -> Verdict:
    occurs = any(_plain(quote.word) in _plain(str(column.value)) for column in columns)
    unknowable = any(column.value is None for column in columns) and not clause.has("UP", "DOWN", "TOWARD_WORD")
    message = f"These words are not in {', '.join(column.shown_name for column in columns)}."
    return verdict("phrase", [quote], [column.name for column in columns], unless(occurs or unknowable, False), message)


def _effects(facts: Facts, clause: Clause, found: dict[Term, tuple[Feature, Phrase]]) -> Iterator[Verdict]:
    columns = list(dict.fromkeys(column.name for column, _ in found.values()))
    amounts = {phrase.text: phrase.attribution for name in columns for phrase in facts.features[name].words or ()}
    sizes = {text: abs(amount) for text, amount in amounts.items()}
    order = Ranking(sizes, lambda text: f"“{text}” ({amounts[text]:+.3g})", ratio=facts.strength.ratio)
    quoted = [phrase.text for _, phrase in found.values()]
    message = f"Toward {facts.case.toward_class}, the attributions are {order.listed(quoted)}."
    yield verdict("phrase", found, columns, True)
    if said := stance(facts, clause):
        holds = worst(negate(phrase.attribution * said.sign > 0, said.negated) for _, phrase in found.values())
        yield verdict("direction", [*found, *said.terms], columns, unless(not said.firm, holds), message)
    if cue := clause.first("TOP", "most", "MAIN", "MAINLY", "BOTTOM"):
        side = order.among(text for text, amount in amounts.items() if said and amount * said.sign > 0)
        holds = best(ranking.stands(quoted, 1, len(quoted), from_bottom=cue.has("BOTTOM")) for ranking in (order, side))
        yield verdict("rank", [*found, cue, *clause.after(cue, 1).all("LARGE")], columns, holds, order.describe(quoted))
    for term, number in clause.numbers():
        owner = clause.sentence.owner(term, "QUOTATION")
        if owner and owner.mention in found and not term.has("COUNT"):
            holds = fits_amount(facts, number, found[owner.mention][1].attribution)
            yield verdict("amount", [owner.mention, term], columns, holds, message)


def _plain(words: str) -> str:
    return " ".join(words.casefold().split()).strip("“ .,;:!?…")
