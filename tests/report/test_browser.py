"""Drives the page in Chromium. A console message, a dialog or a request fails any test."""

import re
from urllib.parse import parse_qsl, urlencode

import pytest

from tests.report.pages import ATTACK, Report, hostile, two_builds, with_source
from tests.samples import HEADER, kernel, sample

expect = pytest.importorskip("playwright.sync_api").expect
browsers = pytest.importorskip("tools.browser")
if not browsers.PATH:
    pytest.skip(browsers.MISSING, allow_module_level=True)

PATIENCE = 30_000  # ms
SELECTED_PTX, SELECTED_SOURCE = ".ptx .selected", ".source .selected"
POOR_CONTRAST = """() => {
  const pen = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const luminance = (colours) => {
    for (const colour of colours) { pen.fillStyle = colour; pen.fillRect(0, 0, 1, 1); }
    const [r, g, b] = [...pen.getImageData(0, 0, 1, 1).data].map((each) => each / 255)
      .map((c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4));
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const behind = (e) =>
    (e ? [...behind(e.parentElement), getComputedStyle(e).backgroundColor] : []);
  return [...document.querySelectorAll("header *, main *")].filter((e) => {
    if (![...e.childNodes].some((each) => each instanceof Text && each.data.trim())) return false;
    if (e.matches("title")) return false;
    const { color, fill } = getComputedStyle(e);
    const ratio = luminance([e instanceof SVGElement ? fill : color]) / luminance(behind(e));
    return Math.max(ratio, 1 / ratio) < 4.5;
  }).map((e) => e.outerHTML);
}"""


@pytest.fixture(scope="module")
def tab():
    expect.set_options(timeout=PATIENCE)
    with browsers.chromium() as browser:
        tab = browser.new_page()
        tab.set_default_timeout(PATIENCE)
        yield tab


@pytest.fixture
def visit(tab):
    """Loads a report afresh at an address, and gives the tab."""
    events, loaded = [], []
    listeners = {
        "console": lambda message: events.append(message.text),
        "pageerror": lambda error: events.append(error.message),
        "dialog": lambda dialog: (events.append("a dialog"), dialog.dismiss()),
        "request": lambda request: events.append(request.url.partition("#")[0]),
    }

    def visit(report, *, width=1400, theme="light", **route):
        tab.goto("about:blank")
        tab.set_viewport_size({"width": width, "height": 800})
        tab.emulate_media(color_scheme=theme)
        loaded.append(report.path.as_uri())
        tab.goto(f"{loaded[-1]}#{urlencode(route)}")
        tab.wait_for_selector("main > *")
        return tab

    for event, listener in listeners.items():
        tab.on(event, listener)
    yield visit
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert events == loaded


@pytest.fixture(scope="module")
def builds(project):
    return two_builds(project)


def address(tab):
    return dict(parse_qsl(tab.evaluate("location.hash.slice(1)")))


def row(tab, pane, text):
    return tab.locator(f".{pane} .row", has_text=text).first


def press(tab, *keys):
    for key in keys:
        tab.keyboard.press(key)


def test_the_overview_sorts_and_filters_and_back_restores_it(visit, samples):
    tab = visit(samples)
    names = tab.locator("table").first.locator(".unit-link")
    expect(names).to_have_count(11)
    expect(tab.locator(".page-head")).to_contain_text(re.compile(r"holds \d+ lines of source"))
    figures = ["matmul_mma", "sm_90a", "50", "20", "21", "768 B", "0", "m16n8k16", "none"]
    expect(tab.locator("tr", has_text="matmul_mma").locator("td")).to_contain_text(figures)
    tab.get_by_label("Sort by Shared").first.click()
    expect(names.first).to_have_text("padded")
    tab.get_by_role("searchbox").fill("bank-conflict")
    expect(names).to_have_text(["tiled", "ordered"])
    names.last.click()
    expect(tab.locator(".unit-name h1")).to_have_text("ordered")
    tab.go_back()
    expect(names).to_have_text(["tiled", "ordered"])
    tab.get_by_role("searchbox").fill("zebra")
    expect(tab.locator(".empty").first).to_have_text("Nothing matches the filter")


def test_the_call_graph_leads_to_a_function(visit, samples):
    tab = visit(samples)
    tab.locator(".calls a", has_text="fibonacci").click()
    expect(tab.locator(".unit-name h1")).to_have_text("fibonacci(int)")


