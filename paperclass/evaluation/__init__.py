"""Metrics, folds and the significance test. Nothing here knows what a paper is."""
