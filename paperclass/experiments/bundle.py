"""Rebuild the bundled models: `python -m paperclass.experiments.bundle DATA [TASK...]`.

DATA is the folder of public data that the manual's model cards describe.
"""

import argparse
from pathlib import Path

from paperclass.errors import PaperclassError
from paperclass.experiments.sentence_corpus import sentence_corpus
from paperclass.pipeline import tasks, training
from paperclass.pipeline.corpus import refuse
from paperclass.pipeline.stages import Stages
from paperclass.pipeline.workers import Workers, cores
from paperclass.readers import scan
from paperclass.rhetoric import sentences
from paperclass.store import Model

# In order: sentences are learned from what the three models before them find.
CREDITS = {
    "topics": "the ACL corpus of Nguyen and Shirai",
    "headings": "SectLabel, by Luong, Nguyen and Kan",
    "sections": "the generic section headings of Luong, Nguyen and Kan",
    "titles": "titles labelled by Gupta and Manning, and by D'Souza and Auer",
    "sentences": "NLPContributionGraph, by D'Souza, Auer and Pedersen; CSAbstruct, by Cohan and "
    "others; data set mentions, by Färber, Albers and Schüber; model-labelled Data sentences",
}


def build(task: str, data: Path) -> Model:
    """The model of one task, with its default method and settings."""
    if task == "sentences":
        model = Model(sentences.train(sentence_corpus(data)), {"seed": "0"})
    else:
        entries = scan([data / ("acl" if task == "topics" else task)])
        with Workers(cores()) as workers:
            chosen = tasks.choose(task, None, {}, Stages())
            model = training.train(chosen, entries, 0, workers, refuse)
    return Model(model.learned, {"trained on": CREDITS[task], **model.origin})


def main() -> None:
    """Rebuild the models in place."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("tasks", nargs="*", help=f"of {', '.join(CREDITS)}; default: all")
    options = parser.parse_args()
    try:
        for task in (task for task in CREDITS if task in (options.tasks or CREDITS)):
            path = Path(__file__).parent.parent / "data" / f"{task}.model"
            build(task, options.data).save(path)
            print(f"{path}: {path.stat().st_size:,} bytes")
    except PaperclassError as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()
