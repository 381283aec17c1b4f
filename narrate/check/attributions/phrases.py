"""Quoted words of a text column: that they occur in it, which way they push, how hard, and which is strongest."""

from collections.abc import Iterator

from explain.cases import Feature, Phrase
from narrate.check.attributions.facts import Facts
from narrate.check.attributions.stance import stance
from narrate.check.language.clauses import Clause
from narrate.check.language.owners import find_owners
from narrate.check.language.terms import Term
from narrate.check.ranking import Ranking
from narrate.check.results import Verdict, best, negate, verdict, worst


def judge(facts: Facts, clause: Clause) -> Iterator[Verdict]:
    quotes = clause.all("QUOTATION")
    if not quotes:
        return
    columns = [feature for feature in facts.case.features if feature.words]
    named = [feature for feature in columns if feature.name in clause.subjects] or columns
    found: dict[Term, tuple[Feature, Phrase]] = {}
    for quote in quotes:
        if entry := next(((f, phrase) for f in named for phrase in f.words or () if _same(phrase.text) == _same(quote.word)), None):
            found[quote] = entry
        else:
            occurs = any(_same(quote.word) in _same(str(feature.value)) for feature in named)
            unknowable = any(feature.value is None for feature in named) and not clause.has("UP", "DOWN", "TOWARD_WORD")
            yield verdict("phrase", [quote], [f.name for f in named], None if occurs or unknowable else False, f"These words are not in {', '.join(f.shown_name for f in named)}.")
    if found:
        yield from _effects(facts, clause, found)
    for term in clause.sentence.all("FEATURE"):
        term.read = term.read or term in clause.group or (term.name in {f.name for f in named} and clause.sentence.beside(term, -1).has("in", "within", "from"))
    clause.subjects = []  # what the clause says is said of the words, not of their column


def _effects(facts: Facts, clause: Clause, found: dict[Term, tuple[Feature, Phrase]]) -> Iterator[Verdict]:
    columns = list(dict.fromkeys(feature.name for feature, _ in found.values()))
    amounts = {phrase.text: phrase.attribution for name in columns for phrase in facts.features[name].words or ()}
    order = Ranking({text: abs(amount) for text, amount in amounts.items()}, lambda text: f"“{text}” ({amounts[text]:+.3g})", ratio=facts.strength.ratio)
    quoted = [phrase.text for _, phrase in found.values()]
    message = f"The attributions are {order.listed(quoted)}, toward {facts.case.toward_class}."
    yield verdict("phrase", found, columns, True, "")
    said = stance(facts, clause)
    if said:
        holds = worst(negate(amounts[text] * (said.sign or 0) > 0, said.negated) for text in quoted)
        yield verdict("direction", [*found, *said.terms], columns, holds, message)
    if cue := clause.first("TOP", "most", "MAIN", "MAINLY", "BOTTOM"):
        side = order.among(text for text, amount in amounts.items() if said and amount * (said.sign or 0) > 0)
        holds = best(ranking.stands(quoted, 1, len(quoted), from_bottom=cue.has("BOTTOM")) for ranking in (order, side))
        yield verdict("rank", [*found, cue, *clause.after(cue, 1).all("LARGE")], columns, holds, order.describe(quoted))
    for term, owner in find_owners(clause.sentence, "QUOTATION").items():
        if owner.mention in found and term.number and not term.has("COUNT"):
            amount = found[owner.mention][1].attribution
            stated = amount if term.number.signed else abs(amount)
            fits = term.number.fits(stated) if not term.number.percent else facts.case.scale not in ("log_odds", "margin") and term.number.fits_share(stated)
            yield verdict("amount", [owner.mention, term], columns, fits, message)


def _same(words: str) -> str:
    return " ".join(words.casefold().split()).strip("“ .,;:!?…")
