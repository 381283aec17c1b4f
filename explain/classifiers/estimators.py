"""The ten estimators, unfitted, with their defaults. Each imports its own library, so a command loads only that one."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from explain.classifiers.encoders import Matrix
from explain.tables.target import Labels

PARALLEL_ROWS = 20_000  # on fewer, starting threads costs more than it saves
STAGED_ROWS = 2_000
FOREST_LEAVES = 2_000  # the time of exact SHAP grows with the leaves


@dataclass(frozen=True)
class Setting:
    """What an estimator's defaults depend on."""

    labels: Labels
    categories: list[int]  # the columns that hold categories
    seed: int
    report: Callable[[float], None]  # the share of the training that is done

    @property
    def leaf_rows(self) -> int:
        """The usual 20 rows a leaf would leave a small table with no split at all."""
        return max(1, min(20, len(self.labels) // 20))


def train(estimator: Any, matrix: Matrix, setting: Setting) -> None:
    estimator.fit(matrix, setting.labels)


def grow(forest: Any, matrix: Matrix, setting: Setting) -> None:
    """Train the same forest as `fit` would, but on every core, and in stages that can be reported and cancelled."""
    trees, given = forest.n_estimators, forest.get_params()
    stages = min(trees, 10) if len(matrix) > STAGED_ROWS else 1
    for stage in range(1, stages + 1):
        forest.set_params(n_estimators=trees * stage // stages, warm_start=True, n_jobs=-1 if stages > 1 else None)
        forest.fit(matrix, setting.labels)
        setting.report(stage / stages)
    forest.set_params(**given)  # threads would add up the trees' predictions in any order


def lightgbm(setting: Setting) -> Any:
    from explain.classifiers.boosting import Boosting

    return Boosting(
        setting.categories,
        setting.report,
        min_child_samples=setting.leaf_rows,
        min_data_per_group=setting.leaf_rows,
        reg_lambda=1.0,  # without it, the scores of a rare class diverge
        random_state=setting.seed,
        n_jobs=0 if len(setting.labels) > PARALLEL_ROWS else 1,
    )


def random_forest(setting: Setting) -> Any:
    from sklearn.ensemble import RandomForestClassifier

    return RandomForestClassifier(**_forest(setting))


def extra_trees(setting: Setting) -> Any:
    from sklearn.ensemble import ExtraTreesClassifier

    return ExtraTreesClassifier(**_forest(setting))


def _forest(setting: Setting) -> dict[str, Any]:
    return {"min_samples_leaf": 1 + len(setting.labels) // FOREST_LEAVES, "random_state": setting.seed}


def decision_tree(setting: Setting) -> Any:
    from sklearn.tree import DecisionTreeClassifier

    return DecisionTreeClassifier(max_depth=8, min_samples_leaf=setting.leaf_rows, random_state=setting.seed)


def gradient_boosting(setting: Setting) -> Any:
    from sklearn.ensemble import HistGradientBoostingClassifier

    return HistGradientBoostingClassifier(
        min_samples_leaf=setting.leaf_rows,
        l2_regularization=1.0,
        max_depth=6,
        early_stopping=False,  # its own split fails on a class of one row
        random_state=setting.seed,
    )


def logistic_regression(setting: Setting) -> Any:
    from sklearn.linear_model import LogisticRegression

    return LogisticRegression(max_iter=500)


def naive_bayes(setting: Setting) -> Any:
    from sklearn.naive_bayes import GaussianNB

    return GaussianNB(var_smoothing=0.05)  # a category that a class never showed would otherwise rule it out


def knn(setting: Setting) -> Any:
    from sklearn.neighbors import KNeighborsClassifier

    return KNeighborsClassifier(n_neighbors=min(15, round(len(setting.labels) ** 0.5)), algorithm="brute")


def svm(setting: Setting) -> Any:
    from explain.classifiers.svm import SupportVectorMachine

    return SupportVectorMachine(seed=setting.seed, report=setting.report)


def mlp(setting: Setting) -> Any:
    from explain.classifiers.networks import Perceptron

    return Perceptron(seed=setting.seed, report=setting.report)
