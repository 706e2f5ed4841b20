"""Tests the analysis of threads against random index expressions, evaluated from their source.

    python -m tools.index_expressions --kernels 300 --seed 1 [--clang PATH] [--keep FOLDER]

One source is compiled to PTX, and for the host, where it prints the index that each thread reaches
each *probe* with. A probe is a store whose constant is its number. One probe in one launch is a
case. The analysis takes a sum with unknowns not to overflow, so a case in which it differs after
such an overflow is counted apart. A kernel that reads no unknown has no such excuse.
"""

import argparse
import random
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from itertools import pairwise
from pathlib import Path
from shutil import which
from typing import NamedTuple

import ptxkit
from ptxkit.analysis import ModuleAnalyses
from ptxkit.analysis.cache import block_runs
from ptxkit.analysis.values.decisions import decisions_in
from ptxkit.analysis.values.lanes import number_at, threads_in
from ptxkit.analysis.values.scenarios import Scenario, inputs_of
from ptxkit.isa.gpus import WARP_SIZE
from tools import cuda

LAUNCHES = [(0, 0), (1, 3), (5, 0), (37, 1), (1000, 77), (4099, 2), (-3, 5)]  # n, blockIdx.x
BLOCKS = [(64, 1, 1), (96, 1, 1), (32, 2, 1), (16, 4, 1), (8, 4, 2)]
PRELUDE = Path(__file__).with_suffix(".h")
_OUT = 1 << 40  # the pointer parameter
_WIDE = ["i32"] * 5 + ["u32"] * 3 + ["i64", "u64"]
_NARROW = ["i8", "u8", "i16", "u16"]
_SMALL = [1, 2, 3, 4, 5, 7, 8, 12, 15, 16, 31, 32, 33, 63, 64, 100, 128, 255, 256, 1000]
_ODD = [0, -1, -4, -32, -100, 0x7FFF, 0xFFFF, 0xFF00, 0x55555555, 0x7FFFFFFF]


class Kernel(NamedTuple):
    name: str
    source: str
    block: tuple[int, int, int]
    has_unknowns: bool
    probes: int
    in_loops: set[int]


