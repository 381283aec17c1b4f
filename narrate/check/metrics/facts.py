"""What the rules ask of a metrics case, with every figure that follows from its table."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from inspect import signature

from explain.cases import MetricsCase
from narrate.check.language.quantity import Quantity
from narrate.check.language.terms import Run, Term
from narrate.check.ranking import Ranking
from narrate.check.results import best, unless
from narrate.formats import METRIC_TITLES, capital

NEAR_TIE = 0.005
_DERIVED_BLUR = 0.03
_TELLING_F1 = 0.88  # from here, it leaves accuracy little room
_AMONG_CLASSES = ("CLASS_NOUN", "AND", "the", "as", ",", "/", "(", ")", "SIGN")
_TITLES: dict[str, str] = {
    **{str(name): title for name, title in METRIC_TITLES.items()},
    "error": "the error rate",
    "miss": "the false negative rate",
    "alarm": "the false positive rate",
    "discovery": "the share of positive predictions that are wrong",
    "omission": "the share of negative predictions that are wrong",
    "npv": "the negative predictive value",
    "balanced": "balanced accuracy",
    "prevalence": "the positive class's share",
    "flagged": "the share predicted positive",
}

# Each rate of mistakes, and the figure that it is the complement of.
SOURCES = {"error": "accuracy", "miss": "recall", "alarm": "specificity", "discovery": "precision", "omission": "npv"}

# How a figure of the positive class follows from others, which the arguments name.
_FORMULAS: list[tuple[str, Callable[..., float]]] = [
    ("precision", lambda f1, recall: f1 * recall / (2 * recall - f1)),
    ("recall", lambda f1, precision: f1 * precision / (2 * precision - f1)),
    ("precision", lambda f2, recall: f2 * recall / (5 * recall - 4 * f2)),
    ("recall", lambda f2, precision: 4 * f2 * precision / (5 * precision - f2)),
    (
        "specificity",
        lambda prevalence, recall, precision: 1 - prevalence * recall * (1 / precision - 1) / (1 - prevalence),
    ),
    ("specificity", lambda prevalence, recall, accuracy: (accuracy - prevalence * recall) / (1 - prevalence)),
    ("flagged", lambda prevalence, recall, specificity: prevalence * recall + (1 - prevalence) * (1 - specificity)),
    ("precision", lambda prevalence, recall, flagged: prevalence * recall / flagged),
    ("accuracy", lambda prevalence, recall, specificity: prevalence * recall + (1 - prevalence) * specificity),
    ("npv", lambda prevalence, specificity, flagged: (1 - prevalence) * specificity / (1 - flagged)),
    ("balanced", lambda recall, specificity: (recall + specificity) / 2),
    ("f1", lambda precision, recall: 2 * precision * recall / (precision + recall)),
    ("f2", lambda precision, recall: 5 * precision * recall / (4 * precision + recall)),
]
_NEEDS = [tuple(signature(formula).parameters) for _, formula in _FORMULAS]


def title(name: str) -> str:
    return _TITLES.get(name, name)


def _implied_prevalence(figures: dict[str, float]) -> float | None:
    """The one share of the positive class at which three of accuracy, precision, recall and specificity agree."""
    with suppress(KeyError, ZeroDivisionError):
        return figures["error"] / (figures["miss"] + figures["recall"] * figures["discovery"] / figures["precision"])
    with suppress(KeyError, ZeroDivisionError):
        caught = figures["alarm"] * figures["precision"] / figures["discovery"]  # for each negative case
        if "recall" in figures:
            return caught / (caught + figures["recall"])
        return 1 - figures["accuracy"] / (figures["specificity"] + caught)
    with suppress(KeyError):
        if abs(gap := figures["specificity"] - figures["recall"]) > 0.05:
            return (figures["specificity"] - figures["accuracy"]) / gap
    return None


def _class_list(sentence: Run, total: int) -> list[Term]:
    row: list[Term] = []
    for term in sentence.all("CLASS"):
        gap = sentence.between(row[-1], term) if row else Run(())
        row = [*row, term] if gap.has("AND", ",", "/") and len(gap.all(*_AMONG_CLASSES)) == len(gap.terms) else [term]
        if len({mention.name for mention in row}) == total:
            return row
    return []


class Facts:
    def __init__(self, case: MetricsCase) -> None:
        self.case = case
        self.table: dict[str, float] = {metric.name: metric.value for metric in case.metrics}
        self.shares = dict(zip(case.classes, case.class_shares or (), strict=False))
        self.figures = dict(self.table)
        self._class_lists: dict[Run, list[Term]] = {}
        if case.positive and self.shares:
            self.figures["prevalence"] = self.shares[case.positive]
        self._derive(self.figures)
        self.order = Ranking(self.table, lambda name: f"{title(name)} ({self.table[name]:.2%})", NEAR_TIE)
        self.sizes = Ranking(self.shares, lambda name: f"{name} ({self.shares[name]:.1%})", margin=0.02)

    def _derive(self, figures: dict[str, float]) -> None:
        for (name, formula), needs in zip(_FORMULAS, _NEEDS, strict=True) if self.case.positive else ():
            with suppress(KeyError, ZeroDivisionError):
                if name not in figures and 0 <= (value := formula(*[figures[need] for need in needs])) <= 1:
                    figures[name] = value
        figures |= {name: 1 - figures[source] for name, source in SOURCES.items() if source in figures}

    @cached_property
    def estimates(self) -> dict[str, float]:
        """The figures, and those that follow roughly without the class shares. No claim fails by these."""
        known = dict(self.figures)
        if self.case.positive is None and self.case.is_balanced and "recall" in known:
            known.setdefault("accuracy", known["recall"])
        elif self.case.positive and not self.shares:
            prevalence = 0.5 if self.case.is_balanced else _implied_prevalence(known)
            known |= {"prevalence": prevalence} if prevalence and 0 < prevalence < 1 else {}
            with suppress(KeyError):
                recall = (known["accuracy"] - (1 - known["prevalence"]) * known["specificity"]) / known["prevalence"]
                known = {"recall": recall} | known if 0 <= recall <= 1 else known
        self._derive(known)
        if "accuracy" not in known and known.get("f1", 0) >= _TELLING_F1:
            known["accuracy"] = known["f1"] / (2 - known["f1"])  # the least that it can be
            self._derive(known)
        return known

    @property
    def smaller_class(self) -> str | None:
        """Of two imbalanced classes, as far as the shares or the scores tell."""
        prevalence = self.estimates.get("prevalence", 0.5)
        if self.case.is_balanced is not False or len(self.case.classes) > 2 or abs(prevalence - 0.5) < 0.05:
            return None
        return next(name for name in self.case.classes if (name == self.case.positive) == (prevalence < 0.5))

    def fits(self, number: Quantity, name: str) -> bool | None:
        """A text may have more digits than the table, and a figure worked out from rounded ones may be a point off."""
        if name not in self.figures:
            return None
        holds = number.fits_share(self.figures[name])
        if holds is not False:
            return holds
        given = self.table.get(SOURCES.get(name, name))
        blur = _DERIVED_BLUR if given is None else 0.001 if given == round(given, 3) else 0.0001
        coarse = replace(number, step=max(number.step, 100 * blur if number.percent or number.value > 1 else blur))
        return unless(coarse.fits_share(self.figures[name]) is not False, holds)

    def fits_any(self, number: Quantity) -> bool | None:
        shares = [number.fits_share(value) for share in self.shares.values() for value in (share, 1 - share)]
        return best([*(self.fits(number, name) for name in self.figures), *shares])

    def every_class(self, sentence: Run) -> list[Term]:
        """The sentence's list of all the classes, which singles out none of them."""
        if sentence not in self._class_lists:
            self._class_lists[sentence] = _class_list(sentence, len(self.case.classes))
        return self._class_lists[sentence]

    def chance_scores(self) -> list[float]:
        """What a coin, or always naming one class, would score."""
        return [0.5, 1 / len(self.case.classes), *self.shares.values()]

    @property
    def accuracy_is_cheap(self) -> bool:
        """Whether always naming the largest class would come near it, as far as the case tells."""
        if self.case.is_balanced is not False:
            return False
        return not self.shares or 4 * (1 - self.table.get("accuracy", 0)) > 1 - max(self.shares.values())

    def tell(self, *names: str) -> str:
        return (
            capital("; ".join(f"{title(name)} is {self.figures[name]:.2%}" for name in names if name in self.figures))
            + "."
        )

    def tell_absent(self, name: str) -> str:
        return f"The table has no {title(name)}; it has {', '.join(map(title, self.table))}."

    def tell_shares(self) -> str:
        return f"The class shares are {self.sizes.listed(self.sizes.order)}."
