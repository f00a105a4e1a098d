// Setting up a position. The server says whether it is one.

/** @import { Start, View } from "./api.js" */
/** @import { Board } from "./board.js" */
import { make, part } from "./dom.js";

/** No board holds more seeds in one place. */
const MOST_SEEDS = 64;

/**
 * What a click may do to a cell's value, by name.
 * @param {View} view
 * @returns {[string, (value: number) => number][]}
 */
function brushes({ look, sides }) {
  return look === "seeds"
    ? [["Add a seed", (seeds) => Math.min(MOST_SEEDS, seeds + 1)], ["Take one", (seeds) => Math.max(0, seeds - 1)], ["Empty", () => 0]]
    : [[sides[0], () => 1], [sides[1], () => 2], ["Empty", () => 0]];
}

/**
 * Starts to edit what the board shows. Gives what a touch on a cell now does, the position so far, and whether it has changed.
 * @param {Board} board
 * @param {(start: ?Start) => void} onEnd Is given the position, or null if the editing is cancelled.
 */
export function edit(board, onEnd) {
  const [{ view }, text, toMove] = [board, part("position", HTMLInputElement), part("to-move", HTMLSelectElement)];
  let brush = brushes(view)[0][1];
  const buttons = brushes(view).map(([name, paint]) => {
    const button = make("button", "", name);
    button.onclick = () => {
      brush = paint;
      buttons.forEach((other) => (other.ariaPressed = String(other === button)));
    };
    return button;
  });
  buttons[0].click();
  part("brushes").replaceChildren(...buttons);
  toMove.replaceChildren(...view.sides.map((side) => new Option(side)));
  toMove.selectedIndex = view.to_move;
  toMove.disabled = view.look === "marks";
  text.value = view.shown;

  // The text counts until the board is changed, and again once something is typed.
  const changed = () => {
    text.value = "";
    const seeds = view.look === "seeds" ? `${board.values.reduce((sum, value) => sum + value)} seeds in all.` : "";
    part("story").textContent = seeds;
  };
  toMove.onchange = changed;
  part("clear").onclick = () => {
    view.cells.forEach((_, cell) => board.set(cell, 0));
    changed();
  };
  /** @returns {Start} */
  const start = () => {
    const position = text.value.trim();
    const cells = { cells: board.values, second_to_move: toMove.selectedIndex === 1 };
    return { game: view.game, ...(position ? { position } : cells) };
  };
  part("cancel").onclick = () => onEnd(null);
  part("done").onclick = () => onEnd(start());
  text.onkeydown = (event) => {
    if (event.key === "Enter") part("done").click();
  };

  part("status").textContent = "Choose what a click does, and click on the board.";
  part("story").textContent = "";
  const touch = (/** @type {number} */ cell) => {
    board.set(cell, brush(board.values[cell]));
    changed();
  };
  return { touch, start, isChanged: () => text.value.trim() !== view.shown };
}
