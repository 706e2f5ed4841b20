// A unit's screen: its source or its control flow, its PTX, and the inspector.

import { drift, go, link, routeTo } from "./address.js";
import { CodePane } from "./code.js";
import { loadExplanations, loadPart } from "./data.js";
import { el, emptyState, fill } from "./dom.js";
import { Graph, holds } from "./graph.js";
import { goToNeighbour, unitHeading } from "./heading.js";
import { lineDetails } from "./inspector.js";
import { Listing } from "./listing.js";
import { nextAmong } from "./rows.js";
import { Search } from "./search.js";
import { SourcePane } from "./source.js";
import { unitSummary } from "./summary.js";

/** @import { Selection } from "./listing.js" */
/** @import { Explanation, Index, Route, Unit } from "./types.js" */

/**
 * @param {Index} index
 * @param {Unit} unit
 */
export async function kernelScreen(index, unit) {
  const [part, explanations] = await Promise.all([loadPart(unit), loadExplanations()]);
  return new KernelScreen(index, new Listing(unit, part), explanations);
}

class KernelScreen {
  #index;
  #listing;
  #explanations;
  #code;
  #source;
  #search;
  /** @type {Graph | undefined} */
  #graph;
  /** @type {Selection} */
  #selection = { route: {}, sought: "" };
  /** @type {number[]} The lines that `n` goes through. */
  #marked = [];
  #heading = el("div");
  #side = el("div", "pane side");
  #inspector = el("aside", { class: "pane inspector", "aria-label": "Details" });

