// The server, which alone knows the rules. Sides are 0 and 1, and cells go by their place in `cells`.

/**
 * @typedef {{name: string, row: number, column: number, side: ?number, next: ?number, value: number}} Cell
 * @typedef {{kind: "lift" | "drop", cell: number}
 *   | {kind: "slide", from: number, to: number}
 *   | {kind: "capture", cells: number[], name: string}} Step
 * @typedef {{
 *   game: string, name: string, title: string, look: "seeds" | "pieces" | "marks", sides: string[],
 *   rules: string[], start: string, position: string, cells: Cell[], to_move: number, tally: string[],
 *   legal: {move: string, cells: number[]}[], moves: {move: string, marks: string, side: number}[],
 *   touched: number[], story: ?{steps: Step[], text: string}, ending: ?{winner: ?number, text: string}
 * }} View
 * @typedef {{
 *   move: string, value: number, plies: ?number, proved: ?string, class: string, d: ?number, classifier: ?string
 * }} Weighed
 * @typedef {{depth: number, moves: Weighed[]}} Weighing
 * @typedef {{key: string, label: string, values: string[], default: string}} GameOption
 * @typedef {{
 *   games: {name: string, title: string, options: GameOption[]}[],
 *   game: ?string, levels: string[], agents: string[], opponent: ?string
 * }} Catalogue
 * @typedef {{game: string, position?: string, moves?: string}} Question
 * @typedef {{
 *   games: Catalogue, view: View, arrange: View, open: View, reply: View, weigh: Weighing, record: {text: string}
 * }} Answers
 */

/**
 * @template {keyof Answers} Route
 * @param {Route} route
 * @param {object} body
 * @returns {Promise<Answers[Route]>}
 */
export async function ask(route, body) {
  const request = { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body) };
  const response = await fetch(`api/${route}`, request).catch(() => {
    throw new Error("The server does not answer. Is makool serve still running?");
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

/**
 * The question that gives this view again, or the one after only its first `plies` moves.
 * @param {View} view
 * @returns {Required<Question>}
 */
export function question(view, plies = view.moves.length) {
  const moves = view.moves.slice(0, plies).map(({ move }) => move);
  return { game: view.game, position: view.start, moves: moves.join(" ") };
}