def test_source_and_ptx_are_linked_both_ways_and_back_retraces_the_steps(visit, samples):
    tab = visit(samples, kernel="tiled")
    row(tab, "ptx", "%tid.y").locator(".t-opcode").click()
    expect(tab.locator(SELECTED_SOURCE)).to_contain_text("y = threadIdx.y")
    row(tab, "source", "= tile[x][y + i]").click()
    expect(tab.locator(SELECTED_PTX)).to_contain_text("ld.shared.f32")
    assert address(tab) == {"kernel": "tiled", "line": "126"}
    tab.go_back()
    expect(tab.locator(SELECTED_PTX)).to_contain_text("%tid.y")
    tab.go_forward()
    tab.wait_for_url("**/*line=126")
    expect(tab.locator(SELECTED_SOURCE)).to_contain_text("= tile[x][y + i]")


def test_inlined_code_shows_its_chain_and_an_instruction_its_meaning(visit, samples):
    line = samples.line("reduce", "shfl")["number"]
    tab = visit(samples, kernel=samples.unit("reduce")["key"], line=line)
    expect(tab.locator(SELECTED_SOURCE)).to_contain_text("sum = block_sum<T, Threads>(sum);")
    expect(tab.locator(".inspector")).to_contain_text("warp_sum reduce.cu:8")
    expect(tab.locator(".explanation h2")).to_have_text("shfl.sync.down.b32")


def test_the_margin_has_loops_and_live_registers(visit, samples):
    line = samples.line("reduce", "ld.global")
    tab = visit(samples, kernel=samples.unit("reduce")["key"], line=line["number"])
    expect(tab.locator(f"{SELECTED_PTX} .loops i")).to_have_count(2)
    expect(tab.locator(f"{SELECTED_PTX} .live")).to_have_text(str(line["live"]))


def test_a_register_shows_its_definitions_and_uses(visit, samples):
    tab = visit(samples, kernel="tiled", line=126)
    tab.locator(SELECTED_PTX).get_by_text("%r22").click()
    expect(tab.locator(".uses.writes .where")).to_have_text(["125"])
    expect(tab.locator(".uses.reads .where")).to_have_text(["126", "131", "134", "137"])
    tab.locator(".uses.writes a").click()
    expect(tab.locator(f"{SELECTED_PTX} .written")).to_have_text("%r22")


def test_a_label_and_a_callee_lead_there(visit, samples):
    tab = visit(samples, kernel="interpret", line=285)
    tab.locator(f"{SELECTED_PTX} .jump").click()
    expect(tab.locator(f"{SELECTED_PTX} .text")).to_have_text("$L__BB5_14:")
    expect(tab.locator(".side")).to_be_hidden()  # no source, so the PTX takes the room
    row(tab, "ptx", "_Z9fibonaccii").locator(".jump").click()
    expect(tab.locator(".unit-name h1")).to_have_text("fibonacci(int)")
    tab.go_back()
    expect(tab.locator(SELECTED_PTX)).to_contain_text("_Z9fibonaccii")


def test_the_keyboard_alone_will_do(visit, samples):
    tab = visit(samples)
    press(tab, "/", *"tiled")
    tab.locator(".unit-link").first.press("Enter")
    number = tab.locator(f"{SELECTED_PTX} .line-number")
    expect(tab.locator(".ptx .rows")).to_be_focused()
    for keys, line in [("ff", 126), ("j", 127), (["ArrowUp"], 126), ("rrn", 131), ("N", 126)]:
        press(tab, *keys)
        expect(number).to_have_text(str(line))
    press(tab, "Escape", "/", *"st.gl", "Enter")
    expect(tab.get_by_role("status")).to_have_text("2 of 4")
    tab.wait_for_url("**/*line=133")
    press(tab, "Escape", "g")
    expect(tab.locator(".box.selected")).to_be_visible()
    press(tab, "]")
    expect(tab.locator(".unit-name h1")).to_have_text("ordered")
    press(tab, "?")
    expect(tab.locator("h1")).to_have_text("About this report")


def test_control_flow_frames_loops_pans_zooms_and_is_linked_both_ways(visit, samples):
    tab = visit(samples, kernel=samples.unit("reduce")["key"], view="flow")
    expect(tab.locator(".frame")).to_have_count(2)
    tab.get_by_label("Show the whole graph").click()
    box = tab.locator(".box", has_text="$L__BB0_7")
    box.click()
    expect(tab.locator(f"{SELECTED_PTX} .text")).to_have_text("$L__BB0_7:")
    press(tab, "k", "k")
    expect(tab.locator(".box.selected")).to_have_count(1)
    expect(box).not_to_have_class(re.compile("selected"))

    before, line = box.bounding_box(), tab.locator(SELECTED_PTX).inner_text()
    box.hover(position={"x": 5, "y": 5})
    tab.mouse.down()
    tab.mouse.move(before["x"] + 65, before["y"] + 5, steps=3)
    tab.mouse.up()
    assert box.bounding_box()["x"] == pytest.approx(before["x"] + 60, abs=3)
    assert tab.locator(SELECTED_PTX).inner_text() == line
    tab.get_by_label("Zoom in").click()
    assert box.bounding_box()["width"] == pytest.approx(before["width"] * 1.25, rel=0.05)


