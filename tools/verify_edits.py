"""Links and inlines real modules, and has ptxas judge the results.

python -m tools.verify_edits pairs FOLDER [--count N] [--seed N]
python -m tools.verify_edits objects [FILE.cu...]
python -m tools.verify_edits inlining FOLDER
python -m tools.verify_edits twins [sm_XX...]

Each prints what went wrong and then a tally, and exits with 1 if ptxas refused anything.
"""

import argparse
import io
import random
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from functools import cache, reduce
from itertools import product
from pathlib import Path

from elftools.elf.elffile import ELFFile

import ptxkit
from ptxkit import Module, edit
from ptxkit.analysis import CallGraph, SymbolTable
from ptxkit.edit.header import with_header
from tools import cuda

FAILED = "FAILED"
SAMPLES = Path(__file__).with_name("edit_samples")
INPUTS = {"loaded": (), "constant": ("-DSEED=1",)}  # nvcc's flags for `twins.cu`


@cache
def machine_code(text: str, *flags: str) -> dict[str, bytes] | None:
    """Each function's instructions; None if ptxas refuses the module."""
    cubin = cuda.ptxas(text, *flags)[0]
    if cubin is None:
        return None
    sections = ELFFile(io.BytesIO(cubin)).iter_sections()
    return {s.name[6:]: s.data() for s in sections if s.name.startswith(".text.")}


def arch_flag(module: Module) -> str:
    return f"-arch=sm_{cuda.arch_of(f'.target {module.target}')}"


def code_of(module: Module, *flags: str) -> dict[str, bytes] | None:
    return machine_code(str(module), arch_flag(module), *flags)


def failure(what: str, module: Module, *flags: str) -> str:
    print(f"{FAILED} {what}: {cuda.ptxas(str(module), arch_flag(module), *flags)[1].strip()}")
    return FAILED


def compiled(source: Path, *flags: str) -> Module:
    command = [cuda.program("nvcc") or "nvcc", "-ptx", *flags, str(source), "-o", "-"]
    return ptxkit.parse(subprocess.check_output(command), file=source.name)


def modules_in(folder: Path, most_bytes: int) -> dict[Path, Module]:
    paths = (each for each in sorted(folder.rglob("*.ptx")) if each.stat().st_size <= most_bytes)
    parsed = {path: ptxkit.parse_file(path, tolerant=True) for path in paths}
    return {path: each for path, each in parsed.items() if each.target and not each.diagnostics}


def try_pairs(arguments: argparse.Namespace) -> Iterator[str]:
    """Draws a subfolder first, so that no one compiler's output makes up most pairs."""
    modules, chance = (
        modules_in(arguments.folder, arguments.most_bytes),
        random.Random(arguments.seed),
    )
    groups = [[p for p in modules if p.parent == d] for d in sorted({p.parent for p in modules})]
    tried: set[tuple[Path, ...]] = set()
    for _ in range(100 * arguments.count):
        paths = tuple(chance.choice(chance.choice(groups)) for _ in range(2))
        pair = [modules[each] for each in paths]
        if paths in tried or paths[0] == paths[1] or any(code_of(m, "-c") is None for m in pair):
            continue
        tried.add(paths)
        yield from try_pair(f"{paths[0]} + {paths[1]}", pair)
        if len(tried) == arguments.count:
            return


def try_pair(name: str, pair: list[Module]) -> Iterator[str]:
    try:
        linked = edit.link(*pair)
    except ValueError as conflict:
        print(f"refused: {conflict}")
        yield "pairs refused"
        return
    if (code := code_of(linked, "-c", "-lineinfo")) is None:
        yield failure(name, linked, "-c", "-lineinfo")
        return
    yield "pairs linked and compiled"
    for module in pair:
        # Alone, under the header that the link chose, and without the DWARF that it dropped.
        alone = with_header(module, linked.version, linked.target)
        if ", debug" in str(alone) and ", debug" not in str(linked):
            alone = edit.strip_debug(alone)
        before = code_of(alone, "-c", "-lineinfo") or {}
        for kernel in (each.name for each in module.kernels if each.body):
            if before.get(kernel) == code[kernel]:
                yield "kernels with the same code"
            else:
                print(f"other code: {kernel} in {name}")
                yield "kernels with other code"


