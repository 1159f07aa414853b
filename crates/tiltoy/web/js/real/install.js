/** The Install dialog: puts the firmware on a real toy, wired as the chosen board is. */

import { find, setText, showNotice } from "../dom.js";
import { setUpChooser } from "./board-chooser.js";
import { BoardEditor } from "./board-editor.js";
import { Installation, imageName } from "./flasher.js";
import { DeviceError, choosePort, whyUnsupported } from "./port-errors.js";

/** @import { Host, Link } from "../link.js" */
/** @import { BoardEntry, Plan } from "../messages.js" */
/** @import { Checked } from "./board-editor.js" */

const UNTOUCHED = "Nothing was written: the toy is as it was.";
const HALF_WRITTEN =
  "The toy is half written, and will not start until an install finishes. " +
  "Its saved data is safe.";
const STILL_HALF_WRITTEN = "Nothing was written this time: the toy is still half written.";
// A reset over the chip's USB port does not look at the BOOT button again.
const PRESS_RESET = "If the toy does not start, as after holding BOOT, press RESET.";

/**
 * @param {Host} host
 * @param {Link} link
 * @param {BoardEntry[]} boards
 * @param {(port: SerialPort) => Promise<void>} releasePort Takes a port from the remote.
 */
export async function setUpInstall(host, link, boards, releasePort) {
  const dialog = find(document, "#install", HTMLDialogElement);
  const button = find(dialog, "[name=install]", HTMLButtonElement);
  const unsupported = find(dialog, ".unsupported", HTMLElement);
  const progress = find(dialog, ".progress", HTMLElement);
  const bar = find(dialog, "progress", HTMLProgressElement);
  const caution = find(dialog, ".caution", HTMLElement);
  const confirmation = find(caution, "input", HTMLInputElement);
  const builtIn = boards.filter(({ text }) => text);
  const { reply: schema } = await link.ask("schema");
  const editor = new BoardEditor(dialog, link, schema, builtIn);
  let isInstalling = false;
  let isHalfWritten = false;

  /** @param {boolean} installing */
  function setInstalling(installing) {
    isInstalling = installing;
    bar.hidden = !installing;
    find(dialog, "fieldset", HTMLFieldSetElement).disabled = installing;
    find(dialog, "header button", HTMLButtonElement).disabled = installing;
  }

  /**
   * @param {string} text
   * @param {number} [percent]
   */
  function report(text, percent) {
    showNotice(progress, text);
    if (percent === undefined) bar.removeAttribute("value");
    else bar.value = percent;
  }

  /** @param {Checked} checked */
  async function install({ plan, block }) {
    let installation;
    setInstalling(true);
    try {
      report("Choose the toy's port in the browser's list.");
      const port = await choosePort();
      await releasePort(port);
      installation = new Installation(port, plan, report);
      await installation.run(block);
      isHalfWritten = false;
      showNotice(progress, `${plan.name} is installed and verified. ${PRESS_RESET}`);
    } catch (error) {
      const unwritten = isHalfWritten ? STILL_HALF_WRITTEN : UNTOUCHED;
      const state = installation?.hasWritten ? HALF_WRITTEN : unwritten;
      if (installation?.hasWritten) isHalfWritten = true;
      const lines =
        error instanceof DeviceError ? [error.what, state, error.remedy] : [error, state];
      showNotice(progress, new Error(lines.join("\n")));
    }
    progress.scrollIntoView({ block: "nearest" });
    setInstalling(false);
    // The next toy on the cable may be of another version.
    confirmation.checked = false;
    showObstacles();
    (button.disabled ? confirmation : button).focus({ preventScroll: true });
  }

  /** Shows what stands in the way of an install, and allows one if nothing does. */
  function showObstacles() {
    const plan = editor.checked?.plan;
    button.disabled = true;
    if (!plan) return;
    const obstacles = [whyUnsupported("serial"), whyNoImage(host, plan)].filter(Boolean);
    showNotice(unsupported, obstacles.join("\n"));
    setText(find(caution, "p", HTMLElement), plan.caution ?? "");
    caution.hidden = !plan.caution;
    const isUnconfirmed = Boolean(plan.caution) && !confirmation.checked;
    button.disabled = obstacles.length > 0 || isUnconfirmed;
  }

  editor.onChange = () => {
    confirmation.checked = false;
    showNotice(progress, "");
    showObstacles();
  };
  confirmation.onchange = showObstacles;
  button.onclick = () => {
    if (editor.checked) install(editor.checked);
  };

  // Browsers let a page refuse only the first Escape, so the key itself is stopped as well.
  addEventListener("keydown", (event) => {
    if (isInstalling && event.key === "Escape") event.preventDefault();
  });
  dialog.oncancel = (event) => {
    if (isInstalling) event.preventDefault();
  };
  dialog.onclose = () => {
    if (isInstalling) dialog.showModal();
    else if (!isHalfWritten) showNotice(progress, "");
  };
  addEventListener("beforeunload", (event) => {
    if (isInstalling || editor.hasUnsavedChanges) event.preventDefault();
  });

  /** @param {BoardEntry} board */
  const lacksImage = (board) => host.images.length > 0 && !host.images.includes(imageName(board));
  setUpChooser(dialog, builtIn, editor, lacksImage);
  const opener = find(document, "#open-install", HTMLButtonElement);
  opener.disabled = false;
  opener.onclick = () => dialog.showModal();
}

/**
 * @param {Host} host
 * @param {Plan} plan
 */
function whyNoImage(host, plan) {
  if (host.images.includes(imageName(plan))) return "";
  const lack =
    host.simulator === "server"
      ? "tiltoy play carries no firmware."
      : `This site has no ${plan.toy} image for the ${plan.chip}.`;
  return `${lack} Save the board file, and install it with: cargo xtask flash FILE`;
}
