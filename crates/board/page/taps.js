// Telling the second half of a double tap from a tap that is meant.
//
// A click's own count is of no use: fingers often leave it at 1, and the first tap may have been on a button that has
// since gone from above the board.

/** A tap is a second one if it comes this soon after another, and is on the same thing or this near to it. */
const SOON_MS = 450;
const NEAR_PX = 24;

/** The latest tap that was meant. @type {?MouseEvent} */
let first = null;
/** @type {WeakSet<Event>} */
const seconds = new WeakSet();

/** @param {MouseEvent} tap @param {MouseEvent} earlier */
function repeats(tap, earlier) {
  const isNear = Math.hypot(tap.clientX - earlier.clientX, tap.clientY - earlier.clientY) < NEAR_PX;
  return tap.timeStamp - earlier.timeStamp < SOON_MS && (isNear || tap.target === earlier.target);
}

/** @param {MouseEvent} tap */
function notice(tap) {
  // Enter and the space bar make clicks too, which have no count.
  if (tap.detail === 0) return;
  if (first && repeats(tap, first)) seconds.add(tap);
  else first = tap;
}

document.addEventListener("click", notice, { capture: true });

/** @param {Event} click */
export const isSecondTap = (click) => seconds.has(click);
