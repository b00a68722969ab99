// Times what main.cpp does, through the npm package: node dig.mjs PACKAGE_FOLDER LEVEL CELLS_A_SIDE
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

const [folder, file, side] = process.argv.slice(2);
const { World, init } = await import(pathToFileURL(resolve(folder, "tileweld.js")));
await init();

let start = performance.now();
const world = await World.load(readFileSync(file));
const loadMs = performance.now() - start;
world.update();

const layer = world.layers().length - 1;
let seed = 1;
const random = () => (seed = (seed * 48271) % 2147483647) % Number(side);
const microseconds = [];
for (let attempt = 0; attempt < 4000; ++attempt) {
  const cell = { x: random(), y: random() };
  if (world.tile(layer, cell) !== 0) {
    start = performance.now();
    world.setTile(layer, cell, 0);
    world.update();
    microseconds.push(1000 * (performance.now() - start));
  }
}
microseconds.sort((first, second) => first - second);
const percentile = (share) => microseconds[Math.floor(share * microseconds.length)];
console.log(JSON.stringify({ loadMs, digP50Us: percentile(0.5), digP99Us: percentile(0.99) }));
