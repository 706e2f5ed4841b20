"""Say whether device code will load on a GPU: as machine code, compiled from PTX, or not at all.

Each image (a fatbin, a cubin or a PTX file) is judged by its headers. Without --gpu, print a table
over the GPUs, with the driver that each needs. `ptxkit check` says whether the PTX itself is valid.

With --gpu, exits 1 if something will not load. Exits 2 if something could not be judged.

examples:
  ptxkit compat libfoo.so --gpu sm_120 --cuda 12.8
  ptxkit compat foo.whl --gpu sm_89 --gpu sm_90 --driver 570
  ptxkit compat build/
"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from ptxkit.binary.loader import name_of
from ptxkit.cli import console
from ptxkit.cli.arguments import add_format
from ptxkit.cli.console import FINE, FOUND, UNUSABLE, CommandError
from ptxkit.cli.display import Column, Display
from ptxkit.explore.compat.compat_report import (
    HEADLINES,
    Answer,
    answer_details,
    answer_for,
    answer_record,
    driver_caveat,
    table_rows,
)
from ptxkit.explore.compat.images import FileImages, images_at
from ptxkit.explore.compat.releases import TABLED_GPUS, Driver, gpu_named
from ptxkit.explore.compat.verdicts import Loading

_STYLES = dict(zip(Loading, ("green", "cyan", "yellow", "red"), strict=True))


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="+", metavar="FILE", help="a library, a wheel, PTX, a directory, or -"
    )
    parser.add_argument(
        "--gpu",
        action="extend",
        type=lambda names: names.split(","),
        default=[],
        metavar="sm_XX",
        help="a GPU, as sm_89 or 8.9; may be repeated",
    )
    driver = parser.add_mutually_exclusive_group()
    driver.add_argument("--cuda", metavar="X.Y", help="the CUDA version that nvidia-smi shows")
    driver.add_argument("--driver", metavar="N", help="the driver's version, such as 570")
    add_format(parser)


def run(arguments: Namespace) -> int:
    try:
        gpus = list(dict.fromkeys(map(gpu_named, arguments.gpu)))
        driver = None if arguments.cuda is None else Driver.for_cuda(arguments.cuda)
        driver = driver if arguments.driver is None else Driver.of_branch(arguments.driver)
    except ValueError as problem:
        raise CommandError(str(problem)) from None
    display, records, loadings = Display(), [], set()
    for subject in _subjects(arguments.files, by_file=bool(gpus)):
        if subject is None:
            loadings.add(Loading.UNKNOWN)
            continue
        name, files = subject
        answers = [answer_for(files, gpu, driver) for gpu in gpus or TABLED_GPUS]
        loadings |= {each.loading for each in answers if gpus}
        loadings |= {Loading.UNKNOWN for each in answers if each.has_unread_file}
        if arguments.format == "json":
            records.append({"file": name, "gpus": list(map(answer_record, answers))})
        else:
            (_print_answers if gpus else _print_table)(display, name, answers, driver)
    if arguments.format == "json":
        console.print_json({"files": records})
    return (
        UNUSABLE
        if Loading.UNKNOWN in loadings
        else FOUND
        if Loading.CANNOT_RUN in loadings
        else FINE
    )


def _subjects(paths: list[str], *, by_file: bool) -> Iterator[tuple[str, list[FileImages]] | None]:
    """Each file, or each path with all its files; None for one that is reported as unreadable."""
    for path in paths:
        files = []
        for found in images_at(path):
            if not isinstance(found, FileImages):
                console.complain(found)
                yield None
            elif by_file:
                yield found.name, [found]
            else:
                files.append(found)
        if files:
            yield name_of(path), files


def _print_answers(
    display: Display, name: str, answers: list[Answer], driver: Driver | None
) -> None:
    for answer in answers:
        where = f" on sm_{answer.gpu}" + (f" with {driver.name}" if driver else "")
        headline = (HEADLINES[answer.loading], _STYLES[answer.loading])
        display.line((name, "bold"), f"{where}: ", headline, answer.share())
        for line in answer_details(answer, name):
            display.line(line)


def _print_table(display: Display, name: str, answers: list[Answer], driver: Driver | None) -> None:
    display.line((name, "bold"), f", with {driver.name}" if driver else "")
    columns = [Column("GPU"), Column("verdict"), Column("needs at least")]
    display.table(columns, table_rows(answers))
    for line in driver_caveat(answers[0]):
        display.line(line)
    for note in answers[0].notes:
        display.line(f"  {note}")
