"""The perceptron and its variants, small enough to read."""

from .kernels import KernelPerceptron
from .perceptron import ConvergenceWarning, NotFittedError, Perceptron
from .variants import AveragedPerceptron, PocketPerceptron, VotedPerceptron

__all__ = [
    "AveragedPerceptron",
    "ConvergenceWarning",
    "KernelPerceptron",
    "NotFittedError",
    "Perceptron",
    "PocketPerceptron",
    "VotedPerceptron",
]
