// What was not examined, which source the page holds, and the keys.

import { counted, el, prose, section } from "./dom.js";
import { paged, table } from "./table.js";

/** @import { Index, Screen, Sources } from "./types.js" */

const KEYS = [
  ["/", "Search the code, or filter a list"],
  ["↓ ↑ j k", "The next or previous line, of PTX or of source"],
  ["n N", "The next or previous match, use of the chosen register, or change"],
  ["f F", "The next or previous finding"],
  ["r", "Choose each register of the line in turn"],
  ["Enter", "Go to the label, callee or variable that the line names"],
  ["Escape", "Let go of the register, and then of the line"],
  ["g", "Show or hide the control flow"],
  ["] [", "The next or previous kernel"],
  ["+ - 0", "In a graph: zoom in, zoom out, show all. The arrows pan"],
  ["o ?", "The overview, and this page"],
];

/**
 * @param {Index} index
 * @returns {Screen}
 */
export function aboutScreen({ version, notices, sources }) {
  const gaps = el("ul", "plain");
  const more = paged(gaps, notices, (each) => el("li", "", prose(each)));
  const keys = KEYS.flatMap(([names, use]) => [
    el(
      "dt",
      "",
      names.split(" ").map((name) => el("kbd", "", name)),
    ),
    el("dd", "", use),
  ]);
  const made = `Made by ptxkit ${version}, from the PTX and with no GPU. Counts are static.`;
  const element = el(
    "div",
    "page narrow",
    el(
      "div",
      "page-head",
      el("div", "", el("h1", "", "About this report"), el("p", "faint", made)),
    ),
    section(
      "Not examined",
      notices.length ? [gaps, more] : el("p", "", "Nothing was passed over."),
    ),
    section("Source in this page", sourcesInWords(sources)),
    section("Keys", el("dl", "pairs", keys)),
  );
  return { element, title: "About" };
}

/** @param {Sources} sources */
function sourcesInWords({ is_wanted, context, embedded, withheld }) {
  if (!is_wanted) return [el("p", "", prose("None: it was made with `--no-source`."))];
  if (!embedded.length && !withheld.length) {
    return [
      el("p", "", prose("None: the PTX refers to no source line. `-lineinfo` makes nvcc do so.")),
    ];
  }
  const rule = `The lines that the PTX refers to, with ${counted(context, "line")} on either side.`;
  const rows = [
    ...embedded.map(({ path, lines }) => ({ path, words: counted(lines, "line") })),
    ...withheld.map(({ path, reason }) => ({ path, words: `none: ${reason}` })),
  ];
  return [
    el("p", "", prose(`${rule} \`--no-source\` leaves them out.`)),
    table(
      [
        { key: "path", label: "File", cell: (row) => row.path },
        { key: "held", label: "In the page", cell: (row) => prose(row.words) },
      ],
      rows,
    ),
  ];
}
