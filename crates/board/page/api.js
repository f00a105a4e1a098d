// The server, which alone knows the rules. Sides are 0 and 1, and cells go by their place in `cells`.

/**
 * @typedef {{name: string, row: number, column: number, side: ?number, next: ?number, value: number}} Cell
 * @typedef {{kind: "lift" | "drop", cell: number}
 *   | {kind: "slide", from: number, to: number}
 *   | {kind: "capture", cells: number[], name: string}} Step
 * @typedef {{
 *   game: string, name: string, title: string, look: "seeds" | "pieces" | "marks", sides: string[],
 *   rules: string[], shown: string, cells: Cell[], objections: string[], to_move: number, tally: string[],
 *   legal: {move: string, cells: number[]}[], touched: number[],
 *   story: ?{steps: Step[], text: string}, ending: ?{winner: ?number, text: string}
 * }} View One position.
 * @typedef {{
 *   number: string, move: string, marks: string, side: number, comments: string[], variations: string[],
 *   judgement: ?Judgement
 * }} Ply Its judgement is that of an analysis that was saved in the record.
 * @typedef {{side: number, opponent: ?string}} Seats An opponent of null is a friend.
 * @typedef {Seats & {
 *   view: View, record: string, ply: number, title: string, names: (?string)[], opponents: string[],
 *   comments: string[], line: Ply[], is_set_up: boolean, is_finished: boolean, result: ?string, flaw: ?string,
 *   is_proved_lost: boolean, note: ?string
 * }} Scene All that there is to see of a record at one ply. The line ends before an illegal move, which is its flaw.
 * @typedef {{value: number, best: string, best_value: number, fault: ?string}} Judgement Values are the first side's.
 * @typedef {{
 *   move: string, value: number, plies: ?number, proved: ?string, grade: string, d: ?number, classifier: ?string
 * }} Weighed
 * @typedef {{depth: number, moves: Weighed[]}} Weighing
 * @typedef {{key: string, label: string, values: string[], default: string, about: string}} GameOption
 * @typedef {{
 *   games: {name: string, title: string, options: GameOption[]}[],
 *   game: ?string, levels: string[], agents: string[], opponent: ?string
 * }} Catalogue
 * @typedef {{game: string, position?: string, moves?: string, cells?: number[], second_to_move?: boolean}} Start
 * @typedef {"reply" | "cut" | {move: string} | {annotate: (?Judgement)[]}} Change
 * @typedef {{record: string, ply?: number}} Moment
 */

/** The server has understood a request, and will never grant it. */
export class Refusal extends Error {}

/**
 * @param {string} route
 * @param {object} body
 */
async function ask(route, body) {
  const request = { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body) };
  const response = await fetch(`api/${route}`, request).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (!response || !answer) throw new Error("The server does not answer. Is makool serve still running?");
  if (!response.ok) throw new (response.status === 400 ? Refusal : Error)(answer.error);
  return answer;
}

/** The largest file that the server reads. */
const MAX_FILE = 8 << 20;

export const server = {
  /** @returns {Promise<Catalogue>} */
  games: () => ask("games", {}),
  /** @type {(start: Start, seats: Seats) => Promise<Scene>} */
  begin: (start, seats) => ask("begin", { ...start, seats }),
  /** @type {(moment: Moment, change?: Change) => Promise<Scene>} */
  step: ({ record, ply }, change) => ask("step", { record, ply, change }),
  /** The move after that moment. @type {(moment: Moment) => Promise<Judgement>} */
  judge: ({ record, ply }) => ask("step", { record, ply, change: "judge" }),
  /** @type {(moment: Moment) => Promise<Weighing>} */
  weigh: ({ record, ply }) => ask("step", { record, ply, change: "weigh" }),
  /** One byte too many is enough for the server to refuse a file. @type {(file: Blob) => Promise<{title: string, record: string}[]>} */
  contents: (file) => ask("contents", file.slice(0, MAX_FILE + 1)),
};
