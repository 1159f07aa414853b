/**
 * Keeps each board's saved data, and the choice of board. The site has both in local storage.
 * The local server has the saved data on disk, and leaves the choice to the tab.
 */

/** @import { Bytes, Host } from "./link.js" */
/** @import { BoardEntry } from "./messages.js" */
/** @import { Toy } from "./toy.js" */

const REFUSED = "this browser would not store it";
const NOT_SAVED = "The last change was not saved";
const NOT_OPENED = "The toy starts blank";

/** @type {(outcome: string, cause: unknown) => Error} */
const explain = (outcome, cause) =>
  new Error(`${outcome}: ${cause instanceof Error ? cause.message : cause}.`);

/** @param {BoardEntry} board */
const savedKey = (board) => `tiltoy.saved.${board.id}`;
/** @param {BoardEntry} usual The board that is chosen if none is remembered. */
const choiceKey = (usual) => `tiltoy.board.${usual.id}`;

/** @param {Bytes} bytes */
const toBase64 = (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));

/** @param {string | null} text Damaged text stays as it is, for the simulator to refuse. */
function fromBase64(text) {
  try {
    return Uint8Array.from(atob(text ?? ""), (byte) => byte.charCodeAt(0));
  } catch {
    return new TextEncoder().encode(text ?? "");
  }
}

export class ToyStorage {
  #toy;
  #isOnDisk;
  #key = "";
  #storing = Promise.resolve();

  /**
   * Stores the toy's changes from now on.
   * @param {Host} host
   * @param {Toy} toy
   */
  constructor(host, toy) {
    this.#toy = toy;
    this.#isOnDisk = host.simulator === "server";
    let changesSeen = 0;
    toy.onStart.push((_, board) => {
      this.#key = savedKey(board);
      changesSeen = 0;
    });
    toy.onFrame.push(({ saved_changes }) => {
      if (saved_changes !== changesSeen) this.#store();
      changesSeen = saved_changes;
    });
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) this.flush();
    });
  }

  /**
   * Starts the toy with a board's saved data, or else with none.
   * @param {BoardEntry} board
   * @param {number} seed
   */
  async startToy(board, seed) {
    const key = savedKey(board);
    const inBrowser = this.#read(key);
    try {
      await this.#toy.start(board, seed, fromBase64(inBrowser));
    } catch (cause) {
      // If the data was not the cause, this fails too.
      await this.#toy.start(board, seed, null);
      throw explain(NOT_OPENED, cause);
    }
    // The server has moved what the tab held to its disk.
    if (inBrowser && this.#isOnDisk && !board.scripted) this.#storage.removeItem(key);
  }

  /** @param {BoardEntry[]} boards */
  chosenBoard(boards) {
    const chosenId = this.#read(choiceKey(boards[0]));
    return boards.find(({ id }) => id === chosenId) ?? boards[0];
  }

  /**
   * @param {BoardEntry[]} boards
   * @param {BoardEntry} chosen
   */
  rememberBoard(boards, chosen) {
    this.#write(choiceKey(boards[0]), chosen.id);
  }

  /** Lets the toy save what it was last told, and stores that. */
  async flush() {
    await this.#toy.finishSaving();
    await this.#store();
  }

  #store() {
    this.#storing = this.#storing
      .then(() => this.#merge())
      .catch((cause) => {
        // A simulator that has stopped says so itself.
        if (!this.#toy.link.failure) this.#toy.showMessage(explain(NOT_SAVED, cause));
      });
    return this.#storing;
  }

  /** Adds this toy's changes to what is stored, and again if another tab stored meanwhile. */
  async #merge() {
    const { link, isRunning } = this.#toy;
    if (!isRunning) return;
    const key = this.#key;
    let stored;
    let merged;
    do {
      stored = this.#read(key);
      merged = await link.ask("merge", null, fromBase64(stored));
    } while (this.#read(key) !== stored);
    if (merged.reply.notice) this.#toy.showMessage(new Error(merged.reply.notice));
    if (merged.body.length === 0) return;
    if (!this.#write(key, toBase64(merged.body))) throw new Error(REFUSED);
    await link.ask("stored");
  }

  /** Throws in a browser that blocks storage. */
  get #storage() {
    return this.#isOnDisk ? sessionStorage : localStorage;
  }

  /** @param {string} key */
  #read(key) {
    try {
      return this.#storage.getItem(key);
    } catch {
      return null;
    }
  }

  /**
   * @param {string} key
   * @param {string} text
   * @returns {boolean} Whether the browser took it.
   */
  #write(key, text) {
    try {
      this.#storage.setItem(key, text);
      return true;
    } catch {
      return false;
    }
  }
}
