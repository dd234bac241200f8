"""`train` and `evaluate`."""

import json
import os
from contextlib import nullcontext, suppress

from paperclass.atomic import replacing
from paperclass.cli.job import Job
from paperclass.cli.options import SETTINGS
from paperclass.cli.output import opened
from paperclass.errors import OutputError, SettingError
from paperclass.pipeline import tasks, training
from paperclass.pipeline.corpus import listing
from paperclass.store import MAGIC
from paperclass.writers import write


def train(job: Job) -> None:
    """Train, save the model, and report what was read."""
    options, failed = job.options, job.console.failed
    task = tasks.choose(options.task or "topics", options.method, _settings(job), job.stages())
    _keep_other_files(options.output)
    # The file is opened first, so that a bad path does not cost a whole training.
    with replacing(options.output) as file, job.workers() as workers:
        model = training.train(task, job.entries(labelled=True), options.seed, workers, failed)
        file.write(model.to_bytes())
    notes = {**model.origin, "other files skipped": listing(job.skipped)}
    title = f"Saved a {model.task} model, by method {model.method}, as {options.output}"
    with opened(None, options.format) as output:
        output.report([training.notes_table(title, notes)])


def evaluate(job: Job) -> None:
    """Cross-validate, or score a saved model."""
    options, failed = job.options, job.console.failed
    task = tasks.to_evaluate(options.task, options.method, _settings(job), job.stages())
    if options.predictions and task.name != "topics":
        raise SettingError("--predictions is for the topics task only")
    predictions = opened(options.predictions, "jsonl") if options.predictions else nullcontext()
    with job.output() as output, predictions as kept, job.workers() as workers:
        entries = job.entries(labelled=True)
        found = training.evaluate(task, entries, options.folds, options.seed, workers, failed)
        if kept:
            write(found.predictions, kept.format, kept.out)
        tables = [table._asdict() for table in found.tables]
        output.report(found.tables, json.dumps({**found.scores, "tables": tables}))


def _settings(job: Job) -> dict[str, object]:
    return {name: value for name in SETTINGS if (value := vars(job.options)[name]) is not None}


def _keep_other_files(path: str) -> None:
    start = b""
    if os.path.isfile(path):
        with suppress(OSError), open(path, "rb") as file:
            start = file.read(len(MAGIC))
    if start not in (b"", MAGIC):
        raise OutputError(f"{path}: it exists and is not a model; choose another name")
