/** A form made from a board file: a field for each setting, with the file's comment as its hint. */

import { make } from "../dom.js";

const SIDES = ["left", "right", "top", "bottom", "front", "back"];
/** @type {Record<string, string[] | undefined>} */
const CHOICES = {
  "board.chip": ["esp32s3", "esp32c3"],
  "imu.part": ["bmi160", "mpu6050", "qmi8658"],
  "imu.x": SIDES,
  "imu.y": SIDES,
};
/** These come with the board that the form starts from. */
const FIXED = ["board.module", "panel.part"];
const SETTING = /^(\w+) = ("[^"]*"|\S+)\s*(?:# (.*))?$/;

/** @typedef {HTMLInputElement | HTMLSelectElement} Field */

export class BoardForm {
  /** @type {(() => string)[]} */
  #lines = [];
  /** @type {Map<number, Field>} By line number. */
  #fields = new Map();

  /**
   * @param {HTMLFormElement} form Its fields are replaced.
   * @param {string} text One of the board files that come with tiltoy.
   */
  constructor(form, text) {
    form.replaceChildren();
    /** @param {string} name */
    function addSection(name) {
      const fields = make("div", { className: "fields" });
      const fieldset = make("fieldset", {}, make("legend", {}, name), fields);
      form.append(fieldset);
      return { name, fields, fieldset };
    }
    let section = addSection("board");
    /** @type {string[]} Whole lines of comment, which belong to what follows them. */
    const remarks = [];
    for (const line of text.split("\n")) {
      const [, heading] = /^\[(\w+)]/.exec(line) ?? [];
      const [, key, value, hint] = SETTING.exec(line) ?? [];
      if (heading) section = addSection(heading);
      if (line.startsWith("# ")) remarks.push(line.slice(2));
      else if (line && remarks.length > 0) section.fieldset.append(make("small", {}, remarks.splice(0).join(" ")));
      const name = `${section.name}.${key}`;
      if (!key || FIXED.includes(name)) {
        this.#lines.push(() => line);
        continue;
      }
      const [field, written] = makeField(name, value);
      section.fields.append(make("label", {}, key, field, make("small", {}, hint ?? "")));
      // An empty field leaves its setting out, as for a pin that is not wired.
      this.#lines.push(() => (field.value === "" ? "" : `${key} = ${written()}${hint ? ` # ${hint}` : ""}`));
      this.#fields.set(this.#lines.length, field);
    }
  }

  /** The board file as the form has it now. */
  get text() {
    return this.#lines.map((line) => line()).join("\n");
  }

  /** @param {number} line Marks the field of this line as wrong, and no other. */
  blame(line) {
    for (const [number, field] of this.#fields) field.setAttribute("aria-invalid", String(number === line));
  }
}

/**
 * @param {string} name
 * @param {string} value As TOML.
 * @returns {[Field, () => string]} The field, and its value as TOML.
 */
function makeField(name, value) {
  if (value === "true" || value === "false") {
    const box = make("input", { name, type: "checkbox", checked: value === "true" });
    return [box, () => String(box.checked)];
  }
  if (!value.startsWith('"')) {
    const number = make("input", { name, type: "number", step: "any", value });
    return [number, () => String(number.valueAsNumber)];
  }
  const options = CHOICES[name]?.map((choice) => make("option", {}, choice));
  const field = options ? make("select", { name }, ...options) : make("input", { name });
  field.value = JSON.parse(value);
  // A JSON string is also a TOML string.
  return [field, () => JSON.stringify(field.value)];
}
