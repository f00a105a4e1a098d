// The words round the board: the players, the evaluation, notes and errors.

/** @import { Scene, Weighing } from "./api.js" */
import { make, part, signed } from "./dom.js";

/** @param {Scene} scene */
export function describe({ view, side: near, names, flaw }) {
  for (const side of [0, 1]) {
    const bar = part(side === near ? "near" : "far");
    const name = names[side] === "Player" ? "You" : (names[side] ?? "");
    bar.replaceChildren(make("b", "", view.sides[side]), make("span", "who", name), make("span", "tally", view.tally[side]));
    bar.classList.toggle("turn", !view.ending && view.to_move === side);
  }
  part("flaw").textContent = flaw ? `${capitalised(flaw)}, so the record opens only up to there.` : "";
}

/** Brings the board into sight, since on a phone the lists that change it are far below it. */
export const revealBoard = () => part("table").scrollIntoView({ block: "nearest" });

/** What a move is worth. @param {{value: number, plies: ?number, proved: ?string}} worth */
function prospect({ value, plies, proved }) {
  if (proved) return `proved ${proved}`;
  return plies === null ? signed(value) : `${value > 0 ? "win" : "loss"} in ${plies} ${plies === 1 ? "ply" : "plies"}`;
}

/** @param {?Weighing} weighing */
export function advise(weighing) {
  const rows = (weighing?.moves ?? []).map(({ move, grade, d, classifier, ...worth }) =>
    make(
      "tr",
      "",
      make("td", "", move),
      make("td", "", make("span", `grade ${grade}`, grade)),
      make("td", "", prospect(worth)),
      make("td", "", d === null ? "none" : `${classifier} (${d.toFixed(2)})`),
    ),
  );
  part("weighed").replaceChildren(...rows);
  part("by-proof").hidden = !weighing?.moves.some(({ proved }) => proved);
  part("depth").textContent = String(weighing?.depth ?? "some");
}

/** @param {string} text */
const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** Why something failed, or nothing. @param {unknown} error */
export const inWords = (error) => capitalised(error instanceof Error ? error.message : String(error ?? ""));

/** Shows why something failed, or nothing. @param {unknown} [error] */
export function complain(error) {
  part("error").textContent = inWords(error);
}

/** Shows those of the notes that there are, in place of any others. @param {(string | null | false | undefined)[]} notes */
export function remark(...notes) {
  part("note").textContent = notes.flatMap((note) => (note ? [`${capitalised(note)}.`] : [])).join(" ");
}
