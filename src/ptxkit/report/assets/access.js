// An access as a picture: a warp's lanes above, and below them the banks or sectors that they hit.

import { el, prose, styled, svg } from "./dom.js";

/** @import { Access, Grid } from "./types.js" */

const [LANES, PITCH] = [32, 12];
const WIDTH = LANES * PITCH;
const [LANES_TOP, LANE_HEIGHT, GRID_TOP] = [15, 10, 58];

/** @param {Access} access */
export function accessBadge({ badge, is_slow, reason, space, pictures }) {
  const title = reason ? `This ${space} access was not examined: ${reason}` : pictures?.[0].title;
  const tone = reason ? "unknown" : is_slow ? "warning" : "good";
  return el("span", { class: `badge ${tone}`, title }, badge ?? "?");
}

/** @param {Access} access */
export function accessFigures({ pictures, is_slow, reason }) {
  if (!pictures) return el("p", "faint", prose(`This access was not examined: ${reason}.`));
  const figures = pictures.map(({ title, caption, grid }, at) =>
    el(
      "figure",
      `access ${is_slow && !at ? "slow" : "fast"}`,
      el("h3", "", title),
      drawGrid(grid, title),
      el("figcaption", "", prose(caption)),
    ),
  );
  return el("div", "accesses", figures);
}

/**
 * Where a grid's columns start, how wide they are, and how high its rows.
 * @param {Grid} grid
 */
function measure({ kind, columns, rows, breaks }) {
  if (kind === "banks") {
    const row = Math.min(Math.max(Math.floor(160 / rows), 5), PITCH);
    return { left: (/** @type {number} */ at) => at * PITCH, width: PITCH, row };
  }
  const slots = columns + breaks.length * 0.4; // a gap is narrower than a sector
  const width = Math.min(WIDTH / slots, 3 * PITCH);
  const start = (WIDTH - width * slots) / 2;
  /** @param {number} at */
  const left = (at) => start + width * (at + 0.4 * breaks.filter((each) => each <= at).length);
  return { left, width, row: 2 };
}

/**
 * @param {Grid} grid
 * @param {string} title
 */
function drawGrid(grid, title) {
  const { left, width, row } = measure(grid);
  const isBanks = grid.kind === "banks";
  const bottom = GRID_TOP + grid.rows * row;
  const columns = Array.from({ length: grid.columns }, (_, at) =>
    svg("rect", {
      class: "idle",
      x: left(at),
      y: GRID_TOP,
      width: width - 1,
      height: grid.rows * row - 1,
    }),
  );
  const lanes = Array.from({ length: LANES }, (_, lane) => {
    const cells = grid.cells.filter((cell) => cell.lane === lane);
    const x = lane * PITCH;
    const own = svg("rect", { x, y: LANES_TOP, width: PITCH - 1, height: LANE_HEIGHT, rx: 2 });
    if (!cells.length)
      return svg("g", "absent", own, svg("title", "", `Lane ${lane} takes no part`));
    const drawn = cells.flatMap((cell) => {
      const [from, to] = [x + (PITCH - 1) / 2, left(cell.column) + (cell.width * width - 1) / 2];
      const [top, middle] = [LANES_TOP + LANE_HEIGHT, (LANES_TOP + LANE_HEIGHT + GRID_TOP) / 2];
      const wire = `M${from} ${top}C${from} ${middle} ${to} ${middle} ${to} ${GRID_TOP}`;
      const size = { width: cell.width * width - 1, height: cell.height * row - 1 };
      const place = { class: "cell", x: left(cell.column), y: GRID_TOP + cell.row * row };
      return [svg("path", { d: wire }), svg("rect", { ...place, ...size })];
    });
    const [{ column, row: depth }] = cells;
    const where = isBanks
      ? `bank ${column}, turn ${depth + 1}`
      : `sector ${column + 1}, byte ${depth}`;
    const tip = svg("title", "", `Lane ${lane}: ${where}`);
    return styled(svg("g", "lane", own, drawn, tip), "lane", lane);
  });
  /** @type {(x: number, y: number, text: string, anchor?: string) => SVGElement} */
  const label = (x, y, text, anchor) => svg("text", { x, y, "text-anchor": anchor }, text);
  const ends = (/** @type {string} */ noun, /** @type {number} */ y) => [
    label(0, y, `${noun} 0`),
    label(WIDTH, y, `${noun} ${LANES - 1}`, "end"),
  ];
  const key = label(
    WIDTH / 2,
    bottom + 12,
    "colour: bytes used · grey: moved and not used",
    "middle",
  );
  const attributes = { viewBox: `0 0 ${WIDTH} ${bottom + 16}`, role: "img", "aria-label": title };
  return svg(
    "svg",
    attributes,
    columns,
    lanes,
    ends("lane", 10),
    isBanks ? ends("bank", bottom + 12) : key,
  );
}
