"""scikit-learn estimators. Their parameters are the flags of `makool train` and `makool classify`."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import ClassifierMixin, RegressorMixin
from sklearn.utils.validation import check_is_fitted

from ._base import FIT_OPTIONS, Array, Estimator, constructor
from ._native import State
from ._watch import Watch

# With the squared loss, a score for a class may fall below 0, which no probability does.
LEAST_SCORE = 1e-9


class _Network(Estimator):
    _request = "network"
    __init__ = constructor(FIT_OPTIONS[_request] | {"random_state": 1}, positional="hidden")


class _Classifier(ClassifierMixin, Estimator):  # type: ignore[misc]
    def _scores(self, X: ArrayLike) -> Array:
        """A column for each of `classes_`. The largest score is that of the predicted class."""
        outputs = self._outputs(X)
        scores = np.full((len(outputs), len(self.classes_)), -np.inf)
        places = [self._class_names().index(name) for name in self._card["target"]["names"]]
        scores[:, places] = outputs
        return scores

    def predict(self, X: ArrayLike) -> Array:
        """Each row's class."""
        places = self._scores(X).argmax(axis=1)
        return np.asarray(self.classes_[places])

    def predict_proba(self, X: ArrayLike) -> Array:
        """The probability of each class. With `loss="squared"` they only rank the classes."""
        scores = self._scores(X)
        positive = np.maximum(scores, 0)
        if getattr(self, "loss", None) == "squared":
            positive += LEAST_SCORE * np.exp(np.minimum(scores, 0))
        return np.asarray(positive / positive.sum(axis=1, keepdims=True))


class LMRegressor(RegressorMixin, _Network):  # type: ignore[misc]
    """Networks for one or several targets, fitted by Levenberg-Marquardt as by `makool train`.

    Each training flag of that command is a parameter, such as `hidden` or `max_fail`, and None stands for its
    default. Without any, the model is a committee that cross-validation chooses, and it learns from all rows.
    `method="lm"`, or a parameter that describes a network, gives a single one.

    Inputs and targets are scaled by the estimator itself. For a single network, `split` has the shares of the
    training, validation and test rows: by default 70, 15 and 15, unless there are under 20 different rows,
    which are all trained on. After `fit`, `history_` has a row for each epoch, or for each candidate of a
    committee, and `summary_` is the JSON of `makool train`.
    """

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.target_tags.multi_output = True
        return tags

    def predict(self, X: ArrayLike) -> Array:
        """The targets, in the shape that `fit` was given."""
        outputs = self._outputs(X)
        return outputs[:, 0] if self._has_flat_target else outputs

    def predict_interval(self, X: ArrayLike, level: float = 0.9) -> tuple[Array, Array]:
        """The low and high ends of intervals that hold this share of rows, each shaped as by `predict`."""
        if not 0 < level < 1:
            raise ValueError(f"level must lie between 0 and 1, not {level}")
        columns = self._input_columns(X)
        cells = self._model.intervals(columns, level, Watch(self.threads, progress=False))
        ends = np.frombuffer(cells, np.float64).reshape(len(columns[0][1]), -1, 2)
        shaped = ends[:, 0] if self._has_flat_target else ends
        return shaped[..., 0], shaped[..., 1]

    def evaluator(self, features: Callable[[State], Mapping[str, float]]) -> Callable[[State], float]:
        """For `AlphaBeta`: the model's answer for a state's features, named as in `fit`."""
        check_is_fitted(self)
        model, names = self._model, getattr(self, "feature_names_in_", None)

        def network(state: State) -> float:
            named = features(state)
            return model.predict_one([named[name] for name in (named if names is None else names)])

        return network


class LMClassifier(_Classifier, _Network):
    """Networks that give the probability of each class, with the parameters of `LMRegressor`.

    With `balance`, every class counts the same.
    """


class MahalanobisClassifier(_Classifier):
    """The classifier of `makool classify`: a centre and a covariance for each class.

    `split` and `summary_` are as for `LMRegressor`, and `history_` has a row for each step of clustering.
    """

    _request = "classifier"
    __init__ = constructor(FIT_OPTIONS[_request])
