"""Searches of a directed graph, which is the list of each node's successors. Nodes are numbers."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

Graph = Sequence[Sequence[int]]


class Search(NamedTuple):
    parents: dict[int, int]  # in preorder; the root is its own parent
    postorder: list[int]


def reverse(graph: Graph) -> list[list[int]]:
    predecessors: list[list[int]] = [[] for _ in graph]
    for node, successors in enumerate(graph):
        for successor in successors:
            predecessors[successor].append(node)
    return predecessors


def neighbours_below(graph: Graph, node: int, limit: int) -> list[int]:
    """A node's successors, each once. Those from `limit` up only stand for their own successors."""
    found: list[int] = []
    for near in graph[node]:
        found += (near,) if near < limit else graph[near]
    return list(dict.fromkeys(found))


def search(graph: Graph, root: int, seen: set[int]) -> Search:
    """Goes depth first through the nodes that are not yet in `seen`, and adds them to it."""
    seen.add(root)
    parents, postorder = {root: root}, []
    path, untried = [root], [iter(graph[root])]
    while path:
        for node in untried[-1]:
            if node not in seen:
                seen.add(node)
                parents[node] = path[-1]
                path.append(node)
                untried.append(iter(graph[node]))
                break
        else:
            postorder.append(path.pop())
            untried.pop()
    return Search(parents, postorder)


def postorders(graph: Graph, roots: Iterable[int]) -> list[list[int]]:
    """What each root reaches that no earlier root did."""
    seen: set[int] = set()
    trees = []
    for root in roots:
        if root not in seen:
            is_alone = seen.issuperset(graph[root])  # as most are: that needs no search
            trees.append([root] if is_alone else search(graph, root, seen).postorder)
            seen.add(root)
    return trees


def postorder(graph: Graph) -> list[int]:
    return [node for tree in postorders(graph, range(len(graph))) for node in tree]


def components(graph: Graph) -> list[list[int]]:
    """The strongly connected components, each after those that it leads to (Kosaraju).

    Within one, the nodes are in reverse postorder of a search against the edges.
    """
    return [tree[::-1] for tree in postorders(reverse(graph), postorder(graph)[::-1])][::-1]


def in_cycles(graph: Graph) -> dict[int, int]:
    """The nodes from which some path leads back to themselves, each with its component's number."""
    return {
        node: number
        for number, component in enumerate(components(graph))
        for node in component
        if len(component) > 1 or node in graph[node]
    }


def immediate_dominators(graph: Graph, root: int) -> dict[int, int]:
    """For each node that the root reaches, but the root; a dominator comes before its nodes.

    This is Lengauer and Tarjan's algorithm with path compression, on preorder numbers.
    """
    parents = search(graph, root, set()).parents
    nodes = list(parents)
    number = {node: at for at, node in enumerate(nodes)}
    predecessors = reverse([[number[each] for each in graph[node]] for node in nodes])
    ancestor = [number[parent] for parent in parents.values()]
    semi, best, dominator = list(range(len(nodes))), list(range(len(nodes))), [0] * len(nodes)
    waiting: list[list[int]] = [[] for _ in nodes]

    def lowest_above(node: int, done: int) -> int:
        """The node of least semidominator on the way up, among those after `done`."""
        path = []
        while ancestor[node] > done:
            path.append(node)
            node = ancestor[node]
        for below in reversed(path):
            if semi[best[node]] < semi[best[below]]:
                best[below] = best[node]
            ancestor[below], node = ancestor[node], below
        return best[node]

    for at in reversed(range(len(nodes))):
        for each in waiting[at]:
            lowest = lowest_above(each, at)
            dominator[each] = lowest if semi[lowest] < at else at
        for each in predecessors[at]:
            semi[at] = min(semi[at], each if each <= at else semi[lowest_above(each, at)])
        waiting[semi[at]].append(at)
    for at in range(1, len(nodes)):
        if dominator[at] != semi[at]:
            dominator[at] = dominator[dominator[at]]
    return {nodes[at]: nodes[dominator[at]] for at in range(1, len(nodes))}


def subtree_ranges(parents: dict[int, int], root: int) -> dict[int, range]:
    """Numbers a tree so that each node starts a range that holds just its descendants.

    In `parents`, a node comes before its children.
    """
    sizes = dict.fromkeys([root, *parents], 1)
    for node, parent in reversed(parents.items()):
        sizes[parent] += sizes[node]
    ranges, free = {root: range(sizes[root])}, {root: 1}
    for node, parent in parents.items():
        ranges[node] = range(free[parent], free[parent] + sizes[node])
        free[parent], free[node] = ranges[node].stop, ranges[node].start + 1
    return ranges
