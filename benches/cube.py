"""Times `queens cube count` beside a reference program, and on two threads beside one."""

import argparse
import re

from timing import median_run, print_row, require, run


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--queens", default="target/release/queens")
    parser.add_argument(
        "--reference",
        required=True,
        help="a program that prints total=COUNT; {} in its path stands for the side",
    )
    parser.add_argument("sides", type=int, nargs="*", default=[15, 16])
    arguments = parser.parse_args()

    print_row("Side", "Reference, CPU s", "queens, CPU s", "Ratio", "Two threads, wall s", "Gain")
    for side in arguments.sides:
        reference = run(arguments.reference.format(side))
        count = (arguments.queens, "cube", "count", side, "--json", "--threads")
        one, two = median_run(*count, 1), median_run(*count, 2)
        totals = re.findall(r"total=(\d+)", reference.output)
        require(totals == [one.json()["count"]] == [two.json()["count"]], f"counts of side {side}")
        require(one.json()["tallies"] == two.json()["tallies"], f"tallies of side {side}")
        print_row(
            side, reference.cpu, one.cpu, reference.cpu / one.cpu, two.wall, one.wall / two.wall
        )


if __name__ == "__main__":
    main()
