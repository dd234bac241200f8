"""Joins the stages: reading, structure, topics and rhetoric, for answering and for training."""
