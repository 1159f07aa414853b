import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, readdirSync, statSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { after, test } from "node:test";
import { ROOT, TILTOY, pollUntil, startPlay } from "./support/harness.js";

const play = await startPlay();
after(play.close);

const UPGRADE = {
  connection: "upgrade",
  upgrade: "websocket",
  "sec-websocket-version": 13,
  "sec-websocket-key": "dGlsdG95dGlsdG95dGlsdA==",
};

/** Always asks the server that this file started, whatever the headers say. */
function ask(path, headers = {}) {
  return new Promise((resolve, reject) => {
    const request = get(play.url, { path, headers, agent: false });
    request.on("response", (response) => resolve({ status: response.resume().statusCode }));
    request.on("upgrade", (_, socket) => resolve({ status: 101, socket }));
    request.on("error", reject);
  });
}

test("every file of the page is in the program, and nothing else is served", async () => {
  const web = join(ROOT, "crates/tiltoy/web");
  const entries = readdirSync(web, { recursive: true });
  const files = entries.filter((name) => statSync(join(web, name)).isFile());
  for (const name of files) {
    const response = await fetch(play.url + name);
    const served = Buffer.from(await response.arrayBuffer());
    assert(served.equals(readFileSync(join(web, name))), name);
  }
  assert.equal((await ask("/../Cargo.toml")).status, 404);
});

test("other hosts and origins are refused", async () => {
  const foreignHeaders = [
    { host: "toy.invalid" },
    { host: "localhost.invalid", origin: "http://localhost.invalid" },
    { origin: "http://toy.invalid" },
    { origin: "http://127.0.0.1:1" },
    { origin: "null" },
  ];
  for (const headers of foreignHeaders) {
    assert.equal((await ask("/", headers)).status, 403, JSON.stringify(headers));
    assert.equal(
      (await ask("/session", { ...UPGRADE, ...headers })).status,
      403,
      JSON.stringify(headers),
    );
  }
  assert.equal((await ask("/", { host: `localhost:${new URL(play.url).port}` })).status, 200);
});

test(
  "a message past the limit ends its session before it is read",
  { timeout: 60_000 },
  async () => {
    const { socket } = await ask("/session", UPGRADE);
    const headerOfOneGibibyte = [0x82, 0xff, 0, 0, 0, 0, 0x40, 0, 0, 0, 1, 2, 3, 4];
    socket.resume().write(Buffer.from(headerOfOneGibibyte));
    await once(socket, "close");
  },
);

test("sessions are limited, and a closed one frees its place", async () => {
  const open = () =>
    pollUntil(
      () => ask("/session", UPGRADE),
      ({ status }) => status === 101,
    );
  const sessions = [];
  while (sessions.length < 16) sessions.push(await open());
  assert.equal((await ask("/session", UPGRADE)).status, 503);
  for (const { socket } of sessions) socket.destroy();
  (await open()).socket.destroy();
});

test("bare tiltoy carries on with no display, and moves on from a busy port", async (t) => {
  const first = await startPlay([], { env: {} });
  const second = await startPlay([], { env: {} });
  t.after(() => [first, second].forEach((server) => server.close()));
  assert.notEqual(first.url, second.url);
  assert.match(second.url, /^http:\/\/127\.0\.0\.1:/);
  assert.equal((await fetch(second.url)).status, 200);
});

test("a port that was asked for and is busy, or an unknown board, is named", () => {
  for (const [option, value] of [
    ["--port", new URL(play.url).port],
    ["--board", "nonesuch"],
  ]) {
    const { status, stderr } = spawnSync(TILTOY, ["play", "--no-open", option, value], {
      encoding: "utf8",
      timeout: 60_000,
    });
    assert.equal(status, 2);
    assert(stderr.includes(value), stderr);
  }
});
