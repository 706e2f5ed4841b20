"""Times building a module beside parsing its text: `python -m benchmarks.building`.

One stencil generator is written in each of the builder's three ways, and two of those also run with
an `emit` that does nothing, which shows what the generator's own Python costs.
"""

import argparse
import sys
import time
from collections.abc import Callable
from statistics import median
from tempfile import NamedTemporaryFile

from benchmarks.measure import run
from ptxkit import Address, Module, check, parse
from ptxkit.builder import FunctionBuilder, ModuleBuilder
from ptxkit.instructions import Add, Fma, Ld, Max, Mul, Selp, Setp, St

Generator = Callable[[FunctionBuilder, int], None]
SIZES = {"small": (1, 25), "large": (25, 500)}  # kernels, and steps of eight instructions in each


def with_text(k: FunctionBuilder, steps: int) -> None:
    p, total, new = k.pointer(), k.parameter("f32"), k.register
    for step in range(steps):
        at, x, y, z, big = new("u64"), new("f32"), new("f32"), new("f32"), new("pred")
        k.emit(f"add.u64 {at}, {p}, {step * 64};")
        k.emit(f"ld.global.f32 {x}, [{at}+4];")
        k.emit(f"mul.f32 {y}, {x}, {x};")
        k.emit(f"fma.rn.f32 {total}, {x}, {y}, {total};")
        k.emit(f"setp.gt.f32 {big}, {y}, {total};")
        k.emit(f"selp.f32 {z}, {x}, {y}, {big};")
        k.emit(f"max.f32 {total}, {total}, {z};")
        k.emit(f"st.global.f32 [{at}], {total};")


def with_operands(k: FunctionBuilder, steps: int) -> None:
    p, total = k.pointer(), k.parameter("f32")
    for step in range(steps):
        at = k.compute("add.u64", p, step * 64)
        x = k.compute("ld.global.f32", Address(at, 4))
        y = k.compute("mul.f32", x, x)
        k.emit("fma.rn.f32", total, x, y, total)
        big = k.compute("setp.gt.f32", y, total)
        z = k.compute("selp.f32", x, y, big)
        k.emit("max.f32", total, total, z)
        k.emit("st.global.f32", Address(at), total)


def with_classes(k: FunctionBuilder, steps: int) -> None:
    p, total, new = k.pointer(), k.parameter("f32"), k.register
    for step in range(steps):
        at, x, y, z, big = new("u64"), new("f32"), new("f32"), new("f32"), new("pred")
        k.emit(Add(type="u64", d=at, a=p, b=step * 64))
        k.emit(Ld(space="global", type="f32", d=x, a=Address(at, 4)))
        k.emit(Mul(type="f32", d=y, a=x, b=x))
        k.emit(Fma(rounding="rn", type="f32", d=total, a=x, b=y, c=total))
        k.emit(Setp(compare="gt", type="f32", p=big, a=y, b=total))
        k.emit(Selp(type="f32", d=z, a=x, b=y, c=big))
        k.emit(Max(type="f32", d=total, a=total, b=z))
        k.emit(St(space="global", type="f32", a=Address(at), b=total))


def without_emit(generator: Generator) -> Generator:
    def generate(k: FunctionBuilder, steps: int) -> None:
        k.emit = lambda code: None
        generator(k, steps)

    return generate


GENERATORS = {"text": with_text, "operands": with_operands, "classes": with_classes}
FLOORS = {f"{name}, no emit": without_emit(GENERATORS[name]) for name in ("text", "classes")}


def build(generator: Generator, kernels: int, steps: int) -> Module:
    module = ModuleBuilder(version="8.0", target="sm_80")
    for number in range(kernels):
        generator(module.kernel(f"stencil{number}"), steps)
    return module.build()


def time_task(task: str, size: str, path: str) -> None:
    """Prints the seconds of a first run in this process, and the least of three more."""
    with open(path) as file:
        text = file.read()
    work: Callable[[], object] = {
        "parse": lambda: parse(text),
        "parse+check": lambda: check(parse(text)),
    }.get(task, lambda: build((GENERATORS | FLOORS)[task], *SIZES[size]))
    times = []
    for _ in range(4):
        start = time.process_time()
        result = work()
        times.append(time.process_time() - start)
        del result
    print(times[0], min(times[1:]))


def compare(size: str, repeats: int) -> None:
    (text,) = {str(build(each, *SIZES[size])) for each in GENERATORS.values()}
    tasks = ["parse", "parse+check", *GENERATORS, *FLOORS]
    with NamedTemporaryFile("w", suffix=".ptx") as file:
        file.write(text)
        file.flush()
        command = [sys.executable, "-m", "benchmarks.building", "--task"]
        rounds = [
            {task: run([*command, task, size, file.name])[1].split() for task in tasks}
            for _ in range(repeats)
        ]
    seconds = {t: [median(float(each[t][n]) for each in rounds) for n in (0, 1)] for t in tasks}
    print(f"\n{size}, {text.count(';'):,} statements: CPU ms, and the ratio to parsing")
    print(f"{'':17}{'first':>16}{'again':>16}")
    for task, own in seconds.items():
        both = zip(own, seconds["parse"], strict=True)
        print(f"{task:17}" + "".join(f"{1000 * a:9.1f}{a / b:7.2f}" for a, b in both))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--task", nargs=3, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.task:
        return time_task(*arguments.task)
    for size in SIZES:
        compare(size, arguments.repeats)
    return None


if __name__ == "__main__":
    main()
