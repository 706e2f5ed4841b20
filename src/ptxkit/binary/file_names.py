"""Names for writing modules into one directory."""

import os
from collections.abc import Iterable, Iterator

from ptxkit.binary.inputs import Input

_LONGEST_STEM = 160


def with_file_names(inputs: Iterable[Input]) -> Iterator[tuple[Input, str]]:
    """Each input with a name such as `libfoo_a_bar_o_3.sm_90a.ptx`.

    The names differ even where case is ignored, and are safe to join to a directory on any
    system: of the input's own name, only ASCII letters, digits and underscores are kept.
    """
    import re

    uses: dict[str, int] = {}
    for item in inputs:
        label = os.path.basename(item.path) + item.name.removeprefix(item.path)
        words = re.findall(r"\w+", label.removesuffix(".ptx"), re.ASCII)
        stem = "_".join(words)[-_LONGEST_STEM:]
        if re.fullmatch(r"|aux|con|nul|prn|com\d|lpt\d", stem.lower()):  # devices on Windows
            stem += "_"
        suffix = f".{item.arch}.ptx" if item.arch else ".ptx"
        key = stem.lower() + suffix
        uses[key] = count = uses.get(key, 0) + 1
        yield item, stem + (f"-{count}" if count > 1 else "") + suffix
