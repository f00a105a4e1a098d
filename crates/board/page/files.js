// Save and Open.

/** @import { Game } from "./game.js" */
import { server } from "./api.js";
import { chosenSeats, offerGames } from "./controls.js";
import { make } from "./dom.js";
import { complain, remark } from "./panel.js";

/** Saves what the board shows: the game, or a position that is being set up. @param {Game} game */
export async function save(game) {
  complain();
  const { editor } = game.table;
  const text = editor ? (await server.begin(editor.start(), chosenSeats())).record : await game.annotated();
  const link = Object.assign(make("a", ""), { href: URL.createObjectURL(new Blob([text])), download: `${game.kept.name}.ogn` });
  link.click();
  URL.revokeObjectURL(link.href);
}

/**
 * Opens a file's first game, and lists them all if it has more.
 * @param {Game} game
 * @param {File} file
 */
export async function open(game, file) {
  complain();
  const games = await server.contents(file);
  const choose = (/** @type {{record: string}} */ { record }) => game.replace(() => server.step({ record }));
  offerGames("contents", games.length > 1 ? games : [], choose);
  await choose(games[0]);
  if (games.length > 1) remark(`the file has ${games.length} games, which are listed below`);
}
