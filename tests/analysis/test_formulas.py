from math import prod
from random import Random

import pytest

from ptxkit.analysis.values.formulas import formula, threads_named
from ptxkit.analysis.values.lanes import per_thread
from ptxkit.analysis.values.value import known


def index_expression(random, depth):
    if not depth:
        return random.choice(("x", "x", "y", "z"))
    left, number = index_expression(random, depth - 1), random.choice((1, 2, 3, 4, 8, 12, -5))
    if random.random() < 0.4:
        return f"({left} {random.choice('+-^')} {index_expression(random, depth - 1)})"
    return f"({left} {random.choice(('*', '//', '%', '&', '^', '+'))} {number})"


def in_each_thread(text, shape):
    code, (wide, high, _) = compile(text, "formula", "eval"), shape
    threads = range(prod(shape))
    indices = ({"x": n % wide, "y": n // wide % high, "z": n // (wide * high)} for n in threads)
    return tuple(eval(code, each) for each in indices)


@pytest.mark.parametrize("shape", [(64, 1, 1), (24, 2, 1), (8, 4, 2)])
def test_a_formula_gives_each_thread_its_number(shape):
    random, found = Random(0), 0
    for _ in range(250):
        numbers = in_each_thread(index_expression(random, random.randint(1, 3)), shape)
        if text := formula(known(per_thread(numbers)), shape):
            found += 1
            assert in_each_thread(text.replace("tid.", "").replace("/", "//"), shape) == numbers
    assert found > 150


def test_sets_of_threads():
    assert threads_named(0b100) == "thread 2"
    assert threads_named(0b10111) == "threads 0 to 2 and 4"
    assert threads_named(0b1010101) == "4 threads: 0, 2, 4 and so on"
