// Save and Open.

/** @import { Game } from "./game.js" */
import { server } from "./api.js";
import { offerGames } from "./controls.js";
import { make } from "./dom.js";
import { complain } from "./panel.js";

/** Saves what the board shows: the game, or a position that is being set up. @param {Game} game */
export async function save(game) {
  complain();
  const { editor } = game.table;
  const { side, opponent } = game.scene;
  const text = editor ? (await server.begin(editor.start(), { side, opponent })).record : await game.annotated();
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
  scrollTo(0, 0);
  const games = await server.contents(file);
  const isMany = games.length > 1;
  offerGames("contents", isMany ? games : [], ({ record }) => game.open(record));
  await game.open(games[0].record, isMany ? `the file has ${games.length} games, which are listed below` : undefined);
}
