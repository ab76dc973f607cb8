// Novosely's own view; see games/novosely/observation.py.

/**
 * @typedef {Record<string, string>} Features A face for each die.
 * @typedef {{id: string, features: Features, owner: number | null}} Card
 *
 * @typedef {object} Player
 * @property {number} seat
 * @property {string} animal
 * @property {string[]} houses
 * @property {number} delay Their handicap, in seconds.
 * @property {boolean} away
 * @property {boolean} racing Still in this round.
 *
 * @typedef {object} Verdict
 * @property {number} seat
 * @property {string} card
 * @property {"took" | "stole" | "defended" | "mistake" | "late"} result
 * @property {"wrong_house" | "no_owner" | "wrong_name" | "no_name" | null} cause Of a mistake.
 * @property {number} reaction
 * @property {string | null} house
 * @property {number | null} other
 *
 * @typedef {object} Round
 * @property {number} number
 * @property {number} roller
 * @property {"ready" | "tumbling" | "racing" | "naming" | "over"} phase
 * @property {number} shown_at
 * @property {Record<string, string | null>} faces Null while they tumble.
 * @property {{seat: number, card: string, held: boolean}[]} covers
 * @property {Verdict[]} verdicts
 * @property {{seat: number, until: number} | null} naming
 *
 * @typedef {object} Play
 * @property {number} dice
 * @property {number} goal
 * @property {number[]} order
 * @property {Card[]} grid
 * @property {Player[]} players
 * @property {Round} round
 * @property {Round | null} previous
 *
 * @typedef {import("/web/core/connection.js").Connection<Play>} Connection
 */

export {};
