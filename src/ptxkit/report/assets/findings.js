// All findings, errors first.

import { drift, link } from "./address.js";
import { presentModules } from "./data.js";
import { counted, el, emptyState, fill } from "./dom.js";
import { findingCard } from "./finding.js";
import { filterBox, matches } from "./overview.js";
import { paged } from "./table.js";

/** @import { Finding, Index, Screen } from "./types.js" */

const PAGE = 50;

/**
 * @param {Index} index
 * @returns {Screen}
 */
export function findingsScreen(index) {
  const every = presentModules(index).flatMap((module) => module.findings);
  every.sort((a, b) => Number(b.severity === "error") - Number(a.severity === "error"));
  const filter = filterBox("Filter by code, kernel or message");
  filter.addEventListener("input", () => drift({ view: "findings", filter: filter.value }));
  const codes = [...new Set(every.map((each) => each.code))].map((code) => {
    const own = every.filter((each) => each.code === code);
    const badge = link({ view: "findings", filter: code }, `${code} ×${own.length}`);
    badge.className = `badge ${own[0].severity}`;
    return badge;
  });
  const heading = el("div", "", el("h1", "", counted(every.length, "finding")), el("p", "", codes));
  const holder = el("div");
  const gaps = counted(index.notices.length, "note");
  const caveat = el("p", "faint", link({ view: "about" }, gaps), " on what was not examined.");
  return {
    element: el(
      "div",
      "page narrow",
      el("div", "page-head", heading, every.length > 0 && filter),
      holder,
      index.notices.length > 0 && caveat,
    ),
    title: "Findings",
    press: (key) => key === "/" && (filter.select(), true),
    update(route) {
      filter.value = route.filter ?? "";
      const shown = every.filter((each) => matches(route.filter, describe(each)));
      const list = el("div");
      const more = paged(list, shown, (each) => findingCard(index, each, true), PAGE);
      if (shown.length) fill(holder, list, more);
      else if (every.length) fill(holder, emptyState("No finding matches the filter"));
      else fill(holder, emptyState("No findings", "`check` and `lint` have nothing to report."));
    },
  };
}

/** @param {Finding} finding */
function describe({ code, severity, message, module, owner, place }) {
  return [code, severity, message, module.name, module.units[owner].demangled, place?.source?.path];
}
