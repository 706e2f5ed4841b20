// The frame of the page, and the screen that the address asks for.

import { aboutScreen } from "./about.js";
import { follow, go, link } from "./address.js";
import { changesScreen } from "./changes.js";
import { loadIndex, presentModules } from "./data.js";
import { diffScreen } from "./diff.js";
import { button, el, emptyState, fill, number, visible } from "./dom.js";
import { findingsScreen } from "./findings.js";
import { kernelScreen } from "./kernel.js";
import { overview } from "./overview.js";
import { learnTokens } from "./tokens.js";

/** @import { Index, Route, Screen } from "./types.js" */

/**
 * The name of the screen for a route, and how to make it. Routes of one name share a screen.
 * @param {Index} index
 * @param {Route} route
 * @returns {[string, () => Screen | Promise<Screen>]}
 */
function screenFor(index, { kernel, view }) {
  const { comparison } = index;
  if (kernel) {
    const unit = index.modules.flatMap((module) => module.units).find((u) => u.key === kernel);
    const pair = unit?.pair;
    if (unit && pair && view === "diff")
      return [`diff ${kernel}`, () => diffScreen(index, unit, pair)];
    if (unit) return [`code ${kernel}`, () => kernelScreen(index, unit)];
    const element = emptyState("No such kernel", `This report has nothing called \`${kernel}\`.`);
    return [`missing ${kernel}`, () => ({ element, title: "No such kernel" })];
  }
  if (view === "findings") return ["findings", () => findingsScreen(index)];
  if (view === "about") return ["about", () => aboutScreen(index)];
  if (comparison && view !== "overview") return ["changes", () => changesScreen(index, comparison)];
  return ["overview", () => overview(index)];
}

/**
 * @param {Index} index
 * @param {string} current
 */
function navigation(index, current) {
  const findings = presentModules(index).reduce((sum, module) => sum + module.findings.length, 0);
  const tabs = [
    ...(index.comparison ? [["changes", "Changes"]] : []),
    ["overview", "Overview"],
    ["findings", "Findings", number(findings)],
    ["about", "About"],
  ];
  return tabs.map(([view, label, count]) => {
    const tab = link({ view }, label, count && el("span", "count", count));
    if (view === current) tab.ariaCurrent = "page";
    return tab;
  });
}

/** Between light and dark. It starts as the system has it. */
function switchTheme() {
  const { dataset } = document.documentElement;
  const preferred = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  dataset.theme = (dataset.theme ?? preferred) === "dark" ? "light" : "dark";
}

async function start() {
  const index = await loadIndex();
  learnTokens(index.tokens);
  const [tabs, main] = [el("nav", { "aria-label": "Report" }), el("main", { tabindex: -1 })];
  const theme = button("◐", "Switch between light and dark", switchTheme);
  document.body.append(el("header", "", el("span", "brand", "ptxkit"), tabs, theme), main);

  /** @type {{name: string, made: Promise<Screen>} | undefined} */
  let wanted;
  /** @type {Screen | undefined} */
  let shown;
  /** @type {Map<string, number>} How far each screen was scrolled, for Back. */
  const scrolled = new Map();
  follow(async (route) => {
    const [name, make] = screenFor(index, route);
    if (wanted?.name !== name) {
      if (wanted) scrolled.set(wanted.name, main.scrollTop);
      wanted = { name, made: Promise.resolve(make()) };
    }
    const { made } = wanted;
    const screen = await made;
    if (wanted.made !== made) return; // the user has gone on
    const isNew = screen !== shown;
    if (isNew) {
      fill(main, (shown = screen).element);
      fill(tabs, navigation(index, name));
      document.title = visible(`${screen.title} - ptxkit report`);
    }
    screen.update?.(route);
    if (isNew) main.scrollTop = scrolled.get(name) ?? 0;
    if (document.activeElement === document.body) main.focus({ preventScroll: true });
  });

  addEventListener("keydown", (event) => {
    const { key, target, ctrlKey, metaKey, altKey } = event;
    const isTyping = target instanceof Element && target.matches("input[type=search], select");
    if (event.defaultPrevented || ctrlKey || metaKey || altKey || isTyping) return;
    if (key === "?" || key === "o") go({ view: key === "o" ? "overview" : "about" });
    else if (shown?.press?.(key)) event.preventDefault();
  });
}

start().catch((problem) => {
  const advice = "It needs a browser from 2024 or later, and the whole of the file.";
  document.body.append(emptyState("This report cannot be shown", `${advice} (${problem})`));
});
