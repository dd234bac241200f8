"""`compare`, `explain`, `inspect` and `reproduce`."""

import json
from argparse import Namespace
from contextlib import suppress
from itertools import islice
from pathlib import Path

from paperclass.cli.console import Console
from paperclass.cli.job import Job, opened
from paperclass.cli.options import REPORT_FORMATS
from paperclass.errors import InputError, SettingError
from paperclass.evaluation import randomization
from paperclass.paper import Paper, Table
from paperclass.pipeline import explanation
from paperclass.pipeline.comparison import aligned
from paperclass.pipeline.corpus import gather, require_distinct_ids, require_labels
from paperclass.pipeline.tasks import TASKS, zoned
from paperclass.store import bundled, load


def compare(options: Namespace, console: Console) -> None:
    """Run the paired randomization test."""
    job = Job(options, console)
    format = job.format(REPORT_FORMATS)
    gold, a, b = aligned(job.entries(labelled=True), options.a, options.b)
    found = randomization.compare(
        gold, a, b, rounds=options.rounds, seed=options.seed, one_sided=options.one_sided
    )
    rows = tuple((metric, *figures) for metric, figures in found.items())
    note = (
        f"A is {options.a} and B is {options.b}. {len(gold):,} papers, {options.rounds:,} rounds, "
        f"{'one' if options.one_sided else 'two'}-sided."
    )
    with opened(options.output) as screen:
        if format == "json":
            print(json.dumps({name: c._asdict() for name, c in found.items()}), file=screen.out)
        else:
            table = Table("Paired randomization test", ("Metric", "A", "B", "p"), rows, note, 4)
            job.report([table], format, screen)


def explain(options: Namespace, console: Console) -> None:
    """Trace one paper's answers."""
    job = Job(options, console)
    stages, format = job.stages(), job.format(REPORT_FORMATS)
    tasks = [options.task] if options.task else TASKS
    with opened(options.output) as screen:
        job.report(explanation.explain(_chosen_paper(job), stages, tasks), format, screen)


def inspect(options: Namespace, console: Console) -> None:
    """Show what a model holds."""
    job = Job(options, console)
    model = load(options.file) if options.file else bundled(options.task)
    format = job.format(REPORT_FORMATS)
    with opened(options.output) as screen:
        if format == "json":
            print(explanation.dump(model), file=screen.out)
        else:
            job.report(explanation.describe(model), format, screen)


def reproduce(options: Namespace, console: Console) -> None:
    """Rerun the topics paper's tables, and the rhetoric paper's where its stand-in data is."""
    from paperclass.experiments import rhetoric, topics

    data, seed, tables = Path(options.inputs[0]), options.seed, []
    has_both = (data / "rhetoric").is_dir()
    if options.paper == "rhetoric" and not has_both:
        raise SettingError(f"{data}: name the public data's folder, which holds rhetoric/")
    options.inputs = [str(data / "acl")] if has_both else options.inputs
    job = Job(options, console)
    format = job.format(REPORT_FORMATS)
    with opened(options.output) as screen, job.workers() as workers:
        if options.paper != "rhetoric":
            zones = workers.each(zoned, job.entries(labelled=True))
            examples = gather("topics", zones, console.failed).examples
            require_labels(examples)
            require_distinct_ids(examples)
            segments, labels = [e.features for e in examples], [e.labels for e in examples]
            tables += topics.reproduce(
                segments, labels, everything=options.all, seed=seed, run=workers.map
            )
        if has_both and options.paper != "topics":
            tables += rhetoric.reproduce(data, seed=seed, progress=console.meter("steps"))
        console.clear()
        job.report(tables, format, screen)


def _chosen_paper(job: Job) -> Paper:
    wanted, source = job.options.id, job.options.inputs[0]
    if wanted is None:
        first, *more = islice(job.entries(), 2)
        if more:
            raise SettingError(f"{source} holds several papers: choose one with --id")
        return first.read()
    for entry in job.entries():
        if entry.id == wanted:
            return entry.read()
        if entry.id != Path(entry.source).stem:  # a record's own id shows only once it is read
            with suppress(InputError):
                if (paper := entry.read()).id == wanted:
                    return paper
    raise InputError(f"{source}: no paper has the id {wanted!r}")
