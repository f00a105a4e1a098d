// The course of a game: every change to it goes through the server, and then to the shelf and the screen.

/** @import { Change, Scene, Seats } from "./api.js" */
/** @import { Kept } from "./shelf.js" */
/** @import { Table } from "./table.js" */
import { Refusal, server } from "./api.js";
import { complain, remark } from "./panel.js";
import { shelf } from "./shelf.js";

/**
 * How a new scene stands to the game before it. By default it is that game, some plies on or back.
 * @typedef {object} Succession
 * @property {Partial<Kept>} [other] It is another game, of which this is known.
 * @property {number} [shares] It is that game, but only so many of its plies stay.
 * @property {boolean} [replaces] The game that had its tab goes among the earlier ones.
 * @property {string} [note] What to say when it is there.
 */

/** @param {Scene} scene @param {number} side */
export const isPersons = (scene, side) => scene.opponent === null || scene.side === side;

export class Game {
  /** Goes up with whatever makes work under way pointless. */
  #era = 0;
  /** The ply that is shown, or on its way. */
  #wanted = 0;
  #isAnalysing = false;
  /** Does again what has failed. */
  retry = () => {};

  /**
   * @param {Table} table
   * @param {Scene} scene
   * @param {Kept | undefined} kept
   * @param {() => void} onChange Is called whenever the controls may have to follow the game.
   */
  constructor(table, scene, kept, onChange) {
    this.table = table;
    this.onChange = onChange;
    this.scene = scene;
    this.kept = modelOf(scene, kept);
  }

