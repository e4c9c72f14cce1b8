"""Placements as text, pictures, models and pages."""

from pathlib import Path
from typing import Any, Literal

from . import _native
from ._errors import InputError
from ._inputs import Source, Stored, as_answer, file_name, placed, source
from ._options import Base, FileName, ProblemKind, whole
from ._requests import Question

PictureFormat = Literal["svg", "png", "obj", "html"]


def question(
    task: str,
    placement: Source,
    form: str | None = None,
    base: Base | None = None,
    pick: int | None = None,
    problem: Source | None = None,
    input_as: ProblemKind | None = None,
    last: bool = False,
    **fields: Any,
) -> Question:
    choice = {"as": form, "pick": None if pick is None else whole("pick", pick) + 1}
    choice["problem"] = None if problem is None else source("problem", problem)
    given = placed("placement", as_answer(placement), base, "input")
    return Question(task, {}, **given, **choice, input_as=input_as, last=last, **fields)


def show(
    placement: Source,
    *,
    form: str | None = None,
    base: Base | None = None,
    pick: int | None = None,
    problem: Source | None = None,
    problem_as: ProblemKind | None = None,
    last: bool = False,
) -> str:
    """Anything that `verify` reads, drawn as text. `pick` chooses one of several, from 0.

    With a `problem`, the placement is drawn on its board.

    >>> print(show([1, 3, 0, 2]))
    . Q . .
    . . . Q
    Q . . .
    . . Q .
    4 queens on the square of side 4
    """
    asked = question("show", placement, form, base, pick, problem, problem_as, last)
    return asked.ask().text.removesuffix("\n")


def text_if_possible(placement: Stored) -> str | None:
    """`None` if the board is too large, or a piece is off it."""
    try:
        return question("show", placement).ask(quiet=True).text.removesuffix("\n")
    except InputError:
        return None


def picture(
    placement: Source,
    format: PictureFormat,
    *,
    form: str | None = None,
    base: Base | None = None,
    pick: int | None = None,
    problem: Source | None = None,
    problem_as: ProblemKind | None = None,
    last: bool = False,
) -> bytes:
    """The bytes of the file that `render` would write.

    >>> picture([1, 3, 0, 2], "svg")[:4]
    b'<svg'
    """
    choice = (form, base, pick, problem, problem_as, last)
    return question("render", placement, *choice, format=format).ask().report.output


def render(
    placement: Source,
    output: FileName,
    *,
    form: str | None = None,
    base: Base | None = None,
    pick: int | Literal["all"] | None = None,
    problem: Source | None = None,
    problem_as: ProblemKind | None = None,
    last: bool = False,
) -> None:
    """Draws a placement in a file: .svg, .png, .html, or .obj with an .mtl beside it.

    With `pick="all"`, each placement gets a file, numbered from 1: four-1.png, four-2.png.

    >>> render([1, 3, 0, 2], "four.png")
    >>> Path("four.png").read_bytes()[1:4]
    b'PNG'
    """
    path = Path(file_name("output", output) or "")
    format = _native.picture_format(path)
    one = None if isinstance(pick, str) and pick == "all" else pick
    draws_all = one is not pick
    choice = (form, base, one, problem, problem_as, last)
    asked = question("render", placement, *choice, format=format, name=path.stem, all=draws_all)
    if pictures := asked.ask().report.pictures:
        pictures.save(path)
