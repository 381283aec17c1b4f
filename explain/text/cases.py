"""Attribution cases whose text columns carry their phrases."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np
from pandas.api.types import is_string_dtype

from explain.attributions.attributions import Attributions
from explain.attributions.rows import DECIMALS, as_cases
from explain.cases import AttributionCase, Feature, Phrase
from explain.classifiers import Classifier
from explain.errors import InputError
from explain.progress import Progress, silent
from explain.tables import Table
from explain.tables.table import counted, find_name
from explain.text.attributions import FRUGAL, explain_texts
from explain.text.masking import BACKGROUND_ROWS, Masking
from explain.text.settings import require_text_choices
from explain.text.words import as_text


def reading_text(classifier: Classifier, text: Sequence[str] | str, mask_token: str) -> Classifier:
    """A user's own model, with the columns that it reads as prose."""
    names = [
        find_name(name, classifier.features, "column", "The model")
        for name in ([text] if isinstance(text, str) else text)
    ]
    if not names or classifier.text:
        return classifier
    if fixed := [name for name in names if not is_string_dtype(classifier.reference[name].dtype)]:
        raise InputError(
            f"The column {fixed[0]!r} must hold strings to be read as text: convert it with astype('str')."
        )
    return replace(classifier, text=list(dict.fromkeys(names)), mask_token=mask_token)


def explain_text_rows(
    classifier: Classifier,
    rows: Table,
    *,
    method: str,
    task: str | None = None,
    seed: int = 0,
    progress: Progress = silent,
) -> list[AttributionCase]:
    """For one of Saywhy's text models, or a user's own. A text that had to be cut has `characters_read`."""
    require_text_choices(method=method)
    model = classifier.estimator
    if hasattr(model, "attribute"):
        explained = model.attribute(rows.frame, seed=seed, progress=progress)
    else:  # its cost is unknown, so it is called sparingly
        masking = Masking(classifier.reference.iloc[:BACKGROUND_ROWS], classifier.text, classifier.mask_token)
        explained = list(
            explain_texts(classifier.predict_proba, masking, rows.frame, FRUGAL, seed=seed, progress=progress)
        )
    probabilities = np.array([row.probabilities for row in explained])
    toward = classifier.decide(rows.frame, probabilities)
    attributions = Attributions(
        np.array([row.values[:, cls] for row, cls in zip(explained, toward, strict=True)]),
        np.array([row.baseline[cls] for row, cls in zip(explained, toward, strict=True)]),
        "probability",
    )
    about = {"task": task, "model": classifier.name, "method": method}
    cases = as_cases(attributions, probabilities, classifier.classes, rows, classifier.features, toward, **about)

    def with_words(place: int, feature: Feature) -> Feature:
        if not (phrases := explained[place].phrases.get(feature.name)):
            return feature
        whole, part = as_text(feature.value), explained[place].texts[feature.name]
        words = [
            Phrase(
                text=whole[start:end], start=start, end=end, attribution=round(values[toward[place]], DECIMALS) + 0.0
            )
            for (start, end), values in phrases.items()
        ]
        cut = {"characters_read": len(part)} if len(part) < len(whole) else {}
        return feature.model_copy(update={"value": whole, "words": words, **cut})

    return [
        case.model_copy(update={"features": [with_words(place, feature) for feature in case.features]})
        for place, case in enumerate(cases)
    ]


def cut_notes(cases: Iterable[AttributionCase]) -> list[str]:
    names = [feature.name for case in cases for feature in case.features if feature.characters_read]
    return [
        f"The text of {name!r} was too long in {counted(names.count(name), 'explained row')}, so the model read only "
        "its start. The rest has no attribution."
        for name in dict.fromkeys(names)
    ]
