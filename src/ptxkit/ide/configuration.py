"""All that a project says about one file, from the places where the commands look."""

from __future__ import annotations

import os
from pathlib import Path
from typing import NamedTuple

from ptxkit.binary import Input
from ptxkit.diagnostics import Diagnostic
from ptxkit.explore.source_files import SourceFiles
from ptxkit.explore.triton import triton_launch
from ptxkit.isa.gpus import Shape
from ptxkit.limits import InputError
from ptxkit.nodes import Module
from ptxkit.review.baseline import Baseline, not_in, read_baseline
from ptxkit.review.launches import launches
from ptxkit.review.settings import SETTINGS_FILES, Settings, find_settings

_Stamp = tuple[int, int, int] | None


class Configuration(NamedTuple):
    """`complaints` say what could not be read. The defaults stand in for that."""

    path: str | None = None
    folder: str | None = None
    settings: Settings = Settings()
    baseline: Baseline | None = None
    complaints: tuple[str, ...] = ()
    stamps: tuple[tuple[str, _Stamp], ...] = ()

    @staticmethod
    def of(path: str | None, workspace: str | None = None) -> Configuration:
        """The settings are the nearest above the file, or for a text with none, the workspace."""
        folder = os.path.dirname(path) if path else workspace
        if folder is None:
            return Configuration()
        start = Path(os.path.realpath(folder))
        watched = [each / name for each in (start, *start.parents) for name in SETTINGS_FILES]
        watched += [Path(os.path.splitext(path)[0] + ".json")] if path else []
        # Before they are read, so that a change in between is seen as one.
        stamps = [(str(each), _stamp(str(each))) for each in watched]
        made, complaints = Configuration(path, folder), []
        try:
            made = made._replace(settings=find_settings(folder))
            if baseline := made.settings.baseline:
                stamps.append((baseline, _stamp(baseline)))
                made = made._replace(baseline=read_baseline(baseline))
        except InputError as fault:
            complaints.append(str(fault))
        except OSError as fault:
            complaints.append(f"{fault.filename}: {fault.strerror}")
        try:
            triton_launch(made.input)
        except ValueError as fault:
            complaints.append(str(fault))
        return made._replace(complaints=tuple(complaints), stamps=tuple(stamps))

    def is_outdated(self) -> bool:
        return any(_stamp(path) != stamp for path, stamp in self.stamps)

    @property
    def input(self) -> Input:
        """The file, for what lies beside it. Its text is the editor's, and is not in this."""
        return Input(self.path or "<text>", self.path or "-", 0, b"")

    def sources(self) -> SourceFiles:
        return SourceFiles(self.folder or "")

    def block_shapes(self, module: Module) -> dict[str, Shape]:
        return launches(self.input, module, {}, self.settings.block).shapes

    def unaccepted(self, findings: list[Diagnostic], sources: SourceFiles) -> list[Diagnostic]:
        """Those that the baseline lacks. It has a module by its path from the project's folder."""
        if not (self.baseline and self.path and self.settings.baseline):
            return findings
        name = self.path.removeprefix(os.path.join(os.path.dirname(self.settings.baseline), ""))
        return not_in(self.baseline, name, findings, sources)


def _stamp(path: str) -> _Stamp:
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
