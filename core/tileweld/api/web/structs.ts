// The structs of `<tileweld/tileweld.h>`, field for field.
import { bool, choice, double, id, int, list, struct, text, Type, unsigned } from "./memory.js";
import type * as types from "./types.js";

export const vector = struct<types.Vector>({ x: double, y: double });
export const cell = struct<types.Cell>({ x: int, y: int });
export const area = struct<types.Area>({ topLeft: vector, bottomRight: vector });
export const cellArea = struct<types.CellArea>({ layer: int, first: cell, last: cell });
const kind = choice("boundary", "polyline", "oneWay");

const propertyKind = choice("text", "switch", "number", "color", "file", "object");
const propertyList = list(struct({ name: text, kind: propertyKind, text, number: double }));
const properties: Type<types.Properties> = {
  ...propertyList,
  read: (memory, at) =>
    Object.fromEntries(
      propertyList.read(memory, at).map((each) => {
        const isNumber = each.kind === "number" || each.kind === "object";
        return [each.name, each.kind === "switch" ? each.number !== 0 : isNumber ? each.number : each.text];
      }),
    ),
  write() {
    throw new TypeError("properties are only read");
  },
};

export const loadDef = struct({
  level: text,
  world: text,
  depth: unsigned,
  startsEmpty: bool,
  readFile: unsigned,
  listFolder: unsigned,
  context: unsigned,
});
export const worldDef = struct({
  width: int,
  height: int,
  tileWidth: int,
  tileHeight: int,
  tileCount: int,
  shapes: list(struct<types.Shape & { tile: number }>({ tile: unsigned, points: list(vector), kind, group: text, material: text })),
  layers: list(struct({ name: text, cells: unsigned })),
});

export const level = struct<types.Level>({ name: text, bounds: area, isAdded: bool, properties });
export const layer = struct<types.Layer>({ name: text, level: int, width: int, height: int, cellSize: vector, isValue: bool });
export const object = struct<types.MapObject>({
  id: int,
  level: int,
  name: text,
  className: text,
  layer: text,
  position: vector,
  size: vector,
  rotation: double,
  body: text,
  properties,
});
export const tile = struct<types.TileInfo>({ tileset: text, id: int, className: text, image: text, imagePart: area, properties });
export const drawnTile = struct<types.DrawnTile>({ cell, tile: unsigned, topLeft: vector, opacity: double });

/** An update brings hundreds of points, so they are read in a loop of their own. */
const points: Type<types.Vector[]> = {
  ...list(vector),
  read(memory, at) {
    const numbers = new Float64Array(memory.data.buffer, unsigned.read(memory, at), 2 * int.read(memory, at + 4));
    const result: types.Vector[] = [];
    for (let index = 0; index < numbers.length; index += 2) {
      result.push({ x: numbers[index], y: numbers[index + 1] });
    }
    return result;
  },
};
export const outline = struct<types.Outline>({ id, group: text, points, kind, before: vector, after: vector, isSensor: bool });
export const changes = struct({
  removed: unsigned,
  added: unsigned,
  redrawn: unsigned,
  removedCount: int,
  addedCount: int,
  redrawnCount: int,
});

export const filter = struct<types.Filter>({ group: text, oneWays: choice("fromAbove", "hit", "ignored") });
export const contact = struct({ point: vector, normal: vector, distance: double, depth: double, group: text, kind, hit: bool });
export const source = struct({
  level: int,
  layer: int,
  cell,
  tile: unsigned,
  object: int,
  material: text,
  friction: double,
  restitution: double,
  found: bool,
});
