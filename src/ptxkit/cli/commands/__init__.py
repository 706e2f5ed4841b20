"""A file a command, listed in `program.GROUPS`.

Its docstring is its `--help`, `configure(parser)` adds its options, and `run(arguments)` does the
work and returns the exit status.
"""
