import random
from math import inf

import networkx as nx
import pytest

from ptxkit.analysis.flow.solver import Lattice, solve


@pytest.mark.parametrize("backward", [False, True])
@pytest.mark.parametrize("seed", range(20))
def test_a_lattice_of_distances_gives_the_shortest_paths(seed, backward):
    rng, size = random.Random(seed), 30
    graph = [rng.sample(range(size), rng.randint(0, 3)) for _ in range(size)]
    found = solve(graph, Lattice(inf, min), lambda _, n: n + 1, backward=backward, given={0: 0})
    edges = nx.DiGraph(dict(enumerate(graph)))
    expected = nx.shortest_path_length(edges.reverse() if backward else edges, 0)
    assert found == [expected.get(node, inf) for node in range(size)]
