/** The Face dialog: edits an expression, saves its file, and sends it to a toy. */

import { applyRuns } from "../card/screen.js";
import { contextOf, download, find, make, onFileChosen, showNotice } from "../dom.js";
import { withTimeout } from "../timeout.js";
import { Sliders } from "./sliders.js";

/** @import { Variant } from "../link.js" */
/** @import { Frame, Reply } from "../messages.js" */
/** @import { Toy } from "../toy.js" */
/** @typedef {(line: string) => Promise<string | null>} Ask Gives the reply, or null for none. */

/** How long a toy shows what it has just stored. */
const SHOW_S = 5;
/** The face takes no longer step of time. */
const MAX_STEP_MS = 100;
/** Long enough for a simulator on a busy computer. */
const SIMULATED_REPLY_MS = 10_000;

/**
 * @param {Toy} toy The simulated companion.
 * @param {Ask} askRealToy
 */
export async function setUpEditor(toy, askRealToy) {
  const { reply: schema } = await toy.link.ask("open-editor");
  const editor = new Editor(find(document, "#editor", HTMLDialogElement), schema, toy, askRealToy);
  const button = find(document, "#open-editor", HTMLButtonElement);
  button.onclick = () => editor.open();
  button.disabled = false;
}

class Editor {
  #dialog;
  #toy;
  #sliders;
  #from;
  #name;
  #notice;
  #maxFileBytes;
  #isPlaying = false;

  /**
   * @param {HTMLDialogElement} dialog
   * @param {Variant<Reply, "open-editor">} schema
   * @param {Toy} toy
   * @param {Ask} askRealToy
   */
  constructor(dialog, { groups, starts, max_file_bytes }, toy, askRealToy) {
    this.#dialog = dialog;
    this.#toy = toy;
    this.#maxFileBytes = max_file_bytes;
    this.#from = find(dialog, "select", HTMLSelectElement);
    this.#name = find(dialog, "[name=name]", HTMLInputElement);
    this.#notice = find(dialog, ".notice", HTMLElement);
    const tabs = find(dialog, ".parts", HTMLElement);
    this.#sliders = new Sliders(tabs, find(dialog, ".sliders", HTMLElement), groups);

    this.#from.append(...starts.map(({ name }) => make("option", {}, name)));
    const restart = () => this.#sliders.setValues(starts[this.#from.selectedIndex].values);
    this.#from.onchange = restart;
    restart();

    /** @param {string} name */
    const button = (name) => find(dialog, `button[name=${name}]`, HTMLButtonElement);
    /** @type {Ask} */
    const askSimulated = (line) => askSimulatedToy(toy, line);
    button("reset").onclick = restart;
    onFileChosen(button("open"), (file) => this.#report(() => this.#openFile(file)));
    button("save").onclick = () => this.#report(() => this.#saveFile());
    button("simulated").onclick = () => this.#report(() => this.#send(askSimulated));
    button("real").onclick = () => this.#report(() => this.#send(askRealToy));
  }

  async open() {
    this.#dialog.showModal();
    showNotice(this.#notice, "");
    if (this.#isPlaying) return;
    this.#isPlaying = true;
    try {
      await this.#playFace();
    } catch (error) {
      showNotice(this.#notice, error);
    }
    this.#isPlaying = false;
  }

  /** Draws the live face on the simulated toy's glass, until the dialog closes. */
  async #playFace() {
    const { link, description } = this.#toy;
    if (!description) throw new Error("The simulated toy has not started.");
    const canvas = find(this.#dialog, "canvas", HTMLCanvasElement);
    const [width, height] = description.size;
    Object.assign(canvas, { width, height });
    canvas.dataset.shape = description.shape;
    const context = contextOf(canvas);
    context.fillRect(0, 0, width, height);
    const image = context.getImageData(0, 0, width, height);
    await link.ask("open-editor");
    let before = performance.now();
    while (this.#dialog.open) {
      const now = performance.now();
      const millis = Math.min(Math.round(now - before), MAX_STEP_MS);
      before = now;
      const values = [...this.#sliders.values];
      const { reply, body } = await link.ask("preview", { values, millis });
      applyRuns(body, image.data);
      context.putImageData(image, 0, 0);
      this.#sliders.markHeldBack(values, reply.shown);
      await new Promise(requestAnimationFrame);
    }
  }

  /**
   * Does one thing at a time, and shows its outcome.
   * @param {() => Promise<string>} action
   */
  async #report(action) {
    const footer = find(this.#dialog, "footer", HTMLElement);
    if (footer.ariaBusy === "true") return;
    footer.ariaBusy = "true";
    showNotice(this.#notice, "");
    const outcome = await action().catch((error) => error);
    showNotice(this.#notice, outcome);
    footer.ariaBusy = "false";
  }

  /** @param {File} file */
  async #openFile(file) {
    const bytes = new Uint8Array(await file.slice(0, this.#maxFileBytes + 1).arrayBuffer());
    const { reply } = await this.#toy.link.ask("read-expression", { name: file.name }, bytes);
    this.#name.value = reply.name;
    this.#from.value = reply.from;
    this.#sliders.setValues(reply.values);
    return `Opened ${file.name}.`;
  }

  async #export() {
    const draft = { name: this.#name.value, from: this.#from.value, values: this.#sliders.values };
    const { reply } = await this.#toy.link.ask("export-expression", draft);
    return reply;
  }

  async #saveFile() {
    const { name, text } = await this.#export();
    download(`${name}.toml`, text);
    return `Saved as ${name}.toml.`;
  }

  /** @param {Ask} ask */
  async #send(ask) {
    const { name, command } = await this.#export();
    const reply = await ask(command);
    if (reply === null) throw new Error(`The toy did not answer, so it may not have ${name}.`);
    if (reply.startsWith("error")) {
      throw new Error(`The toy refused ${name}${reply.slice("error".length)}`);
    }
    await ask(`face ${name} ${SHOW_S}`);
    return `Stored. The command "face ${name}" shows it.`;
  }
}

/**
 * @param {Toy} toy
 * @param {string} line
 * @returns {Promise<string | null>}
 */
async function askSimulatedToy(toy, line) {
  if (toy.frame?.state === "off") throw new Error("Switch the simulated toy on first.");
  // The replies to earlier commands must not pass for this one's.
  await toy.finishSaving();
  /** @type {(frame: Frame) => void} */
  let listen = () => {};
  /** @type {Promise<string>} */
  const replied = new Promise((resolve) => {
    listen = (frame) => {
      const reply = frame.console.find((text) => /^(ok|error)/.test(text));
      if (reply) resolve(reply);
    };
  });
  toy.onFrame.push(listen);
  toy.send({ console: line });
  toy.finishSaving();
  const reply = await withTimeout(SIMULATED_REPLY_MS, replied);
  toy.onFrame.splice(toy.onFrame.indexOf(listen), 1);
  return reply;
}
