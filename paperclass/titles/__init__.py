"""Titles: their phrases, the features made of them, and their roles."""
