"""Decision diagrams against truth tables: a mask of threads for each outcome of the tests."""

import itertools
import operator
import random

import pytest

from ptxkit.analysis.values.decisions import Logic, TooComplex, decisions_in, maybe, sure
from ptxkit.analysis.values.lanes import Spread
from ptxkit.analysis.values.value import INPUT, Unknown

EVERYONE = 0b111
TESTS = [Unknown(f"p{at}", 0, 1, Spread.BLOCK, INPUT) for at in range(4)]
OUTCOMES = list(itertools.product((False, True), repeat=len(TESTS)))


def table_of(condition):
    def leaf(at, outcome):
        while not isinstance(at, int):
            at = at.yes if outcome[TESTS.index(at.test)] else at.no
        return at

    return tuple(leaf(condition, outcome) for outcome in OUTCOMES)


def both(a, b):
    return tuple(map(operator.and_, a, b))


@pytest.fixture(params=range(4))
def drawn(request):
    """A logic, and conditions made with it, each with the table that it should have."""
    dice, logic = random.Random(request.param), Logic(EVERYONE)
    pool = [(mask, (mask,) * len(OUTCOMES)) for mask in range(EVERYONE + 1)]
    for at, test in enumerate(TESTS):
        table = tuple(EVERYONE * outcome[at] for outcome in OUTCOMES)
        pool += [(logic.decision(test, EVERYONE, 0), table)] * 3
    operations = [
        (logic.both, 2, operator.and_),
        (logic.either, 2, operator.or_),
        (logic.differing, 2, operator.xor),
        (logic.negated, 1, lambda a: EVERYONE & ~a),
        (logic.choice, 3, lambda test, yes, no: test & yes | ~test & no),
    ]
    for _ in range(300):
        operation, count, of_masks = dice.choice(operations)
        conditions, tables = zip(*dice.choices(pool, k=count), strict=True)
        pool.append((operation(*conditions), tuple(map(of_masks, *tables))))
    return logic, pool


def test_operations_give_their_truth_tables(drawn):
    for condition, table in drawn[1]:
        assert table_of(condition) == table


def test_equal_conditions_are_one_object_with_the_newest_test_on_top(drawn):
    first = {}
    for condition, table in drawn[1]:
        assert first.setdefault(table, condition) == condition
        for each in decisions_in(condition):
            below = [side for side in (each.yes, each.no) if not isinstance(side, int)]
            assert all(side.test.serial < each.test.serial for side in below)


def test_sure_and_maybe_are_exact(drawn):
    for condition, table in drawn[1]:
        for thread in (1, 2, 4):
            assert bool(sure(condition) & thread) == all(mask & thread for mask in table)
            assert bool(maybe(condition) & thread) == any(mask & thread for mask in table)


def test_given_agrees_wherever_the_premise_holds(drawn):
    logic, pool = drawn
    for (condition, table), (premise, where) in itertools.product(pool[::5], pool[1::7]):
        assert both(table_of(logic.given(condition, premise)), where) == both(table, where)


def test_given_sees_what_a_premise_implies_and_excludes(drawn):
    logic, pool = drawn
    for (condition, _), (other, _) in itertools.product(pool[::5], pool[1::7]):
        if narrower := logic.both(condition, other):
            assert logic.given(condition, narrower) == EVERYONE
            assert logic.given(logic.negated(condition), narrower) == 0


def test_a_path_of_too_many_tests_is_refused():
    logic, condition = Logic(EVERYONE), EVERYONE
    with pytest.raises(TooComplex, match="undecided branches"):
        for _ in range(1000):
            condition = logic.decision(Unknown("p", 0, 1, Spread.BLOCK, INPUT), condition, 0)
