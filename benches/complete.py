"""Times `queens square complete` beside CP-SAT on one thread, and compares the verdicts.

CP-SAT is handed the free cells, so it is spared reading the file and applying the given queens.
"""

import argparse
import json
import tempfile
from pathlib import Path

from timing import median_run, print_row, require, run, run_peer


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--queens", default="target/release/queens")
    parser.add_argument("--limit", type=float, default=10, help="seconds for CP-SAT")
    parser.add_argument("files", type=Path, nargs="+")
    arguments = parser.parse_args()

    peer_total = our_total = slowest = 0.0
    print_row("File", "Verdict", "CP-SAT, CPU s", "queens, CPU s", "Two threads, wall s")
    for file in arguments.files:
        command = (arguments.queens, "square", "complete", file)
        formula = run(*command, "--export-cnf").output.splitlines()
        free = [[int(x) for x in line.split()[3:]] for line in formula if line.startswith("c cell")]
        with tempfile.NamedTemporaryFile("w") as start:
            json.dump(free, start)
            start.flush()
            verdict, seconds = run_peer("completion", arguments.limit, start.name)
        one, two = (median_run(*command, "--json", "--threads", threads) for threads in (1, 2))
        status = one.json()["status"]
        require(verdict in (None, status) and two.json()["status"] == status, str(file))
        print_row(file.stem, status, "timeout" if verdict is None else seconds, one.cpu, two.wall)
        peer_total, our_total = peer_total + seconds, our_total + one.cpu
        slowest = max(slowest, two.wall)
    print_row("All", "", peer_total, our_total, f"at most {slowest:.2g}")


if __name__ == "__main__":
    main()
