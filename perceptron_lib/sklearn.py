"""The same classifiers, for use in scikit-learn's pipelines and searches.

They are `Perceptron`, `PocketPerceptron`, `AveragedPerceptron`, `VotedPerceptron` and
`KernelPerceptron`. Each has the parameters and attributes of its namesake in
`perceptron_lib`, and adds scikit-learn's own input checks and cloning. Those with
``weights_`` and ``bias_`` also give them as ``coef_`` and ``intercept_``.
"""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from . import kernels, perceptron, variants


class _Adapter(ClassifierMixin, BaseEstimator):
    # `super()` reaches the library's classifier, which follows in each class's bases.

    def _train_checked(self, train: Any, X: Any, y: Any, reset: bool) -> Self:
        # Validation notes the feature names on the model, before training can fail.
        before = dict(vars(self))
        try:
            X, y = validate_data(self, X, y, reset=reset, ensure_all_finite=False)
            check_classification_targets(y)
            train(X, y)
        except BaseException:
            self.__dict__ = before
            raise
        self.columns_ = tuple(getattr(self, "feature_names_in_", ()))
        return self

    def fit(self, X: Any, y: Any) -> Self:
        return self._train_checked(super().fit, X, y, reset=True)

    def _checked(self, X: Any) -> Any:
        check_is_fitted(self, "classes_")
        return validate_data(self, X, reset=False, ensure_all_finite=False)

    def predict(self, X: Any) -> Any:
        return super().predict(self._checked(X))

    def decision_function(self, X: Any) -> Any:
        return super().decision_function(self._checked(X))


class _LinearAdapter(_Adapter):
    @property
    def coef_(self) -> np.ndarray:
        """The weights, shaped (1, features) or (classes, features)."""
        return np.atleast_2d(self.weights_)

    @property
    def intercept_(self) -> np.ndarray:
        """The biases, shaped (1,) or (classes,)."""
        return np.atleast_1d(self.bias_)


class _OnlineAdapter(_LinearAdapter):
    def partial_fit(self, X: Any, y: Any, classes: Any = None) -> Self:
        resume, first = super().partial_fit, not hasattr(self, "classes_")
        return self._train_checked(lambda X, y: resume(X, y, classes), X, y, first)


class Perceptron(_OnlineAdapter, perceptron.Perceptron):
    """`perceptron_lib.Perceptron` as a scikit-learn estimator."""


class AveragedPerceptron(_OnlineAdapter, variants.AveragedPerceptron):
    """`perceptron_lib.AveragedPerceptron` as a scikit-learn estimator."""


class PocketPerceptron(_LinearAdapter, variants.PocketPerceptron):
    """`perceptron_lib.PocketPerceptron` as a scikit-learn estimator."""


class VotedPerceptron(_Adapter, variants.VotedPerceptron):
    """`perceptron_lib.VotedPerceptron` as a scikit-learn estimator."""


class KernelPerceptron(_Adapter, kernels.KernelPerceptron):
    """`perceptron_lib.KernelPerceptron` as a scikit-learn estimator."""
