"""Counts a module's global loads and stores as they run, in the variable `access_count`.

python examples/count_global_accesses.py IN OUT
"""

import sys
from pathlib import Path

import ptxkit
from ptxkit import edit
from ptxkit.enums import Space
from ptxkit.instructions import Ld, St


def count(statement: ptxkit.Statement, site: edit.Site) -> edit.Code | None:
    match statement:
        case Ld(space=Space.GLOBAL, guard=guard) | St(space=Space.GLOBAL, guard=guard):
            return [f"{guard or ''} red.global.add.u64 [access_count], 1;", statement]
    return None


def count_global_accesses(module: ptxkit.Module) -> ptxkit.Module:
    if module.target in ("sm_10", "sm_11", "compute_10", "compute_11"):
        raise ValueError(f"the 64-bit counter needs sm_12, and the module is for {module.target}")
    return edit.rewrite(edit.add(module, ".global .u64 access_count;"), count)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    try:
        counted = count_global_accesses(ptxkit.parse_file(sys.argv[1]))
        Path(sys.argv[2]).write_bytes(str(counted).encode("utf-8", "surrogateescape"))
    except (OSError, ValueError) as problem:
        sys.exit(str(problem))
