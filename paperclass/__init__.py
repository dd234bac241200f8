"""Say what scientific papers are about: topics, sections, and Problem, Method, Data and Result.

>>> import paperclass
>>> result = paperclass.classify({"title": "Faster Decoding for Statistical Machine Translation"})
>>> result.topics[0].label
'Machine Translation, SpeechToSpeech Translation'
"""

__version__ = "1.1.0"
__all__ = [  # noqa: F405
    "Evaluation",
    "Model",
    "Paper",
    "PaperclassError",
    "Result",
    "analyze",
    "batch",
    "classify",
    "evaluate",
    "explain",
    "load",
    "train",
]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from paperclass.api import *  # noqa: F403
else:  # the names load on first use, so that `--help` and the learners need not wait for them

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module 'paperclass' has no attribute {name!r}")
        from paperclass import api

        return getattr(api, name)

    def __dir__():
        return [*__all__, "__version__"]