  /**
   * @param {Index} index
   * @param {Listing} listing
   * @param {Map<string, Explanation>} explanations
   */
  constructor(index, listing, explanations) {
    this.#index = index;
    this.#listing = listing;
    this.#explanations = explanations;
    const code = (this.#code = new CodePane(listing));
    this.#source = listing.part.source.length ? new SourcePane(listing) : null;
    this.#search = new Search(
      listing,
      (way) => this.#find(way),
      () => code.rows.element.focus(),
    );
    const all = el("input", { type: "checkbox" });
    all.addEventListener("change", () => {
      code.showAll(all.checked);
      this.update(this.#selection.route);
    });
    const toggle = el(
      "label",
      { title: "Show .loc, blank lines and the labels of debug data" },
      all,
      "All lines",
    );
    const middle = el(
      "div",
      "pane middle",
      paneHead(
        "PTX",
        listing.unit.figures && legend("live registers"),
        toggle,
        this.#search.element,
      ),
      code.element,
    );
    const panes = el("div", "panes", this.#side, middle, this.#inspector);
    panes.addEventListener("pointerover", ({ target }) => linkOnHover(panes, target));
    this.element = el("div", "unit", this.#heading, panes);
    this.title = listing.unit.title;
    this.focus = code.rows.element;
  }

  /** @param {Route} route */
  update(route) {
    const [listing, before] = [this.#listing, this.#selection.route];
    const selection = (this.#selection = listing.select(route, this.#search.sought));
    const { register, line } = selection;
    const uses = register !== undefined && listing.linesUsing(register, "reads", "writes");
    this.#marked = uses ? uses.map((each) => each.number) : this.#search.matches;
    fill(this.#heading, unitHeading(this.#index, listing.unit, route));
    if (!before.kernel || (route.view || "") !== (before.view || "")) this.#showSide(route.view);
    this.#code.show(selection, this.#marked);
    this.#source?.show(selection);
    this.#graph?.select(line?.number ?? 0);
    this.#search.show(line?.number ?? 0);

    const whole = link({ ...routeTo(listing.unit), view: route.view }, "Summary");
    const details = line
      ? lineDetails(this.#index, listing, selection, this.#explanations)
      : unitSummary(this.#index, listing, selection);
    const head = line ? paneHead(`PTX line ${line.number}`, whole) : paneHead("Summary");
    fill(this.#inspector, head, el("div", "details", details));
    if (document.activeElement === document.body) this.focus.focus({ preventScroll: true });
  }

  /** @param {string} key */
  press(key) {
    const [listing, selection] = [this.#listing, this.#selection];
    const { route, step, line } = selection;
    const isInCode = document.activeElement === this.focus;
    if (key === "/") this.#search.focus();
    else if (key === "n" || key === "N") this.#next(this.#marked, key === "n" ? 1 : -1);
    else if (key === "f" || key === "F")
      this.#next([...listing.remarks.keys()], key === "f" ? 1 : -1);
    else if (key === "]" || key === "[")
      goToNeighbour(this.#index, listing.unit, key === "]" ? 1 : -1, route.view);
    else if (key === "g") go({ ...route, view: route.view ? undefined : "flow" });
    else if (key === "r" && step) this.#nextRegister();
    else if (key === "Enter" && isInCode && step?.links)
      go(listing.routeToTarget(selection, step.links[0]));
    else if (key === "Escape" && line)
      drift(
        route.name ? { ...route, name: undefined } : { kernel: route.kernel, view: route.view },
      );
    else return (isInCode || key.length === 1) && this.#code.press(key);
    return true;
  }

  /**
   * @param {number[]} lines
   * @param {number} direction
   */
  #next(lines, direction) {
    const from = this.#selection;
    const line = nextAmong(
      [...lines].sort((a, b) => a - b),
      from.line?.number ?? 0,
      direction,
    );
    const keepsRegister = from.register !== undefined && lines === this.#marked;
    if (line)
      drift(
        keepsRegister ? this.#listing.routeToUse(from, line) : this.#listing.routeTo(from, line),
      );
  }

  /** @param {number} direction With 0, the selected line will do. */
  #find(direction) {
    const from = (this.#selection.line?.number ?? 0) - Number(!direction);
    const line = nextAmong(this.#search.matches, from, direction || 1);
    drift(line ? this.#listing.routeTo(this.#selection, line) : this.#selection.route);
  }

  #nextRegister() {
    const { step, register = -1, route } = this.#selection;
    const used = [...new Set([...(step?.writes ?? []), ...(step?.reads ?? [])])];
    drift({ ...route, name: this.#listing.part.registers[used[used.indexOf(register) + 1]] });
  }

  /** @param {string | undefined} view */
  #showSide(view) {
    const { flow } = this.#listing.part;
    const isFlow = view === "flow" && flow !== undefined;
    this.#side.hidden = !isFlow && !this.#source;
    if (!isFlow)
      fill(this.#side, paneHead("Source", legend("instructions a line")), this.#source?.element);
    else if (typeof flow === "string")
      fill(this.#side, paneHead("Control flow"), emptyState("No picture", flow));
    else {
      this.#graph ??= new Graph(flow, "Control flow", (box) => {
        if (!Array.isArray(box.link) || !box.link.length) return null;
        const inside = [...this.#listing.faults].filter(([line]) => holds(box, line));
        const findings = [...new Set(inside.flatMap(([, own]) => own))];
        return { route: { ...routeTo(this.#listing.unit, box.link[0][0]), view }, findings };
      });
      fill(this.#side, paneHead("Control flow", arrowKey()), this.#graph.element);
    }
  }
}

/**
 * @param {string} title
 * @param {(HTMLElement | undefined)[]} tools
 */
function paneHead(title, ...tools) {
  return el("div", "pane-head", el("h2", "", title), tools);
}

/** @param {string} words */
function legend(words) {
  return el("span", { class: "legend", title: "What the bars in the margin show" }, words);
}

function arrowKey() {
  const styles = Object.entries({ taken: "if true", back: "back", dot: "finding" });
  const keys = styles.map(([style, words]) => el("span", `key-${style}`, words));
  return el("span", "arrow-key", keys);
}

/**
 * Lights up all rows, of source and of PTX, of the source line under the pointer.
 * @param {HTMLElement} panes
 * @param {EventTarget | null} target
 */
function linkOnHover(panes, target) {
  const place = target instanceof Element && target.closest(".row")?.getAttribute("data-place");
  for (const row of panes.querySelectorAll(".row[data-place]")) {
    row.classList.toggle("hovered", row.getAttribute("data-place") === place);
  }
}
