"""Chromium under Playwright, for the tests, the benchmark and the screenshot of the report."""

from collections.abc import Iterator
from contextlib import contextmanager
from shutil import which

from playwright.sync_api import Browser, sync_playwright

PATH = which("chromium") or which("chromium-browser") or which("google-chrome")
MISSING = "no `chromium` on PATH: the report's page cannot be driven"
_FLAGS = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--disable-lcd-text"]


@contextmanager
def chromium() -> Iterator[Browser]:
    if PATH is None:
        raise SystemExit(MISSING)
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=PATH, args=_FLAGS) as browser,
    ):
        yield browser
