// Starts the page, and ties its buttons and keys to the game.

/** @import { Catalogue, Scene } from "./api.js" */
/** @import { Kept } from "./shelf.js" */
import { Refusal, server } from "./api.js";
import { follow, offerTabs, showRules } from "./controls.js";
import { part } from "./dom.js";
import { open, save } from "./files.js";
import { Game } from "./game.js";
import { askForGame, seatsAgainst, usualSeats } from "./newgame.js";
import { complain } from "./panel.js";
import { shelf } from "./shelf.js";
import { Table } from "./table.js";
import { isSecondTap } from "./taps.js";

const speed = part("speed", HTMLSelectElement);
const coach = part("coach", HTMLInputElement);
const settings = () => ({ beat: Number(speed.value), coach: coach.checked });

/** The buttons that keys stand for. @type {Record<string, string>} */
const KEYS = { z: "undo", "?": "hint", escape: "skip", ",": "back", ".": "forth" };
/** These keys do so only where they mean nothing else. @type {Record<string, string>} */
const FREE_KEYS = { arrowleft: "back", arrowright: "forth" };
/** The buttons that act again while their key is held down. */
const REPEATING = ["back", "forth"];
/** The buttons that make a move or lead to one, which a double tap presses once. */
const MOVING = ["pass", "go-on"];

/**
 * The game to go on with: this browser tab's own, or else the one that `serve` was told to open, or else the last.
 * Nothing that is kept changes before the server has answered.
 * @param {Catalogue} catalogue
 * @returns {Promise<[Scene, Kept | undefined]>}
 */
async function firstGame(catalogue) {
  const offered = (/** @type {string | undefined} */ name) => catalogue.games.find((game) => game.name === name)?.name;
  const { question, side, opponent } = shelf.firstRelease();
  if (question) {
    const scene = await server.begin(question, seatsAgainst(side ?? 0, opponent ?? "easy")).catch(unlessRefused);
    if (scene) return [scene, undefined];
  }
  const asked = offered(shelf.current()) ? null : catalogue.game;
  const name = offered(shelf.current()) ?? asked?.split(":")[0] ?? offered(shelf.last()) ?? catalogue.games[0].name;
  const kept = shelf.recall(name);
  const scene = kept && [null, kept.game].includes(asked) && (await server.step(kept).catch(unlessRefused));
  if (scene) return [scene, kept];
  return [await server.begin({ game: asked ?? name }, usualSeats(catalogue)), undefined];
}

/** @param {unknown} error */
function unlessRefused(error) {
  if (!(error instanceof Refusal)) throw error;
  return null;
}

/** @param {Catalogue} catalogue @param {Game} game */
function setUp(catalogue, game) {
  const { table } = game;
  game.interrupt();
  table.arrange(async (start) => {
    if (!start) return game.resume();
    complain();
    const { side, opponent } = game.scene;
    const scene = await server.begin(start, { side, opponent }).catch(complain);
    if (!scene || !table.editor) return;
    askForGame(catalogue, scene, true, (first) => {
      table.editor = null;
      void game.begin(first);
    });
  });
}

/** Whether a key that is pressed there is for a field or a dialog, and not for the board. @param {?EventTarget} target */
function isTakenBy(target) {
  const isField = target instanceof Element && target.matches("select, input:not([type=checkbox])");
  return isField || document.querySelector("dialog[open]") !== null;
}

/** @param {Catalogue} catalogue @param {Game} game */
function wire(catalogue, game) {
  const { table } = game;
  const file = part("file", HTMLInputElement);
  /** @type {Record<string, () => unknown>} */
  const actions = {
    new: () => askForGame(catalogue, game.scene, false, (first) => void game.begin(first)),
    undo: () => game.undo(),
    hint: () => table.weigh(true),
    skip: () => table.teller.skip(),
    "show-rules": () => showRules(catalogue, game.scene.view),
    pass: () => table.onMove(game.scene.view.legal[0].move),
    retry: () => game.retry(),
    "go-on": () => game.goOn("cut"),
    first: () => game.stepTo(() => 0),
    back: () => game.stepTo((ply) => ply - 1),
    forth: () => game.stepTo((ply) => ply + 1),
    last: () => game.stepTo(() => Infinity),
    analyse: () => game.analyse(),
    arrange: () => table.state === "editing" || setUp(catalogue, game),
    save: () => save(game).catch(complain),
    open: () => file.click(),
  };
  for (const [id, action] of Object.entries(actions)) {
    part(id).onclick = (click) => void ((MOVING.includes(id) && isSecondTap(click)) || action());
  }
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.querySelector(".close")?.addEventListener("click", (click) => isSecondTap(click) || dialog.close());
  }
  addEventListener("beforeunload", (event) => {
    if (table.editor?.isChanged()) event.preventDefault();
  });
  speed.onchange = () => shelf.setSettings(settings());
  coach.onchange = () => {
    shelf.setSettings(settings());
    table.coach();
  };
  file.onchange = () => {
    for (const chosen of file.files ?? []) open(game, chosen).catch(complain);
    file.value = "";
  };

  document.addEventListener("keydown", (event) => {
    const { target, ctrlKey, altKey, metaKey, repeat } = event;
    const key = event.key.toLowerCase();
    const id = KEYS[key] ?? FREE_KEYS[key];
    // Enter that is held down would press whatever has the focus again and again.
    if (repeat && key === "enter" && !(target instanceof Element && REPEATING.includes(target.id))) event.preventDefault();
    if (event.defaultPrevented || table.state === "editing" || isTakenBy(target) || ctrlKey || altKey || metaKey) return;
    if (repeat && !REPEATING.includes(id)) return;
    actions[id]?.();
    if ((id || table.type(key)) && key !== "escape") event.preventDefault();
  });
}

async function main() {
  complain();
  part("retry").hidden = true;
  const catalogue = await server.games();
  const [scene, kept] = await firstGame(catalogue);
  const { beat, coach: isCoached } = shelf.settings();
  const wanted = String(beat ?? (matchMedia("(prefers-reduced-motion: reduce)").matches && 0));
  if ([...speed.options].some(({ value }) => value === wanted)) speed.value = wanted;
  coach.checked = isCoached === true;

  const table = new Table(scene, settings, (move) => void game.goOn({ move }));
  /** @type {Game} */
  const game = new Game(table, scene, kept, () => follow(catalogue, game));
  offerTabs(catalogue, game);
  wire(catalogue, game);
  await (kept ? game.resume() : game.begin(scene));
}

function start() {
  main().catch((error) => {
    complain(error);
    part("table").dataset.state = "failed";
    Object.assign(part("retry"), { hidden: false, onclick: start });
  });
}

start();
