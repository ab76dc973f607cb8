// The picture over the game's title in the lobby: a row of houses and animals.

import { h } from "/web/core/dom.js";
import { house, picture } from "./pictures.js";

const STREET = ["logs-red-flowers", "stone-yellow-chimney", "brick-blue-ladder"];
const ANIMALS = ["fox", "hare", "frog", "bear"];

export function cover() {
  return h(
    ".frontispiece.nv-cover",
    { "aria-hidden": "true", measured: true },
    ANIMALS.map((animal, n) => [picture(animal), STREET[n] && house(STREET[n])]),
  );
}
