// What there is to say of the selected line: its register, findings, accesses and meaning.

import { accessFigures } from "./access.js";
import { link } from "./address.js";
import { counted, el, fileName, prose, section } from "./dom.js";
import { findingCard } from "./finding.js";
import { paged } from "./table.js";
import { colouredPtx } from "./tokens.js";

/** @import { Listing, Selection } from "./listing.js" */
/** @import { Explanation, Index, Line, Origin, Step } from "./types.js" */

const PAGE = 20;

/**
 * @param {Index} index
 * @param {Listing} listing
 * @param {Selection} selection
 * @param {Map<string, Explanation>} explanations
 */
export function lineDetails(index, listing, selection, explanations) {
  const { line, step, origin, register, route } = selection;
  const findings = new Set(listing.remarksOn(line?.number ?? 0).map((each) => each.finding));
  const accesses = (step?.accesses ?? []).map((each) => listing.part.accesses[each]);
  const keys = [route.name, step && listing.part.forms[step.form]];
  const [special, form] = keys.map((key) => explanations.get(key ?? ""));
  const cards = [...findings].map((each) => ({ each, card: findingCard(index, each, false) }));
  // A picture says more than the words of the finding that it shows.
  const isPictured = (/** @type {string} */ code) =>
    ["bank-conflict", "uncoalesced-access"].includes(code);
  const parts = [
    register !== undefined && registerUses(listing, selection, register),
    special && explained(special),
    ...cards.filter(({ each }) => !isPictured(each.code)).map(({ card }) => card),
    ...accesses.map((each) => section(`In ${each.space} memory`, accessFigures(each))),
    ...cards.filter(({ each }) => isPictured(each.code)).map(({ card }) => card),
    step && line && operands(listing, selection, line, step),
    origin && inlining(origin),
    form && explained(form),
  ];
  return parts.some(Boolean) ? parts : [el("p", "faint", "This line has no instruction.")];
}

/**
 * @param {Listing} listing
 * @param {Selection} selection
 * @param {number} register
 */
function registerUses(listing, selection, register) {
  const reaching = selection.step?.reaching?.find((each) => each.register === register)?.lines;
  /** @type {(verb: string, role: "reads" | "writes") => HTMLElement[]} */
  const listed = (verb, role) => {
    const lines = listing.linesUsing(register, role);
    const list = el("ul", `uses ${role}`);
    const more = paged(
      list,
      lines,
      ({ number, text }) => {
        const reaches = role === "writes" && reaching?.includes(number);
        const tag =
          reaches &&
          el("span", { class: "tag", title: "The selected line may read this value" }, "reaches");
        const route = listing.routeToUse(selection, number);
        const item = link(route, el("span", "where", number), colouredPtx(text.trim()), tag);
        return el("li", number === selection.line?.number ? "current" : "", item);
      },
      PAGE,
    );
    const title = lines.length
      ? `${verb} on ${counted(lines.length, "line")}`
      : `Never ${verb.toLowerCase()} here`;
    return [el("h3", "", title), list, more];
  };
  const name = el("code", "", listing.part.registers[register]);
  return el(
    "section",
    "register",
    el("h2", "", "Register ", name),
    listed("Written", "writes"),
    listed("Read", "reads"),
  );
}

/**
 * The names in an instruction, as links, which a keyboard can reach.
 * @param {Listing} listing
 * @param {Selection} selection
 * @param {Line} line
 * @param {Step} step
 */
function operands(listing, selection, line, step) {
  /** @param {number[]} registers */
  const named = (registers) =>
    [...new Set(registers)].map((each) => {
      const name = listing.part.registers[each];
      return link(listing.routeTo(selection, line.number, step, name), name);
    });
  const targets = (step.links ?? []).map((each) =>
    link(listing.routeToTarget(selection, each), each.name),
  );
  /** @type {[string, HTMLElement[]][]} */
  const groups = [
    ["Writes", named(step.writes)],
    ["Reads", named(step.reads)],
    ["Names", targets],
  ];
  const rows = groups.flatMap(([title, items]) =>
    items.length ? [el("dt", "", title), el("dd", "names", items)] : [],
  );
  const live = line.live !== undefined && [
    el("dt", "", "Live"),
    el("dd", "", counted(line.live, "virtual register")),
  ];
  return section("Operands", el("dl", "pairs", rows, live));
}

/** @param {Origin} origin */
function inlining(origin) {
  const chain = [{ ...origin, function: null }, ...[...origin.inlined].reverse()];
  const items = chain.map(({ path, line, function: name }, at) =>
    el(
      "li",
      { title: path },
      at > 0 && "↳ ",
      name && [el("code", "", name), " "],
      el("span", name ? "faint" : "", `${fileName(path)}:${line}`),
    ),
  );
  return section(
    origin.inlined.length ? "Source, and what is inlined there" : "Source",
    el("ul", "plain chain", items),
  );
}

/** @param {Explanation} explanation */
function explained({ name, summary, text, syntax, items, support, notes, manual }) {
  const rows = items.flatMap((item) => [
    el("dt", "", el("code", "", item.name)),
    el("dd", "", prose(item.text), item.detail && el("span", "faint", ` (${item.detail})`)),
  ]);
  return el(
    "section",
    "explanation",
    el("h2", "", el("code", "", name)),
    el("h3", "", prose(summary)),
    notes.map((note) => el("p", "bad", prose(note))),
    text.split("\n\n").map((paragraph) => el("p", "", prose(paragraph))),
    syntax.map((each) => el("pre", "", colouredPtx(each))),
    el("dl", "pairs", rows),
    support && el("p", "faint", `Needs ${support}.`),
    manual &&
      el(
        "p",
        "",
        el("a", { href: manual, target: "_blank", rel: "noreferrer" }, "In NVIDIA's manual"),
      ),
  );
}
