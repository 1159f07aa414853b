/** Draws the toy at the attitude that the simulator gives it. */

import { clamp, find } from "../dom.js";

/** @import { Vector } from "../link.js" */
/** @import { Toy } from "../toy.js" */

/**
 * @typedef {object} Pose In radians.
 * @property {number} pitch Backwards from upright: a quarter turn is lying face up.
 * @property {number} lean After that, clockwise as the player sees it.
 */

/** Two poses give each up. The one whose pitch is within a quarter turn of this is taken. */
export const MIDDLE_PITCH = 0.45;
/** The player looks from above, so that a flat toy's picture can still be seen (taste). */
const SHOWN_PITCH = 0.55;
/** The thickness of the case, in hundredths of its height. */
const DEPTH_PERCENT = 12;
const EASE_S = 0.04;
/** How far the toy moves for each g of shake, in hundredths of its size (taste). */
const JOLT_PERCENT = 3;

/**
 * @param {Pose} pose
 * @returns {Vector}
 */
export function upOf({ lean, pitch }) {
  return [-Math.sin(lean), Math.cos(lean) * Math.cos(pitch), Math.cos(lean) * Math.sin(pitch)];
}

/**
 * @param {Vector} up
 * @param {Pose} near Settles what up leaves open: whole turns, and the pitch of a toy on its side.
 * @returns {Pose}
 */
export function poseOf([x, y, z], near) {
  const side = y * Math.cos(MIDDLE_PITCH) + z * Math.sin(MIDDLE_PITCH) < 0 ? -1 : 1;
  const level = Math.hypot(y, z);
  const lean = Math.atan2(-x, side * level);
  const turns = Math.round((near.lean - lean) / (2 * Math.PI));
  const sureness = clamp(level * 5 - 0.5, 0, 1);
  return {
    lean: lean + 2 * Math.PI * turns,
    pitch: near.pitch + (Math.atan2(side * z, side * y) - near.pitch) * sureness,
  };
}

/**
 * @param {HTMLElement} root
 * @param {Toy} toy
 */
export function connectPose(root, toy) {
  const object = find(root, ".object", HTMLElement);
  const side = find(root, ".side", HTMLElement);
  const isCalm = matchMedia("(prefers-reduced-motion: reduce)");
  const shown = { lean: 0, pitch: 0, jolt: 0 };
  let before = 0;

  toy.onFrame.push(({ t, up, accel_g }) => {
    const share = 1 - Math.exp(-Math.abs(t - before) / EASE_S);
    before = t;
    const { lean, pitch } = poseOf(up, shown);
    const shakeG = accel_g.reduce((sum, part, axis) => sum + part * up[axis], -1);
    shown.lean += (lean - shown.lean) * share;
    shown.pitch += (pitch - shown.pitch) * share;
    shown.jolt += ((isCalm.matches ? 0 : clamp(shakeG, -4, 4) * JOLT_PERCENT) - shown.jolt) * share;
    // Turned across the stage, a wide toy would not fit it.
    const scale = 1 - (root.dataset.shape === "leds" ? 0.06 : 0.12) * Math.min(1, 2 * Math.abs(Math.sin(shown.lean)));
    const edge = DEPTH_PERCENT * Math.tan(shown.pitch * SHOWN_PITCH);
    side.style.inset = `${Math.min(0, edge).toFixed(1)}% 0 ${Math.min(0, -edge).toFixed(1)}%`;
    object.style.transform = `translateY(${shown.jolt.toFixed(1)}%) scale(${scale.toFixed(3)}) `
      + `rotateZ(${shown.lean.toFixed(3)}rad) rotateX(${(shown.pitch * SHOWN_PITCH).toFixed(3)}rad)`;
  });
}
