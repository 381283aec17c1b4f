"""What the sums of a `shap.Explanation` stand for. It doesn't say, so that is deduced, or else asked for."""

from typing import Literal, get_args

import numpy as np
from scipy.special import expit

from explain.cases import SUM_TOLERANCE, Scale
from explain.classifiers.encoders import Matrix
from explain.errors import InputError

MAX_LOG_ODDS = 15  # of a base value: a class that occurs once in millions of rows
ROUNDING = 1e-4

Source = Literal["linear", "one_of_two", "unknown"]  # all that an Explanation reveals of how it was made


def scale_of(values: Matrix, baselines: Matrix, source: Source, stated: Scale | None) -> Scale:
    """`values` is (rows, columns, outputs), and `baselines` (rows, outputs).

    With `log_odds`, each output is its class's against all the others. With `margin`, the softmax joins them.
    """
    if stated not in (None, *get_args(Scale)):
        raise InputError(f"The scale is {stated!r}, but must be one of {', '.join(get_args(Scale))}.")
    sums = np.vstack([values.sum(axis=1) + baselines, baselines])
    possible = _possible(sums)
    if stated == "margin" and sums.shape[1] == 1 and source != "one_of_two":
        return "log_odds"  # which is what boosters call their margin
    if stated is not None:
        if stated not in possible:
            raise InputError(f"The scale is given as {stated}, but base_values plus values can't be on that scale.")
        return stated
    if sums.shape[1] > 1:
        return _of_several(possible, outputs=sums.shape[1])
    if abs(baselines).max() > MAX_LOG_ODDS:
        raise InputError(f"A base value of {baselines.flat[0]:,.0f} is a regressor's. Saywhy explains classifiers.")
    return _of_one("probability" in possible and source != "linear" and abs(values).max() <= 1, source)


def _possible(sums: Matrix) -> set[Scale]:
    is_single = sums.shape[1] == 1
    in_range = (abs(sums - 0.5) <= 0.5 + SUM_TOLERANCE).all()  # some explainers add up only roughly
    fits: dict[Scale, bool | np.bool_] = {
        "probability": in_range and (is_single or (abs(sums.sum(axis=1) - 1) <= SUM_TOLERANCE).all()),
        "log_odds": is_single or (abs(expit(sums).sum(axis=1) - 1) <= ROUNDING).all(),
        "margin": not is_single,
    }
    return {scale for scale, is_possible in fits.items() if is_possible}


def _of_one(could_be_probability: bool, source: Source) -> Scale:
    if source == "one_of_two":
        if could_be_probability:
            return "probability"
        raise InputError(
            "The Explanation holds the score of only one of its two classes, which doesn't give the prediction. "
            'Pass it with both, or add scale="log_odds" if it was made with the logit link.'
        )
    if could_be_probability:
        raise InputError(
            "The Explanation doesn't record its scale, and its sums lie between 0 and 1, so they could be "
            'probabilities or log-odds. Add scale="log_odds" for the raw output of boosted trees, or '
            'scale="probability" for a function that gives one. Or pass the model and its rows instead.'
        )
    return "log_odds"


def _of_several(possible: set[Scale], *, outputs: int) -> Scale:
    if "probability" in possible:
        return "probability"
    if "log_odds" in possible and outputs == 2:
        raise InputError(
            "The Explanation doesn't record its scale, and its two outputs mirror each other, as both log-odds and "
            'raw scores can. Add scale="log_odds" if it was made with the logit link, or scale="margin" if the model '
            "takes their softmax. Or pass the model and its rows instead."
        )
    return "log_odds" if "log_odds" in possible else "margin"
