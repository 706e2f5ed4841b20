// All findings, errors first.

import { link } from "./address.js";
import { presentModules } from "./data.js";
import { counted, el, emptyState, fill } from "./dom.js";
import { Filter, noMatch } from "./filter.js";
import { findingCard } from "./finding.js";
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
  const filter = new Filter("Filter by code, kernel or message");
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
      el("div", "page-head", heading, every.length > 0 && filter.element),
      holder,
      index.notices.length > 0 && caveat,
    ),
    title: "Findings",
    press: filter.press,
    update(route) {
      filter.follow(route);
      const shown = filter.select(every, describe);
      const list = el("div");
      const more = paged(list, shown, (each) => findingCard(index, each, true), PAGE);
      if (shown.length) fill(holder, list, more);
      else if (every.length) fill(holder, noMatch());
      else fill(holder, emptyState("No findings", "`check` and `lint` have nothing to report."));
    },
  };
}

/** @param {Finding} finding */
function describe({ code, severity, message, module, owner, place }) {
  return [code, severity, message, module.name, module.units[owner].demangled, place?.source?.path];
}
