"""Levenberg-Marquardt for scikit-learn, and board games to learn and search."""

from ._agents import Agent, AlphaBeta
from ._estimators import LMClassifier, LMRegressor, MahalanobisClassifier
from ._native import State
from ._networks import save_value_network
from ._play import generate, grade, match, search

__all__ = [
    "Agent",
    "AlphaBeta",
    "LMClassifier",
    "LMRegressor",
    "MahalanobisClassifier",
    "State",
    "generate",
    "grade",
    "match",
    "save_value_network",
    "search",
]
