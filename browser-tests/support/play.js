/** Importing this starts a browser for a test file, and `tiltoy play` for each of its tests. */

import { after, afterEach, beforeEach } from "node:test";
import { launch, startPlay } from "./harness.js";

export const browser = await launch();
after(() => browser.close());

/** Each test has its own, so that none starts with another's saved data. */
export let play;
beforeEach(async () => (play = await startPlay()));
afterEach(() => play.close());
