/** Keeps the saved partition of a toy's flash, and so its record and settings, in the browser. */

/** @import { Board } from "./link.js" */
/** @import { Toy } from "./toy.js" */

/** @param {Board} board */
const keyOf = (board) => `tiltoy.saved.${board.id}`;

/**
 * What was kept for a board. It throws if that cannot be read.
 * @param {Board} board
 */
export function recall(board) {
  return Uint8Array.from(atob(localStorage.getItem(keyOf(board)) ?? ""), (byte) => byte.charCodeAt(0));
}

/**
 * Stores the partition whenever the toy has written to it.
 * @param {Toy} toy
 */
export function keepSavedData(toy) {
  let key = "";
  let writes = 0;
  toy.onStart.push((_, board) => ([key, writes] = [keyOf(board), 0]));
  toy.onFrame.push(async ({ flash_writes }) => {
    if (flash_writes === writes) return;
    writes = flash_writes;
    try {
      const keyNow = key;
      const [, bytes] = await toy.link.ask("saved");
      if (key === keyNow) localStorage.setItem(key, btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")));
    } catch {
      toy.tell(new Error("This browser would not store the record, so it lasts only until the page closes."));
    }
  });
}