def try_objects(arguments: argparse.Namespace) -> Iterator[str]:
    """The sources are one program. It is compiled in three ways, and linked in both orders."""
    for flags in ([], ["-lineinfo"], ["-G"]):
        modules = [compiled(each, "-rdc=true", *flags) for each in arguments.sources]
        for linked in (edit.link(*modules), edit.link(*reversed(modules))):
            yield (
                "programs assembled without -c" if code_of(linked) else failure(f"{flags}", linked)
            )
            yield from try_module(f"linked {flags}", linked)


def try_inlining(arguments: argparse.Namespace) -> Iterator[str]:
    for path, module in modules_in(arguments.folder, arguments.most_bytes).items():
        if called(module) and code_of(module, "-c") is not None:
            yield from try_module(str(path), module)


def called(module: Module) -> list[str]:
    """The functions with a body that some call names."""
    graph = CallGraph(SymbolTable(module))
    calls = (call for each in graph.functions for call in graph.calls(each) if not call.is_indirect)
    return sorted({each.name for call in calls for each in call.targets if each.body})


def try_module(name: str, module: Module) -> Iterator[str]:
    flat, refused = module, set()
    for function in called(module):
        try:
            flat = edit.inline(flat, function)
            yield "functions inlined"
        except ValueError as obstacle:
            print(f"refused: {obstacle}")
            refused.add(function)
            yield "functions refused"
    if code_of(flat, "-c", "-lineinfo") is None:
        yield failure(name, flat, "-c", "-lineinfo")
    elif left := set(called(flat)) - refused:
        print(f"{FAILED} {name}: calls are left of {left}")
        yield FAILED
    else:
        yield "modules compiled"


def try_twins(arguments: argparse.Namespace) -> Iterator[str]:
    """ptxas inlines no function of a module, so nvcc's inlining is what there is to compare."""
    for target, (inputs, flags) in product(arguments.targets, INPUTS.items()):
        apart, theirs = (
            compiled(SAMPLES / "twins.cu", f"-arch={target}", f"-DINLINE={how}", *flags)
            for how in ("__noinline__", "__forceinline__")
        )
        ours = reduce(edit.inline, called(apart), apart)
        for kernel in (each.name for each in apart.kernels):
            assert called(edit.extract(apart, kernel))
            one, other = (code_of(edit.extract(each, kernel)) for each in (ours, theirs))
            if one is None:
                yield failure(kernel, ours)
            elif one == other:
                yield f"kernels on {inputs} inputs with the code of nvcc's inlining"
            else:
                print(f"other code: {kernel} for {target}, on {inputs} inputs")
                yield f"kernels on {inputs} inputs with other code"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    modes = parser.add_subparsers(required=True)
    runs = {
        "pairs": try_pairs,
        "objects": try_objects,
        "inlining": try_inlining,
        "twins": try_twins,
    }
    pairs, objects, inlining, twins = parsers = [*map(modes.add_parser, runs)]
    for mode, run in zip(parsers, runs.values(), strict=True):
        mode.set_defaults(run=run)
    for mode, most_bytes in ((pairs, 30_000), (inlining, 2_000_000)):
        mode.add_argument("folder", type=Path)
        mode.add_argument("--most-bytes", type=int, default=most_bytes)
    pairs.add_argument("--count", type=int, default=400)
    pairs.add_argument("--seed", type=int, default=0)
    objects.add_argument(
        "sources", nargs="*", type=Path, default=sorted(SAMPLES.glob("program*.cu"))
    )
    twins.add_argument("targets", nargs="*", default=["sm_80", "sm_120"])
    arguments = parser.parse_args()
    tally = Counter(arguments.run(arguments))
    for outcome, number in sorted(tally.items()):
        print(f"{number:6} {outcome}")
    sys.exit(FAILED in tally)


if __name__ == "__main__":
    main()
