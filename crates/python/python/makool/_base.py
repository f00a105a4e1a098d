"""What the three estimators share: from arrays to a native model, and its file and report."""

import json
import warnings
from collections.abc import Callable
from inspect import Parameter, Signature
from numbers import Integral
from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, is_classifier
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_array, check_is_fitted, check_random_state, validate_data

from . import _native
from ._options import Path, encoded
from ._watch import Watch

Array = NDArray[Any]
Columns = list[tuple[str, list[str] | NDArray[np.float64]]]
Shares = tuple[float, float, float]

# With fewer different rows, those held out would be too few to say anything.
LEAST_ROWS_TO_SPLIT = 20
# For "network" and for "classifier": the options that the native module has, with their defaults.
FIT_OPTIONS: dict[str, dict[str, Any]] = json.loads(_native.fit_options())
SHARED_PARAMETERS = {
    "balance": False,
    "keep_extremes": False,
    "split": None,
    "split_seed": 0,
    "folds": None,
    "threads": None,
    "verbose": False,
}


def constructor(defaults: dict[str, Any], positional: str | None = None) -> Callable[..., None]:
    """An `__init__` that stores these parameters and the shared ones, and shows them to scikit-learn."""
    parameters = [Parameter("self", Parameter.POSITIONAL_OR_KEYWORD)]
    for name, default in (defaults | SHARED_PARAMETERS).items():
        kind = Parameter.POSITIONAL_OR_KEYWORD if name == positional else Parameter.KEYWORD_ONLY
        parameters.append(Parameter(name, kind, default=default))
    signature = Signature(sorted(parameters, key=lambda parameter: parameter.kind))

    def __init__(*arguments: Any, **keywords: Any) -> None:
        bound = signature.bind(*arguments, **keywords)
        bound.apply_defaults()
        estimator = bound.arguments.pop("self")
        vars(estimator).update(bound.arguments)

    vars(__init__)["__signature__"] = signature
    return __init__


