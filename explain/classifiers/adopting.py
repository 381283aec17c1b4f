"""Take a model that a user has already trained, as it is."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from explain.cases import SUM_TOLERANCE
from explain.classifiers.adapters import ClassNames, FrameEncoder, Function, class_names, library_of
from explain.classifiers.classifier import REFERENCE_ROWS, Classifier
from explain.classifiers.encoders import Matrix
from explain.errors import InputError
from explain.tables.table import counted, is_numbered, kind_of, listed, numbered

PROBE_ROWS = 50


def adopt(
    model: Any, frame: Any, classes: ClassNames = None, *, feature_names: Sequence[Any] | None = None, seed: int = 0
) -> Classifier:
    """Wrap a scikit-learn, LightGBM, XGBoost or PyTorch model, or a function from rows to probabilities.

    `frame` holds typical rows as the model takes them; columns that the model never saw are ignored. `classes` names
    its outputs, and `feature_names` the columns of an array.
    """
    owner = getattr(model, "__self__", None)
    if getattr(model, "__name__", None) in ("predict", "predict_proba") and hasattr(owner, "predict_proba"):
        model = owner
    model = getattr(model, "best_estimator_", model)  # of a parameter search
    if hasattr(model, "as_classifier"):  # one of Saywhy's own text models
        return model.as_classifier(class_names(classes, len(model.classes), model.classes))
    was_array = not isinstance(frame, pd.DataFrame | pd.Series | Mapping)
    frame, learnt_names = _model_columns(model, as_frame(frame))
    frame = _with_learnt_categories(model, _named(frame, feature_names))
    positions = np.random.default_rng(seed).choice(len(frame), min(len(frame), REFERENCE_ROWS), replace=False)
    reference = frame.iloc[positions].rename(columns=str)
    libraries = library_of(model)
    takes_array = "torch" in libraries or (not learnt_names and (was_array or _learnt_from_array(model)))
    if "torch" in libraries and (words := [name for name, values in reference.items() if not _is_numeric(values)]):
        raise InputError(f"A PyTorch model takes only numbers, but {listed(words)} holds other values.")
    encoder = FrameEncoder(frame, as_array=takes_array)
    probe = encoder.to_model(encoder.encode(reference.iloc[:PROBE_ROWS]))
    try:
        estimator = _estimator(model, libraries, probe)
        probabilities = np.asarray(estimator.predict_proba(probe), dtype=float)
    except InputError:
        raise
    except Exception as error:
        raise InputError(f"The model can't predict these rows. {type(error).__name__}: {error}") from error
    _require_probabilities(probabilities, len(probe))
    own = getattr(model, "classes_", None)
    names = class_names(classes, probabilities.shape[1], own)
    has_own_rule = own is not None and hasattr(estimator, "predict") and estimator is model
    return Classifier(_name(model), names, encoder, estimator, reference, has_own_rule=has_own_rule)


def as_frame(rows: Any) -> pd.DataFrame:
    """Rows as a data frame, from a frame of any library, one row of one, a dict, an array or a tensor."""
    if rows is None:
        raise InputError("A model needs rows to predict: pass a data frame after it.")
    if isinstance(rows, Mapping):
        try:
            rows = pd.DataFrame(dict(rows) if any(map(np.ndim, rows.values())) else [rows])
        except ValueError as error:
            raise InputError(f"A dict must hold one row, or columns of one length: {error}.") from error
    elif isinstance(rows, pd.Series):
        rows = rows.to_frame().T.infer_objects()
    elif hasattr(rows, "to_pandas"):
        rows = rows.to_pandas()
    elif not isinstance(rows, pd.DataFrame):
        array = np.atleast_2d(rows.detach().cpu() if hasattr(rows, "detach") else rows)
        if array.ndim != 2 or np.ndim(rows) == 0:
            raise InputError(f"The rows must be a data frame or a dense 2-D array, not {type(rows).__name__}.")
        rows = pd.DataFrame(array).infer_objects().set_axis(numbered(array.shape[1]), axis=1)
    if rows.empty:
        raise InputError("The data frame is empty.")
    if (repeated := rows.columns[rows.columns.map(str).duplicated()]).size:
        raise InputError(f"The data frame has two columns called {listed(repeated[:1])}.")
    return rows


def column_names(stated: Sequence[Any], count: int) -> list[str]:
    names = [stated] if isinstance(stated, str) else [str(name) for name in stated]
    if not len(names) == len(set(names)) == count:
        raise InputError(f"feature_names needs {counted(count, 'different name')}, not {listed(names)}.")
    return names


def _named(frame: pd.DataFrame, stated: Sequence[Any] | None) -> pd.DataFrame:
    if stated is None or (names := column_names(stated, frame.shape[1])) == list(frame.columns):
        return frame
    if not is_numbered(frame) and [name.replace(" ", "_") for name in names] != list(frame.columns):  # as in LightGBM
        raise InputError(f"feature_names is for columns without names, but these are {listed(frame.columns)}.")
    return frame.set_axis(names, axis=1)


def _with_learnt_categories(model: Any, frame: pd.DataFrame) -> pd.DataFrame:
    """LightGBM takes words only as categories, a type that is lost in a single row and in a file."""
    learnt = getattr(getattr(model, "booster_", model), "pandas_categorical", None) or []
    words = [label for label, column in frame.items() if not _is_numeric(column)]
    if len(words) != len(learnt):
        return frame
    levels = {
        label: pd.CategoricalDtype(pd.Index(known).union(frame[label].dropna().unique(), sort=False))
        for label, known in zip(words, learnt, strict=True)
        if frame[label].dtype != "category"
    }
    return frame.astype(levels) if levels else frame


def _is_numeric(column: pd.Series) -> bool:
    return kind_of(column) == "number" or pd.api.types.is_bool_dtype(column)


def _learnt_names(model: Any) -> list[str]:
    if "lightgbm" in library_of(model) and (booster := getattr(model, "booster_", model)):
        names = booster.feature_name() if hasattr(booster, "feature_name") else []
        return [] if names[:1] == ["Column_0"] else names
    names = getattr(model, "feature_names_in_", getattr(model, "feature_names", None))
    return [] if names is None else list(names)


def _learnt_from_array(model: Any) -> bool:
    return hasattr(model, "n_features_in_") and not library_of(model) & {"lightgbm", "xgboost"}


def _model_columns(model: Any, frame: pd.DataFrame) -> tuple[pd.DataFrame, bool]:
    """The columns that the model learnt from, in its order, and whether it knows their names."""
    if not (names := _learnt_names(model)):
        return frame, False
    if is_numbered(frame) and frame.shape[1] == len(names):
        return frame.set_axis(names, axis=1), True
    # LightGBM remembers `fixed acidity` as `fixed_acidity`.
    labels = {str(label).replace(" ", "_"): label for label in frame} | {str(label): label for label in frame}
    if absent := [name for name in names if name not in labels]:
        raise InputError(f"The data frame lacks {listed(absent)}, which the model was trained on.")
    return frame[[labels[name] for name in names]], True


def _estimator(model: Any, libraries: set[str], probe: Any) -> Any:
    if "torch" in libraries:
        from explain.classifiers.networks import OwnNetwork

        return OwnNetwork(model, np.asarray(probe, dtype=float))
    if hasattr(model, "predict_proba"):
        return model
    if type(model).__name__ == "Booster" and "lightgbm" in libraries:
        return Function(model.predict, booster_=model)
    if type(model).__name__ == "Booster" and "xgboost" in libraries:
        return Function(model.inplace_predict, booster_=model)
    if "shap" in libraries:
        raise InputError("This is a SHAP explainer. Pass its Explanation, explainer(rows), or else the model and rows.")
    if callable(model) and not isinstance(model, type):
        return Function(model)
    raise InputError(
        f"{type(model).__name__} gives no probabilities. Pass a classifier with predict_proba (scikit-learn's "
        "CalibratedClassifierCV adds it), a PyTorch model, or a function from rows to probabilities."
    )


def _require_probabilities(output: Matrix, rows: int) -> None:
    if output.ndim != 2 or len(output) != rows:
        raise InputError(
            f"The model must give one row of probabilities for each row, but gave the shape {output.shape}."
        )
    sound = ((output >= -1e-6) & (output <= 1 + 1e-6)).all(axis=1) & (abs(output.sum(axis=1) - 1) <= SUM_TOLERANCE)
    if not sound.all():
        shown = ", ".join(f"{value:.3g}" for value in output[~sound][0][:6])
        raise InputError(f"The model must give probabilities, from 0 to 1 with a sum of 1, but gave {shown}.")


def _name(model: Any) -> str:
    last = model.steps[-1][1] if hasattr(model, "steps") else model
    return getattr(last, "__name__", type(last).__name__).strip("<>")
