"""Trains the Dots network by way of a larger one. docs/training.md describes the method."""
