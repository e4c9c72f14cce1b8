"""Times `queens square first` on one thread beside a reference, and compares the answers."""

import argparse

from timing import median_run, print_mean, print_row, require


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--queens", default="target/release/queens")
    parser.add_argument("--reference", required=True, help="PROGRAM N prints the columns first")
    parser.add_argument("sides", type=int, nargs="*", default=[*range(29, 40), *range(41, 50, 2)])
    arguments = parser.parse_args()

    ratios = []
    print_row("Side", "Reference, CPU s", "queens, CPU s", "Ratio")
    for side in arguments.sides:
        reference = median_run(arguments.reference, side)
        ours = median_run(arguments.queens, "square", "first", side, "--threads", 1)
        require(reference.output.split()[:side] == ours.output.split(), f"side {side}")
        ratios.append(reference.cpu / ours.cpu)
        print_row(side, reference.cpu, ours.cpu, ratios[-1])
    print_mean("Reference / queens", ratios)


if __name__ == "__main__":
    main()
