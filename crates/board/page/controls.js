// The tabs, the lists and the buttons that say what game is on the board. They follow the game, and never lead it.

/** @import { Catalogue, Seats } from "./api.js" */
/** @import { Game } from "./game.js" */
import { make, part } from "./dom.js";
import { showMoves } from "./moves.js";
import { shelf } from "./shelf.js";

/** The opponent that is no agent. */
export const FRIEND = "a friend";

const opponent = part("opponent", HTMLSelectElement);
const side = part("side", HTMLSelectElement);

/** The seats as the lists have them. @returns {Seats} */
export function chosenSeats() {
  return { side: side.selectedIndex, opponent: opponent.value === FRIEND ? null : opponent.value };
}

/**
 * Makes the tabs, and lets them and the lists of seats change the game.
 * @param {Catalogue} catalogue
 * @param {Game} game
 */
export function offerChoices(catalogue, game) {
  const tabs = catalogue.games.map(({ name, title }) => {
    const onclick = () => void (name === game.scene.view.name || game.visit(name, chosenSeats()));
    return Object.assign(make("button", "", title), { onclick });
  });
  part("games").replaceChildren(...tabs);
  // A position that is being set up takes the seats when it is done.
  opponent.onchange = side.onchange = () => void (game.table.state === "editing" || game.reseat(chosenSeats()));
}

/**
 * @param {Catalogue} catalogue
 * @param {Game} game
 */
export function follow(catalogue, game) {
  const { scene, kept } = game;
  const { view, ply, line } = scene;
  if (part("options").dataset.game !== view.game) offerRules(catalogue, game);
  if (game.table.state !== "editing") {
    opponent.value = scene.opponent ?? FRIEND;
    side.selectedIndex = scene.side;
  }
  const given = new URLSearchParams(view.game.split(":")[1]?.replaceAll(",", "&"));
  for (const select of part("options").querySelectorAll("select")) {
    select.value = given.get(select.name) ?? select.dataset.standard ?? "";
  }

  const enabled = {
    undo: game.undoing() !== null,
    first: ply > 0,
    back: ply > 0,
    forth: ply < line.length,
    last: ply < line.length,
    analyse: kept.judgements.length < line.length,
  };
  for (const [id, isEnabled] of Object.entries(enabled)) part(id).ariaDisabled = String(!isEnabled);
  part("analyse").classList.toggle("primary", scene.is_finished && enabled.analyse);
  showMoves(scene, kept.judgements, (chosen) => game.stepTo(() => chosen));
  offerGames("earlier", shelf.earlier(), (earlier) => game.restore(earlier));
}

/**
 * Lists games under the heading of that id, which is hidden if there are none.
 * @template {{title: string}} T
 * @param {string} id
 * @param {T[]} games
 * @param {(game: T) => unknown} onChoose
 */
export function offerGames(id, games, onChoose) {
  const entry = (/** @type {T} */ game) => make("li", "", Object.assign(make("button", "", game.title), { onclick: () => void onChoose(game) }));
  part(id).hidden = games.length === 0;
  part(id).querySelector("ol")?.replaceChildren(...games.map(entry));
}

/**
 * Fills in what depends on the rules.
 * @param {Catalogue} catalogue
 * @param {Game} game
 */
function offerRules(catalogue, game) {
  const { view, opponents } = game.scene;
  part("options").dataset.game = view.game;
  document.title = `${view.title} · Makool`;
  catalogue.games.forEach(({ name }, place) => (part("games").children[place].ariaPressed = String(name === view.name)));
  side.replaceChildren(...view.sides.map((name) => new Option(name)));
  const group = (/** @type {string} */ label, /** @type {string[]} */ names) => {
    const able = names.filter((name) => opponents.includes(name));
    return Object.assign(make("optgroup", "", ...able.map((name) => new Option(name))), { label });
  };
  opponent.replaceChildren(group("Levels", catalogue.levels), group("Agents", catalogue.agents), new Option(FRIEND));

  const options = catalogue.games.find(({ name }) => name === view.name)?.options ?? [];
  const selects = options.map(({ key, values, default: standard }) => {
    const select = make("select", "", ...values.map((value) => new Option(value)));
    select.name = key;
    select.dataset.standard = standard;
    select.onchange = () => game.begin({ game: `${view.name}:${selects.map(({ name, value }) => `${name}=${value}`)}` }, chosenSeats());
    return select;
  });
  const focused = document.activeElement?.getAttribute("name");
  part("options").replaceChildren(...options.map(({ label }, place) => make("label", "", label, selects[place])));
  selects.find(({ name }) => name === focused)?.focus();
}