def test_an_access_is_drawn_as_it_is_and_mended(visit, samples):
    def columns(figure):
        cells = tab.locator(f".access.{figure} .cell")
        expect(cells).to_have_count(32)
        return len(set(cells.evaluate_all("all => all.map((e) => e.getAttribute('x'))")))

    tab = visit(samples, kernel="ordered", line=204)
    assert (columns("slow"), columns("fast")) == (1, 32)
    expect(tab.locator(".access.fast h3")).to_contain_text("rows of 132 bytes, not 128")
    tab = visit(samples, kernel="direct", line=52)
    assert (columns("slow"), columns("fast")) == (32, 4)


def test_a_race_shows_both_threads_and_leads_to_both_places(visit, samples):
    tab = visit(samples, view="findings", filter="shared-race")
    expect(tab.locator(".racer")).to_contain_text([re.compile("writes.*st.shared"), "ld.shared"])
    tab.locator(".racer a").first.click()
    expect(tab.locator(SELECTED_PTX)).to_contain_text("st.shared")
    expect(tab.locator(".remark", has_text="shared-race")).to_be_visible()
    tab.locator(".racer a").last.click()
    expect(tab.locator(SELECTED_PTX)).to_contain_text("ld.shared")


def test_two_builds_show_figures_findings_and_code_side_by_side(visit, builds):
    tab = visit(builds)
    expect(tab.locator(".page-head p")).to_have_text(
        "1 changed · 1 added · 1 removed · 1 unchanged"
    )
    expect(tab.locator(".c-status")).to_have_text(["changed", "added", "removed"])
    changed = tab.locator("tr", has_text="changed")
    expect(changed.locator(".c-shared")).to_have_text("4,096 B → 4,224 B+128")
    expect(changed.locator(".c-findings")).to_have_text("gone: bank-conflict")
    changed.locator(".unit-link").click()
    expect(row(tab, "diff", "[4096]").locator(".half")).to_contain_text(["[4096]", "[4224]"])
    row(tab, "diff", "[4096]").locator(".removed").click()
    expect(tab.locator(".unit-name")).to_contain_text("the old build")
    expect(tab.locator(SELECTED_PTX)).to_contain_text("[4096]")


def test_a_changed_signature_and_the_end_of_a_long_line_can_be_read(visit, tmp_path):
    for name, more, last in [("old", "", 1), ("new", ",\n.param .f32 scale", 77)]:
        text = with_source("k.cu", 5, name=f"_Z1ki{'f' * bool(more)}")
        text = text.replace("()", f"(\n.param .u32 n{more}\n)")
        (tmp_path / f"{name}.ptx").write_text(text.replace("5;", f"{'1 + ' * 60}{last};"))
    report = Report(tmp_path, "--against", "old.ptx", "new.ptx")
    tab = visit(report)
    expect(tab.locator(".former")).to_have_text("was k(int)")
    tab.locator("a.unit-link").click()
    expect(tab.get_by_text("scale", exact=True)).to_be_in_viewport(ratio=1)
    expect(row(tab, "diff", "mov").locator(".aside")).to_have_text(["k.cu:5", "k.cu:5"])
    end = tab.get_by_text("77", exact=True)
    expect(end).not_to_be_in_viewport()
    tab.locator(".diff .rows").evaluate("rows => rows.scrollTo(rows.scrollWidth, 0)")
    expect(end).to_be_in_viewport(ratio=1)
    press(tab, "j", "j")
    expect(tab.locator(".diff .selected")).to_contain_text(["mov"])


def test_a_kernel_that_has_lost_its_tensor_cores_says_so(visit, tmp_path):
    (tmp_path / "old.ptx").write_text(sample("matmul"))
    (tmp_path / "new.ptx").write_text(re.sub(r"\smma\.sync[^;]*;", "", sample("matmul")))
    tab = visit(Report(tmp_path, "--against", "old.ptx", "new.ptx"), filter="matmul_mma")
    expect(tab.locator(".c-tensor")).to_have_text("m16n8k16 → none")
    expect(tab.locator(".c-target")).to_have_count(0)
    tab.locator("table a.unit-link").click()
    expect(tab.locator(".moved")).to_contain_text("m16n8k16 → none")


