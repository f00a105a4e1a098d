// The whole game beside the board: its moves, the comments on the one that is shown, and the evaluation graph.

/** @import { Judgement, Scene } from "./api.js" */
import { make, part, signed } from "./dom.js";

const GRAPH = { width: 320, height: 90, margin: 6 };

/**
 * @param {Scene} scene
 * @param {Judgement[]} judgements Of the first moves, as far as they are analysed.
 * @param {(ply: number) => void} onChoose Is given the plies to be shown.
 */
export function showMoves(scene, judgements, onChoose) {
  list(scene, judgements, onChoose);
  comment(scene, judgements[scene.ply - 1]);
  graph(scene, judgements, onChoose);
}

/** @type {typeof showMoves} */
function list({ line, ply: shown }, judgements, onChoose) {
  /** @type {HTMLElement[]} */
  const pairs = [];
  line.forEach(({ number, move, marks, side, comments }, ply) => {
    if (ply === 0 || (side === 0 && line[ply - 1].side === 1)) pairs.push(make("span", "", number));
    const button = make("button", judgements[ply]?.fault ?? "", move + marks);
    button.classList.toggle("commented", comments.length > 0);
    button.tabIndex = -1;
    button.ariaCurrent = String(ply + 1 === shown);
    button.onclick = () => onChoose(ply + 1);
    pairs[pairs.length - 1].append(" ", button);
  });
  const moves = part("moves");
  moves.replaceChildren(...pairs);
  const current = moves.querySelector('[aria-current="true"]');
  moves.scrollTop = current instanceof HTMLElement ? current.offsetTop - moves.clientHeight / 2 : 0;
}

/**
 * @param {Scene} scene
 * @param {Judgement | undefined} judgement
 */
function comment({ line, ply, comments }, judgement) {
  const last = line[ply - 1];
  const said = last ? [...last.comments, ...last.variations.map((text) => `Or ${text}`)] : [...comments];
  if (judgement?.fault) {
    const [value, best] = [judgement.value, judgement.best_value].map((own) => signed(last.side === 0 ? own : -own));
    said.unshift(`${last.move} is ${judgement.fault === "inaccuracy" ? "an" : "a"} ${judgement.fault}: it gives ${value}, and ${judgement.best} gives ${best}.`);
  }
  part("comment").textContent = said.join("\n");
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function shape(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/** @type {typeof showMoves} */
function graph({ line, ply: shown, view }, judgements, onChoose) {
  const { width, height, margin } = GRAPH;
  part("analysis").hidden = judgements.length === 0;
  const x = (/** @type {number} */ ply) => margin + ((width - 2 * margin) * ply) / Math.max(1, line.length);
  const y = (/** @type {number} */ value) => height / 2 - (height / 2 - margin) * value;
  const drawing = shape("svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": "The evaluation after each move" });
  drawing.append(
    shape("path", { class: "level", d: `M0 ${y(0)}H${width}` }),
    shape("path", { class: "now", d: `M${x(shown)} 0V${height}` }),
    shape("polyline", { points: judgements.map(({ value }, ply) => `${x(ply + 1)},${y(value)}`).join(" ") }),
    ...judgements.flatMap(({ value, fault }, ply) => (fault ? [shape("circle", { class: fault, cx: x(ply + 1), cy: y(value), r: 4 })] : [])),
  );
  drawing.onclick = ({ clientX }) => {
    const box = drawing.getBoundingClientRect();
    onChoose(Math.round((line.length * (((clientX - box.left) / box.width) * width - margin)) / (width - 2 * margin)));
  };
  part("graph").replaceChildren(drawing);

  const faults = view.sides.map((name, side) => {
    const own = judgements.filter(({ fault }, ply) => fault && line[ply].side === side);
    return `${name} ${own.length}`;
  });
  const progress = judgements.length < line.length ? `${judgements.length} of ${line.length} plies are analysed. ` : "";
  part("legend").textContent = `${progress}At the top ${view.sides[0]} wins. Faults: ${faults.join(", ")}.`;
}
