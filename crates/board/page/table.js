// The board in play: what it shows, whose turn it says it is, and what a touch on it means.

/** @import { Scene, Start, Weighing } from "./api.js" */
import { server } from "./api.js";
import { Board } from "./board.js";
import { part } from "./dom.js";
import { edit } from "./editor.js";
import { isPersons } from "./game.js";
import { advise, complain, describe } from "./panel.js";
import { Storyteller } from "./story.js";
import { isSecondTap } from "./taps.js";

/** @typedef {"busy" | "yours" | "over" | "viewing" | "editing" | "failed"} State */

const HOW = { seeds: "choose a hole with a ring", pieces: "choose a piece, then its square", marks: "choose a cell" };

export class Table {
  /** @type {State} */
  state = "busy";
  /** The position that is being set up, if one is. @type {?ReturnType<typeof edit>} */
  editor = null;
  /** The first cell of a move that takes two. @type {?number} */
  #chosen = null;
  /** @type {?Weighing} */
  #weighing = null;
  /** The stories of the last two moves. @type {string[]} */
  #told = [];

  /**
   * @param {Scene} scene
   * @param {() => {beat: number, coach: boolean}} settings
   * @param {(move: string) => void} onMove
   */
  constructor(scene, settings, onMove) {
    this.scene = scene;
    this.settings = settings;
    this.onMove = onMove;
    this.board = new Board(part("frame"), scene.view, (cell, event) => this.#click(cell, event));
    this.teller = new Storyteller(this.board);
  }

  /**
   * @param {State} state
   * @param {string} status
   */
  #enter(state, status) {
    const { view, ply, line, is_finished } = this.scene;
    this.state = part("table").dataset.state = state;
    if (state !== "editing") this.editor = null;
    part("status").textContent = status;
    part("playing").hidden = state === "editing";
    part("editing").hidden = state !== "editing";
    part("retry").hidden = true;
    part("pass").hidden = state !== "yours" || view.legal[0].cells.length > 0;
    part("go-on").hidden = ["busy", "editing"].includes(state) || view.ending !== null || (ply === line.length && !is_finished);
    part("hint", HTMLButtonElement).disabled = state !== "yours";
  }

  /** An answer of the server's is on its way. @param {Scene} scene */
  wait(scene) {
    this.scene = scene;
    this.#enter("busy", "…");
  }

  /** @param {Scene} scene */
  think({ view }) {
    this.#enter("busy", `${view.sides[view.to_move]} is thinking…`);
  }

  /**
   * @param {Scene} scene
   * @param {?Scene} before If the scene is one move on from this, that move is acted out.
   */
  async show(scene, before) {
    const { view, line, ply, side } = scene;
    this.scene = scene;
    const isInPlay = before && ply === line.length && !view.ending;
    this.#told = [...(isInPlay ? this.#told.slice(-1) : []), view.story?.text ?? ""];
    part("story").textContent = this.#told.join("\n").trim();
    part("banner").hidden = true;
    if (before) {
      this.board.draw({ ...before.view, touched: view.touched }, side);
      this.#enter("busy", `${view.sides[line[ply - 1].side]} plays ${line[ply - 1].move}.`);
      await this.teller.tell(view.story?.steps ?? [], this.settings().beat);
    }
    if (this.scene === scene && this.state !== "editing") this.#draw();
  }

