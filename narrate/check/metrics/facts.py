"""What the rules ask of a metrics case, with every figure that follows from its table."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from explain.cases import MetricsCase
from narrate.check.language.clauses import Clause, Sentence
from narrate.check.language.owners import Owner, find_owners
from narrate.check.language.quantities import Quantity
from narrate.check.language.terms import Term
from narrate.check.ranking import Ranking
from narrate.check.results import best

NEAR_TIE = 0.005
TITLES = {
    "auc": "AUC",
    "f1": "F1",
    "f2": "F2",
    "error": "the error rate",
    "miss": "the false negative rate",
    "alarm": "the false positive rate",
    "discovery": "the share of positive predictions that are wrong",
    "npv": "the negative predictive value",
    "omission": "the share of negative predictions that are wrong",
    "balanced": "balanced accuracy",
    "prevalence": "the positive class's share",
    "flagged": "the share predicted positive",
}

# How each figure follows from others, by the names of the arguments. The first ones hold for any number of classes.
_COMPLEMENTS: list[tuple[str, Callable[..., float]]] = [
    ("error", lambda accuracy: 1 - accuracy),
    ("miss", lambda recall: 1 - recall),
    ("alarm", lambda specificity: 1 - specificity),
    ("discovery", lambda precision: 1 - precision),
    ("omission", lambda npv: 1 - npv),
]
SOURCES = {name: formula.__code__.co_varnames[0] for name, formula in _COMPLEMENTS}
_FORMULAS: list[tuple[str, Callable[..., float]]] = [
    ("precision", lambda f1, recall: f1 * recall / (2 * recall - f1)),
    ("recall", lambda f1, precision: f1 * precision / (2 * precision - f1)),
    ("precision", lambda f2, recall: f2 * recall / (5 * recall - 4 * f2)),
    ("recall", lambda f2, precision: 4 * f2 * precision / (5 * precision - f2)),
    ("specificity", lambda prevalence, recall, precision: 1 - prevalence * recall * (1 / precision - 1) / (1 - prevalence)),
    ("specificity", lambda prevalence, recall, accuracy: (accuracy - prevalence * recall) / (1 - prevalence)),
    ("flagged", lambda prevalence, recall, specificity: prevalence * recall + (1 - prevalence) * (1 - specificity)),
    ("precision", lambda prevalence, recall, flagged: prevalence * recall / flagged),
    ("accuracy", lambda prevalence, recall, specificity: prevalence * recall + (1 - prevalence) * specificity),
    ("npv", lambda prevalence, specificity, flagged: (1 - prevalence) * specificity / (1 - flagged)),
    ("balanced", lambda recall, specificity: (recall + specificity) / 2),
    ("f1", lambda precision, recall: 2 * precision * recall / (precision + recall)),
    ("f2", lambda precision, recall: 5 * precision * recall / (4 * precision + recall)),
]


class Facts:
    def __init__(self, case: MetricsCase) -> None:
        self.case = case
        self.table: dict[str, float] = {metric.name: metric.value for metric in case.metrics}
        self.shares = dict(zip(case.classes, case.class_shares or (), strict=False))
        self.figures = dict(self.table)
        if case.positive in self.shares:
            self.figures["prevalence"] = self.shares[case.positive]
        self._derive(_FORMULAS if case.positive else [])
        self._derive(_COMPLEMENTS)
        self.sizes = Ranking(self.shares, lambda name: f"{name} ({self.shares[name]:.1%})", margin=0.02)
        self.order = Ranking(self.table, self.show, margin=NEAR_TIE)

    def _derive(self, formulas: list[tuple[str, Callable[..., float]]]) -> None:
        for name, formula in formulas:
            needs = formula.__code__.co_varnames
            if name not in self.figures and all(need in self.figures for need in needs):
                with suppress(ZeroDivisionError):
                    if 0 <= (value := formula(*(self.figures[need] for need in needs))) <= 1:
                        self.figures[name] = value

    def fits(self, number: Quantity, name: str) -> bool | None:
        """A figure that is worked out from rounded ones may be a point off."""
        if name not in self.figures:
            return None
        holds = number.fits_share(self.figures[name])
        if holds is False and SOURCES.get(name, name) not in self.table:
            return replace(number, step=max(number.step, 3 if number.percent or number.value > 1 else 0.03)).fits_share(self.figures[name]) and None
        return holds

    def fits_any(self, number: Quantity) -> bool | None:
        shares = [number.fits_share(value) for share in self.shares.values() for value in (share, 1 - share)]
        return best([*(self.fits(number, name) for name in self.figures), *shares])

    def show(self, name: str) -> str:
        return f"{TITLES.get(name, name)} ({self.figures[name]:.2%})"

    def tell(self, *names: str) -> str:
        told = "; ".join(f"{TITLES.get(name, name)} is {self.figures[name]:.2%}" for name in names if name in self.figures)
        return f"{told[:1].upper()}{told[1:]}."


    def tell_absent(self, name: str) -> str:
        return f"The table has no {TITLES.get(name, name)}; it has {', '.join(TITLES.get(held, held) for held in self.table)}."

    def tell_shares(self) -> str:
        return f"The class shares are {self.sizes.listed(self.sizes.order)}."


def figure_name(term: Term) -> str:
    return term.name or next(tag[3:].lower() for tag in term.tags if tag.startswith("IS_"))
