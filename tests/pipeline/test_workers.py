import itertools
import multiprocessing.connection
import os
import threading
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest

import paperclass
from paperclass.pipeline.workers import Workers
from paperclass.readers import scan

LOCK = threading.Lock()


def pid(paper):
    return os.getpid()


def locked(paper):
    return LOCK.locked()


def die(paper):
    os._exit(9)


def die_while_answering(paper):
    def half(pipe, answer):
        os.write(pipe.fileno(), b"\0\1\0\0half")
        os._exit(9)

    multiprocessing.connection.Connection.send = half


def first_is_slowest(number):
    time.sleep(0 if number else 0.1)
    return 1 // (9 - number)


def many(count):
    return scan({"id": str(i), "title": "Parsing"} for i in range(count))


def test_little_work_stays_in_this_process_and_much_work_leaves_it():
    with Workers(2) as workers:
        assert set(workers.each(pid, many(3))) == {os.getpid()}
        assert os.getpid() not in set(workers.each(pid, many(400)))


@pytest.mark.parametrize("death", [die, die_while_answering])
def test_a_killed_worker_is_an_error_and_no_hang(death):
    with pytest.raises(paperclass.PaperclassError, match="killed"), Workers(2) as workers:
        list(workers.each(death, many(400)))


def test_steps_come_back_in_order_with_their_errors_and_no_worker_is_left():
    with Workers(2) as workers:
        list(workers.each(pid, many(400)))
        steps = workers.map(first_is_slowest, range(10))
        assert list(itertools.islice(steps, 9)) == [0] * 8 + [1]
        with pytest.raises(ZeroDivisionError):
            next(steps)
    assert multiprocessing.active_children() == []


def test_work_is_done_here_where_processes_cannot_start(monkeypatch):
    def refuse(*arguments, **options):
        raise PermissionError

    monkeypatch.setattr("multiprocessing.process.BaseProcess.start", refuse)
    with Workers(2) as workers:
        assert list(workers.each(pid, many(400))) == [os.getpid()] * 400


def test_a_lock_that_another_thread_holds_is_not_copied_into_workers():
    with LOCK, ThreadPoolExecutor(1) as thread, Workers(2) as workers:
        assert set(thread.submit(workers.each, locked, many(400)).result()) == {False}


def test_a_fault_on_one_paper_costs_only_that_paper():
    first, second = Workers().each(lambda paper: 1 / int(paper.id), many(2))
    assert "ZeroDivisionError" in first.error
    assert second == 1


@pytest.mark.parametrize("jobs", [1, 2])
def test_an_endless_input_streams(jobs):
    papers = ({"id": str(i), "title": "Parsing"} for i in itertools.count())
    results = paperclass.batch(papers, topics_only=True, jobs=jobs)
    assert [result.id for result in itertools.islice(results, 3)] == ["0", "1", "2"]
    del results
    assert multiprocessing.active_children() == []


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
