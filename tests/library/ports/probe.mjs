// Prints what probe.c does, through the npm package.
import { readFileSync } from "node:fs";
import { World } from "tileweld";

const lines = [];
const print = (...words) => lines.push(words.join(" "));
const units = (pixels) => Math.floor(pixels * 256 + 0.5);
const point = ({ x, y }) => `${units(x)},${units(y)}`;
const properties = (all) =>
  Object.entries(all).map(([name, value]) => `${name}=${typeof value === "number" ? units(value % 1e6) : value}`);

const world = await World.load(readFileSync(process.argv[2]));

function printUpdate() {
  const { removed, added, redrawn } = world.update();
  removed.forEach((id) => print("-", id));
  for (const outline of added) {
    print("+", outline.id, outline.points.map(point).join(" "));
    print("of", outline.group, +(outline.kind === "oneWay"), +outline.isSensor, point(outline.before), point(outline.after));
  }
  redrawn.flatMap((area) => world.tilesIn(area)).forEach(({ tile, topLeft }) => print("drawn", tile, point(topLeft)));
}

function printContact(name, contact) {
  if (contact) {
    print(name, contact.group, units(contact.distance), point(contact.point), point(contact.normal));
  }
}

world.levels().forEach(({ name, bounds }) => print("level", name, point(bounds.topLeft), point(bounds.bottomRight)));
world.layers().forEach((each) => print("layer", each.name, each.level, `${each.width}x${each.height}`, +each.isValue));
for (const each of world.objects()) {
  const { id, name, className, layer, body } = each;
  print("object", id, name, className, layer, body, point(each.position), point(each.size), ...properties(each.properties));
}
printUpdate();
for (let blow = 0; blow < 24; ++blow) {
  const [from, to] = [-4096, 65536].map((y) => ({ x: 24 + 41 * blow, y }));
  const contact = world.castRay(from, to);
  printContact("ray", contact);
  printContact("box", world.castBox({ x: 10, y: 14 }, from, to));
  printContact("circle", world.castCircle(6, from, to, { oneWays: "ignored" }));
  const source = contact && world.sourceOf(contact);
  if (source?.layer >= 0) {
    const own = ifItWorks(() => world.tileInfo(source.layer, source.tile).properties) ?? {};
    print("cell", source.layer, `${source.cell.x},${source.cell.y}`, source.material, ...properties(own));
    world.setTile(source.layer, source.cell, 0);
    printUpdate();
  }
}
ifItWorks(() => world.findPath({ x: 40, y: 40 }, { x: 200, y: 90 }, 3))?.forEach((each) => print("path", point(each)));
world.destroy();
console.log(lines.join("\n"));

/** A map may show a tile that its tileset lacks, or be too small for the disc. */
function ifItWorks(call) {
  try {
    return call();
  } catch (error) {
    if (error.name !== "TileweldError") {
      throw error;
    }
  }
}
