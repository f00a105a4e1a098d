// The words round the board: the players, the rules, the evaluation, notes and errors.

/** @import { Scene, Weighing } from "./api.js" */
import { make, part, signed } from "./dom.js";

/** @param {Scene} scene */
export function describe({ view, side: near, names }) {
  for (const side of [0, 1]) {
    const bar = part(side === near ? "near" : "far");
    const name = names[side] === "Player" ? "You" : (names[side] ?? "");
    bar.replaceChildren(make("b", "", view.sides[side]), make("span", "who", name), make("span", "tally", view.tally[side]));
    bar.classList.toggle("turn", !view.ending && view.to_move === side);
  }
  part("instructions").replaceChildren(...view.rules.map((rule) => make("li", "", rule)));
}

/** What a move is worth. @param {{value: number, plies: ?number, proved: ?string}} worth */
function inWords({ value, plies, proved }) {
  if (proved) return `proved ${proved}`;
  return plies === null ? signed(value) : `${value > 0 ? "win" : "loss"} in ${plies}`;
}

/** @param {?Weighing} weighing */
export function advise(weighing) {
  const rows = (weighing?.moves ?? []).map(({ move, class: byValue, d, classifier, ...worth }) =>
    make(
      "tr",
      "",
      make("td", "", move),
      make("td", "", inWords(worth)),
      make("td", byValue, byValue),
      make("td", classifier ?? "", d === null ? "none" : `${classifier} (${d.toFixed(2)})`),
    ),
  );
  part("weighed").replaceChildren(...rows);
  part("depth").textContent = String(weighing?.depth ?? "some");
}

/** @param {string} text */
const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** Shows why something failed, or nothing. @param {unknown} [error] */
export function complain(error) {
  part("error").textContent = capitalised(error instanceof Error ? error.message : String(error ?? ""));
}

/** Shows a note, or nothing. @param {?string} note */
export function remark(note) {
  part("note").textContent = note ? `${capitalised(note)}.` : "";
}
