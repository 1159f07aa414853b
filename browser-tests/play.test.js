import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  TILTOY,
  builtInFile,
  chooseBoard,
  isInView,
  measurePicture,
  pictureOf,
  pollUntil,
  press,
  startPlay,
  statusOf,
  temporaryFolder,
  type,
  visit,
  waitForPicture,
  waitForText,
} from "./support/harness.js";
import { browser, play } from "./support/play.js";

/** Lying on its left side, in raw counts with no header. */
const RAW_ROWS = Array.from({ length: 300 }, (_, row) => `${row * 10},16384,${row % 7},3\n`);
const RAW_COUNTS = RAW_ROWS.join("");

async function drop(card, name, text) {
  const dataTransfer = await card.page().evaluateHandle(
    ([name, text]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], name));
      return transfer;
    },
    [name, text],
  );
  await card.locator(".stage").dispatchEvent("drop", { dataTransfer });
}

async function playRawCounts(card, name, text = RAW_COUNTS) {
  await drop(card, name, text);
  await waitForText(card.locator(".notice.bad"), /--columns/);
  assert(await isInView(card.locator(".notice")));
  await card.getByLabel("--columns").fill("t,ax,ay,az");
  await card.getByLabel("--accel-unit").fill("16384/g");
  await card.getByLabel("--time-unit").fill("ms");
  await press(card, "Play it again with these");
  await waitForText(card.locator(".notice"), /300 samples/);
}

test("a drag tilts one toy, and the keys tilt both", async (t) => {
  const page = await visit(t, browser, play.url);
  const companion = page.locator("#companion");
  const matrix = page.locator("#matrix");
  await type(companion, "mode sandbox");
  await type(companion, "set balls 3");
  await page.locator("h1").click();
  await page.keyboard.down("ArrowLeft");
  await waitForText(matrix.locator(".sensor b"), /^(0\.[5-9]|1\.0)/);
  await page.keyboard.up("ArrowLeft");
  await waitForPicture(companion, ({ x }) => x < 0.4);
  await waitForPicture(matrix, ({ x }) => x < 0.4);

  await page.keyboard.press("u");
  await waitForText(companion.locator(".sensor b"), /^0.0 1.0 0.0/);
  const { x, y } = await companion.locator(".stage").boundingBox();
  await page.mouse.move(x + 20, y + 40);
  await page.mouse.down();
  await page.mouse.move(x + 195, y + 40, { steps: 10 });
  await page.mouse.up();
  await waitForPicture(companion, ({ x }) => x > 0.6);
  await waitForText(matrix.locator(".sensor b"), /^0.0 1.0 0.0/);
});

test("the pointer and the keyboard touch the screen where they point", async (t) => {
  const page = await visit(t, browser, play.url);
  const companion = page.locator("#companion");
  await type(companion, "mode sandbox");
  await type(companion, "set balls 0");
  await press(companion, "Flat");
  await waitForText(companion.locator(".sensor b"), /^0.0 0.0 1.0/);
  const empty = await waitForPicture(companion, ({ count }) => count < 1500);
  const canvas = companion.locator(".glass canvas");
  const box = await canvas.boundingBox();
  await page.mouse.click(box.x + 0.8 * box.width, box.y + 0.6 * box.height);
  const one = await waitForPicture(
    companion,
    ({ count, x }) => count > empty.count + 800 && x > 0.65,
  );

  await page.keyboard.press("Tab");
  for (let step = 0; step < 24; step++) await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("Enter");
  await waitForPicture(companion, ({ count, x }) => count > one.count + 800 && x < 0.6);
});

test("a dropped recording asks for what it cannot tell, and its name stays text", async (t) => {
  const matrix = (await visit(t, browser, play.url)).locator("#matrix");
  await playRawCounts(matrix, "<img src=x>.csv");
  await waitForText(matrix.locator(".notice"), /Playing <img src=x>\.csv/);
  await waitForPicture(matrix, ({ x }) => x < 0.3);
  await drop(matrix, "gap.csv", "t (s),ax (g),ay (g),az (g)\n0,0,1,0\n0.1,0,1,0\n9,0,1,0\n");
  await waitForText(matrix.locator(".notice"), /1 gap/);
});

test("a saved scenario plays to the very picture that the page showed", async (t) => {
  const page = await visit(t, browser, play.url);
  const companion = page.locator("#companion");
  await type(companion, "set brightness 100");
  await press(companion, "sandbox");
  await press(companion, "Drop");
  await waitForText(companion.locator(".sensor b"), /^0.0 1.0/);
  await companion.locator(".glass canvas").hover();
  await page.mouse.down();
  await companion.locator(".glass canvas").hover({ position: { x: 70, y: 90 } });
  await page.mouse.up();
  // Apps give all their exports one name.
  await playRawCounts(companion, "Raw Data.csv");
  await waitForText(companion.locator(".sensor b"), /^1.0/);
  await playRawCounts(companion, "Raw Data.csv", RAW_COUNTS.replaceAll(",16384", ",-16384"));
  await waitForText(companion.locator(".sensor b"), /^-1.0/);
  await press(companion, "Spin");
  await press(companion, "Shake");
  await press(page, "Pause");

  const folder = temporaryFolder(t);
  const saving = [];
  page.on("download", (file) => saving.push(file.saveAs(join(folder, file.suggestedFilename()))));
  await press(companion, "Save as a scenario");
  const [, name] = /tiltoy run (\S+)/.exec(
    await waitForText(companion.locator(".notice"), /Saved.*4 files/s),
  );
  await pollUntil(
    () => saving.length,
    (count) => count === 4,
  );
  await Promise.all(saving);
  execFileSync(TILTOY, ["run", name, "--png", "end.png"], { cwd: folder });
  assert.match(
    readFileSync(join(folder, name), "utf8"),
    /touch = .*(recording = "\w+-Raw-Data.csv".*){2}.*shake = /s,
  );
  assert.deepEqual(
    await measurePicture(page, readFileSync(join(folder, "end.png"))),
    await measurePicture(page, await pictureOf(companion)),
  );
});

