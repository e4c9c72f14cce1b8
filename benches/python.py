"""Times the installed `pyqueens`: a long list against the command, and short calls against Rust."""

# The package is installed only to run this.
# mypy: disable-error-code="import-not-found"

import argparse
import json
import os
import signal
import statistics
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pyqueens as q
from pyqueens._native import seconds_in_rust

from timing import print_row, require, run

SOLUTIONS = {8: 92, 12: 14_200, 13: 73_712, 14: 365_596, 15: 2_279_184, 16: 14_772_512}


def time_command(queens: str, side: int) -> tuple[float, float]:
    """Wall and CPU seconds. The output is thrown away, which is the command's best case."""
    start = time.perf_counter()
    command = [queens, "square", "list", str(side), "--quiet"]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    require(process.returncode == 0, "the command failed")
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime


def check_solutions(columns: Any, side: int) -> None:
    """As many as there are, all legal and in strictly rising order: so each of them, once."""
    require(columns.shape == (SOLUTIONS[side], side), "the number of solutions")
    for start in range(0, len(columns), 1 << 16):
        part = columns[max(start - 1, 0) : start + (1 << 16)].T.astype(np.int64, order="C")
        rows = np.arange(side)[:, None]
        require(part.min() >= 0 and part.max() < side, "a queen is off the board")
        for lines in (part, part + rows, part - rows + side):
            bits = 1 << lines
            require((bits.sum(axis=0) == np.bitwise_or.reduce(bits)).all(), "an attack")
        keys = (part.astype(np.uint64) << (4 * rows[::-1]).astype(np.uint64)).sum(axis=0)
        require((keys[1:] > keys[:-1]).all(), "the order")


def time_list(queens: str, side: int, rounds: int) -> None:
    ours, theirs = [], []
    for index in range(rounds):
        theirs.append(time_command(queens, side))
        wall, cpu = time.perf_counter(), time.process_time()
        columns = q.square.solutions(side).collect().columns
        ours.append((time.perf_counter() - wall, time.process_time() - cpu))
        require(len(columns) == SOLUTIONS[side], "the number of solutions")
        if index == 0:
            check_solutions(columns, side)
        del columns
    require(int(run(queens, "square", "count", side).output) == SOLUTIONS[side], "the command")
    print_row(f"All solutions of side {side}", "One array, s", "The command, s", "Ratio")
    for label, python, command in zip(
        ["Wall", "CPU"], np.median(ours, axis=0), np.median(theirs, axis=0), strict=True
    ):
        print_row(label, float(python), float(command), float(python / command))


def time_call(label: str, call: Callable[[], bool], request: dict[str, Any], calls: int) -> None:
    """The two take turns, so that both meet the same load."""
    text, python, rust = json.dumps(request), [], []
    for _ in range(calls):
        start = time.perf_counter()
        is_right = call()
        python.append(time.perf_counter() - start)
        rust.append(seconds_in_rust(text, "{}"))
        require(is_right, f"the answer of {label}")
    ours, theirs = (1e6 * statistics.median(times) for times in (python, rust))
    print_row(label, ours, theirs, ours - theirs)


def time_calls(calls: int) -> None:
    board = np.random.default_rng(1).integers(0, 100, (8, 8))
    solutions = q.square.solutions(8).collect().columns
    best, first = board[np.arange(8), solutions].sum(axis=1).max(), solutions[0].tolist()
    print_row("Median call on side 8", "Python, µs", "Rust, µs", "More, µs")
    cases: dict[str, tuple[Callable[[], bool], dict[str, Any]]] = {
        "square.count": (lambda: q.square.count(8) == 92, {"task": "count-square", "side": 8}),
        "square.first": (
            lambda: q.square.first(8).queens[:, 1].tolist() == first,
            {"task": "first-square", "side": 8},
        ),
        "square.solutions": (
            lambda: len(q.square.solutions(8).collect()) == 92,
            {"task": "list-square", "side": 8},
        ),
        "score": (
            lambda: q.score(board, queens=8).score == best,
            {"task": "score", "board": str(board.tolist()), "queens": 8},
        ),
        "verify": (
            lambda: q.verify(first).valid,
            {"task": "verify", "input": str(first), "base": 0},
        ),
    }
    for label, (call, request) in cases.items():
        time_call(label, call, request, calls)


