"""An option that takes one value, and that a user may repeat in the hope of both."""

from argparse import Action, ArgumentParser, Namespace

from ptxkit.cli import console
from ptxkit.diagnostics import printable


class OneValue(Action):
    """The last value counts, as usual, but the earlier one is not dropped in silence."""

    def __call__(
        self, parser: ArgumentParser, given: Namespace, value: object, flag: str | None = None
    ) -> None:
        if (earlier := getattr(given, self.dest)) not in (None, value):
            console.note(printable(f"ptxkit: {flag} takes one value: {value} replaces {earlier}"))
        setattr(given, self.dest, value)
