// Starts the page, and ties its buttons and keys to the game.

/** @import { Catalogue, Scene } from "./api.js" */
/** @import { Kept } from "./shelf.js" */
import { Refusal, server } from "./api.js";
import { FRIEND, chosenSeats, follow, offerChoices } from "./controls.js";
import { part } from "./dom.js";
import { open, save } from "./files.js";
import { Game } from "./game.js";
import { complain } from "./panel.js";
import { shelf } from "./shelf.js";
import { Table } from "./table.js";

const speed = part("speed", HTMLSelectElement);
const coach = part("coach", HTMLInputElement);
const settings = () => ({ beat: Number(speed.value), coach: coach.checked });

/** The buttons that keys stand for. @type {Record<string, string>} */
const KEYS = { z: "undo", "?": "hint", escape: "skip", ",": "back", ".": "forth" };
/** These keys do so only where they mean nothing else. @type {Record<string, string>} */
const FREE_KEYS = { arrowleft: "back", arrowright: "forth" };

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
    const seats = { side: side ?? 0, opponent: opponent === FRIEND ? null : (opponent ?? "easy") };
    const scene = await server.begin(question, seats).catch(unlessRefused);
    if (scene) return [scene, undefined];
  }
  const asked = offered(shelf.current()) ? null : catalogue.game;
  const name = offered(shelf.current()) ?? asked?.split(":")[0] ?? offered(shelf.last()) ?? catalogue.games[0].name;
  const kept = shelf.recall(name);
  const scene = kept && [null, kept.game].includes(asked) && (await server.step(kept).catch(unlessRefused));
  if (scene) return [scene, kept];
  return [await server.begin({ game: asked ?? name }, { side: 0, opponent: catalogue.opponent ?? "easy" }), undefined];
}

/** @param {unknown} error */
function unlessRefused(error) {
  if (!(error instanceof Refusal)) throw error;
  return null;
}

/** @param {Game} game */
function setUp(game) {
  game.interrupt();
  game.table.arrange(async (start) => {
    if (!start) return game.resume();
    complain();
    const scene = await server.begin(start, chosenSeats()).catch(complain);
    if (scene) await game.replace(async () => scene);
  });
}

/** @param {Game} game */
function wire(game) {
  const { table } = game;
  const file = part("file", HTMLInputElement);
  /** @type {Record<string, () => unknown>} */
  const actions = {
    new: () => game.begin({ game: game.kept.game }, chosenSeats()),
    undo: () => game.undoing()?.(),
    hint: () => table.weigh(true),
    skip: () => table.teller.skip(),
    pass: () => table.onMove(game.scene.view.legal[0].move),
    retry: () => game.retry(),
    "go-on": () => game.goOn("cut"),
    first: () => game.stepTo(() => 0),
    back: () => game.stepTo((ply) => ply - 1),
    forth: () => game.stepTo((ply) => ply + 1),
    last: () => game.stepTo(() => Infinity),
    analyse: () => game.analyse(),
    arrange: () => table.state === "editing" || setUp(game),
    save: () => save(game).catch(complain),
    open: () => file.click(),
  };
  for (const [id, action] of Object.entries(actions)) part(id).onclick = () => void action();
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
    const { target, ctrlKey, altKey, metaKey, defaultPrevented } = event;
    if (table.state === "editing" || ctrlKey || altKey || metaKey || defaultPrevented) return;
    const key = event.key.toLowerCase();
    const action = actions[KEYS[key] ?? (target instanceof HTMLSelectElement ? "" : FREE_KEYS[key])];
    action?.();
    // A letter would otherwise also choose an entry of a list that has the focus.
    if ((Boolean(action) || table.type(key) || /^\w$/.test(key)) && key !== "escape") event.preventDefault();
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
  offerChoices(catalogue, game);
  wire(game);
  await (kept ? game.resume() : game.replace(async () => scene));
}

function start() {
  main().catch((error) => {
    complain(error);
    part("table").dataset.state = "failed";
    Object.assign(part("retry"), { hidden: false, onclick: start });
  });
}

start();
