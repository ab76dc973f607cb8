// A shorter form of a long name, for places where a dozen names stand side by side.

const LONG_CHARACTERS = 18;

/**
 * "Alexandra W.-M." for "Alexandra Wollstonecraft-Montgomerie". A name stays whole if it is short,
 * or if its short form could be taken for another player's.
 * @param {import("../core/types.js").View} view
 * @param {number} seat
 */
export function shortName({ players }, seat) {
  const { name } = players[seat];
  if (name.length <= LONG_CHARACTERS) return name;
  const short = withInitials(name);
  const shared = players.some((other) => other.seat !== seat && withInitials(other.name) === short);
  return shared ? name : short;
}

/**
 * The first word stays, and so do words of up to three letters.
 * @param {string} name
 */
function withInitials(name) {
  return name.replace(/([\s-]\p{L})[\p{L}\p{M}]{3,}\.?/gu, "$1.");
}
