/**
 * The connection to one simulator, which runs in the local server or in a worker.
 * crates/sim/src/live defines its messages.
 */

/**
 * @typedef {Uint8Array<ArrayBuffer>} Bytes
 * @typedef {[number, number, number]} Vector
 * @typedef {{ simulator: "server" | "wasm", images: string[] }} Host What serves this page.
 * @typedef {{ [key: string]: string | number | boolean | Values | undefined }} Values
 * @typedef {{ samples: number, duration_s: number, has_gyro: boolean }} Summary
 * @typedef {{ accel_g: Vector, gyro_rad_s: Vector }} Sensed
 * @typedef {{ from: number, hz: number, duty: number }} PinWave From a time in nanoseconds.
 *
 * @typedef {{ turn: { up: Vector, seconds: number } }
 *   | { shake: { g: number, seconds: number } }
 *   | { spin: { degrees_a_second: number, seconds: number } }
 *   | { finger: [number, number] | null } | { sensed: Sensed | null }
 *   | { button: boolean } | { "power-key": boolean }
 *   | { battery: number } | { console: string } | { power: boolean }
 *   | { remote: string }
 *   | { fault: string } | { mend: string }} Input
 */

/**
 * @typedef {object} Board
 * @property {string} id
 * @property {string} name
 * @property {string} toy
 * @property {string} chip
 * @property {string} module
 * @property {boolean} ready_made
 * @property {boolean} [scripted] Whether it is the one toy of `tiltoy remote --show`.
 * @property {Description} description
 * @property {string | null} text Its file, if it comes with tiltoy.
 */

/**
 * @typedef {object} Key A key or table of a board file.
 * @property {string} name
 * @property {string} hint
 * @property {boolean} optional
 * @property {"text" | "pin" | "number" | "flag" | "choice" | "table"} kind
 * @property {boolean | null} [default]
 * @property {string[]} [choices]
 * @property {Key[]} [keys]
 */

/**
 * @typedef {object} Plan What an install needs to know of a board that passes its checks.
 * @property {string} name
 * @property {string} toy
 * @property {string} chip
 * @property {string[]} warnings
 * @property {string | null} caution What its owner must confirm before each install.
 * @property {number} wiring_at
 * @property {number} app_at
 * @property {number} app_end
 * @property {number} flash_bytes
 */

/**
 * @typedef {object} Description
 * @property {[number, number]} size
 * @property {"rect" | "round" | "round-pair" | "leds"} shape
 * @property {number} corner_px
 * @property {boolean} led_colours
 * @property {boolean} touch
 * @property {boolean} button
 * @property {boolean} power_key Whether it has a latch, and so a key in place of a power switch.
 * @property {boolean} buzzer
 * @property {boolean} radio
 * @property {boolean} battery
 * @property {string[]} modes Those that can be chosen; none on a board that has only one.
 * @property {{ name: string, lasting: boolean }[]} faults
 * @property {Record<number, number | undefined>} percent_by_mv A cell's charge, every 10 mV.
 * @property {number} max_file_bytes
 */

/**
 * @typedef {object} Frame Counts run from the toy's start.
 * @property {number} t
 * @property {string} state
 * @property {string | null} mode
 * @property {number | null} record
 * @property {string[] | null} leds
 * @property {string[] | null} colours Rows of colours such as #20a0ff, with spaces between them.
 * @property {number | null} intensity
 * @property {number | null} backlight
 * @property {Vector} up
 * @property {Vector} accel_g
 * @property {number} frames
 * @property {number} bus_busy_s
 * @property {number} charge_mas
 * @property {number} saved_changes
 * @property {string[]} console
 * @property {PinWave[]} sound
 * @property {string[]} refused
 */

