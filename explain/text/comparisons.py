"""The thesis's comparisons of explanations (Burton, 2024, sections 5.5 and 6.4), as tables."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

import numpy as np
import pandas as pd

from explain.text.agreement import consistency, importance, rank_agreement
from explain.text.runs import Run, Runs
from explain.text.words import as_text

TOP = 5  # phrases, and as many table values, for each class


@dataclass(frozen=True, eq=False)
class Sheet:
    """One table. Its columns of floats are charted, as percentages if they are among `shares`."""

    key: str
    title: str
    about: str
    frame: pd.DataFrame
    shares: tuple[str, ...] = ()
    is_score: bool = False  # its other numbers are at most 1, and are charted against that


def sheets(runs: Runs) -> list[Sheet]:
    """Those that the runs give a ground for: consistency needs two seeds, and the template needs All-Text."""
    makers = _scores, _importance, _modalities, _template, _agreement, _consistency, _top
    return [sheet for make in makers if not (sheet := make(runs)).frame.empty]


def _scores(runs: Runs) -> Sheet:
    rows = [
        {"model": run.name}
        | {metric.name: metric.value for metric in run.metrics.metrics if metric.name in ("accuracy", "auc")}
        for run in runs.runs
        if run.metrics
    ]
    about = f"On all {len(runs.problem.held_out):,} held-out rows."
    return Sheet("scores", "How well each model does", about, pd.DataFrame(rows), ("accuracy",), is_score=True)


def _importance(runs: Runs) -> Sheet:
    means = pd.DataFrame({run.name: importance(run.values[0]).mean(axis=0) for run in runs.runs}, index=_columns(runs))
    order = means.sum(axis=1).sort_values(ascending=False, kind="stable").index
    about = "A column's attributions, by size, summed over the classes and averaged over the rows."
    return Sheet("importance", "Importance of each feature", about, means.loc[order].reset_index(names="feature"))


def _modalities(runs: Runs) -> Sheet:
    def row(run: Run) -> dict[str, str | float]:
        table, text = np.split(importance(run.values[0]), [len(runs.problem.features)], axis=1)
        gap = np.median(np.median(text, axis=1) - np.median(table, axis=1))
        return {"model": run.name, **_shares({"text": text, "table": table}), "difference": float(gap)}

    about = (
        "Each side's share of all the importance. The difference is the median text column's importance less the "
        "median table column's, in the median row."
    )
    frame = pd.DataFrame(map(row, runs.runs) if runs.problem.features else [])
    return Sheet("modalities", "Text against table", about, frame, ("text", "table"))


def _template(runs: Runs) -> Sheet:
    parts, cut = ("table values", "text values", "table template", "text template"), [len(runs.problem.features)]
    rows = []
    for run in runs.runs:
        if run.templates is not None:
            sides = [
                side for values in (run.values[0], run.templates) for side in np.split(importance(values), cut, axis=1)
            ]
            rows.append({"model": run.name, **_shares(dict(zip(parts, sides, strict=True)))})
    about = (
        "The template is the same in every row, so it explains nothing. shap's text-only masker credits it all the "
        "same; Saywhy's forms the input after masking."
    )
    return Sheet("template", "Importance given to the template", about, pd.DataFrame(rows), parts)


def _agreement(runs: Runs) -> Sheet:
    rows = [
        {"model": one.name, "other model": other.name, "tau": taus.mean(), "deviation": taus.std()}
        for one, other in combinations(runs.runs, 2)
        if (taus := rank_agreement(one.values[0], other.values[0])).size
    ]
    about = (
        "Kendall's tau between two orders of the columns' importance: its mean and standard deviation over the rows."
    )
    return Sheet("agreement", "Rank agreement", about, pd.DataFrame(rows), is_score=True)


def _consistency(runs: Runs) -> Sheet:
    rows = [{"model": run.name, "consistency": consistency(run.values)} for run in runs.runs if len(run.values) > 1]
    about = "1 if a linear model can't tell which training seed an explanation came from, and 0 if it always can."
    return Sheet("consistency", "Consistency across training seeds", about, pd.DataFrame(rows), is_score=True)


def _top(runs: Runs) -> Sheet:
    tops = []
    for run in filter(lambda run: run.explained, runs.runs):
        items = pd.DataFrame(_items(runs, run), columns=["row", "kind", "column", "item", "values"])
        for place, name in enumerate(runs.problem.classes):
            groups = items.assign(attribution=[values[place] for values in items["values"]]).groupby(
                ["kind", "column", "item"]
            )
            means = groups.agg(rows=("row", "nunique"), attribution=("attribution", "mean")).reset_index()
            means = means[means["attribution"].round(3) > 0].sort_values("attribution", ascending=False, kind="stable")
            tops.append(means.groupby("kind").head(TOP).assign(model=run.name, toward=name))
    frame = pd.concat(tops, ignore_index=True)[["model", "toward", "column", "item", "rows", "attribution"]]
    about = f"For each class, the {TOP} phrases and {TOP} table values with the largest mean attribution toward it."
    return Sheet("top", "Phrases and values that matter most", about, frame)


def _items(runs: Runs, run: Run) -> Iterator[tuple[int, str, str, str, np.ndarray]]:
    written = {name: runs.rows.written(name) for name in runs.problem.features}
    for row, explained in enumerate(run.explained):
        for (name, cells), values in zip(written.items(), explained.values, strict=False):
            yield row, "value", name, as_text(cells[row]) or "missing", values
        for name, phrases in explained.phrases.items():
            for (start, end), values in phrases.items():
                yield row, "phrase", name, f"“{' '.join(explained.texts[name][start:end].lower().split())}”", values


def _columns(runs: Runs) -> list[str]:
    return [*runs.problem.features, *runs.problem.text]


def _shares(parts: dict[str, np.ndarray]) -> dict[str, float]:
    total = sum(part.sum() for part in parts.values()) or 1
    return {name: float(part.sum() / total) for name, part in parts.items()}
