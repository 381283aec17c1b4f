"""Whether words state how this model does, or only suppose, wish, or tell of another. Those may hold but can't fail."""

from narrate.check.language.clauses import Clause
from narrate.check.language.terms import Term

_OF_ANOTHER = ("ELSEWHERE ..1 MODEL|version", "any|every|no|FEW|MANY ..1 MODEL|models|tools")


def is_of_another(clause: Clause) -> bool:
    """ "The previous model had …", "a model with …", "few tools …"."""
    found = clause.starts("..1 a|an DEGREE|UNKNOWN? MODEL with|that|MODAL") or clause.find(*_OF_ANOTHER)
    return found is not None and not any(term.has("it", "we", "test") for term in found)


def is_supposed(clause: Clause, term: Term, *markers: str) -> bool:
    """A marker governs what follows it, up to a "that": "staff must know that recall is poor" is a statement."""
    if clause.has("CONDITION", "IDEAL"):
        return True
    lead = clause.before(term)
    governing = [word for word in lead.all("WISH", *markers) if not lead.after(word, 1).has("ASIDE")]
    if governing and not lead.after(governing[-1]).find("that ..8 BE|has", ":"):
        return True
    return bool(clause.starts("..1 a|an|DEGREE ..4 would|could|should|must"))  # "a recall of 100% would be …"


def is_of_some(clause: Clause) -> bool:
    """Whether the clause may leave some metrics out: "of the others, …", "two are high, and the rest …"."""
    words = (term for part in (clause, *clause.siblings()) for term in part)
    return any(term.has("REST") or term.word in ("other", "remaining") for term in words)