/**
 * An expression's values count hundredths.
 * @typedef {{ key: string, min: number, max: number, step: number, hint: string }} Parameter
 * @typedef {{ name: string, parameters: Parameter[] }} Group
 * @typedef {{ name: string, values: number[] }} NamedValues
 *
 * @typedef {{
 *   "open-editor": { groups: Group[], starts: NamedValues[], max_file_bytes: number },
 *   "preview": { shown: number[] },
 *   "read-expression": NamedValues & { from: string },
 *   "export-expression": { name: string, text: string, command: string },
 * }} EditorReplies
 */

/** @typedef {ToyReplies & EditorReplies} Replies */

/**
 * @typedef {object} ToyReplies
 * @property {Board[]} boards
 * @property {Key[]} schema
 * @property {{ values: Values }} values
 * @property {{ plan: Plan } | { mistake: { line: number, problem: string } }} wiring
 * @property {Description} start
 * @property {Frame} advance
 * @property {{ summary: Summary, notices: string[], file_name: string }} replay
 * @property {{ notice?: string | null }} merge
 * @property {object} stored
 * @property {{ text: string, notice: string | null }} scenario
 */

const NEWLINE = 10;
const NO_SERVER = "The simulator does not answer. Start tiltoy again, or close its other tabs.";

export class Link {
  /** @type {Error | null} Why the simulator has stopped for good, if it has. */
  failure = null;
  /** @type {(value?: unknown) => void} */
  #announceFailure = () => {};
  /** Settles once there is a failure. */
  failed = new Promise((resolve) => {
    this.#announceFailure = resolve;
  });
  /** @type {{ resolve: (reply: Bytes) => void, reject: (error: Error) => void }[]} */
  #waiting = [];
  /** @type {(message: Bytes) => void} */
  #send;

  /** @param {Host} host */
  constructor(host) {
    this.#send = host.simulator === "server" ? this.#openSocket() : this.#startWorker();
  }

  /**
   * @template {keyof Replies} K
   * @param {K} request
   * @param {object | null} details
   * @param {Bytes} body
   * @returns {Promise<{ reply: Replies[K], body: Bytes }>}
   */
  async ask(request, details = null, body = new Uint8Array()) {
    if (this.failure) throw this.failure;
    const head = new TextEncoder().encode(`${JSON.stringify({ [request]: details })}\n`);
    const message = new Uint8Array(head.length + body.length);
    message.set(head);
    message.set(body, head.length);
    /** @type {Bytes} */
    const response = await new Promise((resolve, reject) => {
      this.#waiting.push({ resolve, reject });
      this.#send(message);
    });
    const headEnd = response.indexOf(NEWLINE);
    const reply = JSON.parse(new TextDecoder().decode(response.subarray(0, headEnd)));
    if (reply.error) throw new Error(reply.error);
    return { reply, body: response.subarray(headEnd + 1) };
  }

  #openSocket() {
    const socket = new WebSocket(`ws://${location.host}/session`);
    socket.binaryType = "arraybuffer";
    socket.onmessage = ({ data }) => this.#waiting.shift()?.resolve(new Uint8Array(data));
    socket.onclose = () => this.#fail(NO_SERVER);
    const opened = new Promise((resolve) => {
      socket.onopen = resolve;
    });
    return (/** @type {Bytes} */ message) => {
      opened.then(() => socket.send(message));
    };
  }

  #startWorker() {
    if (typeof WebAssembly === "undefined") {
      this.#fail("This browser has no WebAssembly, which the simulator needs.");
    }
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onerror = () => this.#fail("The simulator could not start in this browser.");
    worker.onmessage = ({ data }) => {
      if (typeof data === "string") this.#fail(data);
      else this.#waiting.shift()?.resolve(data);
    };
    return (/** @type {Bytes} */ message) => worker.postMessage(message, [message.buffer]);
  }

  /** @param {string} why */
  #fail(why) {
    this.failure ??= new Error(why);
    for (const { reject } of this.#waiting.splice(0)) reject(this.failure);
    this.#announceFailure();
  }
}
