"""`analyze` and `classify`."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator

from paperclass.cli.job import Job
from paperclass.errors import InputError
from paperclass.paper import Result
from paperclass.writers import write

_KINDS_NAMED = 5


def analyze(job: Job) -> None:
    """Write an answer for each paper, and then a summary."""
    options, console, stages, counts = job.options, job.console, job.stages(), Counter[str]()
    stage = stages.analyze if options.command == "analyze" else stages.classify
    folder = os.path.dirname(options.output or "")
    with job.output() as (out, format, colour, width), job.workers() as workers:
        results = _tallied(workers.each(stage, job.entries()), counts, job, out.isatty())
        write(results, format, out, folder=folder, colour=colour, width=width)
        if counts["failed"] == counts.total():
            console.status = 2
            if options.output:
                raise InputError(f"no paper could be read, so {options.output} was not written")
    if console.status < 2 and (format == "text" or options.output or job.skipped):
        console.say(_summary(counts, job.skipped, options.output))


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


def _summary(counts: Counter[str], skipped: list[str], output: str | None) -> str:
    kinds = ("confident", "unsure", "out_of_scope", "no_text", "failed")
    shares = ", ".join(f"{counts[k]:,} {k.replace('_', ' ')}" for k in kinds if counts[k])
    parts = [f"{_some(counts.total(), 'paper')}: {shares}."]
    if skipped:  # by their extensions, so that papers in Word files are missed by nobody
        ends = Counter(os.path.splitext(path)[1].lower() or "no extension" for path in skipped)
        named = ", ".join(end for end, _ in ends.most_common(_KINDS_NAMED))
        parts.append(f"{_some(len(skipped), 'other file')} skipped ({named}).")
    return " ".join(parts + ([f"Wrote {output}."] if output else []))


def _some(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
