/** Plays a real toy through its line protocol, which crates/console defines. */

import { clamp, find, heldArrows, onDrag, tell, terminal } from "../dom.js";
import { askLeave, reading, screenAngle, whySilent } from "../sensors.js";
import { lackOf, openBluetooth, openSerial } from "./wires.js";

/** @import { Opener, Wire } from "./wires.js" */

/** Well within the 2 s after which the toy lets a remote tilt lapse. */
const TILT_EVERY_MS = 50;
const STATUS_EVERY_MS = 1000;
/** Several times the toy's longest line. */
const MAX_LINE_CHARS = 2000;
const KNOB_REACH_PX = 73;

/** Lines to and from one toy. Writes go one after another, as Bluetooth demands. */
class Conversation {
  #decoder = new TextDecoder();
  #partLine = "";
  #written = Promise.resolve();
  /** Lines that are still on their way out. */
  backlog = 0;
  /** @type {Wire | null} */
  wire = null;

  /**
   * @param {AllowSharedBufferSource} bytes
   * @returns {string[]} The lines that these bytes complete.
   */
  hear(bytes) {
    const lines = (this.#partLine + this.#decoder.decode(bytes, { stream: true })).split(/[\r\n]/);
    this.#partLine = (lines.pop() ?? "").slice(0, MAX_LINE_CHARS);
    return lines.filter(Boolean);
  }

  /** @param {string} line */
  say(line) {
    this.backlog += 1;
    this.#written = this.#written
      .then(() => this.wire?.write(new TextEncoder().encode(`${line}\n`)))
      // Half a line may have gone, so nothing more can safely follow it.
      .catch(() => this.wire?.close())
      .finally(() => (this.backlog -= 1));
  }
}

export function offerRemote() {
  const dialog = find(document, "#remote", HTMLDialogElement);
  const button = (/** @type {string} */ name) => find(dialog, `[name=${name}]`, HTMLButtonElement);
  const controls = find(dialog, "fieldset", HTMLFieldSetElement);
  const news = find(dialog, ".link", HTMLElement);
  const tilt = connectTilt(dialog);
  /** @type {Conversation | null} */
  let talk = null;
  let isAccepted = false;
  let isStatusAwaited = false;
  let lastError = "";
  /** @param {string} line */
  function sayAloud(line) {
    [lastError, isStatusAwaited] = ["", false];
    talk?.say(line);
  }
  const print = terminal(controls, sayAloud);

  /** @param {string} line */
  function heed(line) {
    if (line.startsWith("error: not accepted")) {
      isAccepted = false;
      tell(news, "Connected. Now accept this remote at the toy.");
    } else if (line === "remote: accepted" || line.startsWith('{"toy"')) {
      isAccepted = true;
      tell(news, `Playing ${talk?.wire?.name}. ${summarise(line)}`);
      if (!isStatusAwaited) print([line]);
    } else if (line !== "ok" && line !== lastError) {
      if (line.startsWith("error")) lastError = line;
      print([line]);
    }
  }

  /** @param {Conversation | null} now */
  function setTalk(now) {
    [talk, isAccepted] = [now, false];
    controls.disabled = button("disconnect").hidden = !talk;
    button("bluetooth").hidden = button("serial").hidden = Boolean(talk);
    tell(news, talk ? "Connected. Waiting for the toy to answer…" : "Disconnected.");
    askStatus();
  }

  function askStatus() {
    isStatusAwaited = true;
    if (talk?.backlog === 0) talk.say("status");
  }

  /** @param {Opener} open */
  async function connect(open) {
    const next = new Conversation();
    next.wire = await open((bytes) => next.hear(bytes).forEach(heed), () => setTalk(null));
    setTalk(next);
  }

  setInterval(askStatus, STATUS_EVERY_MS);
  setInterval(() => {
    const fall = dialog.open && isAccepted && tilt();
    // A stale tilt is worth nothing, so none waits behind a slow link.
    if (fall && talk?.backlog === 0) talk.say(`tilt ${fall.map((part) => part.toFixed(2)).join(" ")}`);
  }, TILT_EVERY_MS);

  for (const [name, open] of /** @type {const} */ ([["bluetooth", openBluetooth], ["serial", openSerial]])) {
    button(name).disabled = lackOf(name) !== "";
    button(name).onclick = () => connect(open).catch((error) => tell(news, error));
  }
  tell(find(dialog, ".lacks", HTMLElement), [lackOf("bluetooth"), lackOf("serial")].filter(Boolean).join("\n"));
  button("disconnect").onclick = () => talk?.wire?.close();
  for (const command of controls.querySelectorAll("button")) {
    if (command.value) command.onclick = () => sayAloud(command.value);
  }
  find(document, "#open-remote", HTMLElement).onclick = () => dialog.showModal();
}

/**
 * @param {HTMLElement} dialog
 * @returns {() => number[] | null} Where things should fall, x right and y up, if the player is tilting.
 */
function connectTilt(dialog) {
  const pad = find(dialog, ".pad", HTMLElement);
  const knob = find(pad, "b", HTMLElement);
  const follow = find(dialog, "[name=follow]", HTMLInputElement);
  const arrows = heldArrows(({ target }) => target === pad);
  /** @type {number[] | null} */
  let dragged = null;
  onDrag(pad, ({ offsetX, offsetY }) => {
    dragged = [offsetX - pad.clientWidth / 2, pad.clientHeight / 2 - offsetY].map((part) => part / KNOB_REACH_PX);
  }, () => (dragged = null));
  follow.onchange = async () => {
    if (follow.checked) await askLeave();
  };

  return () => {
    const [right, down] = arrows();
    const up = follow.checked ? reading(screenAngle())?.accel_g : undefined;
    if (follow.checked) tell(find(dialog, ".lacks", HTMLElement), whySilent());
    const wanted = dragged ?? (right || down ? [right, -down] : up ? [-up[0], -up[1]] : null);
    const fall = wanted?.map((part) => clamp(part / Math.max(1, Math.hypot(...wanted)), -1, 1)) ?? null;
    knob.style.translate = fall ? `${fall[0] * KNOB_REACH_PX}px ${-fall[1] * KNOB_REACH_PX}px` : "";
    return fall;
  };
}

/** @param {string} line The reply to `status`. Any other line gives nothing. */
function summarise(line) {
  try {
    const status = JSON.parse(line);
    const known = ["mode", "score", "record", "battery"].filter((key) => (status[key] ?? null) !== null);
    return known.map((key) => `${key} ${status[key]}${key === "battery" ? "%" : ""}`).join(", ");
  } catch {
    return "";
  }
}
