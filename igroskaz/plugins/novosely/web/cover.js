// What stands over the game's title in the lobby: a street, and those who are moving in.

import { h } from "/web/core/dom.js";
import { house, picture } from "./pictures.js";

const STREET = ["logs-red-flowers", "stone-yellow-chimney", "brick-blue-ladder"];
const NEWCOMERS = ["fox", "hare", "frog", "bear"];

export function cover() {
  return h(
    ".frontispiece.nv-cover",
    { "aria-hidden": "true" },
    NEWCOMERS.map((animal, n) => [picture(animal), STREET[n] && house(STREET[n])]),
  );
}
