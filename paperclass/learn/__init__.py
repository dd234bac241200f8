"""Learners for any sparse data. Nothing here knows what a paper is."""
