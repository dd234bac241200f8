"""`train` and `evaluate`."""

import json
import os
from argparse import Namespace
from contextlib import ExitStack, suppress

from paperclass.atomic import replacing
from paperclass.cli.console import Console
from paperclass.cli.job import Job, opened
from paperclass.cli.options import REPORT_FORMATS, SETTINGS
from paperclass.errors import OutputError, SettingError
from paperclass.pipeline import tasks, training
from paperclass.pipeline.stages import Stages
from paperclass.store import MAGIC
from paperclass.writers import write


def train(options: Namespace, console: Console) -> None:
    """Train, save the model, and report what was read."""
    job = Job(options, console)
    task = _task(options, job.stages())
    _keep_other_files(options.output)
    # The file is opened first, so that a bad path does not cost a whole training.
    with replacing(options.output) as file, job.workers() as workers:
        entries = job.entries(labelled=True)
        model = training.train(task, entries, options.seed, workers, console.failed)
        file.write(model.to_bytes())
    notes = dict(model.origin) | (
        {"other files skipped": str(len(job.skipped))} if job.skipped else {}
    )
    title = f"Saved a {model.task} model, by method {model.method}, as {options.output}"
    with opened(None) as screen:
        job.report([training.notes_table(title, notes)], options.format, screen)


def evaluate(options: Namespace, console: Console) -> None:
    """Cross-validate, or score a saved model."""
    job = Job(options, console)
    stages, format, entries = job.stages(), job.format(REPORT_FORMATS), job.entries(labelled=True)
    saved = next((m for m in stages.models if options.task in (None, m.task)), None)
    if saved and (options.method or _settings(options)):
        raise SettingError("a saved --model has its method and settings already: drop them")
    if options.predictions and (saved.task if saved else options.task or "topics") != "topics":
        raise SettingError("--predictions is for the topics task only")
    with ExitStack() as files, job.workers() as workers:
        screen = files.enter_context(opened(options.output))
        kept = files.enter_context(opened(options.predictions)) if options.predictions else None
        if saved:
            found = training.score_model(saved, stages, entries, workers, console.failed)
        else:
            task, k = _task(options, stages), options.folds
            found = training.cross_validate(task, entries, k, options.seed, workers, console.failed)
        if kept:
            write(found.predictions, "jsonl", kept.out)
        if format == "json":
            tables = [table._asdict() for table in found.tables]
            print(json.dumps({**found.scores, "tables": tables}), file=screen.out)
        else:
            job.report(found.tables, format, screen)


def _settings(options: Namespace) -> dict[str, object]:
    return {name: value for name in SETTINGS if (value := getattr(options, name)) is not None}


def _task(options: Namespace, stages: Stages) -> tasks.Task:
    return tasks.choose(options.task or "topics", options.method, _settings(options), stages)


def _keep_other_files(path: str) -> None:
    start = b""
    if os.path.isfile(path):
        with suppress(OSError), open(path, "rb") as file:
            start = file.read(len(MAGIC))
    if start not in (b"", MAGIC):
        raise OutputError(f"{path}: it exists and is not a model; choose another name")
