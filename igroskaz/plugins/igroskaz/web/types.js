// The parts of games/igroskaz/view.py that the screens read.

/**
 * @typedef {{until: number, seconds: number}} Clock
 * @typedef {{id: string, title: string, kind: string, interrupt: boolean}} Card
 * @typedef {Card & {key: string, seat: number, how: string, applause: number}} Laid
 * @typedef {{id: string, text: string}} Ending
 * @typedef {{seat: number, card: Card, clock: Clock}} Window
 * @typedef {{card: Card | null, voted: number[], mine: string | number | null}} Question
 *
 * @typedef {object} Standing
 * @property {number} seat
 * @property {number} cards
 * @property {number} owed How many of them are printed ones that are not entered yet.
 * @property {number} applause
 * @property {boolean} away
 * @property {Card[] | null} hand Only with open hands.
 *
 * @typedef {object} Contest
 * @property {"dispute" | "challenge" | "objection" | "call"} kind
 * @property {"version" | "answer" | "vote"} stage
 * @property {number} by
 * @property {number} against
 * @property {string | null} flag
 * @property {Card | null} card
 * @property {boolean} ending
 * @property {Question[]} questions
 * @property {number[]} voters
 * @property {Clock} clock
 *
 * @typedef {object} Play
 * @property {number} storyteller
 * @property {number | null} speaker
 * @property {number} turn
 * @property {string} reason How the storyteller came by the turn.
 * @property {number} bonus The applause for an ending that stands.
 * @property {number[]} order
 * @property {Standing[]} players
 * @property {number} deck
 * @property {Laid[]} laid
 * @property {Card[]} hand
 * @property {Ending | null} ending
 * @property {Record<string, number>} gifts
 * @property {{mode: string, cardless: number, limit: number, pause: Clock | null, phrases: {text: string}[]}} pace
 * @property {{flag: string, card: string | null}[]} flags
 * @property {(Window & {former: number}) | null} dispute
 * @property {Window | null} challenge
 * @property {Window | null} ovation
 * @property {Contest | null} contest
 * @property {{seat: number, ending: Ending | null, accepted: number[], clock: Clock | null} | null} finale
 * @property {Clock | null} hold
 * @property {{kind: "interrupt" | "challenge" | "object", seat: number | null} | null} request What the hold waits for.
 * @property {boolean} hearing
 * @property {boolean} printed
 * @property {{seat: number, until: number}[]} dictations The latest, whether or not they are over.
 */

/**
 * @typedef {{key: string, seat: number}} Told
 * @typedef {Told & {type: "phrase", id: string, text: string, version: boolean, struck: boolean,
 *   rejected: boolean, voice?: number | null, typed?: boolean, at?: number, ending?: boolean}} PhraseEntry
 * @typedef {Told & {type: "card", card: Card, how: string, phrase: string | null, removed: boolean,
 *   applause: number}} CardEntry
 * @typedef {Told & {type: "turn", former: number | null, reason: string}} TurnEntry
 * @typedef {Told & {type: "ending", text: string, stands: boolean, removed: boolean}} EndingEntry
 * @typedef {{key: string, type: "vote", kind: string, by: number, against: number,
 *   upheld: boolean, tallies: Tally[], removed?: boolean}} VoteEntry
 * @typedef {{card: Card | null, yes: number, no: number}} Tally Yes is for the storyteller.
 * @typedef {PhraseEntry | CardEntry | TurnEntry | EndingEntry | VoteEntry | {key: string, type: "end"}} Entry
 *
 * @typedef {{giver: number, seat: number, amount: number, at: number}} Gift
 * @typedef {{gifts?: Gift[], who_was_it?: {words: string, until: number} | null}} Referee
 * @typedef {import("/web/core/connection.js").Connection<Play, Entry> & {view: {live: {referee: Referee}}}} Connection
 */

export {};
