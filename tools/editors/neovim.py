"""Uses the server in headless Neovim: `python -m tools.editors.neovim`."""

import subprocess
import sys

from tools.editors.scratch import HERE, environment, scratch_home, settings_under, write


def main() -> int:
    with scratch_home() as home:
        write(home / ".config" / "nvim" / "init.lua", settings_under("Neovim"))
        command = ["nvim", "--headless", "-n", "-S", HERE / "neovim.lua"]
        options = {"cwd": home / "project", "env": environment(home), "timeout": 300}
        return subprocess.run(command, **options).returncode


if __name__ == "__main__":
    sys.exit(main())
