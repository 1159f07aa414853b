/** Plays recordings that are dropped on the toy, and saves what was done as a scenario. */

import { download, find } from "../dom.js";

/** @import { Toy } from "../toy.js" */

// A file that misses a toy must not take the page's place.
for (const type of ["dragover", "drop"]) addEventListener(type, (event) => event.preventDefault());

/**
 * @param {HTMLElement} root
 * @param {Toy} toy
 * @returns {(csv: string) => void} Plays a recording that the page made, and keeps it for the scenario.
 */
export function connectFiles(root, toy) {
  const drawer = find(root, ".files", HTMLDetailsElement);
  const picker = find(drawer, "[type=file]", HTMLInputElement);
  const form = find(drawer, ".options", HTMLFormElement);
  let [boardName, maxBytes] = ["", 0];
  /** @type {Map<string, string>} The name of each recording that the page made, by its text. */
  const madeUp = new Map();
  let hasUsersFile = false;
  /** @type {File | undefined} */
  let file;

  toy.onStart.push(({ max_file_bytes }, { name }) => {
    [boardName, maxBytes, hasUsersFile] = [name, max_file_bytes, false];
    madeUp.clear();
  });

  async function play() {
    if (!file) return;
    const { name, size } = file;
    if (size > maxBytes) throw new Error(`${name} is over the page's limit of ${maxBytes >> 20} MiB; tiltoy replay reads larger files`);
    const given = [...form.querySelectorAll("input")].filter(({ value }) => value.trim() !== "");
    const options = Object.fromEntries(given.map((input) => [input.name, input.type === "number" ? input.valueAsNumber : input.value]));
    toy.tell(`Reading ${name}…`);
    const [{ summary, notices }] = await toy.link.ask("replay", { name, options }, new Uint8Array(await file.arrayBuffer()));
    hasUsersFile = true;
    const holds = `${summary.samples} samples, ${summary.duration_s.toFixed(1)} s, ${summary.has_gyro ? "with" : "no"} gyro`;
    toy.tell([`Playing ${name}: ${holds}.`, ...notices].join("\n"));
  }

  /** @param {unknown} error */
  function refuse(error) {
    drawer.open = true;
    toy.tell(error);
    find(root, ".notice", HTMLElement).scrollIntoView({ block: "nearest" });
  }

  /** @param {File | undefined} chosen */
  function take(chosen) {
    if (!chosen) return;
    file = chosen;
    form.reset();
    form.hidden = false;
    play().catch(refuse);
  }

  async function save() {
    const [{ text, notice }, flash] = await toy.link.ask("scenario");
    const stem = `${boardName}-${Date.now().toString(36)}`;
    download(`${stem}.toml`, text);
    for (const [csv, name] of madeUp) download(name, csv);
    if (flash.length > 0) download(`${stem}.bin`, flash);
    const lines = [
      `Saved. Play it with: tiltoy run ${stem}.toml${flash.length > 0 ? ` --flash ${stem}.bin` : ""}`,
      (hasUsersFile || madeUp.size > 0) && "Keep its recordings in the same folder.",
      notice,
    ];
    toy.tell(lines.filter(Boolean).join("\n"));
  }

  root.ondragover = () => root.classList.add("target");
  root.ondragleave = () => root.classList.remove("target");
  root.ondrop = ({ dataTransfer }) => {
    root.classList.remove("target");
    take(dataTransfer?.files[0]);
  };
  find(drawer, ".choose", HTMLElement).onclick = () => picker.click();
  picker.onchange = () => {
    take(picker.files?.[0]);
    picker.value = "";
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    play().catch(refuse);
  };
  find(drawer, ".save", HTMLElement).onclick = () => save().catch(toy.tell);

  return (csv) => {
    const name = madeUp.get(csv) ?? `drop-${Date.now().toString(36)}.csv`;
    madeUp.set(csv, name);
    toy.link.ask("replay", { name, options: {} }, new TextEncoder().encode(csv)).catch(toy.tell);
  };
}