class Author:
    """Draws one kernel. Every loop ends, and only whole warps shuffle."""

    def __init__(self, name: str, dice: random.Random) -> None:
        self.name, self.dice = name, dice
        self.unknowns = ["n", "blockIdx.x"] if dice.random() < 0.7 else []
        self.functions: list[str] = []
        self.in_loops: set[int] = set()
        self.probes = self.shuffles = 0

    def kernel(self) -> Kernel:
        names, lines = [], []
        for at in range(3):
            type = self.dice.choice(_WIDE * 2 + _NARROW)
            lines.append(f"{type} v{at} = CAST({type}, {self.expression(names, 2)});")
            names.append(f"v{at}")
        for _ in range(self.dice.randint(2, 4)):
            lines += [self.statement(names, 0, False), self.probe(names, False)]
        body = "\n  ".join(lines)
        source = (
            "".join(self.functions) + f"KERNEL {self.name}(char *out, int n) {{\n  {body}\n}}\n"
        )
        block = self.dice.choice(BLOCKS)
        return Kernel(self.name, source, block, bool(self.unknowns), self.probes, self.in_loops)

    def probe(self, names: list[str], in_loop: bool) -> str:
        self.probes += 1
        if in_loop:
            self.in_loops.add(self.probes)
        round = " * 100 + ".join(f"{counter}_round" for counter in names[3:]) or "0"
        return f"PROBE({self.probes}, {round}, {self.expression(names, self.dice.randint(0, 2))});"

    def statement(self, names: list[str], depth: int, in_loop: bool) -> str:
        dice, target = self.dice, self.dice.choice(names[:3])
        kinds = ["set", "step"] + ["if", "for"] * (depth < 2) + ["probe"] * depth
        kind = dice.choice(kinds + ["shuffle"] * (depth == 0) + ["break"] * in_loop)
        if kind == "probe":
            return self.probe(names, in_loop)
        if kind == "break":
            return f"if ({self.comparison(names, 1)}) {dice.choice(['break', 'continue'])};"
        if kind == "if":
            yes, no = (self.statements(names, depth + 1, in_loop) for _ in range(2))
            return f"if ({self.comparison(names, 1)}) {yes} else {no}"
        if kind == "for":
            i = "jk"[depth]
            start = dice.choice(["0", "0", "1", "threadIdx.x % 4"])
            ends = ["2", "3", "7", "40", "(int)threadIdx.x / 8"] + ["n % 64"] * len(self.unknowns)
            pragma = dice.choice(["", "ROLLED "])
            head = f"int {i} = {start}, {i}_round = 0; {i} < {dice.choice(ends)}; "
            head += f"{i} += {dice.randint(1, 3)}, {i}_round++"
            body = self.statements([*names, i], depth + 1, True)
            return f"{pragma}for ({head}) {{ {body} {self.probe([*names, i], True)} }}"
        value = self.expression(names, 3 if kind == "set" else 1)
        if kind == "step":
            value = f"OP({dice.choice(_WIDE)}, {target}, +, {value})"
        elif kind == "shuffle":
            self.shuffles += 1
            mode, width = dice.choice(["idx", "up", "down", "bfly"]), dice.choice([32, 32, 16, 8])
            lane = dice.choice(["0", "1", "5", f"{self.expression(names, 1)} & 31"])
            value = f"SHUFFLE({self.shuffles}, {mode}, CAST(i32, {value}), ({lane}), {width})"
        return f"{target} = CAST(decltype({target}), {value});"

    def statements(self, names: list[str], depth: int, in_loop: bool) -> str:
        count = self.dice.randint(1, 2)
        return "{ " + " ".join(self.statement(names, depth, in_loop) for _ in range(count)) + " }"

    def comparison(self, names: list[str], depth: int) -> str:
        type, relation = (
            self.dice.choice(_WIDE),
            self.dice.choice(["<", "<=", ">", ">=", "==", "!="]),
        )
        a, b = self.expression(names, depth), self.expression(names, 0)
        test = f"(CAST({type}, {a}) {relation} CAST({type}, {b}))"
        if self.dice.random() < 0.2:
            return f"({test} {self.dice.choice(['&&', '||'])} {self.comparison(names, 0)})"
        return test

    def constant(self) -> str:
        return f"({self.dice.choice(_ODD if self.dice.random() < 0.15 else _SMALL)})"

    def expression(self, names: list[str], depth: int) -> str:
        dice = self.dice
        if depth == 0:
            built_in = ["threadIdx.x"] * 3 + ["threadIdx.y", "threadIdx.z", "blockDim.x"]
            return dice.choice([*built_in, *self.unknowns * 2, *names * 3, self.constant()])
        type, a = dice.choice(_WIDE), self.expression(names, depth - 1)
        b = (
            self.expression(names, dice.randrange(depth))
            if dice.random() < 0.6
            else self.constant()
        )
        kinds = "+ + + + - * * / % << >> >> & & | ^ ~ min max ? cast cast bits call"
        match dice.choice(kinds.split()):
            case "/" | "%" as sign:
                return f"OP({type}, {a}, {sign}, {dice.choice(_SMALL)})"
            case "<<" | ">>" as sign:
                amount = dice.choice([1, 2, 3, 4, 5, 8, dice.randrange(32), f"({b} & 7)"])
                return f"OP({type}, {a}, {sign}, {amount})"
            case "~":
                return f"CAST({type}, ~CAST({type}, {a}))"
            case "min" | "max" as name:
                return f"{name}_of(CAST({type}, {a}), CAST({type}, {b}))"
            case "?":
                test = self.comparison(names, depth - 1)
                return f"({test} ? CAST({type}, {a}) : CAST({type}, {b}))"
            case "cast":
                return f"CAST({dice.choice(_NARROW * 2 + _WIDE)}, {a})"
            case "bits":
                selector = "".join(dice.choices("01234567", k=4))
                permuted = f"__byte_perm({a}, {b}, 0x{selector})"
                high = f"__umulhi({a}, {dice.choice([b, '0xAAAAAAABu', '0x10000000u'])})"
                return dice.choice([f"__popc({a})", f"(__brev({a}) >> 24)", permuted, high])
            case "call":
                return f"{self.function(type)}(CAST({type}, {a}), CAST({type}, {b}), n)"
            case sign:
                return f"OP({type}, {a}, {sign}, {b})"

    def function(self, type: str) -> str:
        result, value = self.dice.choice(_WIDE + _NARROW), self.expression(["a", "b"], 1)
        name = f"{self.name}_f{len(self.functions)}"
        head = f"FUNCTION {result} {name}({type} a, {type} b, int n)"
        self.functions.append(f"{head} {{ return CAST({result}, {value}); }}\n")
        return name


class Launch(NamedTuple):
    """What the host saw: the index of each thread, by probe and by round of the loops."""

    n: int
    block_index: int
    indices: dict[int, dict[int, dict[int, int]]]
    overflowed: set[int]  # the probes that were reached after an overflow, or that were not reached


