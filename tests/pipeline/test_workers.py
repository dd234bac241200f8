import itertools
import multiprocessing
import os
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest

import paperclass
from paperclass.pipeline.workers import Workers
from paperclass.readers import scan


def pid(paper):
    return os.getpid()


def die(paper):
    os._exit(9)


def many(count):
    return scan({"id": str(i), "title": "Parsing"} for i in range(count))


def test_little_work_stays_in_this_process_and_much_work_leaves_it():
    with Workers(2) as workers:
        assert set(workers.each(pid, many(3))) == {os.getpid()}
        assert os.getpid() not in set(workers.each(pid, many(400)))


def test_a_killed_worker_is_an_error_and_no_hang():
    with pytest.raises(paperclass.PaperclassError, match="killed"), Workers(2) as workers:
        list(workers.each(die, many(400)))


def test_work_is_done_here_where_processes_cannot_start(monkeypatch):
    def refuse(*arguments, **options):
        raise PermissionError

    monkeypatch.setattr("concurrent.futures.ProcessPoolExecutor", refuse)
    with Workers(2) as workers:
        assert list(workers.each(pid, many(400))) == [os.getpid()] * 400


def test_a_fault_on_one_paper_costs_only_that_paper():
    first, second = Workers().each(lambda paper: 1 / int(paper.id), many(2))
    assert "ZeroDivisionError" in first.error
    assert second == 1


@pytest.mark.parametrize("jobs", [1, 2])
def test_an_endless_input_streams(jobs):
    papers = ({"id": str(i), "title": "Parsing"} for i in itertools.count())
    results = paperclass.batch(papers, topics_only=True, jobs=jobs)
    assert [result.id for result in itertools.islice(results, 3)] == ["0", "1", "2"]


@pytest.mark.parametrize(
    "executor",
    [ThreadPoolExecutor, lambda n: ProcessPoolExecutor(n, multiprocessing.get_context("spawn"))],
    ids=["threads", "spawn"],
)
def test_any_executor_gives_the_results_of_one_process(executor, records, small_model):
    papers = [*records * 4, "missing.pdf"]
    with executor(2) as pool:
        spread = list(paperclass.batch(papers, model=small_model, executor=pool))
        assert pool.submit(abs, -1).result() == 1  # it is left open
    assert spread == list(paperclass.batch(papers, model=small_model))
