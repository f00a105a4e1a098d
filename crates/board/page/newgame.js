// The New game step: the one place where players, sides and rules are chosen.

/** @import { Catalogue, Scene, Seats, Start, View } from "./api.js" */
import { server } from "./api.js";
import { make, part } from "./dom.js";
import { inWords } from "./panel.js";
import { shelf } from "./shelf.js";
import { isSecondTap } from "./taps.js";

/** The opponent that is no agent. */
const FRIEND = "a friend";
const USUAL_OPPONENT = "easy";

/** @type {Record<string, string>} */
const OPPONENTS = {
  custom: "The agent that makool serve was started with.",
  beginner: "Looks only at its own move, and often plays by chance.",
  easy: "Looks a little way ahead, and sometimes plays by chance.",
  medium: "Looks further ahead, and seldom slips.",
  hard: "Searches deeply with what Makool has learned, and leaves nothing to chance.",
  full: "Makool's best, at a second a move. As South in standard Al-Hawalees it plays by the proof that South wins.",
  random: "Plays any legal move.",
  greedy: "Takes what looks best now, without looking ahead.",
  minimax: "Tries every line of play to a fixed depth, and expects your best replies.",
  expectimax: "Tries every line of play to a fixed depth, and expects you to move by chance.",
  hybrid: "The method of the Awale paper: minimax, with a classifier to choose among equal moves.",
  mcts: "Plays many random games from each position, and prefers the moves that win them.",
  alphabeta: "Makool's full search, with a hand-written evaluation in place of a learned one.",
  [FRIEND]: "People play both sides on this screen.",
};

const dialog = part("new-game", HTMLDialogElement);
const opponent = part("opponent", HTMLSelectElement);
const side = part("side", HTMLSelectElement);
const origin = part("origin", HTMLSelectElement);

/** @param {number} place @param {string} name @returns {Seats} */
export const seatsAgainst = (place, name) => ({ side: place, opponent: name === FRIEND ? null : name });

/**
 * The seats of a game that begins without this step. The person moves first, so nothing is played before they can
 * choose others.
 * @param {Catalogue} catalogue
 */
export const usualSeats = (catalogue) => seatsAgainst(0, catalogue.opponent ?? shelf.settings().opponent ?? USUAL_OPPONENT);

/**
 * The game's options, each with the value that it has in this view.
 * @param {Catalogue} catalogue
 * @param {View} view
 */
export function optionsOf(catalogue, view) {
  const given = new URLSearchParams(view.game.split(":")[1]?.replaceAll(",", "&"));
  const options = catalogue.games.find(({ name }) => name === view.name)?.options ?? [];
  return options.map((option) => ({ ...option, value: given.get(option.key) ?? option.default }));
}

/**
 * Asks for the next game. Nothing changes until it is started.
 * @param {Catalogue} catalogue
 * @param {Scene} scene Gives the choices that are offered first, and a position to start from.
 * @param {boolean} isSetUp Whether the game must start from that position.
 * @param {(first: Scene) => void} onStart
 */
export function askForGame(catalogue, scene, isSetUp, onStart) {
  const { view } = scene;
  const options = optionsOf(catalogue, view);
  const rules = options.map(({ key, values, value }) =>
    Object.assign(make("select", "", ...values.map((own) => new Option(own, own, false, own === value))), { name: key }),
  );
  const fields = options.map(({ label, about }, place) => make("label", "", make("b", "", label), rules[place], make("small", "", about)));
  part("options").replaceChildren(...fields);
  offerSeats(catalogue, scene);
  origin.selectedIndex = Number(isSetUp);
  part("origin-field").hidden = isSetUp || view.ending !== null || (scene.ply === 0 && !scene.is_set_up);
  part("new-title").textContent = `New game of ${view.title}${isSetUp ? " from your position" : ""}`;

  const isFromHere = () => origin.selectedIndex === 1;
  /** @returns {Start} */
  const start = () => {
    if (isFromHere()) return { game: view.game, position: view.shown };
    return { game: rules.length > 0 ? `${view.name}:${rules.map(({ name, value }) => `${name}=${value}`)}` : view.name };
  };
  const followRules = async () => {
    const asked = start();
    const able = await server.begin(asked, { side: 0, opponent: null }).catch(object);
    if (able && asked.game === start().game) keepTo(able.opponents);
  };
  const followOrigin = () => {
    rules.forEach((select, place) => {
      select.disabled = isFromHere();
      if (isFromHere()) select.value = options[place].value;
    });
    part("about-side").textContent = `${view.sides[isFromHere() ? view.to_move : 0]} moves first.`;
  };
  rules.forEach((select) => (select.onchange = followRules));
  origin.onchange = () => {
    followOrigin();
    void followRules();
  };
  part("start").onclick = async (click) => {
    if (isSecondTap(click)) return;
    const first = await server.begin(start(), seatsAgainst(side.selectedIndex, opponent.value)).catch(object);
    if (!first || !dialog.open) return;
    dialog.close();
    shelf.setSettings({ opponent: opponent.value });
    onStart(first);
  };
  followOrigin();
  keepTo(scene.opponents);
  dialog.showModal();
}

/** @param {Catalogue} catalogue @param {Scene} scene */
function offerSeats({ levels, agents }, scene) {
  const group = (/** @type {string} */ label, /** @type {string[]} */ names) =>
    Object.assign(make("optgroup", "", ...names.map((name) => new Option(name))), { label });
  opponent.replaceChildren(group("Levels", levels), group("Agents", agents), new Option(FRIEND));
  // People have both sides of a game that was only opened, which does not say that they want no opponent next.
  opponent.value = scene.opponent ?? shelf.settings().opponent ?? USUAL_OPPONENT;
  if (!opponent.value) opponent.value = USUAL_OPPONENT;
  opponent.onchange = describeOpponent;
  side.replaceChildren(...scene.view.sides.map((name) => new Option(name)));
  side.selectedIndex = scene.side;
}

function describeOpponent() {
  part("about-opponent").textContent = OPPONENTS[opponent.value] ?? "";
  object(null);
}

/** Offers only the opponents that can play by the chosen rules. @param {string[]} able */
function keepTo(able) {
  for (const option of opponent.options) option.disabled = ![...able, FRIEND].includes(option.value);
  const unable = opponent.selectedOptions[0]?.disabled ? opponent.value : null;
  if (unable) opponent.value = USUAL_OPPONENT;
  describeOpponent();
  if (unable) object(`${unable} cannot play by these rules, so the opponent is ${USUAL_OPPONENT}.`);
}

/** Shows what stands in the way, or nothing. @param {unknown} error */
function object(error) {
  part("objection").textContent = inWords(error);
}
