"""Has VeriPB check small proofs of every kind, and reject the ones that were tampered with."""

import json
import os
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter
from decimal import Decimal
from pathlib import Path
from typing import Any

PROBLEM, PROOF = Path("p.opb"), Path("p.pbp")
seen: Counter[str] = Counter()


def prove(*arguments: str, board: str = "") -> Any:
    command = [sys.argv[1], *arguments, "--json", "--proof", "p"]
    run = subprocess.run(command, input=board, text=True, capture_output=True)
    assert run.returncode in (0, 3), (command, board, run.stderr)
    answer = json.loads(run.stdout)
    seen[f"{arguments[0]} {answer['status']}"] += 1
    return answer


def verdict() -> str | None:
    """What VeriPB has verified, or `None` if it rejects the proof."""
    run = subprocess.run(["veripb", PROBLEM, PROOF], text=True, capture_output=True)
    found = re.search(r"^s VERIFIED (.*)", run.stdout, re.MULTILINE)
    return found[1] if found and run.returncode == 0 else None


def expect(claim: str, *context: object) -> None:
    assert verdict() == claim, (claim, verdict(), *context)


def bounds(lower: object, upper: object) -> str:
    return f"BOUNDS {lower} <= obj <= {upper}"


def text_of(rows: list[list[str]]) -> str:
    return "".join(" ".join(row) + "\n" for row in rows)


def check_scores(rows: list[list[str]], *flags: str) -> Any:
    answer = prove("score", "-", *flags, board=text_of(rows))
    unit = re.search(r"in units of (\S+)\.\n", PROBLEM.read_text())
    assert unit
    scale = (1 if "--minimize" in flags else -1) / Decimal(unit[1])
    ends = [answer.get(name) for name in ("bound", "score")]
    expect(
        bounds(*("INF" if end is None else int(Decimal(end) * scale) for end in ends)), rows, flags
    )
    return answer


def check_random_scores(side: int) -> None:
    most, places = random.choice([(0, 0), (1, 0), (6, 0), (999, 0), (999, 2), (10**15, 0)])
    step, blocked = random.choice([1, 1, 6]), random.choice([0, 0, 0.1, 0.4])

    def cell() -> str:
        score = Decimal(step * random.randint(-most, most)).scaleb(-places)
        return "x" if random.random() < blocked else f"{score:f}"

    rows = [[cell() for _ in range(side)] for _ in range(side)]
    rows[0][0] = "0"
    pieces = random.choice([side, random.randint(0, side)])
    queens = random.choice([pieces, random.randint(0, pieces)])
    flags = ["--queens", str(queens), "--rooks", str(pieces - queens)]
    answer = check_scores(rows, *flags, *random.choice([[], ["--minimize"]]))
    if answer["status"] == "optimal":
        fixed = {kind: answer.get(kind, [])[::3] for kind in ("queens", "rooks")}
        Path("fixed").write_text(json.dumps({"board": {"shape": "square", "side": side}, **fixed}))
        check_scores(rows, *flags, "--fix", "fixed", *random.choice([[], ["--minimize"]]))


def check_completion(side: int) -> None:
    rows = [random.choices(".x", [6.5, max(side - 6.5, 1)], k=side) for _ in range(side)]
    rows[0][random.randrange(side)] = "Q"
    status = prove("square", "complete", "-", board=text_of(rows))["status"]
    expect("SATISFIABLE" if status == "found" else "UNSATISFIABLE", rows)


def check_first(side: int) -> None:
    queens = prove("square", "first", str(side)).get("queens") or []
    digits = "".join(str(column).zfill(len(str(side))) for _, column in queens)
    order = int(digits) if digits else "INF"
    expect(bounds(order, order), side)


def check_sums() -> None:
    check_first(42)
    proof = PROOF.read_text()
    # Without its true right side, the first sum's two sides leave a gap.
    cheat = re.sub(
        r"(@upper_0 red .* >= )(-?\d+)", lambda m: f"{m[1]}{int(m[2]) + 1}", proof, count=1
    )
    assert cheat != proof
    PROOF.write_text(cheat)
    assert verdict() is None
    side = 18
    product = [[str(row * column) for column in range(1, side + 1)] for row in range(1, side + 1)]
    assert check_scores(product, "--queens", str(side))["status"] == "optimal"
    assert "@upper_0 red" in PROOF.read_text()


def check_short_lines() -> None:
    check_first(38)
    proof = PROOF.read_text()
    # A short line that lacks one of its cells does not follow from the queens before it.
    cheat = re.sub(r"(@s\d+ red 1 ~short) 1 q_\d+_\d+", r"\1", proof)
    assert cheat != proof
    PROOF.write_text(cheat)
    assert verdict() is None


def check_cube(side: int, dim: int) -> None:
    size = len(prove("cube", "max", str(side), "--dim", str(dim))["queens"])
    expect(bounds(-size, -size), side, dim)


def dice(side: int) -> list[list[str]]:
    return [[str(random.randint(1, 6)) for _ in range(side)] for _ in range(side)]


def check_stopped_runs() -> None:
    stop = ["--time-limit", "0.3"]
    rows = [[str(random.randrange(1000)) for _ in range(90)] for _ in range(90)]
    assert check_scores(rows, "--queens", "90", *stop)["status"] == "stopped"
    cube = prove("cube", "max", "8", *stop)
    expect(bounds(-int(cube["bound"]), -len(cube["queens"])))
    assert prove("square", "first", "128", "--time-limit", "1")["status"] == "stopped"
    assert (verdict() or "").startswith("BOUNDS 1003")


def check_that_the_check_can_fail() -> None:
    rows = dice(12)
    answer = check_scores(rows, "--queens", "10", "--minimize")
    proof, best = PROOF.read_text(), int(answer["score"])
    raised = proof.replace(f"BOUNDS {best} {best}", f"BOUNDS {best + 1} {best + 1}")
    # Without the solution, only the derivation of the bound is left to fail.
    unsolved = re.sub(r"\nsol .*", "", proof)
    for lower, claim in [(best, bounds(best, "INF")), (best + 1, None)]:
        PROOF.write_text(unsolved.replace(f"BOUNDS {best} {best}", f"BOUNDS {lower} INF"))
        assert verdict() == claim
    PROOF.write_text(raised)
    assert verdict() is None
    row, column = answer["queens"][0]
    rows[row - 1][column % 12] = "-50"
    assert int(check_scores(rows, "--queens", "10", "--minimize")["score"]) < best
    # A proof repeats its objective. It must fail without that line too.
    for old in (proof, re.sub(r"\neobj .*", "", proof)):
        PROOF.write_text(old)
        assert verdict() is None


def main() -> None:
    random.seed(int(os.environ.get("SEED", 1)))
    for side in list(range(1, 14)) * 12:
        check_random_scores(side)
    for side in list(range(1, 25)) * 2:
        check_completion(side)
    for side in range(1, 25):
        check_first(side)
    for side, dim in [(1, 3), (2, 3), (3, 3), (4, 3), (3, 2), (6, 2), (2, 5), (3, 4)]:
        check_cube(side, dim)
    # The linear program alone proves these.
    for side, dim in [(6, 4), (3, 5), (3, 6)]:
        check_cube(side, dim)
    check_sums()
    check_short_lines()
    check_stopped_runs()
    check_that_the_check_can_fail()
    assert all(seen[f"{kind} infeasible"] > 5 for kind in ("score", "square")), seen
    print(f"VeriPB accepts {seen.total()} proofs, and rejects those that were changed")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        main()
