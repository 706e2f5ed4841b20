"""Remakes the picture of the report in the docs: `python -m tools.screenshot`."""

import contextlib
import tempfile
from pathlib import Path

from ptxkit.cli import main
from tools.browser import chromium

ROOT = Path(__file__).parent.parent

if __name__ == "__main__":
    with contextlib.chdir(ROOT), tempfile.TemporaryDirectory() as folder, chromium() as browser:
        page = Path(folder, "report.html")
        main(["report", "samples/transpose.ptx", "--block", "32,8", "-o", str(page)])
        tab = browser.new_page(viewport={"width": 1400, "height": 586})
        tab.goto(f"{page.as_uri()}#kernel=ordered")
        tab.locator(".source .row", has_text="= tile[x][y + i]").click()
        tab.wait_for_selector(".access")
        tab.mouse.move(0, 0)
        tab.screenshot(path="docs/images/report.png")
