"""What the `ptxkit` command runs. It is outside the package so that it runs before any of it."""

import gc


def start() -> None:
    gc.disable()  # importing would set the collector off a dozen times, to free nothing

    from ptxkit.cli import run_process

    run_process()
