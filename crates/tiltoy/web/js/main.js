/** Sets the two toys on the page, and keeps their time. */

import { Bench } from "./bench/bench.js";
import { find, tell } from "./dom.js";
import { offerHandheld } from "./handheld.js";
import { Link } from "./link.js";
import { offerInstall } from "./real/install.js";
import { offerRemote } from "./real/remote.js";

/** @param {Bench[]} benches */
function keepTime(benches) {
  const pause = find(document, "#pause", HTMLButtonElement);
  const isPaused = () => pause.getAttribute("aria-pressed") === "true";
  pause.onclick = () => pause.setAttribute("aria-pressed", String(!isPaused()));
  let before = performance.now();
  // A hidden tab gets no animation frames, so its toys simply wait.
  requestAnimationFrame(function tick(now) {
    requestAnimationFrame(tick);
    const elapsedMs = Math.max(0, now - before);
    before = now;
    const held = benches.find((bench) => bench.isHeld);
    if (held) held.toy.tick(elapsedMs);
    else if (!isPaused() && !document.querySelector("dialog[open]")) benches.forEach(({ toy }) => toy.tick(elapsedMs));
  });
}

try {
  offerRemote();
  /** @type {import("./link.js").Host} */
  const host = await (await fetch("host.json")).json();
  const links = [new Link(host), new Link(host)];
  const [boards] = await links[0].ask("boards");
  const benches = ["companion", "matrix"].map(
    (kind, index) => new Bench(host, links[index], boards.filter(({ toy }) => toy === kind)),
  );
  offerInstall(host, links[0], boards);
  await Promise.all(benches.map((bench) => bench.start()));
  offerHandheld(benches);
  keepTime(benches);
} catch (error) {
  tell(find(document, "#trouble", HTMLElement), error);
}
