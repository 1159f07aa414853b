import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { mockIphoneMotion, removeInterfaces } from "./support/mocks.js";
import { PHONE, ROOT, TILTOY, examine, launch, press, says, shows, startSite, type, until, visit } from "./support/rig.js";

const [browser, site] = [await launch(), await startSite()];
after(() => Promise.all([browser.close(), site.close()]));

const FIXTURES = join(ROOT, "browser-tests/fixtures");
const IPHONE = { ...PHONE, userAgent: "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) AppleWebKit/605.1.15 Mobile/15E148" };

/** Judges what the person who holds the phone sees. */
const screenShows = (page, passes) => until(async () => examine(page, await page.screenshot()), passes);

async function assertFills(page) {
  const [glass, screen] = [await page.locator(".held .glass").boundingBox(), await page.evaluate(() => [innerWidth, innerHeight])];
  assert.equal(Math.round(Math.min(glass.width, glass.height)), Math.min(...screen));
  assert(glass.x > -1 && glass.y > -1 && glass.x + glass.width < screen[0] + 1 && glass.y + glass.height < screen[1] + 1);
}

test("on a desktop both toys run, and the record outlasts the page", async (t) => {
  const page = await visit(t, browser, site.url);
  const companion = page.locator("#companion");
  await shows(page.locator("#matrix"), ({ y }) => y > 0.6);
  const record = async () => JSON.parse(await type(companion, "status")).record;
  let taps = 0;
  await until(() => type(companion, `touch ${60 + 100 * (taps++ % 3)} 70`).then(record), (points) => points > 0);
  await until(() => page.evaluate(() => localStorage.length), (count) => count > 0);
  // Its reply comes after the frames that finish the write.
  await type(companion, "status");
  await page.reload();
  await says(companion.locator(".state"), /play/);
  assert((await record()) > 0);

  await press(page, "Pause");
  await page.evaluate(() => localStorage.setItem("tiltoy.saved.companion", "torn"));
  await page.reload();
  await says(companion.locator(".notice"), /starts blank/);
  await says(companion.locator(".state"), /play/);
});

test("WebAssembly reads zips and spreadsheets too", async (t) => {
  const matrix = (await visit(t, browser, site.url)).locator("#matrix");
  for (const name of ["five-rows.zip", "five-rows.xlsx"]) {
    await matrix.locator("[type=file]").setInputFiles(join(FIXTURES, name));
    await says(matrix.locator(".notice"), new RegExp(`${name}: 5 samples`));
  }
});

test("one scenario has the same hash natively and in WebAssembly", async (t) => {
  const [scenario, folder] = [join(FIXTURES, "same-everywhere.toml"), mkdtempSync(join(tmpdir(), "tiltoy-"))];
  t.after(() => rmSync(folder, { recursive: true }));
  execFileSync(TILTOY, ["run", scenario, "--trace", join(folder, "trace")]);
  const page = await visit(t, browser, site.url);
  await press(page, "Pause");
  const trace = await page.evaluate(async (text) => {
    const call = await (await import("./js/wasm.js")).loadSimulator();
    return new TextDecoder().decode(call("trace", new TextEncoder().encode(text)));
  }, readFileSync(scenario, "utf8"));
  const hash = (text) => createHash("sha256").update(text).digest("hex");
  assert.equal(trace.trim().split("\n").length, 351, trace.slice(0, 200));
  assert.equal(hash(trace), hash(readFileSync(join(folder, "trace"))));
});

test("on Android things fall to the real ground, however the screen is turned", async (t) => {
  let devtools;
  const setSensor = (type, [x, y, z]) => devtools.send("Emulation.setSensorOverrideReadings", { type, reading: { xyz: { x, y, z } } });
  async function prepare(page) {
    devtools = await page.context().newCDPSession(page);
    for (const type of ["accelerometer", "linear-acceleration", "gyroscope"]) {
      await devtools.send("Emulation.setSensorOverrideEnabled", { type, enabled: true });
      await setSensor(type, [0, type === "accelerometer" ? 9.81 : 0, 0]);
    }
  }
  const page = await visit(t, browser, site.url, { ...PHONE, prepare });
  await press(page, "Controls");
  await type(page.locator("#companion"), "mode sandbox");
  await type(page.locator("#companion"), "set balls 3");
  await press(page.locator("#companion"), "Hold it");
  // Screenshots through Playwright would undo the turn of the screen.
  const seen = async () => examine(page, Buffer.from((await devtools.send("Page.captureScreenshot")).data, "base64"));
  // For each turn of the screen: the phone's own axes that point to the screen's top, and to its right.
  const turns = [
    ["portraitPrimary", 0, [0, 1], [1, 0]],
    ["landscapePrimary", 90, [1, 0], [0, -1]],
    ["landscapeSecondary", 270, [-1, 0], [0, 1]],
    ["portraitSecondary", 180, [0, -1], [-1, 0]],
  ];
  for (const toy of ["companion", "matrix"]) {
    for (const [type, angle, top, right] of turns) {
      // The screen's top right corner is up, or else its top left, so that each turn must move things.
      const side = angle % 180 === (toy === "matrix" ? 0 : 90) ? 1 : -1;
      await setSensor("accelerometer", [...top.map((part, axis) => 6.94 * (part + side * right[axis])), 0]);
      const [width, height] = angle % 180 ? [844, 390] : [390, 844];
      await devtools.send("Emulation.setDeviceMetricsOverride", { width, height, deviceScaleFactor: 1, mobile: true, screenOrientation: { type, angle } });
      await until(seen, ({ x, y }) => (0.5 - x) * side * width > 25 && (y - 0.5) * height > 25);
      await assertFills(page);
    }
    await page.locator("#other-toy").dispatchEvent("click");
  }
});

test("on an iPhone it asks first, and minds the sign", async (t) => {
  const page = await visit(t, browser, site.url, { ...IPHONE, prepare: (page) => page.addInitScript(mockIphoneMotion, "granted") });
  await press(page, "Other toy");
  await press(page, "Allow motion");
  await page.evaluate(() => (window.phoneUp = [1, 0, 0]));
  await screenShows(page, ({ x }) => x < 0.35);
  await page.evaluate(() => (window.phoneUp = [0, -1, 0]));
  await screenShows(page, ({ y }) => y < 0.43);
  assert(await page.locator("#allow-motion").isHidden());

  await press(page, "Controls");
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
  await press(page.locator("#matrix"), "Upright");
  await shows(page.locator("#matrix"), ({ y }) => y > 0.65);
});

test("a refusal is explained", async (t) => {
  const page = await visit(t, browser, site.url, { ...IPHONE, prepare: (page) => page.addInitScript(mockIphoneMotion, "denied") });
  await press(page, "Allow motion");
  await says(page.locator("#sensor-note"), /not allowed/);
});

test("a browser that lacks an interface is told so", async (t) => {
  const page = await visit(t, browser, site.url, { ...PHONE, prepare: (page) => page.addInitScript(removeInterfaces) });
  await says(page.locator("#sensor-note"), /no interface to motion/);
  await press(page, "Controls");
  await press(page, "Remote");
  await says(page.locator("#remote .lacks"), /no Web Bluetooth.*no Web Serial/s);
  await page.keyboard.press("Escape");
  await press(page, "Install");
  await says(page.locator("#install .lacks"), /no Web Serial/);
  assert(await page.locator("#install [name=install]").isDisabled());
});
