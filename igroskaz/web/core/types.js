// What the server sends to every screen, and what a game's screens give to the shared pages.

/**
 * A legal move. It is posted back as it is, with its blanks filled in.
 * @typedef {{type: string, id: string, [argument: string]: any}} Action
 *
 * @typedef {string | number | boolean} Choice
 *
 * @typedef {object} Player
 * @property {number} seat
 * @property {string} name
 * @property {boolean} away
 * @property {boolean} left
 * @property {boolean} local Plays on the table screen.
 * @property {boolean} bot A bot, or somebody who is away and for whom a bot plays.
 * @property {boolean} online
 * @property {boolean} far Plays from another place, and cannot see the table screen.
 *
 * @typedef {object} Guest Someone in the room who has no seat.
 * @property {number} guest
 * @property {string} name
 * @property {boolean} waiting Has a seat in the next game.
 * @property {boolean} queued Wants a seat, but the game is full.
 * @property {boolean} returning Asks for their own seat back, from another browser.
 *
 * @typedef {object} Guide Where the guided first game has got to.
 * @property {string} step
 * @property {number} number
 * @property {number} steps
 * @property {{type: string, card?: string, text?: string} | null} move What the step asks for.
 *
 * @typedef {object} Prompt
 * @property {string} kind
 * @property {string | null} card Its title.
 * @property {string | null} card_id
 * @property {string} words
 * @property {number} until Game time.
 * @property {string | null} action The id of the action that it suggests.
 *
 * @typedef {object} DeckSummary
 * @property {string | null} name Of the host's file.
 * @property {string | null} builtin
 * @property {number} cards
 * @property {number} endings
 * @property {number} players The most that it serves.
 *
 * @typedef {{name: string, default: Choice, choices: Choice[]}} Setting
 * @typedef {{name: string, min: number, max: number}} Mode
 * @typedef {{name: string, modes: Mode[], settings: Setting[], about: any}} GameInfo
 *
 * @typedef {object} Catalogue
 * @property {string[]} languages
 * @property {string} lang
 * @property {GameInfo[]} games
 */

/**
 * @template [Play=any]
 * @template [Entry=any]
 * @typedef {object} View
 * @property {number} version
 * @property {string} code
 * @property {string} game
 * @property {string} lang
 * @property {string} mode
 * @property {Record<string, Choice>} options
 * @property {"table" | "seat" | "guest"} role
 * @property {number | null} seat
 * @property {"lobby" | "playing" | "finished"} phase
 * @property {DeckSummary | null} deck In the lobby of a game whose deck can be chosen.
 * @property {{builtin: string[], default: DeckSummary | null, uploaded: DeckSummary | null} | null} decks
 * @property {number | null} first The seat that the host chose to begin.
 * @property {string | null} moved_to The room that the table has gone on to.
 * @property {boolean} [claiming] This device waits to be let in or for its seat back, and is shown nothing else.
 * @property {Player[]} players
 * @property {Guest[]} guests
 * @property {number | null} [guest] This device's number among the guests.
 * @property {Action[]} actions
 * @property {any[]} [hand]
 * @property {Prompt[]} [prompts]
 * @property {number} now Game time when the view was made.
 * @property {boolean} paused
 * @property {boolean} spoken_break The break was asked for aloud, and can be ended aloud.
 * @property {boolean} has_book The game tells a tale.
 * @property {boolean} recording The host has recording on.
 * @property {Guide | null} guide
 * @property {boolean} floor The game waits for this player's words.
 * @property {boolean} dictating This player is reading their printed cards out.
 * @property {{settings: string[]} | null} children What the switch for small children has decided.
 * @property {Play} play The game's own view; null in the lobby.
 * @property {Entry[]} tale
 * @property {{scores: number[], winners: number[]} | null} outcome
 * @property {{id: string | number, code: string, values: Record<string, Choice>}[]} notices
 * @property {{preview: string, microphone: string, own_microphone: string, ready: boolean, problem: string | null, download?: {done: number, total: number} | null}} live
 * @property {boolean} far The room is open to far friends.
 * @property {boolean} family_filter
 * @property {string | null} [invitation_url] The link that lets a far friend in at once.
 * @property {string} [join_url]
 * @property {string[]} [other_urls] The same link on the laptop's other networks.
 * @property {string[]} [microphones]
 * @property {string} [source]
 */

/**
 * Something that has happened in the game. It is played when its key is first seen.
 * @typedef {object} Cue
 * @property {string} key
 * @property {import("../sounds/synth.js").Sound} [sound]
 * @property {string} [says] For a screen reader.
 * @property {boolean} [nudge] The game waits for this player: their phone flashes and vibrates.
 */

/**
 * What a plugin's `web/screens.js` exports. Only `table` and `phone` are required. Its styles are
 * in `web/screens.css`, and its words under `[NAME]` in its language files.
 * @typedef {import("./dom.js").Child} Child
 * @typedef {import("./connection.js").Connection} Connection
 * @typedef {object} GameScreens
 * @property {(table: Connection, locals: Connection[]) => Child} table The table screen during play.
 * @property {(seat: Connection) => Child} phone One player's screen during play.
 * @property {string[]} [drawn] The types of action that it draws. The menu offers all the others.
 * @property {(connection: Connection) => Cue[]} [cues] The events so far that have a sound or a description.
 * @property {(view: View) => boolean} [hasSecrets] If false, local players get no hold buttons.
 * @property {() => Child} [cover] The picture over its title in the lobby.
 * @property {(table: Connection) => Child} [lobby] Its own choosers in the lobby, such as the deck.
 * @property {(view: View) => string[]} [lobbySettings] The house rules to show in the lobby itself.
 * @property {(locals: Connection[]) => Child} [tableOptions] Choices kept by the table screen's browser.
 * @property {(connection: Connection) => Child} [rules] The help during play, in place of its `rules` words.
 * @property {(view: View, seat: number) => Child} [badge] In place of a player's seal.
 * @property {(connection: Connection) => boolean} [delaysFinale] It still shows its last round.
 * @property {(connection: Connection) => Child} [epilogue] Shown under the winners.
 * @property {(connection: Connection) => {title?: string, rows: Child}} [verdict] For scores that are not by seat.
 * @property {(connection: Connection, guide: Guide, local?: Connection) => Child} [coach] Leads the guided first game.
 */

export {};
