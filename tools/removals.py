"""Removes dead code and unused names from each module in a folder, and asks ptxas what changed.

python -m tools.removals FOLDER [--largest BYTES] [--every N]
"""

import argparse
import io
from collections import Counter
from pathlib import Path

from elftools.elf.elffile import ELFFile

from ptxkit import Module, edit, parse_file
from tools import cuda


def kernel_code(module: Module) -> dict[str, bytes] | None:
    if not (cubin := cuda.cubin(str(module))):
        return None
    wanted = {f".text.{kernel.name}" for kernel in module.kernels}
    sections = ELFFile(io.BytesIO(cubin)).iter_sections()
    return {each.name: each.data() for each in sections if each.name in wanted}


def outcomes(module: Module) -> dict[str, str]:
    edits = {each.__name__: each(module) for each in (edit.remove_dead_code, edit.remove_unused)}
    changed = {name: result for name, result in edits.items() if result is not module}
    found = dict.fromkeys(edits, "nothing to remove")
    before = kernel_code(module) if changed else None
    for name, result in changed.items():
        if before is None:
            found[name] = "ptxas refuses the original"
        elif (after := kernel_code(result)) is None:
            found[name] = "REFUSED"
        else:
            found[name] = "same machine code" if after == before else "OTHER machine code"
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--largest", type=int, default=100_000)
    parser.add_argument("--every", type=int, default=1)
    arguments = parser.parse_args()
    paths = sorted(arguments.folder.rglob("*.ptx"))
    paths = [each for each in paths if each.stat().st_size <= arguments.largest]
    totals: Counter[tuple[str, str]] = Counter()
    for path in paths[:: arguments.every]:
        for name, outcome in outcomes(parse_file(path, tolerant=True)).items():
            totals[name, outcome] += 1
            if outcome[0].isupper():
                print(f"{path}: {name}: {outcome}", flush=True)
    for (name, outcome), count in sorted(totals.items()):
        print(f"{count:5}  {name}: {outcome}")


if __name__ == "__main__":
    main()
