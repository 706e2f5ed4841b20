"""Makes a flow graph small enough to read, by folding regions of it into one box each.

Two steps reduce any structured code to a point: a box joins the only box that leads to it, and a
loop that has become one box loses its frame. They are taken for ever larger regions until few boxes
are left, so each box has one way in, and the large loops and branches are the last to go.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable
from math import ceil

from ptxkit.explore.draw.diagrams import Arrow, Box, Diagram, Frame, is_readable

_GROWTH = 1.4  # of the largest region, from round to round
_LOOP_COST = 4  # a loop is folded as late as a region of this many times its size
_WIDENING_COST = 8  # and so is a region with more ways out than either of its parts
_FEWEST = 20  # or one round could fold a whole switch into a point
_STRETCHES = 11  # few enough to be read with an arrow from each to each

Describe = Callable[[list[Box], int], Box]
"""Makes a box for several, given them (the way in first) and how many loops they hide."""


class _Region:
    def __init__(self, box: Box) -> None:
        self.boxes = [box]
        self.within = box.within
        self.loops = 0
        self.before: set[_Region] = set()
        self.after: set[_Region] = set()


def folded(diagram: Diagram, describe: Describe) -> Diagram:
    """The first box is the entry."""
    folder = _Folder(diagram)
    budget = 2.0
    while budget < _WIDENING_COST**2 * len(diagram.parts):
        folder.fold_up_to(budget)
        arrows = sum(len(each.after) for each in folder.regions)
        if is_readable(len(folder.regions) + len(folder.frames), arrows, as_summary=True):
            return _redrawn(diagram, [*folder.regions], folder.frames, describe)
        budget *= _GROWTH
    return _redrawn(diagram, _stretches(diagram), {}, describe)


class _Folder:
    def __init__(self, diagram: Diagram) -> None:
        by_id = {each.id: _Region(each) for each in diagram.parts if isinstance(each, Box)}
        self.regions = dict.fromkeys(by_id.values())
        self.frames = {each.id: each for each in diagram.parts if isinstance(each, Frame)}
        self._entry = next(iter(self.regions))
        self._contents = Counter(each.within for each in diagram.parts)
        for arrow in diagram.arrows:
            if arrow.tail != arrow.head:
                by_id[arrow.tail].after.add(by_id[arrow.head])
                by_id[arrow.head].before.add(by_id[arrow.tail])

    def fold_up_to(self, budget: float) -> None:
        for region in [*self.regions]:
            if len(self.regions) + len(self.frames) <= _FEWEST:
                return
            while self._is_whole_loop(region) and len(region.boxes) * _LOOP_COST <= budget:
                region.within = self.frames.pop(region.within or "").within
                region.loops += 1
            if len(region.before) == 1 and region is not self._entry:
                (leader,) = region.before
                if leader.within == region.within and _cost(leader, region) <= budget:
                    self._join(leader, region)

    def _is_whole_loop(self, region: _Region) -> bool:
        return region.within is not None and self._contents[region.within] == 1

    def _join(self, leader: _Region, region: _Region) -> None:
        del self.regions[region]
        self._contents[region.within] -= 1
        leader.boxes += region.boxes
        leader.loops += region.loops
        leader.after.remove(region)
        for following in region.after:
            following.before.remove(region)
            if following is not leader:
                following.before.add(leader)
                leader.after.add(following)


def _cost(leader: _Region, region: _Region) -> int:
    fresh = sum(each is not leader and each not in leader.after for each in region.after)
    widens = len(leader.after) - 1 + fresh > max(len(leader.after), len(region.after))
    return (len(leader.boxes) + len(region.boxes)) * (_WIDENING_COST if widens else 1)


def _stretches(diagram: Diagram) -> list[_Region]:
    """For code with no structure to follow: equal runs of boxes, in the order of the text."""
    boxes = [each for each in diagram.parts if isinstance(each, Box)]
    length, regions = ceil(len(boxes) / _STRETCHES), []
    for start in range(0, len(boxes), length):
        regions.append(region := _Region(boxes[start]))
        region.boxes, region.within = boxes[start : start + length], None
    return regions


def _redrawn(
    diagram: Diagram, regions: list[_Region], frames: dict[str, Frame], describe: Describe
) -> Diagram:
    parts: list[Box | Frame] = [*frames.values()]
    homes: dict[str, _Region] = {}
    for region in regions:
        first = region.boxes[0]
        box = describe(region.boxes, region.loops) if region.boxes[1:] or region.loops else first
        parts.append(box._replace(id=first.id, within=region.within))
        homes |= {each.id: region for each in region.boxes}
    loop_of = {each.id: each.within for each in diagram.parts}
    bundles: dict[tuple[_Region, _Region], list[Arrow]] = defaultdict(list)
    for arrow in diagram.arrows:
        tail, head = homes[arrow.tail], homes[arrow.head]
        if tail is not head or (arrow.style == "back" and loop_of[arrow.head] in frames):
            bundles[tail, head].append(arrow)
    arrows = [_bundled(tail, head, arrows) for (tail, head), arrows in bundles.items()]
    return diagram._replace(parts=parts, arrows=arrows)


def _bundled(tail: _Region, head: _Region, arrows: list[Arrow]) -> Arrow:
    """A guard's name means something only beside its own block."""
    ends = tail.boxes[0].id, head.boxes[0].id
    if len(tail.boxes) == len(arrows) == 1:
        return Arrow(*ends, arrows[0].label, arrows[0].style)
    return Arrow(*ends, style="back" if any(each.style == "back" for each in arrows) else "plain")
