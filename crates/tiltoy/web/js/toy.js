/** One simulated toy, as the page's parts share it: inputs go in, and frames come out. */

/** @import { Bytes, Link } from "./link.js" */
/** @import { BoardEntry, Description, Frame, Input } from "./messages.js" */

/** As much as the simulator will advance at once. */
const MAX_ADVANCE_MS = 100;
/** With two, a reply that is a little late costs no frame. */
const MAX_PENDING_REQUESTS = 2;
/** Even at three bytes each, these fit the 16 KiB of a message. */
const MAX_INPUT_CHARS = 4096;
/** By then the firmware has saved what a touch or a command changed. */
const SAVED_AFTER_MS = 1000;
const SAVING_INPUTS = ["finger", "button", "power-key", "console"];

export class Toy {
  /** @type {((description: Description, board: BoardEntry) => void)[]} */
  onStart = [];
  /** @type {((frame: Frame, changes: Bytes) => void)[]} */
  onFrame = [];
  /** @type {((seconds: number) => void)[]} Called before time passes, to send held inputs. */
  onTick = [];
  /** @type {(() => void)[]} Called when it is paused or resumed. */
  onPause = [];
  /** @type {Description | null} */
  description = null;
  /** @type {Frame | null} */
  frame = null;
  isRunning = false;
  isPaused = false;
  /** @type {Input[]} */
  #inputs = [];
  #pendingRequests = 0;
  #unsimulatedMs = 0;
  #untilSavedMs = 0;

  /**
   * @param {Link} link
   * @param {(message: unknown) => void} showMessage Shows a message or an error beside the toy.
   */
  constructor(link, showMessage) {
    this.link = link;
    this.showMessage = showMessage;
    link.failed.then(() => {
      this.isRunning = false;
    });
  }

  /**
   * @param {BoardEntry} board
   * @param {number} seed
   * @param {Bytes | null} saved What the browser holds, or null to start blank.
   */
  async start(board, seed, saved) {
    this.isRunning = false;
    const details = { board: board.id, seed, blank: saved === null };
    const { reply: description } = await this.link.ask("start", details, saved ?? undefined);
    this.#inputs = [];
    this.#untilSavedMs = 0;
    this.description = description;
    this.frame = null;
    for (const listener of this.onStart) listener(description, board);
    this.isRunning = true;
  }

  /** The picture's width over its height. */
  get aspectRatio() {
    const [width, height] = this.description?.size ?? [1, 1];
    return width / height;
  }

  /** @param {boolean} isPaused */
  setPaused(isPaused) {
    if (isPaused === this.isPaused) return;
    this.isPaused = isPaused;
    for (const listener of this.onPause) listener();
  }

  /** @param {Input} input */
  send(input) {
    if (!this.isRunning) return;
    const last = this.#inputs.at(-1);
    if (last && "battery" in last && "battery" in input) this.#inputs.pop();
    if (SAVING_INPUTS.some((name) => name in input)) this.#untilSavedMs = SAVED_AFTER_MS;
    this.#inputs.push(input);
  }

  /**
   * Lets time pass. While the simulator is behind, it is asked for no more.
   * While it is paused no time passes, but its switches still act at once.
   * @param {number} elapsedMs
   */
  tick(elapsedMs) {
    this.#unsimulatedMs = this.isPaused
      ? 0
      : Math.min(this.#unsimulatedMs + elapsedMs, MAX_ADVANCE_MS);
    if (!this.isRunning || this.#pendingRequests >= MAX_PENDING_REQUESTS) return;
    if (this.isPaused && this.#inputs.length === 0) return;
    const millis = Math.max(0, Math.round(this.#unsimulatedMs));
    this.#unsimulatedMs -= millis;
    if (!this.isPaused) {
      for (const listener of this.onTick) listener(millis / 1000);
    }
    this.#advance(millis);
  }

  /** Runs on until the firmware has saved what the last touch or command changed. */
  async finishSaving() {
    while (this.isRunning && this.#untilSavedMs > 0) await this.#advance(MAX_ADVANCE_MS);
  }

  /** @param {number} millis */
  async #advance(millis) {
    this.#untilSavedMs -= millis;
    this.#pendingRequests += 1;
    try {
      const inputs = this.#takeInputs();
      const { reply: frame, body: changes } = await this.link.ask("advance", { inputs, millis });
      this.frame = frame;
      for (const listener of this.onFrame) listener(frame, changes);
      if (frame.refused.length > 0) this.showMessage(new Error(frame.refused.join("\n")));
    } catch (error) {
      if (!this.link.failure) this.showMessage(error);
    }
    this.#pendingRequests -= 1;
  }

  /** As many as fit one message. The rest go with the next. */
  #takeInputs() {
    let chars = 0;
    let count = 0;
    for (const input of this.#inputs) {
      chars += JSON.stringify(input).length;
      if (count > 0 && chars > MAX_INPUT_CHARS) break;
      count += 1;
    }
    return this.#inputs.splice(0, count);
  }
}
