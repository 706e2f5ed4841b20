"""The verdicts on many images, summed up as the text and JSON of `ptxkit compat`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ptxkit.diagnostics import counted
from ptxkit.explore.compat.images import FileImages, Image
from ptxkit.explore.compat.releases import Driver, Release
from ptxkit.explore.compat.verdicts import Loading, Verdict, judge_file
from ptxkit.explore.wording import short_name

HEADLINES = {
    Loading.MACHINE_CODE: "runs as machine code",
    Loading.PTX: "will be compiled from PTX at load",
    Loading.UNKNOWN: "not known",
    Loading.CANNOT_RUN: "cannot run",
}
_GROUPS_SHOWN = 8
_NAMES_SHOWN = 3
_NAME_WIDTH = 60
_DISPATCH = "a library may keep code for each GPU apart, and never load these images on this one"


class Answer(NamedTuple):
    """For one GPU: the images under each verdict, the worst first."""

    gpu: int
    groups: dict[Verdict, list[Image]]
    notes: list[str]
    has_unread_file: bool  # one whose device code is all in a form that is not read

    @property
    def loading(self) -> Loading:
        least = Loading.UNKNOWN if self.has_unread_file else Loading.MACHINE_CODE
        return max([least, *(each.loading for each in self.groups)])

    @property
    def needs(self) -> Release | None:
        """The oldest driver with which all that can run does."""
        releases = filter(None, (each.needs for each in self.groups))
        return max(releases, key=lambda each: each.cuda, default=None)

    def share(self) -> str:
        """What follows the headline: how many images it is about, unless it is about all."""
        counts: Counter[Loading] = Counter()
        for verdict, images in self.groups.items():
            counts[verdict.loading] += len(images)
        worst, total = counts[self.loading], counts.total()
        return f" ({worst:,} of {counted(total, 'image')})" if 0 < worst < total else ""


def answer_for(files: Iterable[FileImages], gpu: int, driver: Driver | None) -> Answer:
    groups: dict[Verdict, list[Image]] = {}
    notes, has_unread_file = [], False
    for file in files:
        notes += file.notes
        has_unread_file |= bool(file.notes) and not file.images
        for image, verdict in judge_file(file, gpu, driver):
            groups.setdefault(verdict, []).append(image)
    ordered = sorted(groups.items(), key=lambda group: (-group[0].loading, -len(group[1])))
    return Answer(gpu, dict(ordered), notes, has_unread_file)


def answer_details(answer: Answer, name: str) -> Iterator[str]:
    """The lines under the headline of the file `name`. Images that do not simply run are named."""
    total = sum(map(len, answer.groups.values()))
    groups = list(answer.groups.items())
    if answer.loading is Loading.CANNOT_RUN and _has_code_apart(answer):
        yield f"  note: {_DISPATCH}"
    for verdict, images in groups[:_GROUPS_SHOWN]:
        title = f"{counted(len(images), 'image')}: " * (total > 1)
        title += f"{HEADLINES[verdict.loading]}: " * (verdict.loading is not answer.loading)
        yield f"  {title}{verdict.reason}"
        is_exception = verdict.loading > groups[-1][0].loading
        if is_exception or (verdict.loading >= Loading.UNKNOWN and images[0].name != name):
            yield from _names(images, name)
        if verdict.advice:
            yield f"    {verdict.advice}"
    if rest := sum(len(images) for _, images in groups[_GROUPS_SHOWN:]):
        yield f"  ... and {counted(rest, 'other image')}, which --json lists"
    if answer.needs and answer.loading <= Loading.PTX:
        yield f"  needs {answer.needs} or later"
        yield from driver_caveat(answer)
    yield from (f"  {note}" for note in answer.notes)


def driver_caveat(answer: Answer) -> Iterator[str]:
    """Only PTX tells which CUDA built an image."""
    images = (image for group in answer.groups.values() for image in group)
    if not any(build.version for image in images for build in image.builds):
        yield "  the CUDA that built it may need a later driver: the headers do not name that CUDA"


def _has_code_apart(answer: Answer) -> bool:
    """Whether some images that run were built for none of the targets of some that cannot."""
    targets: dict[bool, set[frozenset[object]]] = {True: set(), False: set()}
    for verdict, images in answer.groups.items():
        fails = verdict.loading is Loading.CANNOT_RUN
        targets[fails] |= {frozenset(each.arch for each in image.builds) for image in images}
    return any(good.isdisjoint(bad) for good in targets[False] for bad in targets[True])


def _names(images: list[Image], file: str) -> Iterator[str]:
    for image in images[:_NAMES_SHOWN]:
        function = image.first_function()
        example = f", with {short_name(function, _NAME_WIDTH)}" if function else ""
        yield f"    - {image.name.removeprefix(f'{file}, ')}{example}"
    if len(images) > _NAMES_SHOWN:
        yield f"    - and {len(images) - _NAMES_SHOWN:,} more"


def table_rows(answers: list[Answer]) -> list[list[str]]:
    words = HEADLINES | {Loading.PTX: "compiled from PTX"}  # to fit 80 columns
    return [[f"sm_{e.gpu}", words[e.loading] + e.share(), str(e.needs or "-")] for e in answers]


def answer_record(answer: Answer) -> dict[str, object]:
    groups = [
        {
            "verdict": _word(verdict.loading),
            "reason": verdict.reason,
            "advice": verdict.advice,
            "needs": release_record(verdict.needs),
            "images": [image.name for image in images],
        }
        for verdict, images in answer.groups.items()
    ]
    return {
        "gpu": f"sm_{answer.gpu}",
        "verdict": _word(answer.loading),
        "needs": release_record(answer.needs),
        "groups": groups,
        "notes": answer.notes,
    }


def release_record(release: Release | None) -> dict[str, object] | None:
    return release and {"cuda": release.number, "driver": release.driver}


def _word(loading: Loading) -> str:
    return loading.name.lower().replace("_", "-")
