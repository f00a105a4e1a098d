// The course of a game: whose turn it is, and what a touch on the board means.

/** @import { View, Weighing } from "./api.js" */
import { ask, question } from "./api.js";
import { Board } from "./board.js";
import { part, signed } from "./dom.js";
import { edit } from "./editor.js";
import { advise, complain, describe } from "./panel.js";
import { Storyteller } from "./story.js";

/**
 * @typedef {{opponent: string, side: number, beat: number, coach: boolean}} Settings
 * @typedef {"busy" | "yours" | "over" | "editing" | "failed"} State
 */

/** The opponent that is no agent. */
export const FRIEND = "a friend";
const HOW = { seeds: "choose a hole with a ring", pieces: "choose a piece, then its square", marks: "choose a cell" };

export class Game {
  /** Goes up with whatever makes work under way pointless. */
  #era = 0;
  /** @type {State} */
  #state = "busy";
  /** The piece that is about to move. @type {?number} */
  #chosen = null;
  /** @type {?Weighing} */
  #weighing = null;
  /** The stories of the last two moves. @type {string[]} */
  #told = [];
  /** @type {(cell: number) => void} */
  #paint = () => {};

  /**
   * @param {View} view
   * @param {() => Settings} settings
   * @param {(view: View) => void} onChange
   */
  constructor(view, settings, onChange) {
    this.view = view;
    this.settings = settings;
    this.onChange = onChange;
    this.board = new Board(view, (cell) => this.touch(cell));
    this.teller = new Storyteller(this.board);
  }

  /** Who has each side. */
  names() {
    const { opponent, side } = this.settings();
    return [0, 1].map((own) => (own === side ? "You" : opponent === FRIEND ? "Friend" : `Makool (${opponent})`));
  }

