// The npm package's own tests, and its demo in Chromium. They run in a folder that has installed the package.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { test } from "node:test";
import { chromium } from "playwright-core";
import { TileweldError, World } from "tileweld";
import { dig } from "./dig.js";

const square = [{ x: 0, y: 0 }, { x: 16, y: 0 }, { x: 16, y: 16 }, { x: 0, y: 16 }];
const plan = { width: 2, height: 1, tiles: [[{ points: square, material: "ice" }], []], layers: [{ name: "Ground", cells: [1, 2] }] };

test("a world made in code answers queries", async () => {
  const world = await World.create(plan);
  assert.deepEqual(world.update().added[0].points, [...square, square[0]]);
  assert.ok(world.hitsPoint({ x: 1, y: 1 }) && !world.hitsPoint({ x: 1, y: 1 }, { group: "water" }));
  assert.ok(world.hitsCircle({ x: 18, y: 8 }, 2) && !world.hitsRectangle({ x: 17, y: 0 }, { x: 20, y: 9 }));
  assert.equal(world.sourceOf(world.castRay({ x: 40, y: 8 }, { x: 0, y: 8 })).material, "ice");
  assert.deepEqual(world.cellCentre(0, world.cellAt(world.findLayer("Ground"), { x: 17, y: 1 })), { x: 24, y: 8 });
  world.setTile(0, { x: 1, y: 0 }, 0x80000001);
  assert.equal(world.tile(0, { x: 1, y: 0 }), 0x80000001);
  world.dropLevel(world.levels()[0].name);
  assert.deepEqual(world.update(), { removed: [1], added: [], redrawn: [] });
  assert.deepEqual(world.warnings(), []);
  world.destroy();
  assert.throws(() => world.update(), /destroyed/);
});

test("the manual's example digs", async (context) => {
  const log = context.mock.method(console, "log", () => {});
  await dig(readFileSync(process.env.TILEWELD_LEVEL));
  assert.deepEqual(log.mock.calls[1].arguments, ["dug at y = 224: 1 added"]);
});

test("bad input throws, and the next call works", async () => {
  await assert.rejects(World.load("<map/>"), /only the format runtime/);
  await assert.rejects(World.load(`{"format": "tileweld-runtime", "version": 1, "levels": 3}`), /levels: it must be an array/);
  await assert.rejects(World.create({ ...plan, width: 3 }), TileweldError);
  const world = await World.create(plan);
  assert.throws(() => world.findLayer("Höhle"), /no tile layer is called "Höhle"/);
  assert.throws(() => world.hitsCircle({ x: 0, y: 0 }, 1, { oneWays: "up" }), /not one of/);
  assert.throws(() => world.setTile(0, { x: NaN, y: 0 }, 1), /not a whole number/);
  assert.throws(() => world.tile(undefined, { x: 0, y: 0 }), TileweldError);
  assert.equal(world.findLayer("Ground"), 0);
});

test("results stay right when the memory grows", async () => {
  const side = 1500;
  const cells = Uint32Array.from({ length: side * side }, (_, index) => +(index % 3 === 0));
  const world = await World.create({ ...plan, width: side, height: side, layers: [{ name: "Bars", cells }] });
  assert.ok(world.update().added.every(({ points }) => points.every(({ x }) => x % 16 === 0 && x <= side * 16)));
  assert.ok(world.hitsPoint({ x: 48 * 499 + 1, y: 23999 }));
});

test("the demo digs", async (context) => {
  const types = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };
  const server = createServer((request, response) => {
    const file = join(process.env.TILEWELD_PACKAGE, new URL(request.url, "http://localhost").pathname);
    response.setHeader("Content-Type", types[extname(file)] ?? "application/octet-stream");
    response.end(readFileSync(file));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const browser = await chromium.launch({ executablePath: process.env.TILEWELD_CHROMIUM });
  context.after(() => Promise.all([browser.close(), server.close()]));
  const page = await browser.newPage({ viewport: { width: 1100, height: 560 } });
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  await page.goto(`http://127.0.0.1:${server.address().port}/demo/index.html`);
  await page.getByText(/removed 0 and added/).waitFor();

  const box = await page.locator("canvas").boundingBox();
  const drag = async (...shares) => {
    for (const [index, [x, y]] of shares.entries()) {
      await page.mouse.move(box.x + x * box.width, box.y + y * box.height, { steps: 12 });
      await (index === 0 ? page.mouse.down() : undefined);
    }
    await page.mouse.up();
  };
  await drag([0.36, 0.62], [0.42, 0.86], [0.56, 0.86], [0.58, 0.7]);
  await page.getByText(/removed [1-9]/).waitFor();
  await page.getByLabel("Drop balls").check();
  await drag([0.3, 0.4], [0.4, 0.4]);
  await page.waitForTimeout(900);
  await page.screenshot({ path: join(process.env.TILEWELD_PACKAGE, "..", "demo.png") });
  assert.deepEqual(errors, []);
});
