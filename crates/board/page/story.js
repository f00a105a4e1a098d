// Acting out the steps of a move, seed by seed.

/** @import { Step } from "./api.js" */
/** @import { Board } from "./board.js" */
import { part } from "./dom.js";

/** Each step is this much of the one before, so that a long relay gathers speed. */
const QUICKENING = 0.985;
const FASTEST = 0.2;

export class Storyteller {
  #skipped = false;
  #wake = () => {};
  #held = 0;

  /** @param {Board} board */
  constructor(board) {
    this.board = board;
  }

  /** Ends the move that is being shown. */
  skip() {
    this.#skipped = true;
    this.#wake();
  }

  /** @param {number} ms */
  #pause(ms) {
    return new Promise((resolve) => {
      this.#wake = () => resolve(null);
      setTimeout(resolve, this.#skipped ? 0 : ms);
    });
  }

  /**
   * @param {Step[]} steps
   * @param {number} beat The milliseconds for one seed.
   */
  async tell(steps, beat) {
    this.#skipped = beat === 0;
    part("skip", HTMLButtonElement).disabled = false;
    for (const [number, step] of steps.entries()) {
      if (this.#skipped) break;
      const pace = Math.max(FASTEST, QUICKENING ** number);
      await this.#act(step, step.kind === "capture" ? beat : beat * pace, number > 0);
    }
    part("hand").hidden = part("banner").hidden = part("skip", HTMLButtonElement).disabled = true;
  }

  /**
   * @param {Step} step
   * @param {number} beat
   * @param {boolean} isLater
   */
  async #act(step, beat, isLater) {
    const { board } = this;
    switch (step.kind) {
      case "lift":
        if (isLater) this.#announce("Relay");
        this.#held = board.values[step.cell];
        board.set(step.cell, 0);
        this.#hover(step.cell, beat);
        await this.#pause(1.5 * beat);
        return;
      case "drop":
        this.#hover(step.cell, beat);
        await this.#pause(beat);
        board.set(step.cell, board.values[step.cell] + 1);
        part("hand").textContent = String(--this.#held);
        part("banner").hidden = true;
        return;
      case "capture":
        part("hand").hidden = true;
        board.mark("taken", step.cells);
        this.#announce(step.name);
        await this.#pause(4 * beat);
        step.cells.forEach((cell) => board.set(cell, 0));
        board.mark("taken", []);
        return;
      case "slide": {
        const [[x, y], [toX, toY]] = [board.centre(step.from), board.centre(step.to)];
        const frames = { translate: ["0 0", `${toX - x}px ${toY - y}px`], zIndex: [2, 2] };
        board.buttons[step.from].querySelector(".piece")?.animate(frames, { duration: 1.5 * beat, easing: "ease", fill: "forwards" });
        await this.#pause(1.5 * beat);
      }
    }
  }

  /** @param {string} text */
  #announce(text) {
    Object.assign(part("banner"), { hidden: false, textContent: text });
  }

  /**
   * Moves the hand, with the seeds that it still holds, to just above a cell.
   * @param {number} cell
   * @param {number} beat
   */
  #hover(cell, beat) {
    const [hand, [x, y]] = [part("hand"), this.board.centre(cell)];
    hand.style.setProperty("--beat", `${beat}ms`);
    Object.assign(hand.style, { left: `${x}px`, top: `${y - 0.3 * this.board.buttons[cell].offsetHeight}px` });
    Object.assign(hand, { hidden: false, textContent: String(this.#held) });
  }
}
