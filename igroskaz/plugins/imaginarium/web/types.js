// Imaginarium's own view, as games/imaginarium/observation.py builds it.

/**
 * @typedef {{id: string, title: string}} Card
 * @typedef {Card & {owner: number | null, voters: number[]}} Revealed An owner of null is the deck.
 * @typedef {{from: number, points: number, moved: number, gains: {reason: string, points: number}[]}} Move
 * @typedef {{round: number, leader: number, text: string, shown: Revealed[], moves: Move[]}} Reveal
 * @typedef {{builtin: string | null, cards: number, own: number, serves: number[]}} PictureSummary
 * @typedef {{cards: number, rows: {seat: number, cards: number, votes: boolean}[]}} Sheet
 *
 * @typedef {object} Elephant
 * @property {number} elephant Its place in the scores and in a reveal's moves.
 * @property {number[]} seats The mammoth has none.
 * @property {number} steps
 * @property {number} cell
 * @property {number} lap
 *
 * @typedef {object} Play
 * @property {"classic" | "three" | "mammoth" | "children"} variant
 * @property {"associate" | "add" | "vote" | "closing" | "over"} stage
 * @property {number} round
 * @property {number | null} rounds
 * @property {number[]} order
 * @property {number} leader
 * @property {string | null} form
 * @property {{text: string} | null} association Empty text was said aloud.
 * @property {number[]} thinking
 * @property {boolean} resting
 * @property {number[]} skipped
 * @property {Card[]} shown
 * @property {Reveal | null} reveal Until the next association.
 * @property {number | null} closes_at
 * @property {Sheet | null} sheet What the scorekeeper fills in, when the pictures are printed ones.
 * @property {{cells: (string | null)[], finish: number | null}} track The flag on each cell.
 * @property {Elephant[]} elephants
 * @property {Card[]} hand This and the rest are a seat's alone.
 * @property {number} due
 * @property {string[]} chosen
 * @property {string | null} vote
 *
 * @typedef {import("/web/core/connection.js").Connection<Play>} Connection
 */

export {};