  /** @param {number} side */
  #isPerson(side) {
    return this.settings().opponent === FRIEND || this.settings().side === side;
  }

  /**
   * @param {State} state
   * @param {string} status
   */
  #enter(state, status) {
    this.#state = part("table").dataset.state = state;
    part("status").textContent = status;
    part("playing").hidden = state === "editing";
    part("editing").hidden = state !== "editing";
    part("retry").hidden = state !== "failed";
    part("pass").hidden = state !== "yours" || this.view.legal[0].cells.length > 0;
    part("hint", HTMLButtonElement).disabled = state !== "yours";
    part("undo", HTMLButtonElement).disabled = !this.view.moves.some(({ side }) => this.#isPerson(side));
  }

  /**
   * Drops what is under way and goes on from a view, until a person must move or the game is over.
   * @param {View | Promise<View>} next
   * @param {boolean} isMove Whether the view is one move on from the one that is shown.
   */
  async go(next, isMove = false) {
    const era = ++this.#era;
    this.teller.skip();
    this.#enter("busy", "…");
    complain();
    try {
      for (let [coming, acted] = [next, isMove]; ; acted = true) {
        const view = await coming;
        if (era !== this.#era) return;
        this.#told = [...(acted ? this.#told.slice(-1) : []), view.story?.text ?? ""];
        part("story").textContent = this.#told.join("\n").trim();
        this.view = view;
        this.onChange(view);
        if (acted) await this.#act(view);
        if (era !== this.#era) return;
        this.#draw();
        if (view.ending || this.#isPerson(view.to_move)) break;
        this.#enter("busy", `${view.sides[view.to_move]} is thinking…`);
        coming = ask("reply", { ...question(view), opponent: this.settings().opponent });
      }
      this.#rest();
    } catch (error) {
      if (era !== this.#era) return;
      this.#draw();
      if (this.view.ending || this.#isPerson(this.view.to_move)) this.#rest();
      else this.#enter("failed", "The game is waiting.");
      complain(error);
    }
  }

  /** @param {View} view */
  async #act(view) {
    this.board.draw({ ...this.board.view, touched: view.touched }, this.settings().side);
    this.#enter("busy", `${view.sides[1 - view.to_move]} plays ${view.moves.at(-1)?.move}.`);
    await this.teller.tell(view.story?.steps ?? [], this.settings().beat);
  }

  #draw() {
    [this.#chosen, this.#weighing] = [null, null];
    this.board.draw(this.view, this.settings().side);
    describe(this.view, this.settings().side, this.names());
    advise(null);
    part("advice").hidden = !this.settings().coach;
    part("banner").hidden = true;
  }

  /** Waits for a person. */
  #rest() {
    const { ending, sides, to_move, look } = this.view;
    const isAlone = this.settings().opponent !== FRIEND;
    if (ending) {
      const cheer = ending.winner === null ? "A draw" : isAlone && this.#isPerson(ending.winner) ? "You win" : `${sides[ending.winner]} wins`;
      Object.assign(part("banner"), { hidden: false, textContent: cheer });
      return this.#enter("over", ending.text);
    }
    this.#enter("yours", `${isAlone ? "Your" : `${sides[to_move]}'s`} move: ${HOW[look]}.`);
    this.#offer();
    if (this.settings().coach) this.weigh(false);
  }

  /** Marks what may be touched next, and what each such move is worth if that is known. */
  #offer() {
    const [{ board }, { legal }, chosen] = [this, this.view, this.#chosen];
    const targets = legal.filter(({ cells }) => cells[0] === chosen).map(({ cells }) => cells[1]);
    board.draw(this.view, this.settings().side);
    board.mark("open", [...legal.map(({ cells }) => cells[0]), ...targets]);
    board.mark("chosen", chosen === null ? [] : [chosen]);
    board.mark("target", targets);
    // The moves come from the best down, so a piece gets the value of its best one.
    const badged = new Set();
    for (const { move, value, class: className } of this.#weighing?.moves ?? []) {
      const [first, second] = legal.find((other) => other.move === move)?.cells ?? [];
      const cell = chosen === null ? first : first === chosen ? second : undefined;
      if (cell === undefined || badged.has(cell)) continue;
      if (badged.size === 0 && chosen === null) board.mark("best", [first, second]);
      badged.add(cell);
      board.badge(cell, signed(value), className);
    }
  }

  /** Has every move weighed. @param {boolean} aloud Whether to name the best. */
  async weigh(aloud) {
    if (this.#state !== "yours") return;
    const era = this.#era;
    const weighing = this.#weighing ?? (await ask("weigh", question(this.view)).catch(complain));
    if (!weighing || era !== this.#era) return;
    this.#weighing = weighing;
    part("advice").hidden = false;
    advise(weighing);
    this.#offer();
    if (aloud) part("status").textContent = `Your move. Makool would play ${weighing.moves[0].move}.`;
  }

  /** @param {number} cell */
  touch(cell) {
    if (this.#state === "editing") return this.#paint(cell);
    if (this.#state !== "yours") return this.teller.skip();
    const touched = String(this.#chosen === null ? [cell] : [this.#chosen, cell]);
    const found = this.view.legal.find(({ cells }) => String(cells) === touched);
    if (found) return void this.play(found.move);
    this.#chosen = cell !== this.#chosen && this.view.legal.some(({ cells }) => cells[0] === cell) ? cell : null;
    this.#offer();
  }

  /** Plays the legal move of this name, in either letter case, if there is one. @param {string} name */
  play(name) {
    const found = this.view.legal.find(({ move }) => move.toLowerCase() === name.toLowerCase());
    if (this.#state !== "yours" || !found) return;
    const asked = question(this.view);
    this.go(ask("view", { ...asked, moves: `${asked.moves} ${found.move}` }), true);
  }

  /** Takes back a person's last move, and any reply to it. */
  undo() {
    const ply = this.view.moves.findLastIndex(({ side }) => this.#isPerson(side));
    if (ply >= 0 && this.#state !== "editing") this.go(ask("view", question(this.view, ply)));
  }

  /** Lets a person set up a position. */
  arrange() {
    const era = ++this.#era;
    this.teller.skip();
    // A move that was being shown takes its last step first.
    setTimeout(() => {
      if (era !== this.#era) return;
      this.#draw();
      this.#enter("editing", "");
      this.#paint = edit(this.board, (view) => this.go(view));
      this.board.mark("touched", []);
      part("table").scrollIntoView({ block: "nearest" });
    });
  }
}