class Estimator(BaseEstimator):  # type: ignore[misc]
    """A subclass has these parameters, and the `FIT_OPTIONS` of the request that it names."""

    _request: ClassVar[str]
    balance: bool
    keep_extremes: bool
    split: Shares | None
    split_seed: int
    folds: int | None
    threads: int | None
    verbose: bool
    random_state: Any = 1

    def fit(
        self,
        X: ArrayLike,
        y: ArrayLike,
        sample_weight: ArrayLike | None = None,
        groups: ArrayLike | None = None,
    ) -> Self:
        """Fits the model. Rows with the same inputs, or of one of the `groups`, stay in one part."""
        target_names = list(y.columns) if isinstance(y, pd.DataFrame) else [getattr(y, "name", None)]
        inputs, targets = self._validated(X, y, reset=True)
        weights = None if sample_weight is None else _checked_weights(sample_weight, len(inputs))
        self._name_columns(target_names, targets.shape[1])

        split = self.split
        if split is None and (merged := _merged_if_few(inputs, targets, weights)):
            inputs, targets, weights = merged
            split, groups = (1, 0, 0), None
        columns = self._columns(inputs, targets, groups)
        if weights is not None:
            columns.append((self._weights_name, weights))
        selection = encoded(
            inputs=self._input_names,
            target=self._target_names,
            categories=self._target_names if is_classifier(self) else [],
            weights=None if weights is None else self._weights_name,
            group=None if groups is None else self._group_name,
            balance=self.balance,
            split=split,
            split_seed=self.split_seed,
            folds=self.folds,
            **({"keep_extremes": []} if self.keep_extremes else {}),
        )
        options = {name: getattr(self, name) for name in FIT_OPTIONS[self._request]}
        given = {name: value for name, value in options.items() if value is not None}
        request = encoded(**{self._request: given})
        command = " ".join(repr(self).split())
        with Watch(self.threads, self.verbose, notes=self.verbose) as watch:
            self._model, summary = _native.fit(columns, selection, request, self._seed(), command, watch)
        self._card = json.loads(self._model.card())
        self.summary_: dict[str, Any] = json.loads(summary)
        for warning in self.summary_["warnings"]:
            warnings.warn(warning, stacklevel=2)
        if history := self._card["history"]:
            self.history_ = pd.DataFrame(history["epochs"]).set_index("epoch")
            self.n_iter_ = len(self.history_) - 1
        elif "committee" in self.summary_:
            self.history_ = pd.DataFrame(self.summary_["committee"]).set_index("name")
            self.n_iter_ = self.summary_["epochs"]
        else:
            refinement = self._card["refinement"] or {}
            self.history_ = pd.DataFrame({"joint_distance": refinement.get("joint_distance", [])})
        return self

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "_model")

    def save(self, path: Path) -> None:
        """Writes the model file that the command line's `predict`, `export` and `report` read."""
        check_is_fitted(self)
        self._model.save(path)

    def report(
        self,
        out: Path,
        X: ArrayLike | None = None,
        y: ArrayLike | None = None,
        groups: ArrayLike | None = None,
        **style: object,
    ) -> dict[str, Any]:
        """Writes the report into the folder `out`, and gives its summary.

        Given what `fit` was given, each row has the part that it had then. Other rows count as test rows.
        `style` may have the `width`, `height`, `dpi`, `single_panels` and `no_titles` of `makool report`.
        """
        check_is_fitted(self)
        columns = [] if X is None else self._columns(*self._validated(X, y, reset=False), groups)
        with Watch(self.threads, self.verbose) as watch:
            return dict(json.loads(self._model.report(out, columns, encoded(**style), watch)))

    def _seed(self) -> int:
        if isinstance(self.random_state, Integral):
            if not 0 <= int(self.random_state) < 2**64:
                raise ValueError(f"random_state must be from 0 to 2**64 - 1, not {self.random_state}")
            return int(self.random_state)
        return int(check_random_state(self.random_state).randint(2**31 - 1))

    def _validated(self, X: ArrayLike, y: ArrayLike | None, reset: bool) -> tuple[Array, Array]:
        """The inputs, and a matrix of targets. A class is its place in `classes_`."""
        has_classes = is_classifier(self)
        inputs, targets = validate_data(
            self,
            X,
            y,
            reset=reset,
            dtype=np.float64,
            multi_output=not has_classes,
            y_numeric=not has_classes,
            ensure_min_samples=3 if reset else 1,
        )
        if has_classes:
            check_classification_targets(targets)
            if reset:
                self.classes_ = np.unique(targets)
            targets = pd.Index(self.classes_).get_indexer(targets)
        elif reset:
            self._has_flat_target = targets.ndim == 1
        return inputs, np.asarray(targets, float).reshape(len(inputs), -1)

    def _name_columns(self, target_names: list[Any], outputs: int) -> None:
        """Gives every column a name of its own."""
        taken: set[str] = set()

        def free(name: str) -> str:
            while name in taken:
                name += "_"
            taken.add(name)
            return name

        numbered = [f"x{number}" for number in range(1, self.n_features_in_ + 1)]
        if len(target_names) != outputs or not all(isinstance(name, str) for name in target_names):
            target_names = ["y"] if outputs == 1 else [f"y{number}" for number in range(1, outputs + 1)]
        self._input_names = [free(name) for name in getattr(self, "feature_names_in_", numbered)]
        self._target_names = [free(name) for name in target_names]
        self._weights_name = free("weight")
        self._group_name = free("group")

    def _class_names(self) -> list[str]:
        """As a table would have them."""
        return [str(int(label) if isinstance(label, float) else label) for label in self.classes_.tolist()]

    def _columns(
        self, inputs: Array, targets: Array | None = None, groups: ArrayLike | None = None
    ) -> Columns:
        columns: Columns = list(zip(self._input_names, np.ascontiguousarray(inputs.T), strict=True))
        if targets is not None and is_classifier(self):
            # The place of an unknown class is -1, and its cell is empty.
            names = [*self._class_names(), ""]
            columns.append((self._target_names[0], [names[int(place)] for place in targets[:, 0]]))
        elif targets is not None:
            columns.extend(zip(self._target_names, np.ascontiguousarray(targets.T), strict=True))
        if groups is not None:
            columns.append((self._group_name, [str(group) for group in np.asarray(groups).tolist()]))
        return columns

    def outside(self, X: ArrayLike) -> list[list[str]]:
        """For each row, the inputs that lie well beyond the training rows."""
        columns = self._input_columns(X)
        return self._model.outside(columns)

    def _input_columns(self, X: ArrayLike) -> Columns:
        check_is_fitted(self)
        return self._columns(validate_data(self, X, reset=False, dtype=np.float64))

    def _outputs(self, X: ArrayLike) -> Array:
        columns = self._input_columns(X)
        outputs = self._model.predict(columns, Watch(self.threads, progress=False))
        return np.frombuffer(outputs, np.float64).reshape(len(columns[0][1]), -1)


def _checked_weights(sample_weight: ArrayLike, rows: int) -> Array:
    given = np.full(rows, sample_weight) if np.isscalar(sample_weight) else sample_weight
    weights: Array = check_array(
        given, ensure_2d=False, dtype=np.float64, order="C", input_name="sample_weight"
    )
    if weights.shape != (rows,):
        raise ValueError(f"sample_weight has the shape {weights.shape}, and there are {rows} rows")
    if weights.min() < 0 or not weights.any():
        raise ValueError("sample weights must not be negative, and at least one must be non-zero")
    return weights


def _merged_if_few(inputs: Array, targets: Array, weights: Array | None) -> tuple[Array, Array, Array] | None:
    """If few different rows have any weight: each of them once, in order, with all of its weight."""
    weights = np.ones(len(inputs)) if weights is None else weights
    rows = np.hstack([inputs, targets])[weights > 0]
    if len(np.unique(rows[:1000], axis=0)) >= LEAST_ROWS_TO_SPLIT:
        return None
    different, places = np.unique(rows, axis=0, return_inverse=True)
    if len(different) >= LEAST_ROWS_TO_SPLIT or len(different) < 3:
        return None
    width = inputs.shape[1]
    return different[:, :width], different[:, width:], np.bincount(places.ravel(), weights[weights > 0])
