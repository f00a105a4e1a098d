// What the browser keeps: a game for each of the page's tabs, the games that were replaced, and the settings.
//
// Each browser tab has games of its own, and a new one starts from copies of those that were played last.

/** @import { Judgement, Start } from "./api.js" */

/**
 * @typedef {{
 *   id: string, name: string, game: string, title: string, record: string, ply: number,
 *   judgements: (?Judgement)[], isBlank: boolean, isFromFile?: boolean, ownFrom: number
 * }} Kept The one model of a game. Its record holds the rules, the players, their sides, the moves and the comments.
 * `judgements` are those made here, and not the record's own. A game is from a file until a person plays on in it, and
 * `ownFrom` counts the plies that it had when it came to the board.
 * @typedef {{current?: string, games?: Record<string, Kept>}} Games
 * @typedef {{beat?: number, coach?: boolean, opponent?: string}} Settings
 */

const GAMES = "makool-2-games";
const EARLIER = "makool-2-earlier";
const SETTINGS = "makool-2-settings";
const FIRST_RELEASE = "makool-1";
/** The earlier games have room for so many of the person's own, and for as many from files. */
const MOST_EARLIER = 30;

/** What could not be stored lasts as long as the page. @type {Map<string, string>} */
const unstored = new Map();

/**
 * @param {"localStorage" | "sessionStorage"} storage
 * @param {string} key
 */
function read(storage, key) {
  try {
    return JSON.parse(unstored.get(storage + key) ?? window[storage].getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * Says whether the browser has taken it.
 * @param {"localStorage" | "sessionStorage"} storage
 * @param {string} key
 * @param {unknown} value
 */
function write(storage, key, value) {
  try {
    window[storage].setItem(key, JSON.stringify(value));
    unstored.delete(storage + key);
    return true;
  } catch {
    unstored.set(storage + key, JSON.stringify(value));
    return false;
  }
}

/** @returns {Games} */
const own = () => read("sessionStorage", GAMES) ?? {};
/** @returns {Games} */
const shared = () => read("localStorage", GAMES) ?? {};

export const shelf = {
  /** The name of the game that this browser tab had before it was reloaded. */
  current: () => own().current,
  /** That of the game that any had last. */
  last: () => shared().current,

  /** @param {string} name @returns {Kept | undefined} */
  recall(name) {
    const copy = shared().games?.[name];
    return own().games?.[name] ?? (copy && { ...copy, id: crypto.randomUUID() });
  },

  /** Says whether the game will outlast a reload. @param {Kept} kept */
  keep(kept) {
    const { name } = kept;
    const others = shared().games?.[name];
    if (others && others.id !== kept.id && ![kept.record, own().games?.[name]?.record].includes(others.record)) {
      shelf.putAside(others);
    }
    write("localStorage", GAMES, { current: name, games: { ...shared().games, [name]: kept } });
    return write("sessionStorage", GAMES, { current: name, games: { ...own().games, [name]: kept } });
  },

  /** The games that were replaced, from the latest. @returns {Kept[]} */
  earlier: () => read("localStorage", EARLIER) ?? [],

  /** Says whether the game was worth keeping. @param {Kept} kept */
  putAside(kept) {
    if (kept.isBlank) return false;
    const games = [kept, ...shelf.earlier().filter(({ id }) => id !== kept.id)];
    const surplus = games.filter(({ isFromFile }) => !isFromFile === !kept.isFromFile).slice(MOST_EARLIER);
    write("localStorage", EARLIER, games.filter((game) => !surplus.includes(game)));
    return true;
  },

  /** @param {Partial<Kept>} kept */
  takeBack(kept) {
    write("localStorage", EARLIER, shelf.earlier().filter(({ id }) => id !== kept.id));
  },

  /** @returns {Settings} */
  settings: () => read("localStorage", SETTINGS) ?? read("localStorage", FIRST_RELEASE) ?? {},
  /** Changes these, and leaves the others. @type {(settings: Settings) => boolean} */
  setSettings: (settings) => write("localStorage", SETTINGS, { ...shelf.settings(), ...settings }),

  /**
   * The one game of the first release's page, until this page has kept one.
   * @returns {{question?: Start, side?: number, opponent?: string}}
   */
  firstRelease: () => (shared().games ? {} : (read("localStorage", FIRST_RELEASE) ?? {})),
};
