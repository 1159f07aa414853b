import assert from "node:assert/strict";
import { after, test } from "node:test";
import { inflateSync } from "node:zlib";
import { mockBootLoader } from "./support/mocks.js";
import { DESKTOP, launch, press, says, startSite, visit } from "./support/rig.js";

const [browser, site] = [await launch(), await startSite()];
after(() => Promise.all([browser.close(), site.close()]));

const [WIRING_AT, APP_AT, SAVED_AT] = [0xf000, 0x1_0000, 0x28_0000];
const [ERASE_FLASH, ERASE_REGION] = [0xd0, 0xd1];

/** Opens the form on a site whose only image is this one, of the matrix on an ESP32-C3. */
async function openForm(t, image) {
  async function prepare(page) {
    await page.addInitScript(mockBootLoader);
    await page.route("**/host.json", (route) => route.fulfill({ json: { simulator: "wasm", images: ["matrix-esp32-c3.bin"] } }));
    await page.route("**/firmware/matrix-esp32-c3.bin", (route) => route.fulfill({ body: image }));
  }
  const page = await visit(t, browser, site.url, { ...DESKTOP, prepare });
  await press(page, "Install");
  return [page, page.locator("#install")];
}

test("the form holds every board, and blames a wrong pin", async (t) => {
  const [, form] = await openForm(t, Buffer.alloc(0));
  await says(form.locator(".lacks"), /no companion image for the ESP32-S3/);
  const lastVerdict = form.locator(".verdict");
  for (const board of ["matrix", "companion-c3", "engine", "matrix-c3", "engine-eyes", "companion"]) {
    await lastVerdict.evaluate((notice) => notice.replaceChildren());
    await form.locator(".board").selectOption(board);
    await says(lastVerdict, /passes every check/);
  }
  await form.locator("[name='imu.sda']").fill("12");
  await says(form.locator(".verdict.bad"), /12/);
  assert.equal(await form.locator("[aria-invalid=true]").inputValue(), "12");
  await form.locator("[name='imu.sda']").fill("6");
  await form.locator("[name='board.name']").fill('a" # <b>');
  await form.locator("[name='imu.y']").selectOption("left");
  await says(form.locator(".verdict.bad"), /line \d+/);
});

test("an install writes the user's wiring, erases nothing and stops short of saved data", async (t) => {
  const image = Buffer.from(Array.from({ length: APP_AT + 4000 }, (_, at) => at % 251));
  const [page, form] = await openForm(t, image);
  await form.locator(".board").selectOption("matrix-c3");
  await form.locator("[name='board.name']").fill("my-own");
  await press(form, "Install");
  await says(form.locator(".progress"), /All done/);

  const { commands, writes } = await page.evaluate(() => window.chip);
  assert(!commands.includes(ERASE_FLASH) && !commands.includes(ERASE_REGION));
  assert.deepEqual(writes.map(({ offset, size }) => [offset, size]), [[0, WIRING_AT], [WIRING_AT, 128], [APP_AT, 4000]]);
  const [boot, wiring, app] = writes.map(({ deflated }) => inflateSync(Buffer.from(deflated)));
  assert(boot.equals(image.subarray(0, WIRING_AT)) && app.equals(image.subarray(APP_AT)));
  assert.match(wiring.toString("latin1"), /^tiltoy..my-own/s);
});

test("an image that would reach saved data is refused", async (t) => {
  const [page, form] = await openForm(t, Buffer.alloc(SAVED_AT + 1));
  await form.locator(".board").selectOption("matrix-c3");
  await press(form, "Install");
  await says(form.locator(".progress.bad"), /nothing was written/);
  assert.deepEqual(await page.evaluate(() => window.chip.commands), []);
});
