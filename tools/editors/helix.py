"""Uses the server in Helix, in a tmux of its own: `python -m tools.editors.helix [--show]`."""

import subprocess
import sys
import time
from pathlib import Path

from tools.editors.scratch import environment, scratch_home, settings_under, write

PATIENCE = 30  # seconds
ESCAPE = "\x1b[27u"  # a bare escape and the next key could be read as one


class Helix:
    def __init__(self, home: Path) -> None:
        self.home = home
        write(home / ".config" / "helix" / "languages.toml", settings_under("Helix"))
        self.tmux("new-session", "-d", "-x", "120", "-y", "40", "hx")
        self.expect("[scratch]")

    def tmux(self, *arguments: str) -> str:
        command = ["tmux", "-u", "-S", self.home / "tmux", *arguments]
        options = {"cwd": self.home / "project", "env": environment(self.home)}
        return subprocess.check_output(command, text=True, **options)

    def press(self, *keys: str) -> None:
        self.tmux("send-keys", *keys)

    def expect(self, text: str, *, shown: bool = True) -> None:
        deadline = time.monotonic() + PATIENCE
        while (text in (screen := self.tmux("capture-pane", "-p"))) != shown:
            if time.monotonic() > deadline:
                sys.exit(f"{screen}\n{'missing' if shown else 'still there'}: {text}")
            time.sleep(0.2)
        print(screen if "--show" in sys.argv else "", "ok:", text, "shows" if shown else "goes")

    def go_to(self, pattern: str) -> None:
        self.press(ESCAPE, "gg", f"/{pattern}", "Enter")

    def mend(self, file: str, wrong: str, right: str) -> None:
        self.press(ESCAPE, f":open {file}", "Enter")
        self.expect(f"NOR   {file}")
        self.expect("●")
        self.go_to(wrong)
        self.expect("unknown-modifier")
        self.press("Space", "a")
        self.expect(f"Write `.{right}`")
        self.press("Enter")
        self.expect(f".{wrong}", shown=False)
        self.expect("unknown-modifier", shown=False)

    def hover(self, place: str, words: str) -> None:
        self.go_to(place)
        self.press("Space", "k")
        self.expect(words)


def use(helix: Helix) -> None:
    helix.mend("transpose.ptx", "globl", "global")
    helix.go_to("ld.shared")
    helix.expect("bank-conflict")
    helix.hover("mad.wide", "twice")
    helix.go_to("%r3, ti")
    helix.press("Space", "r")
    helix.expect("rename-to:")
    helix.press("C-u", "square", "Enter")
    helix.expect("square[1024]")
    helix.go_to("bar.sync")
    helix.press("o", "ld.global", ".")
    helix.expect(".b16")
    helix.mend("load.cu", "globl", "global")
    helix.hover("ld.global", "Load")
    helix.mend("fast.py", "aprox", "approx")


if __name__ == "__main__":
    with scratch_home() as home:
        helix = Helix(home)
        try:
            use(helix)
        finally:
            helix.tmux("kill-server")
