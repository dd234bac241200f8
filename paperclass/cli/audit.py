"""`compare`, `explain`, `inspect` and `reproduce`."""

import json
from contextlib import suppress
from pathlib import Path

from paperclass.cli.job import Job
from paperclass.errors import InputError, SettingError
from paperclass.evaluation import randomization
from paperclass.paper import Table
from paperclass.pipeline import explanation
from paperclass.pipeline.comparison import aligned
from paperclass.pipeline.corpus import gather, require_distinct_ids
from paperclass.pipeline.tasks import TASKS, zoned
from paperclass.readers import Entry, sole
from paperclass.store import bundled, load


def compare(job: Job) -> None:
    """Run the paired randomization test."""
    options = job.options
    gold, a, b = aligned(job.entries(labelled=True), options.a, options.b)
    found = randomization.compare(
        gold, a, b, rounds=options.rounds, seed=options.seed, one_sided=options.one_sided
    )
    rows = tuple((metric, *figures) for metric, figures in found.items())
    note = (
        f"A is {options.a} and B is {options.b}. {len(gold):,} papers, {options.rounds:,} rounds, "
        f"{'one' if options.one_sided else 'two'}-sided."
    )
    table = Table("Paired randomization test", ("Metric", "A", "B", "p"), rows, note, 4)
    with job.output() as output:
        output.report([table], json.dumps({name: c._asdict() for name, c in found.items()}))


def explain(job: Job) -> None:
    """Trace one paper's answers."""
    tasks = [job.options.task] if job.options.task else TASKS
    with job.output() as output:
        output.report(explanation.explain(_chosen(job), job.stages(), tasks))


def inspect(job: Job) -> None:
    """Show what a model holds."""
    model = load(job.options.file) if job.options.file else bundled(job.options.task)
    with job.output() as output:
        whole = explanation.dump(model) if output.format == "json" else ""
        output.report(explanation.describe(model), whole)


def reproduce(job: Job) -> None:
    """Rerun the topics paper's tables, and the rhetoric paper's where its stand-in data is."""
    from paperclass.experiments import rhetoric, topics

    options, console = job.options, job.console
    data, seed, tables = Path(options.inputs[0]), options.seed, []
    has_both = (data / "rhetoric").is_dir()
    if options.paper == "rhetoric" and not has_both:
        raise SettingError(f"{data}: name the public data's folder, which holds rhetoric/")
    options.inputs = [str(data / "acl")] if has_both else options.inputs
    with job.output() as output, job.workers() as workers:
        if options.paper != "rhetoric":
            zones = workers.each(zoned, job.entries(labelled=True))
            examples = gather("topics", zones, console.failed).examples
            require_distinct_ids(examples)
            segments, labels = [e.features for e in examples], [e.labels for e in examples]
            tables += topics.reproduce(
                segments, labels, everything=options.all, seed=seed, run=workers.map
            )
        if has_both and options.paper != "topics":
            tables += rhetoric.reproduce(data, seed=seed, run=workers.map)
        console.clear()
        output.report(tables)


def _chosen(job: Job) -> Entry:
    wanted, source = job.options.id, job.options.inputs[0]
    if wanted is None or not (source == "-" or Path(source).exists()):
        return sole(job.entries(), "choose one with --id")
    for entry in job.entries():
        with suppress(InputError):  # a record's own id shows only once it is read
            is_record = entry.id != Path(entry.source).stem
            if entry.id == wanted or (is_record and entry.read().id == wanted):
                return entry
    raise InputError(f"{source}: no paper has the id {wanted!r}")
