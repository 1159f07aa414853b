import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  TILTOY,
  builtInFile,
  chooseBoard,
  downloadBy,
  openDrawer,
  waitForPlay,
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

test("a saved scenario is one file, and plays twice to the picture that was shown", async (t) => {
  const page = await visit(t, browser, play.url);
  const companion = page.locator("#companion");
  await type(companion, "set balls 4");
  await pollUntil(() => readdirSync(play.data).join(), /companion.bin/);
  await page.reload();
  await waitForPlay(page);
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
  const file = await downloadBy(companion, "Save as a scenario");
  const [, name] = /tiltoy run (\S+)$/.exec(
    await waitForText(companion.locator(".notice"), /Saved/),
  );
  assert.equal(name, file.suggestedFilename());
  await file.saveAs(join(folder, name));
  assert.match(
    readFileSync(join(folder, name), "latin1"),
    /saved = .*touch = .*(recording = "\w+-Raw-Data.csv".*){2}.*shake = /s,
  );
  for (const png of ["first.png", "second.png"]) {
    execFileSync(TILTOY, ["run", name, "--png", png], { cwd: folder });
    assert.deepEqual(
      await measurePicture(page, readFileSync(join(folder, png))),
      await measurePicture(page, await pictureOf(companion)),
    );
  }
});

test("a picture and a clip can be saved, and a drop that is no recording is named", async (t) => {
  const page = await visit(t, browser, play.url);
  const companion = page.locator("#companion");
  await type(companion, "mode sandbox");
  await waitForPicture(companion, ({ count }) => count > 5000);
  await openDrawer(companion, "files");
  const png = readFileSync(await (await downloadBy(companion, "Save a picture")).path());
  assert((await measurePicture(page, png)).count > 4 * 5000);
  const clip = readFileSync(await (await downloadBy(companion, "Save the last 6 s")).path());
  const viewer = await page.context().newPage();
  const shown = await viewer.evaluate(async (base64) => {
    const video = Object.assign(document.createElement("video"), { muted: true });
    video.src = `data:video/mp4;base64,${base64}`;
    await video.play();
    return [video.videoWidth, video.videoHeight];
  }, clip.toString("base64"));
  assert.deepEqual(shown, [640, 480]);
  await viewer.close();

  await drop(companion, "tilt.toml", "seed = 1");
  await waitForText(companion.locator(".notice.bad"), /not a recording.*tiltoy run/);
  const { x, y } = await companion.locator(".stage").boundingBox();
  const devtools = await page.context().newCDPSession(page);
  const data = { items: [], files: [temporaryFolder(t)], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await devtools.send("Input.dispatchDragEvent", {
      type,
      x: x + 20,
      y: Math.max(y, 0) + 20,
      data,
    });
  }
  await waitForText(companion.locator(".notice.bad"), /is a folder/);
});

test("a board that comes with a cell has its hours worked out from that cell", async (t) => {
  const companion = (await visit(t, browser, play.url)).locator("#companion");
  await waitForText(companion.locator(".cell-mah"), /^1000$/);
  await chooseBoard(companion, "m5-sticks3");
  await waitForText(companion.locator(".cell-mah"), /^250$/);
  // Two thirds of it are left, and the toy draws about 100 mA.
  await waitForText(companion.locator(".run-time"), /^1\.\d h$/);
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
  await waitForText(companion.locator(".notice"), /^Played still.csv/);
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
