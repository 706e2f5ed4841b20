import random

import pytest

from ptxkit.analysis.flow.bitsets import Universe


@pytest.mark.parametrize("size", [1, 4096, 4097, 300_000])
def test_they_behave_as_sets(size):
    rng, universe = random.Random(size), Universe(size)
    numbers = [0, size - 1, *rng.choices(range(size), k=20)]
    made = [(0, frozenset())]
    for _ in range(600):
        (bits, model), number = rng.choice(made[-5:]), rng.choice(numbers)
        other_bits, other_model = rng.choice(made)
        start, stop = sorted([rng.choice(numbers), rng.choice(numbers) + 1])
        inside = {each for each in model if start <= each < stop}
        assert list(universe.members_in(bits, start, stop)) == sorted(inside)
        bits, model = rng.choice(
            [
                (universe.put(bits, number, True), model | {number}),
                (universe.put(bits, number, False), model - {number}),
                (universe.without(bits, start, stop), model - inside),
                (universe.union(bits, other_bits), model | other_model),
            ]
        )
        assert list(universe.members(bits)) == sorted(model)
        assert bits.bit_count() == len(model)
        assert universe.has(bits, number) == (number in model)
        made.append((bits, model))
