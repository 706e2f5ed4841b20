"""Joins the page's script and styles, so that a user needs no build step."""

from __future__ import annotations

import re
from importlib.resources import files

_ASSETS = files("ptxkit.report") / "assets"
_IMPORT = re.compile(r'^import (\{[^}]*\}) from "\./(\w+)\.js";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:async )?(?:function|class|const) (\w+))", re.MULTILINE)
_DOC_COMMENT = re.compile(r"^ */\*\*(?:[^*]|\*(?!/))*\*/\n", re.MULTILINE)
_SHEETS = ("theme", "frame", "tables", "code", "inspector", "pictures")


def script() -> str:
    """`main.js` after all that it imports, each module in a function of its own.

    Browsers cannot import one inline module from another. This knows only named imports, and
    `export` before a declaration, and the modules import each other in no circle.
    """
    modules: dict[str, str] = {}

    def add(name: str) -> None:
        text = _DOC_COMMENT.sub("", _ASSETS.joinpath(f"{name}.js").read_text("utf-8"))
        for _, needed in _IMPORT.findall(text):
            if needed not in modules:
                add(needed)
        body = _EXPORT.sub("", _IMPORT.sub(r"const \1 = $\2;\n", text))
        exported = ", ".join(_EXPORT.findall(text))
        modules[name] = f"const ${name} = (() => {{\n{body}return {{ {exported} }};\n}})();\n"

    add("main")
    return "".join(modules.values())


def styles() -> str:
    return "".join(_ASSETS.joinpath(f"{name}.css").read_text("utf-8") for name in _SHEETS)
