"""Answers against known values and brute force."""

import itertools
import json
import re
from functools import partial
from pathlib import Path

import numpy as np
import pytest

import pyqueens as q


def brute_force(side):
    return [
        list(columns)
        for columns in itertools.permutations(range(side))
        if all(len({row + sign * x for row, x in enumerate(columns)}) == side for sign in (1, -1))
    ]


def test_every_request_of_the_library_has_a_function(repository):
    table = re.search(r"\nrequests! \{(.*?)\}", (repository / "src/task/mod.rs").read_text(), re.S)
    structs = re.findall(r"\b[A-Z]\w+", table[1])
    names = [re.sub(r"\B([A-Z])", r"-\1", name).lower() for name in structs]
    source = "".join(path.read_text() for path in repository.glob("python/pyqueens/*.py"))
    assert len(names) > 20
    assert [name for name in names if f'"{name}"' not in source] == []


@pytest.mark.parametrize("side", range(1, 8))
def test_the_square_in_every_form(side):
    expected = brute_force(side)
    count = q.square.count(side)
    assert type(count) is int and count == len(expected)
    assert [each.columns.tolist() for each in q.square.solutions(side)] == expected
    assert q.square.solutions(side).collect().columns.tolist() == expected
    first = q.square.first(side)
    assert ([first.columns.tolist()] if first else []) == expected[:1]


@pytest.mark.parametrize(
    ("side", "keywords", "expected"),
    [
        (8, {"unique": True}, 12),
        (7, {"torus": True}, 28),
        (4, {"rooks": 2}, 20),
        (4, {"pieces": 2}, 44),
        (3, {"columns": 4}, 4),
        (10, {"moves": "amazon"}, 4),
    ],
)
def test_a_variant_counts_and_lists_alike(side, keywords, expected):
    batch = q.square.solutions(side, **keywords).collect()
    assert q.square.count(side, **keywords) == len(set(batch)) == expected
    verdict = q.verify(batch)
    assert verdict.valid and verdict.placements == expected


def test_methods_backends_and_threads_reach_the_library():
    assert q.square.count.report(9, method="join").method == "join"
    assert q.triangle.count.report(8, method="halves").method == "halves"
    assert q.square.count.estimate(9, threads=3, sample_time=0.01).threads == 3
    assert {q.square.count(10, backend=name) for name in q.backends()} == {724}


def test_the_linear_cubes_of_a_prime_side():
    prime = 1009
    assert q.cube.count_linear(prime) == prime * (prime - 5) * (prime - 7)


def test_full_cubes():
    assert q.cube.count(11, unique="rotations") == 11
    assert q.cube.count(11, torus=True, checkpoint="torus.json") == 264
    assert q.cube.count(11, periodic=True) == 264
    assert q.cube.count(11, checkpoint="cubes.json") == 264
    stored = q.cube.solutions(11, checkpoints=["cubes.json"], unique=True).collect()
    assert stored.queens.shape == (6, 121, 3)
    assert stored.queens.min() == 0 and stored.queens.max() == 10


def test_the_coefficients_of_a_linear_cube_count_from_0():
    for cube in q.cube.linear(11, limit=30).collect()[::7]:
        (info,) = q.cube.info(cube)
        (a, b, c), (rows, columns, layers) = info.coefficients, cube.queens.T
        assert ((a * rows + b * columns + c) % 11 == layers).all()


def test_a_cube_is_completed_from_a_grid_of_layers():
    cube = next(q.cube.linear(11))
    grid = np.empty((11, 11), int)
    grid[cube.queens[:, 0], cube.queens[:, 1]] = cube.queens[:, 2]
    assert q.verify(grid, full=True).read_as == "cube"
    grid[5:] = -1
    assert q.cube.complete(grid).placement == cube


