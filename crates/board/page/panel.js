// The words round the board: the players, the rules, the moves and their evaluation.

/** @import { View, Weighing } from "./api.js" */
import { make, part, signed } from "./dom.js";

/**
 * @param {View} view
 * @param {number} near The side that sits at the bottom.
 * @param {string[]} names Who has each side.
 */
export function describe(view, near, names) {
  for (const side of [0, 1]) {
    const bar = part(side === near ? "near" : "far");
    bar.replaceChildren(make("b", "", view.sides[side]), make("span", "", names[side]), make("span", "", view.tally[side]));
    bar.classList.toggle("turn", !view.ending && view.to_move === side);
  }
  part("instructions").replaceChildren(...view.rules.map((rule) => make("li", "", rule)));

  const words = view.moves.map(({ move, marks }) => move + marks);
  const pairs = words.flatMap((word, ply) => (ply % 2 ? [] : [`${ply / 2 + 1}. ${word} ${words[ply + 1] ?? ""}`]));
  part("moves").replaceChildren(...pairs.map((pair) => make("span", "", pair)));
  part("moves").scrollTop = part("moves").scrollHeight;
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

/** Shows why something failed, or nothing. @param {unknown} [error] */
export function complain(error) {
  const text = error instanceof Error ? error.message : String(error ?? "");
  part("error").textContent = text.charAt(0).toUpperCase() + text.slice(1);
}