  #draw() {
    this.#chosen = null;
    this.#weighing = null;
    this.board.draw(this.scene.view, this.scene.side);
    describe(this.scene);
    advise(null);
    part("advice").hidden = !this.settings().coach;
    part("banner").hidden = true;
  }

  /**
   * Waits for a person.
   * @param {Scene} scene
   * @param {boolean} hasFailed Whether there is something to try again.
   */
  rest(scene, hasFailed = false) {
    const { view, ply, line, opponent, side, result, is_finished } = scene;
    const { ending, sides, to_move, look } = view;
    const past = ply < line.length ? `Ply ${ply} of ${line.length}. ` : result ? `The record ends here: ${result}. ` : "";
    if (ending) {
      const cheer = ending.winner === null ? "A draw" : opponent !== null && ending.winner === side ? "You win" : `${sides[ending.winner]} wins`;
      Object.assign(part("banner"), { hidden: false, textContent: cheer });
      this.#enter("over", ending.text);
    } else if (isPersons(scene, to_move)) {
      this.#enter("yours", `${past}${opponent === null ? `${sides[to_move]}'s` : "Your"} move: ${HOW[look]}.`);
      this.#offer();
      this.coach();
    } else {
      this.#enter(past || is_finished ? "viewing" : "failed", `${past}${sides[to_move]} is to move.`);
    }
    part("retry").hidden = !hasFailed && this.state !== "failed";
  }

  /** Shows or hides each move's evaluation, as the settings say. */
  coach() {
    part("advice").hidden = !this.settings().coach;
    if (this.settings().coach) return void this.weigh(false);
    this.#weighing = null;
    if (this.state === "yours") this.#offer();
  }

  /** Marks what may be touched next, and what each such move is worth if that is known. */
  #offer() {
    const { board } = this;
    const { view, side } = this.scene;
    const chosen = this.#chosen;
    const targets = view.legal.filter(({ cells }) => cells[0] === chosen).map(({ cells }) => cells[1]);
    board.draw(view, side);
    board.mark("open", [...view.legal.map(({ cells }) => cells[0]), ...targets]);
    board.mark("chosen", chosen === null ? [] : [chosen]);
    board.mark("target", targets);
    // The moves come from the best down, so a piece gets the grade of its best one.
    const badged = new Set();
    for (const { move, proved, grade } of this.#weighing?.moves ?? []) {
      const [first, second] = view.legal.find((other) => other.move === move)?.cells ?? [];
      const cell = chosen === null ? first : first === chosen ? second : undefined;
      if (cell === undefined || badged.has(cell)) continue;
      if (badged.size === 0 && chosen === null) board.mark("advised", [first, second]);
      badged.add(cell);
      board.badge(cell, grade, proved === "win" ? "wins" : grade);
    }
  }

  /** Has every move weighed. @param {boolean} aloud Whether to name the best. */
  async weigh(aloud) {
    if (this.state !== "yours") return;
    const { scene } = this;
    if (aloud) complain();
    const weighing = this.#weighing ?? (await server.weigh(scene).catch(complain));
    if (!weighing || scene !== this.scene || this.state !== "yours" || !(aloud || this.settings().coach)) return;
    this.#weighing = weighing;
    part("advice").hidden = false;
    advise(weighing);
    this.#offer();
    if (aloud) part("status").textContent = `Makool would play ${weighing.moves[0].move}.`;
  }

  /** @param {number} cell @param {MouseEvent} event */
  #click(cell, event) {
    if (this.editor) return this.editor.touch(cell);
    if (isSecondTap(event)) return;
    if (this.state === "yours") this.#touch(cell);
    else this.teller.skip();
  }

  /** @param {number} cell */
  #touch(cell) {
    const { legal, objections, cells, look } = this.scene.view;
    const chosen = this.#chosen;
    const touched = String(chosen === null ? [cell] : [chosen, cell]);
    const found = legal.find((move) => String(move.cells) === touched);
    if (found) return this.onMove(found.move);
    const starts = legal.some((move) => move.cells[0] === cell);
    this.#chosen = starts && cell !== chosen ? cell : null;
    const second = look === "seeds" ? "the next hole, on the side that you want to sow" : "its square";
    const objection = chosen === null ? objections[cell] : `No move goes from ${cells[chosen].name} to ${cells[cell].name}.`;
    part("status").textContent = !starts ? objection : cell === chosen ? `Now ${HOW[look]}.` : `Now choose ${second}.`;
    this.#offer();
  }

  /** Plays the move that a key names, or touches the cell that it does. @param {string} key */
  type(key) {
    if (this.state !== "yours") return false;
    const { legal, cells, to_move } = this.scene.view;
    const isNamed = (/** @type {string} */ name) => name.toLowerCase() === key.toLowerCase();
    const cell = cells.findIndex(({ name, side }) => isNamed(name) && side !== 1 - to_move);
    const move = legal.find(({ move }) => isNamed(move));
    if (cell >= 0) this.#touch(cell);
    else if (move) this.onMove(move.move);
    return cell >= 0 || move !== undefined;
  }

  /** Whether the board may show something else. If that would lose a position that is being set up, the person decides. */
  mayLeave() {
    return !this.editor?.isChanged() || confirm("Discard the position that you have set up?");
  }

  /**
   * Lets a person set up a position.
   * @param {(start: ?Start) => void} onEnd Is given it, or null if the editing is cancelled.
   */
  arrange(onEnd) {
    this.#enter("editing", "");
    // A move that was being shown takes its last step first.
    setTimeout(() => {
      if (this.state !== "editing") return;
      this.#draw();
      this.editor = edit(this.board, onEnd);
      this.board.mark("touched", []);
      scrollTo(0, 0);
    });
  }
}
