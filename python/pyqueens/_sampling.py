"""Uniform random solutions of the square, and what they say of all solutions."""

from __future__ import annotations

import json
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._errors import InputError, Stopped
from ._inputs import Source, file_name, placed
from ._lists import Solutions
from ._numbers import Indices
from ._options import Base, FileName, SearchOptions
from ._requests import Question, Run
from ._results import Field, Result, required

if TYPE_CHECKING:
    from typing_extensions import Unpack


class CountEstimate(Result):
    """About how many solutions there are.

    ln_count: The natural logarithm of their number; minus infinity if there is none.
    ln_count_error: Its standard error, which is also the relative error of the number.
    runs: The independent runs behind it; 0 if the solutions were counted.
    """

    status = required("status", str)
    ln_count = Field(lambda fields: float(fields.get("ln_count", "-inf")))
    ln_count_error = Field(lambda fields: float(fields.get("ln_count_error", 0)))
    runs = Field(lambda fields: int(fields.get("runs", 0)))


def _question(
    task: str, options: SearchOptions, given: Source | None, base: Base | None, **fields: Any
) -> Question:
    return Question(task, options, **placed("given", given, base), **fields)


def _finished(question: Question) -> Run:
    run = question.ask()
    if run.is_stopped:
        raise Stopped("stopped before the answer was known")
    return run


def sample(
    side: int,
    count: int = 1,
    *,
    seed: int | None = None,
    given: Source | None = None,
    base: Base | None = None,
    **options: Unpack[SearchOptions],
) -> Indices:
    """Solutions that are uniformly random, as each row's column, in the shape (count, side).

    seed: The same one gives the same solutions. The default is 0.
    given: Queens and blocked cells, as in `complete`. With no solution, the array has no rows.

    >>> sample(50, 3, seed=1).shape
    (3, 50)
    """
    question = _question("sample-square", options, given, base, side=side, count=count, seed=seed)
    return Solutions(question).collect().columns.reshape(-1, side)


def estimate(
    side: int,
    *,
    runs: int | None = None,
    seed: int | None = None,
    given: Source | None = None,
    base: Base | None = None,
    **options: Unpack[SearchOptions],
) -> CountEstimate:
    """About how many solutions there are, after 10 s, the `time_limit`, or so many `runs`.

    >>> round(estimate(20, runs=100).ln_count)
    24
    """
    question = _question("estimate-square", options, given, base, side=side, runs=runs, seed=seed)
    run = _finished(question)
    return CountEstimate(run.records[0], run)


def density(
    side: int,
    *,
    samples: int | None = None,
    seed: int | None = None,
    given: Source | None = None,
    base: Base | None = None,
    **options: Unpack[SearchOptions],
) -> NDArray[np.int64]:
    """How many solutions have a queen on each cell. Each row adds up to the solutions behind it.

    samples: The default is all solutions up to 16 open rows, and else 10,000 samples.

    >>> density(4)[0]
    array([0, 1, 1, 0])
    """
    fields = {"side": side, "samples": samples, "seed": seed}
    run = _finished(_question("square-density", options, given, base, **fields))
    scores = json.loads(run.records[0].board or "{}").get("scores")
    return np.array(scores, np.int64) if scores else np.zeros((side, side), np.int64)


def heat_map(
    side: int,
    output: FileName,
    *,
    samples: int | None = None,
    seed: int | None = None,
    given: Source | None = None,
    base: Base | None = None,
    **options: Unpack[SearchOptions],
) -> None:
    """Draws the `density` in a file: .svg or .png.

    >>> heat_map(8, "density.png")
    >>> Path("density.png").read_bytes()[1:4]
    b'PNG'
    """
    path = Path(file_name("output", output) or "")
    format = _native.picture_format(path)
    fields = {"side": side, "samples": samples, "seed": seed, "format": format}
    report = _finished(_question("square-density", options, given, base, **fields)).report
    if report.pictures is None:
        raise InputError("no solution exists, so there is nothing to draw")
    report.pictures.save(path)