test("a scenario with many recordings comes with all of them", async (t) => {
  const RECORDINGS = 14;
  const page = await visit(t, browser, play.url);
  const matrix = page.locator("#matrix");
  for (let number = 0; number < RECORDINGS; number++) {
    await drop(matrix, `${number}.csv`, "t (s),ax (g),ay (g),az (g)\n0,0,1,0\n0.1,0,1,0\n");
    await waitForText(matrix.locator(".notice"), new RegExp(`Playing ${number}.csv`));
  }
  const names = new Set();
  page.on("download", (file) => names.add(file.suggestedFilename()));
  await matrix.locator(".files").evaluate((drawer) => (drawer.open = true));
  await press(matrix, "Save as a scenario");
  await pollUntil(
    () => names.size,
    (count) => count === RECORDINGS + 1,
  );
});

test("faults, the power switch and the battery reach the toy", async (t) => {
  const matrix = (await visit(t, browser, play.url)).locator("#matrix");
  const status = () => statusOf(matrix);
  await waitForText(matrix.locator(".run-time"), /\d h/);
  await matrix.getByText("Faults").click();
  await matrix.getByRole("switch", { name: "imu-unplugged" }).check();
  await pollUntil(status, ({ imu }) => imu === "fault");
  await matrix.getByRole("switch", { name: "imu-unplugged" }).uncheck();
  await pollUntil(status, ({ imu }) => imu === "ok");
  await matrix.getByRole("switch", { name: "Power" }).uncheck();
  await waitForPicture(matrix, ({ count }) => count === 0);
  await matrix.getByRole("switch", { name: "Power" }).check();
  await waitForPicture(matrix, ({ count }) => count > 0);

  await matrix.getByLabel("Battery").fill("3");
  await waitForText(matrix.locator(".banner"), /cell ran empty.*Charge and restart/);
  await matrix.getByLabel("Battery").fill("4.2");
  await press(matrix, "Restart now");
  await waitForText(matrix.locator(".state"), /play/);
  await waitForText(matrix.locator(".banner"), /^$/);
});

test("every board plays, and so does the user's own", async (t) => {
  const own = join(temporaryFolder(t), "own.toml");
  writeFileSync(own, builtInFile("matrix").replace('"matrix"', '"mine"'));
  const server = await startPlay(["--board", own, "--port", "0", "--no-open"]);
  t.after(server.close);
  const page = await visit(t, browser, server.url);
  assert.equal(await page.locator("#matrix .board").inputValue(), own);
  const boards = {
    companion: ["companion-c3", "engine", "engine-eyes"],
    matrix: ["matrix", "matrix-c3", "mine"],
  };
  await Promise.all(
    Object.entries(boards).map(async ([toy, names]) => {
      const card = page.locator(`#${toy}`);
      for (const name of names) {
        await chooseBoard(card, name === "mine" ? own : name, name);
        await waitForPicture(card, ({ count }) => count > 500);
      }
    }),
  );
  assert.equal(await page.locator("#companion .glass canvas").getAttribute("width"), "480");
  const aspectOf = (toy) =>
    page.locator(`#${toy} .glass`).evaluate((glass) => getComputedStyle(glass).aspectRatio);
  assert.equal(await aspectOf("companion"), "2 / 1");
  assert.equal(await aspectOf("matrix"), "1 / 1");
  const eyesFaults = await page.locator("#companion .faults").textContent();
  assert.match(eyesFaults, /panel-reset/);
  assert.doesNotMatch(eyesFaults, /touch-|matrix-|adc-/);
  assert(await page.locator("#companion .battery").isHidden());
  assert(await page.locator("#matrix .battery").isVisible());
});

test("messages and the keys are in view, and so is a server that has stopped", async (t) => {
  const server = await startPlay();
  t.after(server.close);
  const page = await visit(t, browser, server.url);
  const companion = page.locator("#companion");
  await drop(companion, "still.csv", "t (s),ax (g),ay (g),az (g)\n0,0,1,0\n0.1,0,1,0\n");
  await waitForText(companion.locator(".notice"), /Playing/);
  for (const part of ["#keys", "#companion .notice", "#companion .stage", "#companion .moves"]) {
    assert(await isInView(page.locator(part)), part);
  }
  await press(companion, "Dismiss");
  await waitForText(companion.locator(".notice"), /^$/);

  await waitForText(companion.locator(".fps b"), /FPS/);
  server.close();
  for (const card of [companion, page.locator("#matrix")]) {
    await waitForText(card.locator(".banner"), /does not answer/);
    assert(await isInView(card.getByRole("button", { name: "Reload" })));
    assert.equal(await card.locator(".state").textContent(), "stopped");
    assert.equal(await card.locator(".fps b").textContent(), "–");
    assert(await card.getByRole("switch", { name: "Power" }).isDisabled());
  }
});
