"""Times `report` beside `lint`, and its page in Chromium: `python -m benchmarks.report [FILE...]`.

The page's times are by the clock, but for a frame's work, which is CPU time of the page's thread.
"""

import sys
import tempfile
from pathlib import Path
from statistics import geometric_mean, median, quantiles

from benchmarks.compare import measure_files, print_row
from benchmarks.measure import median_seconds
from tools import browser

_FRAMES = 200
_PAINTED = """async (selector) => {
  do await new Promise(requestAnimationFrame); while (!document.querySelector(selector));
  await new Promise(setTimeout);
  return performance.now();
}"""
_OPEN = "(link) => (link.click(), performance.now())"
# A fast flick of the wheel: ten rows a frame, turning round at either end.
_SCROLL = """async (rows, frames) => {
  const times = [];
  for (let step = 200; times.length <= frames; ) {
    times.push(await new Promise(requestAnimationFrame));
    const before = rows.scrollTop;
    rows.scrollTop += step;
    if (rows.scrollTop === before) step = -step;
  }
  return times.slice(1).map((time, at) => time - times[at]);
}"""


def writing(path: Path, page: Path, repeats: int) -> dict[str, float]:
    ours = [sys.executable, "-m", "ptxkit"]
    report = [*ours, "report", str(path), "--no-resources", "-o", str(page)]
    seconds = median_seconds({"lint": [*ours, "lint", str(path)], "report": report}, repeats)
    return {
        "report, CPU seconds": seconds["report"],
        "report / lint": seconds["report"] / seconds["lint"],
        "size of the page / the PTX": page.stat().st_size / path.stat().st_size,
    }


def reading(chromium, page: Path) -> dict[str, float]:
    """The overview, sorted by size, and then the first kernel in it."""
    with chromium.new_page(viewport={"width": 1440, "height": 900}) as tab:
        tools = tab.context.new_cdp_session(tab)

        def busy() -> float:
            metrics = tools.send("Performance.getMetrics")["metrics"]
            return next(1000 * each["value"] for each in metrics if each["name"] == "TaskDuration")

        tab.goto(f"{page.as_uri()}#sort=-instructions", wait_until="commit")
        overview = tab.evaluate(_PAINTED, "table")
        clicked = tab.locator(".unit-link").first.evaluate(_OPEN)
        opened = tab.evaluate(_PAINTED, ".ptx .row")
        tools.send("Performance.enable", {"timeDomain": "threadTicks"})
        before = busy()
        gaps = tab.locator(".ptx .rows").evaluate(_SCROLL, _FRAMES)
        return {
            "until the overview shows, ms": overview,
            "opening the largest kernel, ms": opened - clicked,
            "scrolling it: work a frame, CPU ms": (busy() - before) / _FRAMES,
            "  between frames, median ms": median(gaps),
            "  between frames, 95th percentile": quantiles(gaps, n=20)[-1],
        }


def figures(path: Path, repeats: int) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        written = writing(path, page := Path(folder, "report.html"), repeats)
        if not browser.PATH:
            return written
        with browser.chromium() as chromium:
            rounds = [reading(chromium, page) for _ in range(repeats)]
    return written | {name: median(each[name] for each in rounds) for name in rounds[0]}


def main() -> None:
    columns = measure_files(figures, __doc__, sample="reduce.ptx", title="The report of")
    for name in columns[0]:
        print_row(name, [column[name] for column in columns], geometric_mean)
    if not browser.PATH:
        print(browser.MISSING)


if __name__ == "__main__":
    main()
