"""Uses dist/ptxkit.vsix in a browser: `python -m tools.editors.vscode FOLDER_FOR_PICTURES`.

The first `node` on PATH must be the version that code-server was built for.
"""

import shutil
import sys
from pathlib import Path

from playwright.sync_api import expect

from tools.editors.code_server import Workbench, workbench
from tools.editors.scratch import scratch_home, write

BROKEN_PROGRAM = '#!/bin/sh\ntouch "$0.ran"\necho "${0##*/} lacks an extra" >&2\nexit 2\n'


def seen(editor: Workbench, name: str) -> None:
    editor.page.wait_for_timeout(500)  # for things that fade in
    editor.page.screenshot(path=Path(sys.argv[1], f"{name}.png"))
    print("ok:", name, flush=True)


def find_the_server(editor: Workbench, project: Path) -> None:
    """The workspace offers two programs, and neither may run until it is trusted."""
    page, settings = editor.page, project / ".vscode" / "settings.json"
    program, chosen = project / ".venv" / "bin" / "ptxkit", project / "chosen"
    for each in (program, chosen):
        write(each, BROKEN_PROGRAM)
        each.chmod(0o755)
    write(settings, '{"ptxkit.path": "./chosen"}')
    editor.open("transpose.ptx")
    expect(editor.text.get_by_text("bar", exact=True)).to_be_visible()
    page.locator("[id='status.languageStatus']").click()
    expect(page.get_by_text("the workspace is not trusted")).to_be_visible()
    assert not [*project.rglob("*.ran")]
    seen(editor, "untrusted")

    page.keyboard.press("Escape")
    editor.run("View: Close All Editors")
    editor.open("fast.py")
    editor.run("Workspaces: Manage Workspace Trust")
    page.locator(".workspace-trust-editor").get_by_text("Trust", exact=True).click()
    expect(page.get_by_text("You trust this folder")).to_be_visible()
    page.keyboard.press("Escape")
    editor.run("ptxkit: Show Log")
    expect(page.locator(".output-view")).to_contain_text("chosen lacks an extra")
    expect(editor.messages).to_have_count(0)
    assert chosen.with_suffix(".ran").exists()
    seen(editor, "quiet-in-python")

    write(settings, "{}")
    expect(page.locator(".output-view")).to_contain_text("ptxkit lacks an extra")
    editor.run("View: Toggle Panel Visibility")
    editor.open("transpose.ptx")
    expect(editor.messages).to_contain_text(["ptxkit lacks an extra"])
    seen(editor, "broken-program")
    program.unlink()
    editor.run("Notifications: Clear All Notifications")
    editor.run("ptxkit: Restart Server")
    expect(editor.messages).to_contain_text(["pip install"])
    seen(editor, "no-program")
    program.symlink_to(shutil.which("ptxkit"))
    page.locator(".notifications-toasts").get_by_role("button", name="Restart").click()


def mend(editor: Workbench, file: str, place: tuple[int, int], right: str) -> None:
    page = editor.page
    editor.open(file)
    expect(page.locator(".squiggly-error")).to_have_count(1)
    expect(editor.hover(*place)).to_contain_text("has no modifier")
    seen(editor, f"{file}-error")
    editor.go_to(*place)
    page.keyboard.press("Control+.")
    expect(page.locator(".action-widget .focused")).to_contain_text(right)
    seen(editor, f"{file}-fix")
    page.keyboard.press("Enter")
    expect(editor.text).to_contain_text(right)
    expect(page.locator(".squiggly-error")).to_have_count(0)


def use_in_ptx(editor: Workbench) -> None:
    page = editor.page
    editor.run("View: Toggle Primary Side Bar Visibility")
    mend(editor, "transpose.ptx", (27, 14), ".global")
    expect(page.locator(".squiggly-warning")).to_have_count(1)
    expect(editor.hover(26, 10)).to_contain_text("bank conflict")
    seen(editor, "lint")
    expect(editor.hover(26, 32)).to_contain_text("tid.x")
    seen(editor, "register")
    expect(editor.hover(19, 10)).to_contain_text("twice as wide")
    seen(editor, "hover")
    editor.go_to(20, 99)
    page.keyboard.press("Control+Enter")
    page.keyboard.type("ld.global.", delay=100)
    expect(page.locator(".suggest-widget")).to_contain_text("f32")
    seen(editor, "modifiers")
    page.keyboard.type("f32 %", delay=100)
    expect(page.locator(".suggest-widget")).to_contain_text("%f2")
    seen(editor, "registers")


def use_in_source_files(editor: Workbench) -> None:
    mend(editor, "load.cu", (4, 22), ".global")
    expect(editor.hover(4, 27)).to_contain_text("read-only")
    seen(editor, "inline-hover")
    mend(editor, "fast.py", (7, 45), ".approx")
    editor.page.keyboard.press("Control+Shift+I")
    expect(editor.page.get_by_text("no formatter for 'python'").first).to_be_visible()
    seen(editor, "no-formatter")


if __name__ == "__main__":
    with scratch_home() as home, workbench(home) as editor:
        try:
            find_the_server(editor, home / "project")
            use_in_ptx(editor)
            use_in_source_files(editor)
        finally:
            editor.page.screenshot(path=Path(sys.argv[1], "last.png"))
