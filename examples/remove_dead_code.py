"""Removes the instructions that have no effect, and whose results are not live.

python examples/remove_dead_code.py IN OUT
"""

import sys
from pathlib import Path

import ptxkit
from ptxkit import edit
from ptxkit.analysis import ModuleAnalyses


def remove_dead_code(module: ptxkit.Module) -> ptxkit.Module:
    analyses = ModuleAnalyses(module)
    dead: set[ptxkit.Instruction] = set()
    for function in module.functions:
        dead |= analyses.of(function).liveness.dead_instructions
    return edit.rewrite(module, lambda statement, site: [] if statement in dead else None)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    try:
        cleaned = remove_dead_code(ptxkit.parse_file(sys.argv[1]))
        Path(sys.argv[2]).write_bytes(str(cleaned).encode("utf-8", "surrogateescape"))
    except (OSError, ValueError) as problem:
        sys.exit(str(problem))
