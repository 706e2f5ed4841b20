"""Fuzz the binary readers: any bytes give modules or an InputError, and nothing else.

    pip install atheris
    python -m tools.fuzz.fatbin -max_total_time=600 CORPUS

Seed CORPUS with small fatbins, objects, archives, DLLs, wheels and cuobjdump listings.
"""

import contextlib
import io
import os
import sys

import atheris

with atheris.instrument_imports(include=["ptxkit.binary"]):
    import ptxkit.binary.embedded  # noqa: F401  (the loader imports it too late to instrument)
    from ptxkit.binary import load, with_file_names
    from ptxkit.limits import InputError


def read_all(data: bytes) -> None:
    sys.stdin = io.TextIOWrapper(io.BytesIO(data))
    errors: list[Exception] = []
    inputs = list(load("-", on_error=errors.append))
    assert inputs or errors
    assert all(isinstance(error, InputError) for error in errors)
    for item, file_name in with_file_names(inputs):
        assert file_name == os.path.basename(file_name)
        with contextlib.suppress(InputError):
            assert len(item.read()) <= item.size


if __name__ == "__main__":
    os.environ["PTXKIT_MAX_MODULE_MIB"] = "16"
    atheris.Setup(sys.argv, read_all)
    atheris.Fuzz()
