"""One call's training: the data, the changing weights, and how far it has got."""

import random
from math import inf
from typing import Any

import numpy as np

from . import _inputs as check
from . import shuffling
from ._faster import faster, hurry
from ._feedback import say, show_progress
from .mistakes import Mistakes
from .rules import NEITHER, Settings

TIE_CLASSES = {"mistake": NEITHER, "negative": 0, "positive": 1}
MAX_HISTORY = 10_000_000
_VISITS_BEFORE_MILESTONES = 10**6

_shuffle = faster(shuffling.shuffle)


class Run:
    """Everything that changes during training. The model changes only at the end.

    With `partial`, this is one call of ``partial_fit``, and carries on from the last.
    """

    keep_mistakes = False
    max_updates = inf  # Once past this, no new iteration begins.

    def __init__(
        self,
        model: Any,
        X: Any,
        y: Any,
        partial: bool = False,
        classes: Any = None,
        usual_max_iter: int | None = None,
    ) -> None:
        self.partial, self.resumed = partial, partial and hasattr(model, "classes_")
        self.columns = tuple(getattr(X, "columns", ()))
        self.X = check.as_table(model.check_rows(X) if self.resumed else X).view()
        self.X.flags.writeable = False
        if partial:
            learned = model.classes_ if self.resumed else None
            self.classes, self.y = check.encode_batch(y, len(self.X), classes, learned)
        else:
            self.classes, self.y = check.encode_labels(y, len(self.X))
        self.order = np.arange(len(self.y), dtype=np.int32)

        self.settings = Settings(
            check.real_number("learning_rate", model.learning_rate),
            check.flag("fit_bias", model.fit_bias),
            check.real_number("margin", model.margin, zero_allowed=True),
            TIE_CLASSES[check.choice("tie", model.tie, TIE_CLASSES)],
        )
        max_iter = usual_max_iter if model.max_iter is None else model.max_iter
        self.max_iter = 1 if partial else check.whole_number("max_iter", max_iter, 1)
        self.keep_history = check.flag("keep_history", model.keep_history)
        self.verbose = check.flag("verbose", model.verbose)
        check.flag("shuffle", model.shuffle)
        self.random_state = model.random_state
        if self.random_state is not None:
            self.random_state = check.whole_number("random_state", self.random_state, 0)

        n_vectors = len(self.classes) if len(self.classes) > 2 else 1
        self.weights = np.zeros((n_vectors, self.X.shape[1]))
        self.biases = np.zeros(n_vectors)
        self.seed: int | None = None  # The shuffler's state, once it has been used.
        if self.resumed:
            self.columns = model.columns_
            self.weights[:], self.biases[:] = model.weights_, model.bias_
            random_state, seed = model.shuffler_
            self.seed = seed if random_state == self.random_state else None
        elif model.initial_weights is not None:
            self.weights[:] = check.starting_weights(
                model.initial_weights, self.weights.shape
            )
        self.first_state = self.weights.copy(), self.biases.copy()
        self.work_per_visit = self.weights.size
        self.n_iter, self.n_updates, self.converged = 0, 0, False
        self._visits, self._pairs, self.shuffled = bytearray(), bytearray(), False

    def shuffle(self) -> None:
        """Put the rows in a new random order."""
        if self.seed is None:
            # Scrambled, since neighbouring seeds would give related orders.
            fraction = random.Random(self.random_state).random()
            self.seed = 1 + int(fraction * (shuffling.MODULUS - 1))
        self.seed, self.shuffled = _shuffle(self.order, self.seed), True

    def record(self, mistakes: Any) -> None:
        """Count one iteration, and store its mistakes if they will be needed.

        If they will not, `hurry` may make the next iterations of a long run in a batch.
        """
        self.n_updates += len(mistakes)
        stored = self.keep_history or self.keep_mistakes
        if stored:
            self._store(np.asarray(mistakes, np.int32).reshape(-1, 2))
        self.n_iter += 1
        self.converged = len(mistakes) == 0
        if self.n_updates > self.max_updates:
            self.max_iter = self.n_iter
        progress = "Iteration {:,}: {:,} updates so far"
        if self.verbose and not self.converged and self._at_milestone():
            say(progress.format(self.n_iter, self.n_updates))
        if self.n_iter > 20 and not (stored or self.verbose or self.converged):
            hurry(self)
        show_progress(progress, self.n_iter, self.n_updates)

    def _store(self, pairs: np.ndarray) -> None:
        if self.keep_history and self.n_updates > MAX_HISTORY:
            raise ValueError(
                f"This run makes more than {MAX_HISTORY:,} updates, the most that a "
                "history holds. Lower max_iter, or train a Perceptron or an "
                "AveragedPerceptron without keep_history."
            )
        steps = pairs[:, 0]
        if self.shuffled:  # Find where each row came in the shuffled order.
            places = np.empty_like(self.order)
            places[self.order] = np.arange(len(places), dtype=places.dtype)
            steps = places[steps]
        self._visits += (steps + np.int64(self.n_iter * len(self.y))).data
        self._pairs += pairs.tobytes()

    def _at_milestone(self) -> bool:
        """Iterations 1, 2, 5, 10, ... of a long run. Not timed, so they never vary."""
        work = self.n_iter * len(self.y) * max(1, self.work_per_visit // 100)
        is_round = str(self.n_iter).rstrip("0") in ("1", "2", "5")
        return is_round and work > _VISITS_BEFORE_MILESTONES

    def mistakes(self, forget: bool = False) -> Mistakes:
        """Return the stored mistakes. With `forget`, make room for more."""
        if not (self.keep_history or self.keep_mistakes):
            raise ValueError("This run stored no mistakes. Use keep_history=True.")
        visits = np.frombuffer(bytes(self._visits), np.int64)
        rows, picked = np.frombuffer(self._pairs, np.int32).reshape(-1, 2).T.copy()
        if forget:
            self._visits, self._pairs = bytearray(), bytearray()
        return Mistakes(visits, rows, picked)