  /**
   * Drops what is under way and goes on from a scene, until a person must move or the game is over.
   * @param {() => Promise<Scene>} next
   * @param {Succession} [how]
   */
  async #go(next, how = {}) {
    if (!this.table.mayLeave()) {
      this.#wanted = this.scene.ply;
      return;
    }
    const era = this.interrupt();
    this.table.wait(this.scene);
    try {
      const scene = await next();
      if (era !== this.#era) return;
      const before = this.scene;
      this.#adopt(scene, how);
      const isNextPly = !how.other && scene.ply === before.ply + 1;
      await this.table.show(scene, isNextPly ? before : null);
      if (era !== this.#era) return;
      const isOver = scene.is_finished || scene.ply < scene.line.length;
      if (isOver || isPersons(scene, scene.view.to_move)) return this.table.rest(scene);
      void this.#go(() => server.step(scene, "reply"));
      this.table.think(scene);
    } catch (error) {
      if (era !== this.#era) return;
      this.#wanted = this.scene.ply;
      this.retry = () => void this.#go(next, how);
      this.onChange();
      await this.table.show(this.scene, null);
      this.table.rest(this.scene, !(error instanceof Refusal));
      complain(error);
    }
  }

  /**
   * @param {Scene} scene
   * @param {Succession} how
   */
  #adopt(scene, { other, shares, replaces, note }) {
    const old = replaces ? shelf.recall(scene.view.name) : undefined;
    if (replaces && other) shelf.takeBack(other);
    // Looking through files leaves nothing behind, unless a game was analysed on the way.
    const isBrowsed = other?.isFromFile && old?.isFromFile && old.judgements.length === 0;
    const isAside = old && !isBrowsed && shelf.putAside(old);
    this.kept = modelOf(scene, other ?? (shares === undefined ? this.kept : branchOf(this.kept, shares, replaces)));
    this.scene = scene;
    this.#wanted = scene.ply;
    this.#isAnalysing &&= !other && shares === undefined;
    const isStored = shelf.keep(this.kept);
    remark(
      scene.note,
      note,
      isAside && "the game that was here is under Earlier games",
      scene.is_proved_lost && `it is proved that ${scene.view.sides[1 - scene.side]} wins from here`,
      !isStored && "this browser cannot keep the game, so save it before you leave",
    );
    this.onChange();
  }

  /** Ends any animation, and lets no answer that is still to come count. */
  interrupt() {
    this.table.teller.skip();
    complain();
    return ++this.#era;
  }

  /** Shows the game as it is, and lets the opponent move if it is its turn. */
  resume() {
    return this.#go(async () => this.scene);
  }

  /** Puts a new game in place of the one that its tab has. @param {Scene} first */
  begin(first) {
    return this.#go(async () => first, { other: {}, replaces: true });
  }

  /** Does the same with a game from a file. @param {string} record @param {string} [note] */
  open(record, note) {
    return this.#go(() => server.step({ record }), { other: { isFromFile: true, ownFrom: Infinity }, replaces: true, note });
  }

  /** And with an earlier game. @param {Kept} kept */
  restore(kept) {
    return this.#go(() => server.step(kept), { other: { ...kept, ownFrom: Infinity }, replaces: true });
  }

  /** Goes to the tab of that game. @param {string} name @param {Seats} seats Those of its first game. */
  visit(name, seats) {
    const kept = shelf.recall(name);
    return this.#go(() => (kept ? server.step(kept) : server.begin({ game: name }, seats)), { other: kept ?? {} });
  }

  /** Shows the game after that many plies. @param {(now: number) => number} choose */
  stepTo(choose) {
    const ply = Math.max(0, Math.min(this.scene.line.length, choose(this.#wanted)));
    if (ply === this.#wanted) return;
    this.#wanted = ply;
    const { record } = this.scene;
    void this.#go(() => server.step({ record, ply }));
  }

  /**
   * Goes on from the position that is shown, in place of any later moves.
   * @param {Change} change
   */
  goOn(change) {
    const { scene } = this;
    const replaces = scene.ply < scene.line.length || scene.is_finished;
    return this.#go(() => server.step(scene, change), { replaces, shares: scene.ply });
  }

  /** The plies that Undo would leave, unless it has nothing to take back. */
  get undoable() {
    const { scene } = this;
    const ply = scene.line.findLastIndex(({ side }) => isPersons(scene, side));
    return ply >= this.kept.ownFrom && scene.ply === scene.line.length ? ply : null;
  }

  /** Takes back the person's last move, with any reply. It never shortens a game that was only opened or looked at. */
  undo() {
    const { scene, undoable: ply } = this;
    if (ply === null) return remark("Undo takes back the move that you have just played. To change another, step back to it and play on");
    return this.#go(() => server.step({ record: scene.record, ply }, "cut"), { replaces: scene.is_finished, shares: ply });
  }

  /** For each move, what an analysis has made of it: one on this page, or else one that was saved in the record. */
  get judgements() {
    return this.scene.line.map(({ judgement }, ply) => this.kept.judgements[ply] ?? judgement);
  }

  /** Has the other moves judged one by one, for as long as they stay the game's. */
  async analyse() {
    if (this.#isAnalysing) return;
    this.#isAnalysing = true;
    complain();
    try {
      for (let ply; this.#isAnalysing && (ply = this.judgements.indexOf(null)) >= 0; ) {
        const { record, judgements } = this.kept;
        const judgement = await server.judge({ record, ply });
        // A game that has changed has a new list.
        if (judgements !== this.kept.judgements) return;
        judgements[ply] = judgement;
        shelf.keep(this.kept);
        this.onChange();
      }
    } catch (error) {
      complain(error);
    }
    this.#isAnalysing = false;
  }

  /** The record, with what analysis has found. */
  async annotated() {
    const { judgements, record } = this.kept;
    return judgements.length === 0 ? record : (await server.step({ record }, { annotate: judgements })).record;
  }
}

/**
 * What is left of a game when it goes on in another way after so many plies.
 * @param {Kept} kept
 * @param {number} plies
 * @param {boolean} [isApart] Whether the game as it was is kept too.
 * @returns {Partial<Kept>}
 */
function branchOf({ id, judgements, ownFrom }, plies, isApart) {
  return { ...(!isApart && { id }), judgements: judgements.slice(0, plies), ownFrom: Math.min(ownFrom, plies) };
}

/**
 * @param {Scene} scene
 * @param {Partial<Kept>} [own] What the scene does not say.
 * @returns {Kept}
 */
function modelOf(scene, own) {
  const { id = crypto.randomUUID(), judgements = [], isFromFile = false, ownFrom = 0 } = own ?? {};
  const { view, title, record, ply, line, is_set_up } = scene;
  const isBlank = !is_set_up && !isFromFile && !line.some(({ side }) => isPersons(scene, side));
  const said = { name: view.name, game: view.game, title: `${view.title}: ${title}`, record, ply, isBlank };
  return { id, judgements, isFromFile, ownFrom: Math.min(ownFrom, line.length), ...said };
}
