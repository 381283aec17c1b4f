"""Classifiers behind one interface: ten kinds that Saywhy trains, and any that a user brings."""

from explain.classifiers.adopting import adopt
from explain.classifiers.classifier import Classifier
from explain.classifiers.training import fit

__all__ = ["Classifier", "adopt", "fit"]
