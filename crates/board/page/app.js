// Starts the page, and ties its controls to the game.

/** @import { Catalogue, Question, View } from "./api.js" */
import { ask, question } from "./api.js";
import { make, part } from "./dom.js";
import { FRIEND, Game } from "./game.js";
import { complain } from "./panel.js";

/** Where the browser keeps the game and the settings from one visit to the next. */
const STORE = "makool-1";

const [opponent, side, speed] = ["opponent", "side", "speed"].map((id) => part(id, HTMLSelectElement));
const coach = part("coach", HTMLInputElement);

function settings() {
  return { opponent: opponent.value, side: side.selectedIndex, beat: Number(speed.value), coach: coach.checked };
}

/** @returns {Partial<ReturnType<typeof settings>> & {question?: Question}} */
function recall() {
  try {
    return JSON.parse(localStorage.getItem(STORE) ?? "{}") ?? {};
  } catch {
    return {};
  }
}

/** @param {View} view */
function remember(view) {
  try {
    localStorage.setItem(STORE, JSON.stringify({ ...settings(), question: question(view) }));
  } catch {
    // A browser without storage starts afresh each time.
  }
}

/**
 * Chooses the first of these values that the list has.
 * @param {HTMLSelectElement} select
 * @param {unknown[]} values
 */
function choose(select, ...values) {
  const has = (/** @type {string} */ value) => [...select.options].some((option) => option.value === value);
  select.value = values.map(String).find(has) ?? select.value;
}

/**
 * Makes the controls say what game is on the board.
 * @param {Catalogue} catalogue
 * @param {View} view
 * @param {(spec: string) => void} start
 */
function offerChoices(catalogue, view, start) {
  if (part("options").dataset.game === view.game) return;
  part("options").dataset.game = view.game;
  document.title = `${view.title} · Makool`;
  view.sides.forEach((name, place) => (side.options[place].text = name));
  catalogue.games.forEach(({ name }, place) => (part("games").children[place].ariaPressed = String(name === view.name)));

  const given = new URLSearchParams(view.game.split(":")[1]?.replaceAll(",", "&"));
  const options = catalogue.games.find(({ name }) => name === view.name)?.options ?? [];
  const selects = options.map(({ key, values, default: standard }) => {
    const select = make("select", "", ...values.map((value) => new Option(value)));
    select.name = key;
    select.value = given.get(key) ?? standard;
    select.onchange = () => start(`${view.name}:${selects.map(({ name, value }) => `${name}=${value}`)}`);
    return select;
  });
  const focused = document.activeElement?.getAttribute("name");
  part("options").replaceChildren(...options.map(({ label }, place) => make("label", "", label, selects[place])));
  selects.find(({ name }) => name === focused)?.focus();
}

/** @param {Game} game */
async function save(game) {
  const names = game.names().map((name) => (name === "You" ? "Player" : name));
  const { text } = await ask("record", { ...question(game.view), names });
  const link = Object.assign(make("a", ""), { href: URL.createObjectURL(new Blob([text])), download: `${game.view.name}.ogn` });
  link.click();
  URL.revokeObjectURL(link.href);
}

/** @param {Game} game */
function wire(game) {
  const file = part("file", HTMLInputElement);
  const resume = () => game.go(game.view);
  /** @type {Record<string, () => unknown>} */
  const actions = {
    new: () => game.go(ask("view", { game: game.view.game })),
    undo: () => game.undo(),
    hint: () => game.weigh(true),
    skip: () => game.teller.skip(),
    pass: () => game.play(game.view.legal[0].move),
    retry: resume,
    arrange: () => game.arrange(),
    save: () => save(game).catch(complain),
    open: () => file.click(),
  };
  for (const [id, action] of Object.entries(actions)) part(id).onclick = () => void action();
  opponent.onchange = side.onchange = coach.onchange = resume;
  speed.onchange = () => remember(game.view);
  file.onchange = () => {
    for (const chosen of file.files ?? []) game.go(ask("open", chosen));
    file.value = "";
  };

  /** @type {Record<string, string>} */
  const keys = { z: "undo", "?": "hint", escape: "skip" };
  document.addEventListener("keydown", ({ key, target, ctrlKey, altKey, metaKey }) => {
    const isTyping = target instanceof HTMLSelectElement || target === part("position");
    if (isTyping || ctrlKey || altKey || metaKey) return;
    (actions[keys[key.toLowerCase()]] ?? (() => game.play(key)))();
  });
}

async function main() {
  const [catalogue, kept] = [await ask("games", {}), recall()];
  const group = (/** @type {string} */ label, /** @type {string[]} */ names) =>
    Object.assign(make("optgroup", "", ...names.map((name) => new Option(name))), { label });
  opponent.append(group("Levels", catalogue.levels), group("Agents", catalogue.agents), new Option(FRIEND));
  side.append(new Option(), new Option());
  choose(opponent, catalogue.opponent, kept.opponent, "easy");
  choose(speed, kept.beat, matchMedia("(prefers-reduced-motion: reduce)").matches && 0);
  side.selectedIndex = kept.side === 1 ? 1 : 0;
  coach.checked = kept.coach === true;

  const fresh = { game: catalogue.game ?? catalogue.games[0].name };
  const goesOn = kept.question && [null, kept.question.game].includes(catalogue.game);
  const view = await ask("view", (goesOn && kept.question) || fresh).catch(() => ask("view", fresh));

  const start = (/** @type {string} */ spec) => void game.go(ask("view", { game: spec }));
  /** @type {Game} */
  const game = new Game(view, settings, (view) => {
    offerChoices(catalogue, view, start);
    remember(view);
  });
  for (const { name, title } of catalogue.games) {
    const onclick = () => void (name === game.view.name || start(name));
    part("games").append(Object.assign(make("button", "", title), { onclick }));
  }
  wire(game);
  await game.go(view);
}

main().catch(complain);