def time_grading(calls: int) -> None:
    """Half the answers are solutions, and the others have two rows exchanged."""
    random, problem = np.random.default_rng(1), "........\n" * 8
    solutions = (q.square.solutions(8).collect().columns + 1).tolist()
    lists = [list(solutions[index]) for index in random.integers(92, size=10 * calls)]
    for columns, row in zip(lists[::2], random.integers(7, size=5 * calls), strict=True):
        columns[row], columns[row + 1] = columns[row + 1], columns[row]
    expected = [columns in solutions for columns in lists]
    forms: dict[str, Callable[[list[int]], str]] = {
        "Columns": str,
        "A grid": lambda xs: "\n".join(" ".join(".Q"[x == y] for y in range(1, 9)) for x in xs),
    }
    print_row("An answer of side 8", "In a batch, µs", "Alone, µs")
    for label, write in forms.items():
        answers, start = [write(columns) for columns in lists], time.perf_counter()
        together = [verdict.valid for verdict in q.grade(answers, problem)]
        middle = time.perf_counter()
        alone = [q.verify(answer, problem=problem).valid for answer in answers[:calls]]
        end = time.perf_counter()
        require(together == expected and alone == expected[:calls], "the verdicts")
        print_row(label, 1e6 * (middle - start) / len(answers), 1e6 * (end - middle) / calls)


def time_puzzles() -> None:
    """Side 10 has only 4,611 different puzzles, so 10,000 of them take several batches."""
    print_row("10,000 queens puzzles, one thread", "Wall, s")
    for side, batches in [(10, 10), (11, 1)]:
        start, count = time.perf_counter(), 10_000 // batches
        made = [q.puzzle.make("queens", side, count, seed=at, threads=1) for at in range(batches)]
        print_row(f"Side {side}, in batches of {count}", time.perf_counter() - start)
        for batch in made:
            require(len(set(batch)) == count, "the number of puzzles")
            require(all(q.square.count_completions(one) == 1 for one in batch[:20]), "a puzzle")


def time_ctrl_c() -> None:
    searches: dict[str, Callable[[Path], object]] = {
        "square.count(22)": lambda path: q.square.count(22, checkpoint=path),
        "triangle.count(40)": lambda path: q.triangle.count(40, checkpoint=path),
        "cube.count(17)": lambda path: q.cube.count(17, checkpoint=path),
        "cube.place(20)": lambda path: q.cube.place(20, checkpoint=path),
        "cube.maximum(7)": lambda path: q.cube.maximum(7, checkpoint=path),
        "square.first(120)": lambda path: q.square.first(120, checkpoint=path),
    }
    sent = []

    def interrupt() -> None:
        sent.append(time.perf_counter())
        os.kill(os.getpid(), signal.SIGINT)

    signal.signal(signal.SIGINT, signal.default_int_handler)
    print_row("Ctrl-C after 1 s", "Ends after, s")
    for label, search in searches.items():
        with tempfile.TemporaryDirectory() as folder:
            path, timer = Path(folder, "saved.json"), threading.Timer(1, interrupt)
            timer.start()
            try:
                search(path)
            except KeyboardInterrupt:
                print_row(label, time.perf_counter() - sent[-1])
                require(q.status(path).status in ("stopped", "found"), f"the checkpoint of {label}")
            else:
                timer.cancel()
                require(False, f"{label} ended by itself")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--queens", default="target/release/queens")
    parser.add_argument("--side", type=int, choices=SOLUTIONS, default=16)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--calls", type=int, default=1000)
    arguments = parser.parse_args()
    time_calls(arguments.calls)
    print()
    time_grading(arguments.calls)
    print()
    time_list(arguments.queens, arguments.side, arguments.rounds)
    print()
    time_puzzles()
    print()
    time_ctrl_c()


if __name__ == "__main__":
    main()
