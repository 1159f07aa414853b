/** Plots the last seconds of frame rate, bus load, current and motion. */

import { clamp, contextOf, find, setText } from "../dom.js";

/** @import { Description, Frame } from "../messages.js" */
/** @import { Toy } from "../toy.js" */

const SAMPLE_S = 0.05;
const POINTS = 120;
/** Rates are means over this many samples. */
const MEAN_OF_SAMPLES = 20;
const MAX_FPS = 60;
/** The cells that boards are sold with, from M5Stack's specifications. */
const OWN_CELL_MAH = new Map([
  ["m5-sticks3", 250],
  ["m5-cores3", 500],
]);
/** The smallest that the manual suggests for a hand-wired toy. */
const USUAL_CELL_MAH = 1000;
/** A frame that comes this much too early still counts as the next sample. */
const SAMPLE_SLACK_S = 0.005;
const CANVAS_WIDTH_PX = 300;
const CANVAS_HEIGHT_PX = 88;
const LINE_WIDTH_PX = 3;

class Plot {
  /** @type {number[][]} */
  #points = [];
  #canvas;
  #label;
  #range;
  #colours;

  /**
   * @param {HTMLElement} figure
   * @param {[number, number]} range
   * @param {string[]} colours The style sheet's name for each line's colour.
   */
  constructor(figure, range, ...colours) {
    this.#canvas = find(figure, "canvas", HTMLCanvasElement);
    this.#label = find(figure, "b", HTMLElement);
    this.#canvas.width = CANVAS_WIDTH_PX;
    this.#canvas.height = CANVAS_HEIGHT_PX;
    this.#range = range;
    this.#colours = colours.map((name) => getComputedStyle(figure).getPropertyValue(name));
  }

  clear() {
    this.#points = [];
    setText(this.#label, "–");
    contextOf(this.#canvas).clearRect(0, 0, this.#canvas.width, this.#canvas.height);
  }

  /**
   * @param {number[]} values
   * @param {string} text
   */
  add(values, text) {
    this.#points = [...this.#points.slice(-POINTS), values];
    setText(this.#label, text);
    contextOf(this.#canvas).clearRect(0, 0, CANVAS_WIDTH_PX, CANVAS_HEIGHT_PX);
    for (const [line, colour] of this.#colours.entries()) {
      const series = this.#points.map((point) => point[line]);
      this.#drawLine(series, colour);
    }
  }

  /**
   * Draws one series, with its newest value at the right edge. A plot's only line is also filled.
   * @param {number[]} series
   * @param {string} colour
   */
  #drawLine(series, colour) {
    const [low, high] = this.#range;
    const stepPx = CANVAS_WIDTH_PX / POINTS;
    const left = CANVAS_WIDTH_PX - (series.length - 1) * stepPx;
    const usableHeight = CANVAS_HEIGHT_PX - 2 * LINE_WIDTH_PX;
    const context = contextOf(this.#canvas);
    context.beginPath();
    for (const [index, value] of series.entries()) {
      const fromTop = clamp((high - value) / (high - low), 0, 1);
      context.lineTo(left + index * stepPx, LINE_WIDTH_PX + usableHeight * fromTop);
    }
    context.lineWidth = LINE_WIDTH_PX;
    context.lineJoin = "round";
    context.strokeStyle = colour;
    context.stroke();
    if (this.#colours.length > 1) return;
    context.lineTo(CANVAS_WIDTH_PX, CANVAS_HEIGHT_PX);
    context.lineTo(left, CANVAS_HEIGHT_PX);
    context.fillStyle = `${colour}22`;
    context.fill();
  }
}

/**
 * @param {HTMLElement} root
 * @param {Toy} toy
 */
export function connectPlots(root, toy) {
  const part = (/** @type {string} */ selector) => find(root, selector, HTMLElement);
  const plots = {
    fps: new Plot(part(".fps"), [0, 66], "--mint"),
    bus: new Plot(part(".bus"), [0, 100], "--sky"),
    current: new Plot(part(".current"), [0, 240], "--gold"),
    sensor: new Plot(part(".sensor"), [-2, 2.5], "--coral", "--mint", "--pink"),
  };
  const battery = find(root, ".battery", HTMLInputElement);
  /** @type {Frame[]} */
  let recent = [];
  /** @type {Description["percent_by_mv"]} */
  let percentByMv = {};
  let cellMah = USUAL_CELL_MAH;

  function clear() {
    recent = [];
    for (const plot of Object.values(plots)) plot.clear();
    setText(part(".run-time"), "–");
  }
  toy.link.failed.then(clear);
  toy.onStart.push(({ percent_by_mv }, board) => {
    percentByMv = percent_by_mv;
    cellMah = OWN_CELL_MAH.get(board.id) ?? USUAL_CELL_MAH;
    setText(part(".cell-mah"), String(cellMah));
    clear();
  });
  toy.onFrame.push((frame) => {
    const sinceSampleS = frame.t - (recent.at(-1)?.t ?? -Infinity);
    if (sinceSampleS < SAMPLE_S - SAMPLE_SLACK_S) return;
    recent = [...recent.slice(-MEAN_OF_SAMPLES), frame];
    if (recent.length < 2 || root.classList.contains("held")) return;
    /** @param {"frames" | "bus_busy_s" | "charge_mas"} count */
    const rate = (count) => Math.max(0, frame[count] - recent[0][count]) / (frame.t - recent[0].t);
    const fps = Math.min(MAX_FPS, rate("frames"));
    const bus = 100 * rate("bus_busy_s");
    const ma = rate("charge_mas");
    plots.fps.add([fps], frame.state === "idle" ? "at rest" : `${fps.toFixed(0)} FPS`);
    plots.bus.add([bus], formatPercent(bus));
    plots.current.add([ma], `${ma.toFixed(ma < 10 ? 1 : 0)} mA`);
    plots.sensor.add(frame.accel_g, frame.accel_g.map(formatG).join(" "));

    const millivolts = Math.round(battery.valueAsNumber * 1000);
    const leftMah = (cellMah * (percentByMv[millivolts] ?? 0)) / 100;
    const isDraining = frame.state !== "off" && ma !== 0;
    setText(part(".run-time"), isDraining ? formatHours(leftMah / ma) : "–");
  });
}

/** @param {number} percent */
function formatPercent(percent) {
  if (percent < 1) return `${percent.toFixed(2)}%`;
  if (percent < 10) return `${percent.toFixed(1)}%`;
  return `${percent.toFixed(0)}%`;
}

/** @param {number} g */
function formatG(g) {
  return g.toFixed(1).replace("-0.0", "0.0");
}

/** @param {number} hours */
function formatHours(hours) {
  if (hours < 1) return `${(hours * 60).toFixed(0)} min`;
  return hours < 100 ? `${hours.toFixed(1)} h` : `${(hours / 24).toFixed(0)} days`;
}
