import assert from "node:assert/strict";
import { after, test } from "node:test";
import { mockIphoneMotion, mockToy } from "./support/mocks.js";
import { DESKTOP, PHONE, launch, press, says, startSite, until, visit } from "./support/rig.js";

const [browser, site] = [await launch(), await startSite()];
after(() => Promise.all([browser.close(), site.close()]));

const heard = (page) => page.evaluate(() => window.toy.heard);
const hears = (page, line) => until(() => heard(page), (lines) => lines.includes(line));

test("over Bluetooth it waits to be accepted, then follows the phone in 20-byte writes", async (t) => {
  async function prepare(page) {
    await page.addInitScript(mockToy);
    await page.addInitScript(mockIphoneMotion, "granted");
  }
  const page = await visit(t, browser, site.url, { ...PHONE, userAgent: "iPhone", prepare });
  const remote = page.locator("#remote");
  await press(page, "Controls");
  await press(page, "Remote");
  await press(remote, "Connect by Bluetooth");
  await page.evaluate(() => (window.phoneUp = [0.6, 0.8, 0]));
  await remote.getByRole("switch").check();
  await says(remote.locator(".link"), /accept this remote at the toy/);
  assert.deepEqual(new Set(await heard(page)), new Set(["status"]));

  await page.evaluate(() => {
    window.toy.isAccepted = true;
    window.toy.print("remote: accepted");
  });
  await hears(page, "tilt -0.60 -0.80");
  await says(remote.locator(".link"), /tiltoy-1a2b.*record 4350/);
  const long = "a line that takes three writes of twenty bytes";
  await remote.getByLabel("Command").fill(long);
  await press(remote, "Send");
  await hears(page, long);
  await page.evaluate(() => window.toy.print("<b>bold</b> claims, in two pieces"));
  await says(remote.locator("pre"), /<b>bold<\/b> claims, in two pieces/);
  await page.evaluate(() => window.toy.hangUp());
  await says(remote.locator(".link"), /Disconnected/);
});

test("over USB the pad and the buttons play the toy, and the port is given back", async (t) => {
  const page = await visit(t, browser, site.url, { ...DESKTOP, prepare: (page) => page.addInitScript(mockToy) });
  const remote = page.locator("#remote");
  await press(page, "Remote");
  await press(remote, "Connect by USB");
  await press(remote, "Eyes");
  await hears(page, "mode eyes");
  await remote.locator(".pad").hover({ position: { x: 180, y: 95 } });
  await page.mouse.down();
  await until(() => heard(page), /tilt 1\.00 -?0\.0/);
  await page.mouse.up();
  await page.keyboard.down("ArrowUp");
  await hears(page, "tilt 0.00 1.00");
  await press(remote, "Disconnect");
  await says(remote.locator(".link"), /Disconnected/);
  assert.equal(await page.evaluate(() => window.toy.isOpen), false);
});
