"""Reruns of the published tables, and the recipes of the bundled models."""
