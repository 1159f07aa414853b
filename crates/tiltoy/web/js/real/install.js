/** Installs the firmware over USB with esp-web-tools, wired as the form says. */

import { download, find, make, tell } from "../dom.js";
import { BoardForm } from "./board-form.js";
import { lackOf } from "./wires.js";

/** @import { Board, Bytes, Host, Link, Plan } from "../link.js" */

/**
 * @typedef {(
 *   report: (step: { state: string, message: string }) => void,
 *   port: SerialPort, manifestPath: string, manifest: object, eraseFirst: boolean,
 * ) => Promise<void>} Flash
 */

/** `cargo xtask site` puts it there. */
const FLASHER = new URL("../../vendor/esp-web-tools.js", import.meta.url).href;

/** @param {Plan} plan */
const imageOf = ({ toy, chip }) => `${toy}-${chip.toLowerCase()}.bin`;

/**
 * @param {Host} host
 * @param {Link} link
 * @param {Board[]} boards
 */
export function offerInstall(host, link, boards) {
  const dialog = find(document, "#install", HTMLDialogElement);
  const choice = find(dialog, ".board", HTMLSelectElement);
  const fields = find(dialog, ".wiring", HTMLFormElement);
  const button = find(dialog, "[name=install]", HTMLButtonElement);
  const [lacks, progress, verdict] = [".lacks", ".progress", ".verdict"].map((name) => find(dialog, name, HTMLElement));
  const templates = boards.filter(({ text }) => text);
  choice.append(...templates.map(({ name, module }) => make("option", { value: name }, `${name} (${module})`)));
  const makeForm = () => new BoardForm(fields, templates[choice.selectedIndex].text ?? "");
  let form = makeForm();
  let isInstalling = false;
  const wiring = () => link.ask("wiring", null, new TextEncoder().encode(form.text));

  /** @param {Plan} plan */
  function lackOfImage(plan) {
    if (host.images.includes(imageOf(plan))) return "";
    const place = host.simulator === "server" ? "tiltoy play carries no firmware" : `This site has no ${plan.toy} image for the ${plan.chip}`;
    return `${place}. Save the board file, and install it with: cargo xtask flash FILE`;
  }

  async function check() {
    button.disabled = true;
    try {
      const [plan] = await wiring();
      const obstacles = [lackOf("serial"), lackOfImage(plan)].filter(Boolean);
      form.blame(0);
      tell(lacks, obstacles.join("\n"));
      tell(verdict, `This wiring passes every check: a ${plan.toy} on an ${plan.chip}.`);
      button.disabled = isInstalling || obstacles.length > 0;
    } catch (error) {
      button.disabled = true;
      form.blame(Number(/line (\d+)/.exec(String(error))?.[1]));
      tell(verdict, error);
    }
  }

  button.onclick = async () => {
    button.disabled = isInstalling = true;
    try {
      const port = await navigator.serial.requestPort();
      await install(port, ...(await wiring()), (news) => tell(progress, news));
    } catch (error) {
      tell(progress, error);
    }
    isInstalling = false;
    await check();
  };
  choice.onchange = () => {
    form = makeForm();
    check();
  };
  fields.oninput = check;
  fields.onsubmit = (event) => event.preventDefault();
  find(dialog, "[name=download]", HTMLElement).onclick = () => download("board.toml", form.text);
  find(document, "#open-install", HTMLElement).onclick = () => {
    dialog.showModal();
    check();
  };
}

/**
 * Writes the bootloader with the partition table, the wiring block, and the firmware.
 * @param {SerialPort} port
 * @param {Plan} plan
 * @param {Bytes} block
 * @param {(news: unknown) => void} report
 */
async function install(port, plan, block, report) {
  const response = await fetch(`firmware/${imageOf(plan)}`);
  if (!response.ok) throw new Error(`${imageOf(plan)} could not be fetched (${response.status}).`);
  const image = await response.blob();
  if (image.size <= plan.app_at || image.size > plan.app_end) {
    throw new Error(`${imageOf(plan)} does not fit its partition, so nothing was written.`);
  }
  const parts = [
    { offset: 0, path: URL.createObjectURL(image.slice(0, plan.wiring_at)) },
    { offset: plan.wiring_at, path: URL.createObjectURL(new Blob([block])) },
    { offset: plan.app_at, path: URL.createObjectURL(image.slice(plan.app_at)) },
  ];
  try {
    /** @type {{ flash: Flash }} */
    const { flash } = await import(FLASHER);
    const manifest = { name: "tiltoy", builds: [{ chipFamily: plan.chip, parts }] };
    // The library's own button and dialog would erase the whole of a chip that is new to them.
    const eraseFirst = false;
    await flash(({ state, message }) => report(state === "error" ? new Error(message) : message), port, location.href, manifest, eraseFirst);
  } finally {
    for (const { path } of parts) URL.revokeObjectURL(path);
  }
}
