// Drawing the board, and moving about on it by keyboard.

/** @import { View } from "./api.js" */
import { make } from "./dom.js";

/** How much lower a store is than a row of holes. */
const STORE_SAVING = 0.28;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * A seed keeps its place as others join it: on a spiral in a hole, and in rows in a store.
 * @param {number} number
 * @param {boolean} inStore
 */
function seed(number, inStore) {
  const [radius, angle] = [Math.min(8.6 * Math.sqrt(number + 0.6), 24 + (number % 3) * 4), number * GOLDEN_ANGLE];
  const [x, y] = inStore
    ? [7 + 3.3 * (number >> 1) + 1.6 * (number % 2), 39 + 22 * (number % 2)]
    : [50 + radius * Math.cos(angle), 51 + radius * Math.sin(angle)];
  const element = make("i", "seed");
  Object.assign(element.style, { left: `${x}%`, top: `${y}%`, rotate: `${number * 67}deg` });
  return element;
}

export class Board {
  /** @type {HTMLButtonElement[]} */
  buttons = [];
  /** What each cell shows now, which during a move is not yet what a view says. @type {number[]} */
  values = [];
  /** Each cell's row and column on the screen. @type {number[][]} */
  #places = [];
  #layout = "";
  #frame;
  #grid;

  /**
   * @param {HTMLElement} frame Its first child is for the cells, and its parent is told the board's proportions.
   * @param {View} view
   * @param {(cell: number, event: MouseEvent) => void} onTouch
   */
  constructor(frame, view, onTouch) {
    this.#frame = frame;
    this.#grid = /** @type {HTMLElement} */ (frame.firstElementChild);
    this.view = view;
    this.onTouch = onTouch;
    this.#grid.addEventListener("keydown", (event) => this.#roam(event));
  }

  /**
   * @param {View} view
   * @param {number} near The side that sits at the bottom.
   */
  draw(view, near) {
    this.view = view;
    const layout = `${view.game} ${near}`;
    if (layout !== this.#layout) this.#lay(near === 1 && view.look !== "marks");
    this.#layout = layout;
    view.cells.forEach(({ value }, cell) => this.set(cell, value));
    for (const name of ["open", "chosen", "target", "advised", "taken"]) this.mark(name, []);
    this.mark("touched", view.touched);
  }

  /** @param {boolean} turned */
  #lay(turned) {
    const { cells, look } = this.view;
    const [lastRow, lastColumn] = [Math.max(...cells.map((c) => c.row)), Math.max(...cells.map((c) => c.column))];
    this.#places = cells.map(({ row, column }) => (turned ? [lastRow - row, lastColumn - column] : [row, column]));
    this.values = [];
    this.buttons = cells.map(({ name }, cell) => {
      const [row, column] = this.#places[cell];
      const button = make("button", "cell");
      button.classList.toggle("store", name === "");
      button.classList.toggle("dark", (row + column) % 2 === 1);
      button.classList.toggle("rim", row === lastRow || column === 0);
      button.classList.toggle("across", 2 * row === lastRow + 1);
      Object.assign(button.style, { gridRow: row + 1, gridColumn: name === "" ? "" : column + 1 });
      Object.assign(button.dataset, { name });
      button.tabIndex = -1;
      button.onclick = (event) => this.onTouch(cell, event);
      button.onfocus = () => this.#enterAt(cell);
      return button;
    });
    this.#enterAt(this.view.legal[0]?.cells[0] ?? 0);
    this.#frame.className = `frame ${look}`;
    this.#grid.style.setProperty("--columns", String(lastColumn + 1));
    // As in board.css: in hundredths of the frame's width, a rim of 3 all round, and 3 more between the sides' holes.
    const rows = lastRow + 1 - STORE_SAVING * cells.filter(({ name }) => name === "").length;
    const height = 6 + (look === "seeds" ? 3 : 0) + (94 * rows) / (lastColumn + 1);
    this.#frame.parentElement?.style.setProperty("--ratio", String(100 / height));
    this.#grid.replaceChildren(...this.buttons);
  }

  /** The board is one stop for the Tab key. @param {number} entry */
  #enterAt(entry) {
    this.buttons.forEach((button, cell) => (button.tabIndex = cell === entry ? 0 : -1));
  }

  /** @param {KeyboardEvent} event */
  #roam(event) {
    const [step, from] = [ARROWS[event.key], this.buttons.findIndex((button) => button === event.target)];
    if (!step || from < 0) return;
    event.preventDefault();
    const [row, column] = this.#places[from].map((place, axis) => place + step[axis]);
    const isThere = (/** @type {number[]} */ [r, c], /** @type {number} */ cell) =>
      r === row && (c === column || this.view.cells[cell].name === "");
    this.buttons[this.#places.findIndex(isThere)]?.focus();
  }

  /**
   * @param {number} cell
   * @param {number} value
   */
  set(cell, value) {
    const { cells, look, sides } = this.view;
    const [{ name, side, next }, button] = [cells[cell], this.buttons[cell]];
    this.values[cell] = value;
    button.replaceChildren(make("span", "name", name));
    if (look === "seeds") {
      button.append(...Array.from({ length: value }, (_, number) => seed(number, name === "")));
      if (next !== null) button.append(this.#arrow(cell, next));
      if (value > 0) button.append(make("span", "count", String(value)));
      button.ariaLabel = `${sides[side ?? 0]}'s ${name || "store"}: ${value} ${value === 1 ? "seed" : "seeds"}`;
    } else {
      if (value > 0) button.append(make("i", `piece ${value === 1 ? "first" : "second"}`));
      button.ariaLabel = `${name}: ${sides[value - 1] ?? "empty"}`;
    }
  }

  /**
   * Points the way of sowing, from between two neighbours.
   * @param {number} from
   * @param {number} to
   */
  #arrow(from, to) {
    const [down, right] = this.#places[to].map((place, axis) => place - this.#places[from][axis]);
    const arrow = make("b", "arrow");
    Object.assign(arrow.style, { left: `${50 + 50 * right}%`, top: `${50 + 50 * down}%`, rotate: `${Math.atan2(down, right)}rad` });
    return arrow;
  }

  /**
   * Gives a class to these cells, and to no other.
   * @param {string} name
   * @param {number[]} cells
   */
  mark(name, cells) {
    this.buttons.forEach((button, cell) => button.classList.toggle(name, cells.includes(cell)));
  }

  /**
   * Puts a grade's sign on a cell, and its word too where there is room.
   * @param {number | undefined} cell A pass has none.
   * @param {string} grade
   * @param {string} word
   */
  badge(cell, grade, word) {
    if (cell === undefined) return;
    this.buttons[cell].append(make("span", "badge", make("span", `grade ${grade}`, make("span", "word", word))));
    this.buttons[cell].ariaLabel += `, ${word}`;
  }

  /** The middle of a cell, in pixels from the frame's corner. @param {number} cell */
  centre(cell) {
    const { offsetLeft, offsetTop, offsetWidth, offsetHeight } = this.buttons[cell];
    return [offsetLeft + offsetWidth / 2, offsetTop + offsetHeight / 2];
  }
}
