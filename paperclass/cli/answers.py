"""`analyze` and `classify`."""

from argparse import Namespace
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from paperclass.cli.console import Console
from paperclass.cli.job import Job, opened
from paperclass.cli.options import RESULT_FORMATS
from paperclass.errors import InputError
from paperclass.paper import Result
from paperclass.writers import write


def analyze(options: Namespace, console: Console) -> None:
    """Write an answer for each paper, and then a summary."""
    job = Job(options, console)
    stages, format, counts = job.stages(), job.format(RESULT_FORMATS), Counter[str]()
    stage = stages.analyze if options.command == "analyze" else stages.classify
    folder = Path(options.output).parent if options.output else None
    with job.workers() as workers, opened(options.output) as (out, colour, width):
        results = _tallied(workers.each(stage, job.entries()), counts, job, out.isatty())
        write(results, format, out, folder=folder, colour=colour, width=width)
        if counts["failed"] == counts.total():
            console.status = 2
            if options.output:
                raise InputError(f"no paper could be read, so {options.output} was not written")
    if console.status < 2 and (format == "text" or options.output or job.skipped):
        console.say(_summary(counts, len(job.skipped), options.output))


classify = analyze


def _tallied(
    results: Iterable[Result], counts: Counter[str], job: Job, on_screen: bool
) -> Iterator[Result]:
    for result in results:
        counts["failed" if result.error else result.topic_status] += 1
        if result.error:
            job.console.failed(result)
        if result.error or result.topic_status in (job.options.only or [result.topic_status]):
            if on_screen:
                job.console.clear()
            yield result


def _summary(counts: Counter[str], skipped: int, output: str | None) -> str:
    kinds = ("confident", "unsure", "out_of_scope", "no_text", "failed")
    shares = ", ".join(f"{counts[k]:,} {k.replace('_', ' ')}" for k in kinds if counts[k])
    parts = [f"{_some(counts.total(), 'paper')}: {shares}."]
    parts += [f"{_some(skipped, 'other file')} skipped."] if skipped else []
    return " ".join(parts + ([f"Wrote {output}."] if output else []))


def _some(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
