/** Commands to a real toy and its replies, in the line protocol that crates/console defines. */

import { withTimeout } from "../timeout.js";

/** @import { Connection } from "./connections.js" */

/** A toy replies within a frame, and Bluetooth adds some tens of milliseconds (taste). */
const REPLY_MS = 2000;
/** Several times the toy's longest line. */
const MAX_LINE_CHARS = 2000;

/** @param {string} command */
const asksStatus = (command) => command.trim().toLowerCase() === "status";

/**
 * @param {string} line
 * @param {string} command
 */
function isReplyTo(line, command) {
  if (line.startsWith("error")) return true;
  if (line.startsWith('{"toy"')) return asksStatus(command);
  return /^(ok|\{)/.test(line) && !asksStatus(command);
}

/** Replies do not name their commands, so only one command is on its way at a time. */
export class CommandQueue {
  /** @type {Connection | null} */
  connection = null;
  /** Commands that are on their way, or waiting their turn. */
  backlog = 0;
  /** Whether the last command went unanswered. */
  isSilent = false;
  #decoder = new TextDecoder();
  #partLine = "";
  #log;
  /** @type {{ command: string, resolve: (reply: string) => void } | null} */
  #pending = null;
  /** @type {Promise<unknown>} */
  #lastExchange = Promise.resolve();

  /** @param {(line: string) => void} log Takes each line that is no reply. */
  constructor(log) {
    this.#log = log;
  }

  /** @param {AllowSharedBufferSource} bytes */
  onBytes(bytes) {
    const text = this.#partLine + this.#decoder.decode(bytes, { stream: true });
    const lines = text.split(/[\r\n]/);
    this.#partLine = (lines.pop() ?? "").slice(0, MAX_LINE_CHARS);
    for (const line of lines.filter(Boolean)) {
      if (this.#pending && isReplyTo(line, this.#pending.command)) {
        this.#pending.resolve(line);
        this.#pending = null;
      } else {
        this.#log(line);
      }
    }
  }

  /**
   * @param {string} text One command, whatever characters it holds.
   * @returns {Promise<string | null>} Its reply, or null if none came.
   */
  async ask(text) {
    // The toy would take a line break for the start of another command, and obey a backspace.
    const command = text.replace(/\p{Cc}/gu, " ");
    this.backlog += 1;
    const exchange = this.#lastExchange.then(() => this.#exchange(command));
    this.#lastExchange = exchange;
    const reply = await exchange;
    this.backlog -= 1;
    return reply;
  }

  /** @param {string} command */
  async #exchange(command) {
    // A late reply would pass for the next command's. Only a status cannot be mistaken.
    if (!this.connection || (this.isSilent && !asksStatus(command))) return null;
    /** @type {Promise<string>} */
    const replied = new Promise((resolve) => {
      this.#pending = { command, resolve };
    });
    const sent = this.connection.write(new TextEncoder().encode(`${command}\n`));
    let reply = null;
    try {
      reply = await withTimeout(
        REPLY_MS,
        sent.then(() => replied),
      );
    } catch {
      // Half a line may have gone, so nothing more can safely follow it.
      this.connection.close();
    }
    this.#pending = null;
    this.isSilent = reply === null;
    return reply;
  }
}
