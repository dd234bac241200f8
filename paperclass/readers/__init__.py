"""Readers: files, folders, bytes and records in, Papers out."""

from paperclass.readers.entries import Entry
from paperclass.readers.inputs import Input, scan, sole

__all__ = ["Entry", "Input", "scan", "sole"]
