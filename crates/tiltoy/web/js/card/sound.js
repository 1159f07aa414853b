/** Plays what is on the modelled buzzer's pin, once it is unmuted. A phone also vibrates. */

import { find } from "../dom.js";

/** @import { PinWave } from "../messages.js" */
/** @import { Toy } from "../toy.js" */

/** Notes are played this far behind the picture, so that a late frame leaves no gap. */
const DELAY_S = 0.06;
/** A toy that is this far out of step with the loudspeaker is brought back into it. */
const MAX_DRIFT_S = 0.05;
/** If no frame follows, as on a page that is paused or hidden, a note ends after this long. */
const HOLD_S = 0.12;
/** As much of a pulse wave as the buzzer follows at its usual pitches. */
const HARMONICS = 8;
const GAIN = 0.2;
const VIBRATE_MS = 12;

/**
 * @param {HTMLElement} root
 * @param {Toy} toy
 */
export function connectSound(root, toy) {
  const control = find(root, ".sound", HTMLElement);
  const input = find(control, "input", HTMLInputElement);
  /** @type {Speaker | null} */
  let speaker = null;
  const unmute = (/** @type {boolean} */ isOn) => {
    speaker?.close();
    // A browser lets sound start only from a click, so each unmuting makes its own.
    speaker = isOn ? new Speaker() : null;
    input.checked = isOn;
  };
  input.onchange = () => unmute(input.checked);
  toy.onStart.push(({ buzzer }) => {
    control.hidden = !buzzer;
    if (!buzzer) unmute(false);
  });
  toy.onFrame.push(({ t, sound }) => speaker?.play(t, sound));
}

class Speaker {
  #context = new AudioContext();
  #gain = new GainNode(this.#context, { gain: 0 });
  #oscillator = new OscillatorNode(this.#context);
  /** The loudspeaker's clock minus the toy's. */
  #offsetS = Infinity;
  #level = 0;

  constructor() {
    const square = Array.from({ length: HARMONICS + 1 }, (_, n) => (n % 2 === 1 ? 1 / n : 0));
    const cosines = square.map(() => 0);
    this.#oscillator.setPeriodicWave(this.#context.createPeriodicWave(cosines, square));
    this.#oscillator.connect(this.#gain).connect(this.#context.destination);
    this.#oscillator.start();
  }

  close() {
    this.#context.close();
  }

  /**
   * @param {number} nowS The toy's time.
   * @param {PinWave[]} changes Those since its last frame.
   */
  play(nowS, changes) {
    const { gain } = this.#gain;
    const wantedOffsetS = this.#context.currentTime + DELAY_S - nowS;
    if (Math.abs(wantedOffsetS - this.#offsetS) > MAX_DRIFT_S) this.#offsetS = wantedOffsetS;
    const toSpeaker = (/** @type {number} */ toyS) => Math.max(0, toyS + this.#offsetS);
    // This takes back the last frame's end of the note.
    gain.cancelScheduledValues(toSpeaker(nowS));
    for (const { from, hz, duty } of changes) {
      const at = toSpeaker(from / 1e9);
      // The duty sets the strength of a pulse wave's first harmonic.
      const level = hz > 0 ? GAIN * Math.sin(Math.PI * duty) : 0;
      if (level > 0 && this.#level === 0) navigator.vibrate?.(VIBRATE_MS);
      if (hz > 0) this.#oscillator.frequency.setValueAtTime(hz, at);
      gain.setValueAtTime(level, at);
      this.#level = level;
    }
    gain.setValueAtTime(0, toSpeaker(nowS + HOLD_S));
  }
}
