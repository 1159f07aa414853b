/** One simulated toy, as the page's parts share it: inputs go in, and starts and frames come out. */

/** @import { Board, Bytes, Description, Frame, Input, Link } from "./link.js" */

/** As much as the simulator will advance at once. */
const MAX_OWED_MS = 100;
/** With two, a reply that is a little late costs no frame. */
const MAX_UNDER_WAY = 2;

export class Toy {
  /** @type {((description: Description, board: Board) => void)[]} */
  onStart = [];
  /** @type {((frame: Frame, changes: Bytes) => void)[]} */
  onFrame = [];
  /** @type {((seconds: number) => void)[]} Called before each advance, to add inputs that go on. */
  onTick = [];
  /** @type {Frame | null} */
  frame = null;
  /** @type {Input[]} */
  #inputs = [];
  #isRunning = false;
  #underWay = 0;
  #owedMs = 0;

  /**
   * @param {Link} link
   * @param {(news: unknown) => void} tell Shows news or an error beside the toy.
   */
  constructor(link, tell) {
    this.link = link;
    this.tell = tell;
  }

  /**
   * @param {Board} board
   * @param {number} seed
   * @param {Bytes} [saved]
   */
  async start(board, seed, saved) {
    this.#isRunning = false;
    const [description] = await this.link.ask("start", { board: board.id, seed }, saved);
    this.#inputs = [];
    this.frame = null;
    for (const listener of this.onStart) listener(description, board);
    this.#isRunning = true;
  }

  /** @param {Input} input */
  send(input) {
    if (this.#isRunning) this.#inputs.push(input);
  }

  /**
   * Lets time pass. While the simulator is behind, it is asked for no more.
   * @param {number} elapsedMs
   */
  async tick(elapsedMs) {
    this.#owedMs = Math.min(this.#owedMs + elapsedMs, MAX_OWED_MS);
    if (!this.#isRunning || this.#underWay === MAX_UNDER_WAY) return;
    const millis = Math.round(this.#owedMs);
    this.#owedMs -= millis;
    for (const listener of this.onTick) listener(millis / 1000);
    this.#underWay += 1;
    try {
      const [frame, changes] = await this.link.ask("advance", { inputs: this.#inputs.splice(0), millis });
      this.frame = frame;
      for (const listener of this.onFrame) listener(frame, changes);
      if (frame.refused.length > 0) this.tell(new Error(frame.refused.join("\n")));
    } catch (error) {
      this.tell(error);
    }
    this.#underWay -= 1;
  }
}
