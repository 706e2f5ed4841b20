"""Pairs each module of one library or directory with its counterpart in another."""

from __future__ import annotations

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Sequence
from hashlib import sha256
from typing import NamedTuple

from ptxkit.binary import Input


class Fingerprint(NamedTuple):
    """The little that pairing needs of a module, so that its tree need not be kept."""

    input: Input
    place: str  # its file, within the directory
    digest: bytes
    target: str | None
    names: tuple[str, ...]  # what it defines, kernels first


def fingerprint(found: Input, root: str) -> Fingerprint:
    module = found.parse(tolerant=True)
    defined = [*module.kernels, *(e for e in module.functions if e.body)] or module.variables
    names = tuple(dict.fromkeys(each.name for each in defined))
    place = found.path.removeprefix(root).lstrip("/\\")
    return Fingerprint(found, place, sha256(found.read()).digest(), module.target, names)


# From the surest sign of being the same module to the weakest. A module may have several keys.
_SIGNS: tuple[Callable[[Fingerprint], Iterable[Hashable]], ...] = (
    lambda each: [(each.place, each.digest)],
    lambda each: [each.digest],
    lambda each: [(each.place, each.target, frozenset(each.names))],
    lambda each: [(each.target, frozenset(each.names))],
    lambda each: [(each.target, name) for name in each.names],
    lambda each: each.names,
    lambda each: [(each.place, each.target)],
)


def changed_pairs(
    old: Sequence[Fingerprint], new: Sequence[Fingerprint]
) -> list[tuple[Input | None, Input | None]]:
    """None stands for a missing partner. Pairs with the same bytes are left out."""
    partners: dict[int, int] = {}
    free = dict.fromkeys(range(len(new)))
    for sign in _SIGNS:
        waiting: dict[Hashable, deque[int]] = defaultdict(deque)
        for j in free:
            for key in sign(new[j]):
                waiting[key].append(j)
        for i in (i for i in range(len(old)) if i not in partners):
            votes: Counter[int] = Counter()
            for queue in map(waiting.__getitem__, sign(old[i])):
                while queue and queue[0] not in free:
                    queue.popleft()
                if queue:
                    votes[queue[0]] += 1
            if votes:
                partners[i] = votes.most_common(1)[0][0]
                del free[partners[i]]
    pairs = [(each, new[partners[i]] if i in partners else None) for i, each in enumerate(old)]
    changed = [(a.input, b and b.input) for a, b in pairs if not b or a.digest != b.digest]
    return [*changed, *((None, new[j].input) for j in free)]