def host_compiler() -> str | None:
    return which("g++")


def compilers(clang: str | None = None) -> dict[str, list[str]]:
    nvcc = [str(cuda.program("nvcc")), "-ptx", "-arch=sm_80", "-w"]
    found = {"nvcc": nvcc, "nvcc -G": [*nvcc, "-G"]}
    if clang:
        flags = "-S -w --cuda-device-only --cuda-gpu-arch=sm_80 -nocudainc -nocudalib"
        flags += " --cuda-feature=+ptx78"
        found |= {f"clang {level}": [clang, *flags.split(), level] for level in ("-O2", "-O0")}
    return found


def run_on_host(kernels: list[Kernel], source: Path) -> dict[str, list[Launch]]:
    """Launches with undefined behaviour are left out."""
    calls = "".join(
        f'launch("{each.name}", {each.name}, {{{str(each.block)[1:-1]}}}, at[0], at[1]);\n'
        for each in kernels
    )
    inputs = ", ".join(f"{{{n}, {index}}}" for n, index in LAUNCHES)
    main, program = source.with_name("host.cpp"), source.with_name("host")
    main.write_text(
        f'#include "{source.name}"\nint inputs[][2] = {{{inputs}}};\n'
        f"int main() {{ for (auto at : inputs) {{\n{calls}}} }}\n"
    )
    subprocess.run([str(host_compiler()), "-w", "-fwrapv", main, "-o", program], check=True)
    launches, probes = defaultdict(list), {each.name: each.probes for each in kernels}
    for line in subprocess.check_output([program], text=True).splitlines():
        name, *words = line.split()
        n, block_index, has_overflowed, *seen = map(int, words)
        launch = Launch(n, block_index, defaultdict(dict), set())
        for probe, round, thread, index, is_late in zip(*[iter(seen)] * 5, strict=True):
            launch.indices[probe].setdefault(round, {})[thread] = index
            if is_late:
                launch.overflowed.add(probe)
        if has_overflowed:
            launch.overflowed.update(set(range(1, probes[name] + 1)) - launch.indices.keys())
        launches[name].append(launch)
    return launches


def _signed(number: int) -> int:
    return (number + (1 << 63)) % (1 << 64) - (1 << 63)


def _scenario(run, events, launch: Launch) -> Scenario:
    unknowns = [unknown for each in events for unknown, _ in each.address.terms]
    unknowns += [decision.test for each in events for decision in decisions_in(each.condition)]
    inputs = {each for unknown in unknowns for each in inputs_of(unknown)}
    numbers = {"ctaid.x": launch.block_index, "0": _OUT, "1": launch.n}
    chosen = {each: numbers[each.name.rpartition("_")[2]] for each in inputs}
    return Scenario(run.everyone, chosen=chosen)


def check_offsets(addresses, rounds) -> bool | None:
    """Each check gives True if the analysis is right, and None if it claims nothing."""
    if not addresses or any(each.offsets is None or each.base is None for each in addresses):
        return None
    return all(any(_explains(each, seen) for each in addresses) for seen in rounds.values())


def _explains(addresses, indices: dict[int, int]) -> bool:
    if not indices.keys() <= addresses.offsets.keys():
        return False
    gaps = {_signed(index - addresses.offsets[thread]) for thread, index in indices.items()}
    return gaps == {0} if addresses.is_exact else len(gaps) == 1


def check_scenario(scenario: Scenario, events, rounds, in_loop: bool) -> bool | None:
    expected = {pair for indices in rounds.values() for pair in indices.items()}
    arriving = sum({1 << thread for thread, _ in expected})
    may_come, found = 0, set()
    for event in events:
        sure, maybe = scenario.threads(event.condition)
        if sure & ~arriving:
            return False
        may_come |= maybe
        if (numbers := scenario.evaluate(event.address)) is not None:
            found |= {(each, _signed(number_at(numbers, each) - _OUT)) for each in threads_in(sure)}
    if found - expected or (arriving & ~may_come and not in_loop):
        return False
    return True if found == expected and may_come == arriving else None


