"""Times `queens square first` on one thread beside a reference, and compares the answers."""

import argparse

from timing import median_run, print_mean, print_row, require, run_peer


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--queens", default="target/release/queens")
    parser.add_argument("--reference", required=True, help="PROGRAM N prints the columns first")
    parser.add_argument("--peer-limit", type=float, default=30, help="seconds for CP-SAT")
    parser.add_argument("--peer-sides", type=int, default=29, help="the last side for CP-SAT")
    parser.add_argument("sides", type=int, nargs="*", default=[*range(29, 40), *range(41, 50, 2)])
    arguments = parser.parse_args()

    ratios = []
    print_row("Side", "CP-SAT, CPU s", "Reference, CPU s", "queens, CPU s", "Ratio")
    for side in arguments.sides:
        reference = median_run(arguments.reference, side)
        ours = median_run(arguments.queens, "square", "first", side, "--threads", 1)
        require(reference.output.split()[:side] == ours.output.split(), f"side {side}")
        ratios.append(reference.cpu / ours.cpu)
        peer: float | str = ""
        if side <= arguments.peer_sides:
            columns, seconds = run_peer("first", arguments.peer_limit, side)
            require(columns in (None, ours.output.strip()), f"CP-SAT on side {side}")
            peer = "timeout" if columns is None else seconds
        print_row(side, peer, reference.cpu, ours.cpu, ratios[-1])
    print_mean("Reference / queens", ratios)


if __name__ == "__main__":
    main()
