// The game's moves beside the board, and what is said of the one that is shown.

/** @import { Judgement, Scene } from "./api.js" */
import { compared } from "./analysis.js";
import { make, part } from "./dom.js";

/**
 * @param {Scene} scene
 * @param {(?Judgement)[]} judgements One for each move, if it is analysed.
 * @param {(ply: number) => void} onChoose Is given the plies to be shown.
 */
export function showMoves(scene, judgements, onChoose) {
  list(scene, judgements, onChoose);
  comment(scene, judgements[scene.ply - 1]);
}

/** @type {typeof showMoves} */
function list({ line, ply: shown }, judgements, onChoose) {
  /** @type {HTMLElement[]} */
  const pairs = [];
  line.forEach(({ number, move, marks, side, comments }, ply) => {
    if (ply === 0 || (side === 0 && line[ply - 1].side === 1)) pairs.push(make("span", "", number));
    const button = make("button", judgements[ply]?.fault ?? "", move + marks);
    button.classList.toggle("commented", comments.length > 0);
    button.tabIndex = -1;
    button.ariaCurrent = String(ply + 1 === shown);
    button.onclick = () => onChoose(ply + 1);
    pairs[pairs.length - 1].append(" ", button);
  });
  const moves = part("moves");
  moves.replaceChildren(...pairs);
  const current = moves.querySelector('[aria-current="true"]');
  moves.scrollTop = current instanceof HTMLElement ? current.offsetTop - moves.clientHeight / 2 : 0;
}

/**
 * @param {Scene} scene
 * @param {?Judgement} judgement
 */
function comment({ line, ply, comments }, judgement) {
  const last = line[ply - 1];
  const said = last ? [...last.comments, ...last.variations.map((text) => `Or ${text}`)] : [...comments];
  if (judgement?.fault) {
    said.unshift(`${last.move} is ${judgement.fault === "inaccuracy" ? "an" : "a"} ${judgement.fault}: ${compared(judgement, last.side)}.`);
  }
  part("comment").textContent = said.join("\n");
}
