"""The package's exceptions. Each message is one line: what is wrong, and what to do."""

from collections.abc import Collection


class PaperclassError(Exception):
    """The base of every error that paperclass raises on purpose."""


class InputError(PaperclassError, ValueError):
    """A paper, or a file of papers, cannot be read."""


class CorpusError(PaperclassError, ValueError):
    """The papers were read, but cannot serve for training or scoring."""


class ModelError(PaperclassError, ValueError):
    """A model file is missing, damaged, or from a newer release."""


class SettingError(PaperclassError, ValueError):
    """An option has a value that makes no sense."""


class OutputError(PaperclassError, OSError):
    """A file cannot be written."""


def require_choice(setting: str, value: object, choices: Collection[str]) -> None:
    """Refuse a setting's value unless it is one of the choices."""
    if value not in tuple(choices):
        raise SettingError(f"unknown {setting} {value!r}: choose one of {', '.join(choices)}")
