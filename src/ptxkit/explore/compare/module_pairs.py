"""Pairs each module of one library or directory with its counterpart in another."""

from __future__ import annotations

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Sequence
from hashlib import sha256
from typing import NamedTuple

from ptxkit.binary import Input
from ptxkit.explore.compare.function_pairs import Partners, with_unpaired
from ptxkit.explore.selection import stems_of
from ptxkit.explore.triton import TritonLaunch, triton_launch
from ptxkit.nodes import Module


class Fingerprint(NamedTuple):
    """The little that pairing needs of a module, so that its tree need not be kept."""

    input: Input
    place: str  # its file, within the directory
    digest: bytes
    target: str | None
    names: tuple[str, ...]  # what it defines, kernels first
    launch: TritonLaunch | None


def fingerprint(found: Input, root: str, module: Module | None = None) -> Fingerprint:
    """`root` is the path that it was found under. Give `module` if it has been parsed."""
    module = module or found.parse(tolerant=True)
    defined = [*module.kernels, *(e for e in module.functions if e.body)] or module.variables
    names = tuple(dict.fromkeys(each.name for each in defined))
    place = found.path.removeprefix(root).lstrip("/\\")
    try:
        launch = triton_launch(found)
    except ValueError:
        launch = None  # the other signs remain
    return Fingerprint(found, place, sha256(found.read()).digest(), module.target, names, launch)


# From the surest sign of being the same module to the weakest. A module may have several keys.
_SIGNS: tuple[Callable[[Fingerprint], Iterable[Hashable]], ...] = (
    lambda each: [(each.place, each.digest)],
    lambda each: [each.digest],
    lambda each: [(each.place, each.target, frozenset(each.names))],
    lambda each: [(each.target, each.names, each.launch)] if each.launch else [],
    lambda each: [(each.target, each.names, each.launch.tuning)] if each.launch else [],
    lambda each: [(each.target, frozenset(each.names))],
    lambda each: [(each.target, name) for name in each.names],
    lambda each: each.names,
    lambda each: [(each.place, each.target, stems_of(name)[1]) for name in each.names],
    lambda each: [(each.target, stems_of(name)[1]) for name in each.names],
    lambda each: [(each.place, each.target)],
)


def changed_pairs(
    old: Sequence[Fingerprint], new: Sequence[Fingerprint]
) -> list[tuple[Input | None, Input | None]]:
    """None stands for a missing partner. Pairs with the same bytes are left out."""
    return [
        (None if i is None else old[i].input, None if j is None else new[j].input)
        for i, j in pair_modules(old, new)
        if i is None or j is None or old[i].digest != new[j].digest
    ]


def _in_turn(modules: Sequence[Fingerprint]) -> list[int]:
    """Among equals, the first is paired with the first. Triton's folders have no useful order."""
    sizes = [each.input.size if each.launch else 0 for each in modules]
    return sorted(range(len(modules)), key=sizes.__getitem__)


def pair_modules(old: Sequence[Fingerprint], new: Sequence[Fingerprint]) -> Partners:
    partners: dict[int, int] = {}
    free, olds = dict.fromkeys(_in_turn(new)), _in_turn(old)
    for sign in _SIGNS:
        if not free or len(partners) == len(old):
            break
        waiting: dict[Hashable, deque[int]] = defaultdict(deque)
        for j in free:
            for key in sign(new[j]):
                waiting[key].append(j)
        for i in (i for i in olds if i not in partners):
            votes: Counter[int] = Counter()
            for queue in map(waiting.__getitem__, sign(old[i])):
                while queue and queue[0] not in free:
                    queue.popleft()
                if queue:
                    votes[queue[0]] += 1
            if votes:
                partners[i] = votes.most_common(1)[0][0]
                del free[partners[i]]
    return with_unpaired(partners, len(old), len(new))