def is_alike(rounds, threads: int) -> bool:
    """Whether, in each round, so many neighbouring threads have one index."""
    groups = ({(t // threads, index) for t, index in each.items()} for each in rounds.values())
    return all(len(pairs) == len(dict(pairs)) for pairs in groups)


def _probes(function) -> dict[int, list]:
    """The move and the store of each copy that the compiler has made of a probe."""
    probes = defaultdict(list)
    for move, inst in pairwise(function.instructions()):
        if "[probed]" in str(inst):
            probes[inst.operands[1].value].append((move, inst))
    return probes


def judge(kernel: Kernel, module, launches: list[Launch]):
    """Yields the claim, the outcome and the place of each case."""
    function = next(each for each in module.kernels if each.name == kernel.name)
    analyses = ModuleAnalyses(module, block=kernel.block).of(function)
    threads, run = analyses.threads, block_runs(analyses).first
    for probe, copies in _probes(function).items():
        stores, in_loop = {store for _, store in copies}, probe in kernel.in_loops
        events = [each for each in run.accesses if each.inst in stores]
        move, store = copies[0]
        addresses = threads.addresses(store)
        for launch in launches if kernel.has_unknowns else launches[:1]:
            rounds = launch.indices.get(probe, {})
            results = {"scenario": None}
            if not threads.obstacle:
                scenario = _scenario(run, events, launch)
                results["scenario"] = check_scenario(scenario, events, rounds, in_loop)
            if rounds and len(copies) == 1:  # else it is not known which threads go together
                results["offsets"] = check_offsets(addresses, rounds)
                if in_loop:  # later rounds may have been left out, but the first is there
                    first = {0: rounds[0]} if 0 in rounds else {}
                    results["offsets"] = results["offsets"] or (
                        False if check_offsets(addresses, first) is False else None
                    )
                for claim, is_claimed, is_true in (
                    ("uniform", threads.is_uniform(move), is_alike(rounds, 1024)),
                    ("warp-uniform", threads.is_warp_uniform(move), is_alike(rounds, WARP_SIZE)),
                ):
                    if is_claimed or is_true:
                        results[claim] = is_true if is_claimed else None
            is_excused = kernel.has_unknowns and probe in launch.overflowed
            words = {
                True: "agreed",
                None: "unresolved",
                False: "overflow" if is_excused else "wrong",
            }
            place = f"{kernel.name} probe {probe}, block {kernel.block}"
            for claim, result in results.items():
                yield claim, words[result], f"{place}, n {launch.n}, blockIdx {launch.block_index}"


class Trial:
    """Kernels, what the host saw of them, and their PTX from each compiler."""

    def __init__(self, count: int, seed: int, commands: dict[str, list[str]], folder: Path) -> None:
        self.kernels = [
            Author(f"k{n}", random.Random(f"{seed} {n}")).kernel() for n in range(count)
        ]
        source = folder / "kernels.cu"
        source.write_text(f'#include "{PRELUDE}"\n' + "".join(e.source for e in self.kernels))
        self.launches = run_on_host(self.kernels, source)
        self.files = {name: folder / f"{name.replace(' ', '')}.ptx" for name in commands}
        for name, command in commands.items():
            subprocess.run([*command, source, "-o", self.files[name]], check=True)

    def compare(self) -> tuple[Counter, list[str]]:
        """How often each (compiler, claim, outcome) came up, and a line for each wrong case."""
        counts, wrong = Counter(), []
        for compiler, file in self.files.items():
            module = ptxkit.parse_file(file)
            for kernel in self.kernels:
                for claim, outcome, place in judge(kernel, module, self.launches[kernel.name]):
                    counts[compiler, claim, outcome] += 1
                    if outcome == "wrong":
                        wrong.append(f"{compiler}: {claim}: {place}")
        return counts, wrong


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--kernels", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--clang", metavar="PATH", help="a clang++ to compile with as well")
    parser.add_argument("--keep", metavar="FOLDER", type=Path, help="for the source and the PTX")
    options = parser.parse_args()
    if not (cuda.program("nvcc") and host_compiler()):
        parser.error("this needs g++, and nvcc from the nvidia-cuda-nvcc wheel")
    with tempfile.TemporaryDirectory() as temporary:
        folder = (options.keep or Path(temporary)).resolve()
        folder.mkdir(parents=True, exist_ok=True)
        trial = Trial(options.kernels, options.seed, compilers(options.clang), folder)
        counts, wrong = trial.compare()
    for line in wrong:
        print(line)
    outcomes = ("agreed", "unresolved", "overflow", "wrong")
    print(" " * 24, *(f"{each:>10}" for each in outcomes))
    for compiler, claim in sorted({key[:2] for key in counts}):
        print(f"{compiler:11}{claim:13}", *(f"{counts[compiler, claim, e]:10}" for e in outcomes))
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())