def test_a_source_line_that_a_finding_only_mentions_is_not_flagged(visit, tmp_path):
    loop = ".loc 1 2 1\nL: div.u32 a, a, n;\n.loc 1 3 1\nsetp.ne.u32 p, a, 0;\n@p bra L;"
    start = ".reg .b32 a, n; .reg .pred p;\n.loc 1 1 1\nld.param.u32 n, [d];\nmov.u32 a, %tid.x;"
    text = f'{HEADER}.file 1 "k.cu"\n.entry k(.param .u32 d)\n{{\n{start}\n{loop}\n}}\n'
    (tmp_path / "k.ptx").write_text(text)
    (tmp_path / "k.cu").write_text("start\ndivide\nrepeat\n")
    tab = visit(Report(tmp_path, "k.ptx"), kernel="k")
    expect(row(tab, "ptx", "the divisor comes from here")).to_be_visible()
    expect(tab.locator(".source .row:has(.flag.warning) .text")).to_have_text(["divide"])
    press(tab, "g")
    expect(tab.locator(".box:has(.dot)")).to_contain_text([re.compile("B1 L.*1 finding")])
    expect(tab.locator(".box .dot")).to_have_count(1)


def test_hostile_text_stays_text_in_every_view(visit, tmp_path):
    report = hostile(tmp_path)
    tab = visit(report, kernel="__proto__")
    expect(row(tab, "ptx", "ret;")).to_contain_text(ATTACK)
    expect(row(tab, "source", "int a")).to_contain_text(ATTACK + r" \u202e\x1b\xff")
    for route, text in [
        ({}, "<img src=x"),
        ({"view": "findings"}, "<b>"),
        ({"view": "about"}, "<img src=x"),
        ({"kernel": "__proto__", "view": "flow", "line": 9, "name": "toString"}, "alert(1)>.cu:1"),
        ({"kernel": "constructor"}, ATTACK),
        ({"kernel": ATTACK}, f"nothing called {ATTACK}"),
    ]:
        tab.evaluate("hash => { location.hash = hash }", urlencode(route))
        expect(tab.locator("main")).to_contain_text(text)
        assert tab.locator("img, main script").count() == 0


def test_empty_states_say_why(visit, tmp_path):
    (tmp_path / "k.ptx").write_text(HEADER)
    tab = visit(Report(tmp_path, "k.ptx", "--against", "k.ptx", "--no-source"))
    for name, text in [
        ("Changes", "Nothing changed"),
        ("Overview", "There is no kernel here"),
        ("Findings", "No findings"),
        ("About", "None: it was made with --no-source"),
    ]:
        tab.locator("header").get_by_role("link", name=name).click()
        expect(tab.locator("main")).to_contain_text(text)


def test_a_long_name_shows_its_ends_and_is_still_whole_to_click_and_search(visit, tmp_path):
    name = f"_Z{'long' * 50}_param_0"
    (tmp_path / "k.ptx").write_text(kernel(f".reg .b32 {name};\nmov.b32 {name}, 0;"))
    tab = visit(Report(tmp_path, "k.ptx"), kernel="k")
    token = tab.locator(".ptx .named")
    assert token.bounding_box()["width"] < 300
    token.click()
    expect(tab.locator(".register h2")).to_have_text(f"Register {name}")
    press(tab, "/", *"glo")
    expect(token.locator("mark")).to_have_count(49)


def test_only_the_rows_in_sight_are_in_the_document(visit, tmp_path):
    adds = "".join(f"add.u32 a, a, {n};\n" for n in range(5000))
    (tmp_path / "k.ptx").write_text(kernel(f".reg .b32 a;\n{adds}"))
    tab = visit(Report(tmp_path, "k.ptx"), kernel="k")
    tab.locator(".ptx .rows").evaluate("rows => rows.scrollTo(0, rows.scrollHeight)")
    expect(row(tab, "ptx", "a, 4999")).to_be_in_viewport()
    assert tab.locator(".row").count() < 100


@pytest.mark.parametrize(("theme", "width"), [("light", 1400), ("dark", 380)])
def test_all_text_is_readable_and_nothing_overflows(visit, builds, theme, width):
    for route in [
        {},
        {"view": "overview"},
        {"view": "findings"},
        {"kernel": "tiled", "line": 126, "name": "%r22"},
        {"kernel": "tiled", "view": "flow"},
        {"kernel": "transpose", "view": "diff"},
    ]:
        tab = visit(builds, theme=theme, width=width, **route)
        assert tab.evaluate(POOR_CONTRAST) == [], route
        assert tab.locator("main").evaluate("main => main.scrollWidth") <= width, route
        assert tab.locator("header nav").evaluate("e => e.scrollWidth <= e.clientWidth"), route


def test_the_theme_follows_the_system_until_it_is_switched(visit, builds):
    tab = visit(builds, theme="dark")
    expect(tab.locator("body")).to_have_css("background-color", "rgb(21, 24, 29)")
    tab.get_by_label("Switch between light and dark").click()
    expect(tab.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
