// What the analysis of a game has found: the evaluation graph, and each side's worst move with its board.

/** @import { Judgement, Scene } from "./api.js" */
import { server } from "./api.js";
import { Board } from "./board.js";
import { make, part, signed } from "./dom.js";
import { complain, revealBoard } from "./panel.js";

/** The line keeps `margin` from the sides, and `label` from the top and the bottom. */
const GRAPH = { width: 320, height: 130, margin: 8, label: 24 };
/** A graver fault has a larger mark, so that colour is not needed to tell them apart. @type {Record<string, number>} */
const RADII = { inaccuracy: 3, mistake: 4.5, blunder: 6 };
/** A move that gives away less than this is nobody's worst, as in `makool analyse`. */
const LEAST_SHOWN = 0.005;

/** The figures of the worst moves by what they show, so that a board is fetched once. @type {Map<string, HTMLElement>} */
let figures = new Map();

/** @param {?Judgement} judgement */
const loss = (judgement) => (judgement ? Math.abs(judgement.best_value - judgement.value) : 0);

/** What a move of that side gives, and what the best one does. @param {Judgement} judgement @param {number} side */
export function compared({ value, best, best_value }, side) {
  const [own, better] = [value, best_value].map((first) => signed(side === 0 ? first : -first));
  return `it gives ${own}, and ${best} gives ${better}`;
}

/**
 * @param {string} id The game's.
 * @param {Scene} scene
 * @param {(?Judgement)[]} judgements One for each move, if it is analysed.
 * @param {(ply: number) => void} onChoose Is given the plies to be shown.
 */
export function showAnalysis(id, scene, judgements, onChoose) {
  const { line, view } = scene;
  const judged = judgements.filter(Boolean).length;
  part("analysis").hidden = judged === 0;
  if (judged === 0) return part("worst").replaceChildren();
  part("graph").replaceChildren(graph(scene, judgements, onChoose));

  const own = view.sides.map((_, side) => judgements.map((judgement, ply) => (line[ply].side === side ? judgement : null)));
  const faults = view.sides.map((name, side) => `${name} ${own[side].filter((judgement) => judgement?.fault).length}`);
  const progress = judged < line.length ? `${judged} of ${line.length} plies are analysed. ` : "";
  part("faults").textContent = `${progress}Faults: ${faults.join(", ")}.`;

  const earlier = figures;
  figures = new Map();
  const verdicts = own.map((moves, side) => {
    const ply = moves.reduce((worst, judgement, ply) => (loss(judgement) > loss(moves[worst]) ? ply : worst), 0);
    const worst = moves[ply];
    if (!worst || loss(worst) < LEAST_SHOWN) return make("p", "", progress ? "" : `${view.sides[side]} gave nothing away.`);
    const key = JSON.stringify([id, ply, line[ply].move, worst]);
    const figure = earlier.get(key) ?? worstMove(scene, ply, worst, onChoose);
    figures.set(key, figure);
    return figure;
  });
  part("worst").replaceChildren(...verdicts);
}

/**
 * @param {Scene} scene
 * @param {number} ply The plies before the move.
 * @param {Judgement} judgement
 * @param {(ply: number) => void} onChoose
 */
function worstMove({ record, line, view, side: near }, ply, judgement, onChoose) {
  const { number, move, side } = line[ply];
  const sentence = `${view.sides[side]}'s worst move was ${number} ${move}, which cost ${loss(judgement).toFixed(2)}: ${compared(judgement, side)}.`;
  const frame = Object.assign(make("div", "", make("div", "board")), { inert: true });
  const draw = (/** @type {Scene} */ { view: before }) => {
    const board = new Board(frame, before, () => {});
    board.draw({ ...before, touched: [] }, near);
    const [played, better] = [move, judgement.best].map((name) => before.legal.find((own) => own.move === name)?.cells ?? []);
    board.mark("played", played);
    board.mark("advised", better);
    // Where two moves start from one cell, their ends tell them apart.
    const telling = before.look === "seeds" && played[0] !== better[0] ? 0 : -1;
    board.badge(played.at(telling), "played", "played");
    board.badge(better.at(played.at(telling) === better.at(telling) ? 0 : telling), "best", "best");
  };
  server.step({ record, ply }).then(draw, complain);
  const key = make("p", "key", make("span", "grade played", `played: ${move}`), make("span", "grade best", `best: ${judgement.best}`));
  const onclick = () => {
    onChoose(ply);
    revealBoard();
  };
  key.append(Object.assign(make("button", "", "Go there"), { onclick }));
  return make("figure", "", make("figcaption", "", sentence), make("div", "diagram", frame), key);
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {string} [text]
 */
function shape(tag, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.textContent = text;
  return element;
}

/**
 * @param {Scene} scene
 * @param {(?Judgement)[]} judgements
 * @param {(ply: number) => void} onChoose
 */
function graph({ line, ply: shown, view }, judgements, onChoose) {
  const { width, height, margin, label } = GRAPH;
  const x = (/** @type {number} */ ply) => margin + ((width - 2 * margin) * ply) / line.length;
  const y = (/** @type {number} */ value) => height / 2 - (height / 2 - label) * value;
  // The line has a gap wherever moves are not analysed.
  const course = judgements.map((own, ply) => (own ? `${judgements[ply - 1] ? "L" : "M"}${x(ply + 1)} ${y(own.value)}` : ""));
  const marks = judgements.flatMap((own, ply) =>
    own?.fault ? [shape("circle", { class: own.fault, cx: x(ply + 1), cy: y(own.value), r: RADII[own.fault] })] : [],
  );
  const drawing = shape("svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": "The evaluation after each move" });
  drawing.append(
    shape("text", { x: 4, y: 14 }, `${view.sides[0]} wins`),
    shape("text", { x: 4, y: height - 5 }, `${view.sides[1]} wins`),
    shape("path", { class: "level", d: `M0 ${y(0)}H${width}` }),
    shape("path", { class: "now", d: `M${x(shown)} 0V${height}` }),
    shape("path", { class: "course", d: course.join("") }),
    ...marks,
  );
  drawing.onclick = ({ clientX }) => {
    const box = drawing.getBoundingClientRect();
    onChoose(Math.round((line.length * (((clientX - box.left) / box.width) * width - margin)) / (width - 2 * margin)));
  };
  return drawing;
}
