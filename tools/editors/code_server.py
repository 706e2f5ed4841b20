"""VS Code with the packed extension, served by code-server and seen in Chromium."""

import json
import os
import re
import secrets
import shutil
import signal
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Locator, Page, expect, sync_playwright

from tools.editors.scratch import ROOT, environment, write

VSIX = ROOT / "dist" / "ptxkit.vsix"
OPTIONS = ["--bind-addr=127.0.0.1:0", "--disable-telemetry", "--disable-update-check"]
SETTINGS = {
    "breadcrumbs.enabled": False,
    "chat.disableAIFeatures": True,
    "editor.minimap.enabled": False,
    "editor.stickyScroll.enabled": False,
    "extensions.ignoreRecommendations": True,
    "files.autoSave": "off",
    "security.workspace.trust.startupPrompt": "never",
    "workbench.colorTheme": "Dark Modern",
    "workbench.commandPalette.history": 0,
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.startupEditor": "none",
}


class Workbench:
    """Works the editor by its keys, as a person does."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.text = page.locator(".editor-instance .view-lines")
        self.messages = page.locator(".notification-list-item-message")

    def choose(self, typed: str, shown: str) -> None:
        self.page.keyboard.press("F1")
        self.page.locator(".quick-input-box input").fill(typed)
        expect(self.page.locator(".quick-input-list .focused")).to_contain_text(shown)
        self.page.keyboard.press("Enter")

    def run(self, command: str) -> None:
        self.choose(f">{command}", command)

    def open(self, file: str) -> None:
        self.choose(file, file)
        expect(self.page.locator(".tab.active")).to_contain_text(file)

    def go_to(self, line: int, column: int) -> None:
        self.page.keyboard.press("Escape")
        self.choose(f":{line}:{column}", str(line))
        expect(self.page.locator(".editor-instance .monaco-editor.focused")).to_be_visible()

    def hover(self, line: int, column: int) -> Locator:
        self.go_to(line, column)
        self.run("Show or Focus Hover")
        return self.page.locator(".monaco-hover:visible").first


@contextmanager
def workbench(home: Path) -> Iterator[Workbench]:
    """With no `ptxkit` on its PATH, no gallery, and nothing to reach but itself."""
    folders = [each for each in os.get_exec_path() if not shutil.which("ptxkit", path=each)]
    password = secrets.token_hex()
    own = {"PATH": os.pathsep.join(folders), "PASSWORD": password, "EXTENSIONS_GALLERY": "{}"}
    options = {"env": environment(home) | own, "stdout": subprocess.PIPE, "text": True}
    write(home / ".local/share/code-server/User/settings.json", json.dumps(SETTINGS))
    program = ["code-server", "--extensions-dir", home / "extensions"]
    subprocess.run([*program, "--install-extension", VSIX], check=True, **options)
    with subprocess.Popen([*program, *OPTIONS], start_new_session=True, **options) as server:
        try:
            lines = (re.search(r"listening on (http\S+)", line) for line in server.stdout)
            address = next(filter(None, lines))[1]
            with _browser() as page:
                page.goto(f"{address}?folder={home / 'project'}")
                page.locator("[type=password]").fill(password)
                page.keyboard.press("Enter")
                expect(page.locator(".explorer-folders-view")).to_contain_text("load.cu")
                yield Workbench(page)
        finally:
            os.killpg(server.pid, signal.SIGTERM)


@contextmanager
def _browser() -> Iterator[Page]:
    offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        path = shutil.which("chromium")
        with playwright.chromium.launch(executable_path=path, args=[offline]) as browser:
            yield browser.new_page(viewport={"width": 1000, "height": 760})
