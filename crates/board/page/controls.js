// The tabs, the lists and the buttons that say what game is on the board. They follow the game, and never lead it.

/** @import { Catalogue, View } from "./api.js" */
/** @import { Game } from "./game.js" */
import { showAnalysis } from "./analysis.js";
import { make, part } from "./dom.js";
import { showMoves } from "./moves.js";
import { optionsOf, usualSeats } from "./newgame.js";
import { revealBoard } from "./panel.js";
import { shelf } from "./shelf.js";
import { isSecondTap } from "./taps.js";

/**
 * @param {Catalogue} catalogue
 * @param {Game} game
 */
export function offerTabs(catalogue, game) {
  const tabs = catalogue.games.map(({ name, title }) => {
    const onclick = () => void (name === game.scene.view.name || game.visit(name, usualSeats(catalogue)));
    return Object.assign(make("button", "", title), { onclick });
  });
  part("games").replaceChildren(...tabs);
}

/**
 * @param {Catalogue} catalogue
 * @param {Game} game
 */
export function follow(catalogue, game) {
  const { scene, kept, judgements } = game;
  const { view, ply, line } = scene;
  document.title = `${view.title} · Makool`;
  catalogue.games.forEach(({ name }, place) => (part("games").children[place].ariaPressed = String(name === view.name)));

  const enabled = {
    undo: game.undoable !== null,
    first: ply > 0,
    back: ply > 0,
    forth: ply < line.length,
    last: ply < line.length,
    analyse: judgements.includes(null),
  };
  for (const [id, isEnabled] of Object.entries(enabled)) part(id).ariaDisabled = String(!isEnabled);
  part("analyse").classList.toggle("primary", scene.is_finished && enabled.analyse);
  const show = (/** @type {number} */ chosen) => game.stepTo(() => chosen);
  showMoves(scene, judgements, show);
  showAnalysis(kept.id, scene, judgements, show);
  offerGames("earlier", shelf.earlier(), (earlier) => game.restore(earlier));
}

/**
 * Shows the rules that this game is played by, above the board.
 * @param {Catalogue} catalogue
 * @param {View} view
 */
export function showRules(catalogue, view) {
  const options = optionsOf(catalogue, view).map(({ label, value }) => `${label}: ${value}.`);
  part("rules-title").textContent = `The rules of ${view.title}`;
  part("chosen-rules").textContent = options.join(" ");
  part("instructions").replaceChildren(...view.rules.map((rule) => make("li", "", rule)));
  part("signs").dataset.look = view.look;
  part("rules", HTMLDialogElement).showModal();
}

/**
 * Lists games under the heading of that id, which is hidden if there are none.
 * @template {{title: string}} T
 * @param {string} id
 * @param {T[]} games
 * @param {(game: T) => unknown} onChoose
 */
export function offerGames(id, games, onChoose) {
  const entry = (/** @type {T} */ game) => {
    const onclick = (/** @type {Event} */ click) => {
      // By the second tap of two, the list has changed.
      if (isSecondTap(click)) return;
      onChoose(game);
      revealBoard();
    };
    return make("li", "", Object.assign(make("button", "", game.title), { onclick }));
  };
  part(id).hidden = games.length === 0;
  part(id).querySelector("ol")?.replaceChildren(...games.map(entry));
}
