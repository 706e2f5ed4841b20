"""`python -m tools.differential`: exits with 1 if `check` and ptxas disagree on a case."""

import argparse
import sys

from ptxkit.isa import table
from tools import cuda
from tools.differential.comparison import draw_cases, judge, report
from tools.differential.mutations import MUTATIONS


def main() -> int:
    headings = table.index().headings
    families = sorted({heading.family for heading in headings.values()})
    parser = argparse.ArgumentParser(prog="python -m tools.differential", description=__doc__)
    parser.add_argument("--opcode", nargs="+", default=[], choices=headings, metavar="NAME")
    parser.add_argument("--family", nargs="+", default=[], choices=families, metavar="NAME")
    parser.add_argument(
        "--mutation", nargs="+", default=MUTATIONS, choices=MUTATIONS, metavar="NAME"
    )
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--cases", type=int, default=2000, help="how many to draw")
    parser.add_argument("--examples", type=int, default=2, help="shown for each disagreement")
    arguments = parser.parse_args()
    if not cuda.program("ptxas"):
        parser.error("ptxas is missing: install the nvidia-cuda-nvcc wheel")
    names = [name for name, heading in headings.items() if heading.family in arguments.family]
    opcodes = [table.opcode(name) for name in names + arguments.opcode or headings]
    outcomes = list(judge(draw_cases(opcodes, arguments.cases, arguments.seed, arguments.mutation)))
    print(*report(outcomes, arguments.examples), sep="\n")
    return any(each.disagrees for each in outcomes)


if __name__ == "__main__":
    sys.exit(main())
