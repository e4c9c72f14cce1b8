"""Making and explaining puzzles, and Star Battle."""

import pickle

import numpy as np
import pytest

import pyqueens as q


@pytest.mark.parametrize(("kind", "stars"), [("regions", 1), ("regions", 2), ("queens", 1)])
def test_a_new_puzzle_goes_into_every_function(kind, stars):
    puzzles = q.puzzle.make(kind, 9, 3, difficulty="medium", stars=stars, seed=5)
    assert len(set(puzzles)) == 3
    assert puzzles == q.puzzle.make(kind, 9, 3, difficulty="medium", stars=stars, seed=5, threads=1)
    for puzzle in puzzles:
        assert (puzzle.board.stars, puzzle.difficulty) == (stars, "medium")
        assert q.square.count_completions(puzzle) == 1
        assert q.square.complete(puzzle).placement == puzzle.solution
        assert q.verify(puzzle.solution, problem=puzzle).valid
        assert str(puzzle).count("Q") - str(puzzle).count("Q!") == len(puzzle.given.queens)
        explanation = q.puzzle.explain(puzzle)
        assert (explanation.unique, explanation.difficulty) == (True, "medium")
        placed = np.concatenate([puzzle.given.queens, *(step.queens for step in explanation.steps)])
        assert q.Placement(puzzle.board, placed) == puzzle.solution
        assert pickle.loads(pickle.dumps(puzzle)).solution == puzzle.solution


def test_an_array_of_regions_takes_stars():
    [puzzle] = q.puzzle.make("regions", 9, stars=2)
    regions = puzzle.board.regions
    assert q.regions.count(regions, stars=2) == 1
    assert q.regions.solve(regions, stars=2).placement == puzzle.solution
    assert list(q.regions.solutions(regions, stars=2)) == [puzzle.solution]


def test_a_hint_counts_from_0():
    [puzzle] = q.puzzle.make("regions", 7)
    right = puzzle.solution.queens
    assert q.puzzle.hint(puzzle, right[:2], crosses=right[4:]).wrong.tolist() == right[4].tolist()
    assert q.puzzle.hint(puzzle, right[:-1]).step.queens.tolist() == [right[-1].tolist()]
    assert str(q.puzzle.hint(puzzle, right)) == "The puzzle is solved."
    with pytest.raises(q.InputError, match="off the square"):
        q.puzzle.hint(puzzle, [(7, 0)])


def test_a_batch_that_is_cut_short_or_impossible_raises():
    with pytest.raises(q.Stopped) as stopped:
        q.puzzle.make("regions", 8, 10**6, time_limit=0.2)
    assert stopped.value.partial == q.puzzle.make("regions", 8, len(stopped.value.partial))
    with pytest.raises(q.LimitError, match="could be made: only 1"):
        q.puzzle.make("queens", 4, 2)