def test_the_largest_placements():
    found = q.cube.place(8, steps=200, seed=3)
    assert found.placement == q.cube.place(8, steps=200, seed=3).placement
    assert found.status == "found" and found.bound >= len(found.queens)
    assert len(q.cube.place(8, steps=1, start=found).queens) >= len(found.queens)
    assert q.cube.maximum(3, unique=True).count == len(list(q.cube.maxima(3, unique=True)))
    assert q.cube.maximum(2, dim=4).queens.shape == (1, 4)


def test_a_completion_without_a_solution_has_no_queens():
    answer = q.square.complete([0, -1, -1, -1])
    assert not answer and answer.placement is None and len(answer.queens) == 0
    assert q.verify(answer, problem="Q...\n....\n....\n....").valid


def test_a_board_of_your_own():
    board = q.Board("square", 6, blocked=[(0, 1)])
    expected = [columns for columns in brute_force(6) if columns[0] != 1]
    assert sorted(q.square.completions(board).collect().columns.tolist()) == expected
    start = q.Placement(q.Board("triangle", 5, blocked=[(3, 1)]), [(2, 1)])
    assert q.triangle.count_completions(start) == 5
    marks = [".", "..", ".Q.", ".x..", "....."]
    assert q.triangle.count_completions([list(row) for row in marks]) == 5
    assert q.triangle.complete([[0], [0, 0], [1, 0, 0]]).queens.tolist() == [[1, 1], [2, 0]]


def test_regions(repository):
    answer = q.regions.solve(repository / "examples/regions.txt")
    assert answer.unique and answer.columns.tolist() == [6, 3, 7, 1, 4, 0, 5, 2]
    labels = answer.board.regions
    assert sorted(labels[tuple(answer.queens.T)]) == list(range(8))
    assert q.regions.count(labels) == 1


def test_a_verdict():
    verdict = q.verify([0, 0, 1])
    assert not verdict and verdict.cells.tolist() == [[0, 0], [1, 0]]
    assert str(verdict).startswith("rejected: ") and verdict.fault in str(verdict)
    assert q.verify([(0, 1), (1, 3)]) and not q.verify([(0, 1), (1, 3)], full=True)
    assert q.verify([(0, 0, 0), (1, 2, 3)], form="cells")
    assert q.verify({(0, 1), (1, 3), (2, 0), (3, 2)}, full=True)
    assert q.verify({(1, 3, 0, 2), (2, 0, 3, 1)}, full=True).placements == 2
    assert not q.verify([1, 3, 0, 2], problem=[2, -1, -1, -1])
    assert q.verify([1, 3, 0, 2], problem=[1, -1, -1, -1])


def test_grading():
    board = [[9, 0, 0], [0, 1, 3], [0, 4, 0]]
    best = q.score(board, queens=1)
    assert q.verify(best).unchecked == ("optimal",)
    assert q.verify(best, problem=board, queens=1, optimal=True).unchecked == ()
    verdict = q.verify(best, problem=board, queens=1, minimize=True, optimal=True)
    assert not verdict


def test_json_counts_from_1_as_the_command_does():
    answer = q.square.first(4)
    for text in (answer.to_json(), answer.placement.to_json()):
        assert json.loads(text)["queens"] == [[1, 2], [2, 4], [3, 1], [4, 3]]
        assert q.verify(text) and q.verify(json.loads(text))


@pytest.mark.parametrize("answer", ["key.txt", "./key.txt", ["key.txt"], {"file": "key.txt"}])
def test_an_answer_cannot_pass_by_naming_a_file(answer):
    Path("key.txt").write_text("2 4 1 3")
    start = [1, -1, -1, -1]
    assert q.verify(Path("key.txt"), problem=start)
    assert not q.verify(answer, problem=start)
    readers = [q.verify, q.show, q.cube.info, partial(q.picture, format="svg")]
    for read in [*readers, partial(q.render, output="key.svg")]:
        with pytest.raises(q.InputError) as error:
            read(answer)
        assert "key.txt: " not in str(error.value)
        assert ("pass a `Path`" in str(error.value)) == isinstance(answer, str)
