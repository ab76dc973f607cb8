// The track, and the elephants that walk it cell by cell.

import { h, icon } from "/web/core/dom.js";
import { formatList, t } from "/web/core/words.js";
import { colourOf } from "/web/ui/controls.js";
import { figure } from "./picture.js";

/** @import {Elephant, Connection, Play} from "./types.js" */
/** @typedef {{x: number, y: number, facing: number}} Place In percent of the track's box. */

const LONGEST_ROW = 21;
const STEP_MS = 380;
const REVEAL_MS = 1400; // The elephants wait until the votes have been read.
const HOP_PERCENT = 7;
const HERDS = [
  { most: 1, columns: 1, size: 0.86 }, // The size is in cells.
  { most: 2, columns: 1, size: 0.6 },
  { most: 4, columns: 2, size: 0.5 },
  { most: 7, columns: 3, size: 0.42 },
];

/** @type {WeakMap<Element, number>} The steps that each drawn elephant has walked. */
const walked = new WeakMap();

/** @param {Connection} connection */
export function track(connection) {
  const { track: course, elephants } = connection.view.play;
  const places = course.cells.map((_, cell) => placeOf(cell, course.cells.length));
  const points = places.map(({ x, y }) => `${x},${y}`).join(" ");
  const road = course.finish === null ? "polygon" : "polyline";
  const name = elephants
    .map((each) => t("imaginarium.standing", { name: nameOf(connection, each), count: each.steps }))
    .join(". ");
  return h(
    ".im-track",
    {
      role: "img",
      "aria-label": `${t("imaginarium.track")}. ${name}`,
      class: places.length <= LONGEST_ROW && "straight",
    },
    h(
      "svg.road",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
      h(`${road}.verge`, { points }),
      h(road, { points }),
    ),
    course.cells.map((form, cell) =>
      h(
        "span.stone",
        {
          "data-form": form,
          class: (cell === 0 || cell === course.finish) && "end",
          title: form && t(`imaginarium.forms.${form}`),
          vars: { x: places[cell].x, y: places[cell].y },
        },
        form ? figure(form) : cell === 0 ? icon("star") : h("span", null, cell),
      ),
    ),
    elephants.map((each) => walker(connection, each, places)),
  );
}

/**
 * @param {Connection} connection
 * @param {Elephant} elephant
 */
export function nameOf(connection, { seats }) {
  return seats.length
    ? formatList(seats.map((seat) => connection.name(seat)))
    : t("imaginarium.mammoth");
}

/**
 * An elephant in its player's colour, with their initial on its blanket.
 * @param {Connection} connection
 * @param {{seats: number[]}} elephant
 */
export function animal(connection, { seats }) {
  const initials = seats.map((seat) => [...connection.name(seat)][0]?.toLocaleUpperCase());
  return h(
    "span.animal",
    { "aria-hidden": "true", vars: colourOf(seats[0] ?? 0), class: seats.length > 1 && "shared" },
    figure(seats.length ? "elephant" : "mammoth"),
    h("b", null, initials),
  );
}

/**
 * The near row runs to the right, and the far one comes back.
 * @param {number} cell
 * @param {number} cells
 * @returns {Place}
 */
function placeOf(cell, cells) {
  const row = cells <= LONGEST_ROW ? cells : Math.ceil(cells / 2);
  const near = cell < row;
  const column = near ? cell : 2 * row - 1 - cell;
  const start = row === cells ? 7.5 : 5.5; // Leaves room for the herd on the start.
  const x = start + ((95.5 - start) * column) / (row - 1);
  return { x, y: (near ? 86 : 42) + 3 * Math.sin(x / 7.5), facing: near ? 1 : -1 };
}

/**
 * @param {Connection} connection
 * @param {Elephant} elephant
 * @param {Place[]} places
 */
function walker(connection, elephant, places) {
  const { play, players } = connection.view;
  const herd = play.elephants.filter(({ cell }) => cell === elephant.cell);
  const gone = elephant.seats.length > 0 && elephant.seats.every((seat) => players[seat].left);
  return h(
    "span.walker",
    {
      key: elephant.elephant,
      "data-elephant": elephant.elephant,
      "data-cell": elephant.cell,
      class: gone && "gone",
      vars: { ...places[elephant.cell], ...placeInHerd(herd.indexOf(elephant), herd.length) },
      drawn: (/** @type {HTMLElement} */ element) => walk(element, elephant.steps, play, places),
    },
    animal(connection, elephant),
  );
}

/**
 * Elephants that share a cell are drawn smaller, in rows, so that none hides another.
 * @param {number} rank
 * @param {number} herd How many share the cell.
 */
function placeInHerd(rank, herd) {
  const { columns, size } = HERDS.find(({ most }) => herd <= most) ?? HERDS[0];
  const row = Math.floor(rank / columns);
  const inRow = Math.min(columns, herd - row * columns);
  return { size, row, column: (rank % columns) - (inRow - 1) / 2 };
}

/**
 * @param {HTMLElement} element
 * @param {number} steps
 * @param {Play} play
 * @param {Place[]} places
 */
function walk(element, steps, { track: { finish } }, places) {
  const from = walked.get(element) ?? steps;
  walked.set(element, steps);
  if (from === steps || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const count = Math.abs(steps - from);
  const path = Array.from({ length: count + 1 }, (_, n) => {
    const step = from + n * Math.sign(steps - from);
    return places[finish === null ? step % places.length : Math.min(step, finish)];
  });
  const frames = path.flatMap(({ x, y }, n) => {
    const stand = { left: `${x}%`, top: `${y}%`, transform: "rotate(0)" };
    const next = path[n + 1];
    if (!next) return [stand];
    const top = `${(y + next.y) / 2 - HOP_PERCENT}%`;
    return [
      stand,
      { left: `${(x + next.x) / 2}%`, top, transform: `rotate(${n % 2 ? 6 : -6}deg)` },
    ];
  });
  element.animate(frames, { duration: count * STEP_MS, delay: REVEAL_MS, fill: "backwards" });
}
