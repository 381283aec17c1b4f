"""Whether words that spell a name are used as that name: the class "high" or a high score, "balance" or on balance."""

from functools import cached_property
from itertools import takewhile

from narrate.check.language.names import Named, Names, parts, stem
from narrate.check.language.terms import Term, term_at

GRAMMAR = (
    "SMALL_WORD",
    "NOT",
    "DIGITS",
    "JOINT",
    "ALL",
    "mark",
    "END",
    "true",
    "false",
    "QUOTED",
    "QUOTATION",
    "TITLE",
)
_STARTS = ("END", "NOTHING", "BULLET")
_GRADED = (
    "METRIC",
    "METRIC_NOUN",
    "DERIVED",
    "PERFORMANCE",
    "IMPACT",
    "FEATURE_NOUN",
    "CHANCE",
    "VALUE_NOUN",
    "QUOTED",
    "it",
)
_BEFORE_NOUN = ("the", "her", "his", "your", "its", "their", "'s", "THEN", "THAN")
_MODIFIERS = ("DEGREE", "SIGN", "TOP", "BOTTOM", "MORE", "LESS", "PREDICT", "most", "no", "other", "this", "a")


class Senses:
    """Judges by the words around a place in the text."""

    def __init__(self, names: Names, text: str, terms: list[Term]) -> None:
        self.names, self.text, self.terms = names, text, terms
        self._quoted = {term.name for term in terms if term.name}  # who quotes a name means the bare word otherwise

    @cached_property
    def _plain_text(self) -> str:
        return self.text.lower().replace("_", " ")

    def spells_out(self, named: Named) -> bool:
        """Whether the text gives the whole name somewhere."""
        return " ".join(parts(named.name)) in self._plain_text

    def at(self, place: int) -> Term:
        return term_at(self.terms, place)

    def in_quotes(self, at: int, stop: int) -> bool:
        return self.at(at - 1).has("QUOTE") and self.at(stop).has("QUOTE")

    def is_name(self, at: int, stop: int, named: Named, *, as_written: bool) -> bool:
        word, before, after = self.terms[at], self.at(at - 1), self.at(stop)
        if self.in_quotes(at, stop):
            return True
        if not any(term.word[-1].isalnum() for term in self.terms[at:stop]):
            return False
        if stop > at + 1 or word.has("UNKNOWN"):
            return True
        if (
            named.name in self._quoted
            or word.has("METRIC")
            or (word.has("model", "FEATURE_NOUN") and before.has("the", "no"))
        ):
            return False
        if (
            as_written
            and self.text[word.start].isupper()
            and (not before.has(*_STARTS) or after.has("BE", "has", "had"))
        ):
            return True
        if word.has("DIGITS") and after.has("PERCENT", "POINTS", "FEATURE_NOUN", "in", "out", "of", "per"):
            return before.has("CLASS_NOUN") and not after.has("PERCENT")
        return self._is_class(at) if named.kind == "class" else self._is_feature(at)

    def class_is_due(self, at: int) -> bool:
        """As after "toward", "the probability of" or "the label is"."""
        before = self.at(at - 2) if self.at(at - 1).has("QUOTE", "a", "an", ":", "=") else self.at(at - 1)
        earlier = (self.at(at - 2), self.at(at - 3))
        if before.has("of", "for"):
            return any(
                term.has("CHANCE", "VERDICT", "UP", "MOVE", "SHARE", "%", "evidence", "case") for term in earlier
            )
        if before.has("BE"):
            return any(term.has("CLASS_NOUN", "VERDICT") or self._in_task(term) for term in earlier)
        foretold = any(
            term.has("will", "should", "'ll", "may", "might")
            for term in (before, earlier[0] if before.has("LIKELY", "not") else before)
        )
        return foretold or before.has("BEFORE_CLASS", "CLASS_NOUN", "PREDICT") or self._in_task(before)

    def feature_is_due(self, at: int) -> bool:
        """As in "Noise at 81 dB" or "her weight pushes"."""
        word, before, after = self.terms[at], self.at(at - 1), self.at(at + 1)
        if word.has("FEATURE_NOUN") and before.has(*_STARTS) and not word.word.endswith("s"):
            return after.has("VERB", "IMPACT")  # "Signal strength is …"
        if word.has("CHANCE", "VERDICT", "FEATURE_NOUN", "MODEL", "ALL", "TOGETHER", "ONLY", "BOTH"):
            return False
        if after.has("of", "at", "(", "is", "was") and self.at(at + 2).has("DIGITS") and not word.has("IMPACT"):
            return True
        opens = before.has(*_STARTS, "CONTRAST", "AND", ",", ";", "her", "his", "your")
        if opens and after.has("VERB") and not word.has("VERB"):
            return True
        if word.has("IMPACT", "DEGREE", "VALUE_NOUN", "TOP", "BOTTOM", "SIGN") or word.word.endswith(("ing", "ed")):
            return False
        return before.has(*_STARTS, *_BEFORE_NOUN) and after.has("VERB", "AND", ",", "END", "(", ":")

    def is_noun(self, at: int) -> bool:
        """As in "than weight" and "the weight is", but not "carries weight" or "the weight of the evidence"."""
        before = self.at(at - 1)
        return before.has(*_STARTS, *_BEFORE_NOUN, "AND", ",", ":", "EXCEPT", "by", "to", "on") and self._is_feature(at)

    def _in_task(self, term: Term) -> bool:
        return stem(term.word) in self.names.task

    def _is_class(self, at: int) -> bool:
        word, before, after = self.terms[at], self.at(at - 1), self.at(at + 1)
        due, numeral = self.class_is_due(at), word.has("DIGITS")
        if after.has("IMPACT", "FEATURE_NOUN", "CHANCE", "SURE", "METRIC") and not numeral:
            return word.has("UNSAFE") or (due and after.has("RISK"))
        if before.has("VERY", "FAIRLY") or self.at(at - 2).has("DEGREE"):
            return False
        is_subject = (
            before.has(*_STARTS) and after.has("BE", "has", "gets", "comes", "follows") and not word.has(*GRAMMAR)
        )
        if due or is_subject or after.has("CLASS_NOUN") or self._in_task(after):
            return True
        scored = before.has("%") or (after.has("(", ":", "at", "receives", "gets") and self.at(at + 2).has("DIGITS"))
        scored = scored or (after.has("DIGITS") and before.has("AND", ","))
        if scored and not numeral and not before.has("BE"):
            return True
        return not word.has(*GRAMMAR) and not (word.has("DEGREE", "SIGN") and self._grades(at))

    def _grades(self, at: int) -> bool:
        """Whether a word such as "high" is said of a score, an effect or a feature, or stands before another noun."""
        after = self.at(at + 1)
        if (
            self.terms[at].has("AFFECTED", "UNAFFECTED")
            and after.has("UNKNOWN")
            and after.word.endswith(("s", "people"))
        ):
            return False  # "healthy patients"
        if not after.has("END", "NOTHING", ",", ";", "AND"):
            return not after.has("group", "level", "bracket", "stream", "team", "queue", "department")
        reach = 14 if self.at(at - 1).has("BE", ",", "a") and not self.at(at - 2).has("UNKNOWN") else 5
        earlier = takewhile(lambda term: not term.has("END", ";"), reversed(self.terms[max(0, at - reach) : at]))
        return any(term.has(*_GRADED) or self.names.is_of_feature(term.word) for term in earlier)

    def _is_feature(self, at: int) -> bool:
        word, before, after = self.terms[at], self.at(at - 1), self.at(at + 1)
        if word.has(*GRAMMAR):
            letter = word.word.isalpha() and len(word.word) == 1
            return before.has("FEATURE_NOUN") or (letter and after.has("VERB", "("))
        if word.has("CLASS_NOUN", "IMPACT", "CHANCE", "VERDICT", "VALUE_NOUN"):
            valued = after.has("of") and self.at(at + 2).has("DIGITS") and not word.has("CHANCE")
            qualified = after.has("of", "for", "QUOTE") or after.word in self.names.lengths
            measured = before.has("high", "low") and word.has("VERDICT", "CLASS_NOUN")  # "a high rating"
            return (measured or not before.has(*_MODIFIERS)) and (valued or not qualified)
        return not (after.has("FEATURE_NOUN", "IMPACT", "DETERMINER") and word.has("DEGREE", "MAIN", "VERB"))
