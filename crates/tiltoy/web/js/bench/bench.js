/** One toy's card, and all that is connected to it. */

import { find, make, setText, tell } from "../dom.js";
import { keepSavedData, recall } from "../keep.js";
import { Toy } from "../toy.js";
import { connectControls } from "./controls.js";
import { connectFiles } from "./files.js";
import { connectFinger } from "./finger.js";
import { connectGrip } from "./grip.js";
import { connectPlots } from "./plots.js";
import { connectPose } from "./pose.js";
import { connectScreen } from "./screen.js";

/** @import { Board, Host, Link } from "../link.js" */

const HAS_MOUSE = !matchMedia("(pointer: coarse)").matches;
const query = new URLSearchParams(location.search);

export class Bench {
  #boards;
  #choice;
  #keepsSavedData;

  /**
   * @param {Host} host
   * @param {Link} link
   * @param {Board[]} boards Those of one toy, the preferred one first.
   */
  constructor(host, link, boards) {
    const template = find(document, "#bench", HTMLTemplateElement);
    const root = find(document.importNode(template.content, true), ".bench", HTMLElement);
    find(document, "main", HTMLElement).append(root);
    root.id = root.ariaLabel = find(root, "h2", HTMLElement).textContent = boards[0].toy;
    const notice = find(root, ".notice", HTMLElement);
    const toy = new Toy(link, (news) => tell(notice, news));
    this.root = root;
    this.toy = toy;

    this.#boards = boards;
    this.#choice = find(root, ".board", HTMLSelectElement);
    this.#choice.append(...boards.map(({ id, name, module }) => make("option", { value: id, title: module }, name)));
    this.#choice.selectedIndex = Math.max(0, boards.findIndex(({ id }) => id === query.get("board")));
    this.#choice.onchange = () => this.start().catch(toy.tell);
    // The local server starts blank, as `tiltoy run` does.
    this.#keepsSavedData = host.simulator === "wasm";
    if (this.#keepsSavedData) keepSavedData(toy);

    toy.onStart.push(({ shape, touch }) => {
      root.dataset.shape = shape;
      const hints = ["Drag to tilt", touch && "touch the screen", HAS_MOUSE && "drop a recording here"];
      setText(find(root, ".hint", HTMLElement), hints.filter(Boolean).join(" · "));
    });
    connectScreen(root, toy);
    connectFinger(root, toy);
    connectPose(root, toy);
    connectGrip(root, toy, connectFiles(root, toy));
    connectPlots(root, toy);
    connectControls(root, toy);
  }

  /** Whether it fills the screen. */
  get isHeld() {
    return this.root.classList.contains("held");
  }

  /** Switches on a new toy of the chosen board. */
  async start() {
    const board = this.#boards[this.#choice.selectedIndex];
    const seed = Number(query.get("seed") ?? Math.random() * 2 ** 32) >>> 0;
    this.toy.tell("");
    try {
      await this.toy.start(board, seed, this.#keepsSavedData ? recall(board) : undefined);
    } catch {
      await this.toy.start(board, seed);
      this.toy.tell(new Error("What this browser had saved could not be read, so the toy starts blank."));
    }
  }
}
