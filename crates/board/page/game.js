// The course of a game: every change to it goes through the server, and then to the shelf and the screen.

/** @import { Change, Scene, Seats, Start } from "./api.js" */
/** @import { Kept } from "./shelf.js" */
/** @import { Table } from "./table.js" */
import { Refusal, server } from "./api.js";
import { complain, remark } from "./panel.js";
import { shelf } from "./shelf.js";

/**
 * How a new scene stands to the game before it. By default it is that game, some plies on or back.
 * @typedef {object} Succession
 * @property {Kept} [kept] It is this other game, which was kept.
 * @property {boolean} [isOther] It is another game, which is new.
 * @property {boolean} [replaces] The game that had its tab goes among the earlier ones.
 * @property {number} [shares] Only that many of its plies are those of the game before.
 */

/** Taking back this many plies loses nothing that is worth a place among the earlier games. */
const ONE_TURN = 2;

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
    const era = this.interrupt();
    this.table.wait(this.scene);
    try {
      const scene = await next();
      if (era !== this.#era) return;
      const before = this.scene;
      this.#adopt(scene, how);
      const isNextPly = !how.kept && !how.isOther && scene.ply === before.ply + 1;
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
  #adopt(scene, { kept, replaces, shares }) {
    const old = shelf.recall(scene.view.name);
    const judgements = (kept ?? this.kept).judgements.slice(0, shares);
    if (replaces && old) shelf.putAside(old);
    if (replaces && kept) shelf.takeBack(kept);
    const fresh = { id: crypto.randomUUID(), replaces: old?.isBlank ? old.replaces : (old?.id ?? null), ownFrom: scene.line.length };
    this.kept = modelOf(scene, { ...(kept ?? this.kept), ...(replaces && !kept && fresh), judgements });
    this.scene = scene;
    this.#wanted = scene.ply;
    this.#isAnalysing &&= !kept && shares === undefined;
    const isStored = shelf.keep(this.kept);
    remark(scene.note ?? (isStored ? null : "this browser cannot keep the game, so save it before you leave"));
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

  /** Puts another game in place of the one that its tab has. @param {() => Promise<Scene>} next */
  replace(next) {
    return this.#go(next, { replaces: true, isOther: true, shares: 0 });
  }

  /** @param {Start} start @param {Seats} seats */
  begin(start, seats) {
    return this.replace(() => server.begin(start, seats));
  }

  /** Goes to the tab of that game. @param {string} name @param {Seats} seats */
  visit(name, seats) {
    const kept = shelf.recall(name);
    if (!kept) return this.begin({ game: name }, seats);
    return this.#go(() => server.step(kept), { kept });
  }

  /** Brings an earlier game back. @param {Kept} kept */
  restore(kept) {
    return this.#go(() => server.step(kept), { kept, replaces: true });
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

  /** A finished game keeps its players, so other seats are for another game. @param {Seats} seats */
  reseat(seats) {
    const { scene } = this;
    if (!scene.is_finished) return this.#go(() => server.step(scene, { seats }));
    if (scene.ply === scene.line.length) return this.begin({ game: scene.view.game }, seats);
    const cut = async () => server.step(await server.step(scene, "cut"), { seats });
    return this.#go(cut, { replaces: true, shares: scene.ply });
  }

  /** What Undo would do now, if anything: bring back the game that this one has just replaced, or take back a move. */
  undoing() {
    const { scene, kept } = this;
    const earlier = shelf.earlier().find(({ id }) => id === kept.replaces);
    const ply = scene.line.slice(0, scene.ply).findLastIndex(({ side }) => isPersons(scene, side));
    if (earlier && ply < kept.ownFrom) return () => this.restore(earlier);
    if (ply < 0) return null;
    const lost = scene.line.slice(ply);
    const replaces = lost.length > ONE_TURN || lost.some(({ comments, variations }) => comments.length + variations.length > 0);
    return () => this.#go(() => server.step({ record: scene.record, ply }, "cut"), { replaces, shares: ply });
  }

  /** Has the moves judged one by one, for as long as they stay the game's. */
  async analyse() {
    if (this.#isAnalysing) return;
    this.#isAnalysing = true;
    complain();
    try {
      while (this.#isAnalysing && this.kept.judgements.length < this.scene.line.length) {
        const { id, record, judgements } = this.kept;
        const judgement = await server.judge({ record, ply: judgements.length });
        if (!this.#isAnalysing || id !== this.kept.id || judgements.length !== this.kept.judgements.length) break;
        this.kept.judgements.push(judgement);
        shelf.keep(this.kept);
        this.onChange();
      }
    } catch (error) {
      complain(error);
    }
    this.#isAnalysing = false;
  }

  /** The record, with the faults that analysis has found. */
  async annotated() {
    const { judgements, record } = this.kept;
    return judgements.length === 0 ? record : (await server.step({ record }, { annotate: judgements })).record;
  }
}

/**
 * @param {Scene} scene
 * @param {Partial<Kept>} [own] What the scene does not say.
 * @returns {Kept}
 */
function modelOf({ view, title, record, ply, line, is_set_up }, own) {
  const said = { name: view.name, game: view.game, title: `${view.title}: ${title}`, record, ply };
  return { id: crypto.randomUUID(), judgements: [], replaces: null, ownFrom: 0, ...own, ...said, isBlank: line.length === 0 && !is_set_up };
}
