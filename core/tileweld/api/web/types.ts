// Map pixels, with y down. `<tileweld/World.h>` has the finer points of each.

export interface Vector {
  x: number;
  y: number;
}

/** A column and a row. */
export type Cell = Vector;

export interface Area {
  topLeft: Vector;
  bottomRight: Vector;
}

/** The cells of a layer from one corner to the other, both included. */
export interface CellArea {
  layer: number;
  first: Cell;
  last: Cell;
}

export type OutlineKind = "boundary" | "polyline" | "oneWay";

/** A chain of edges, for one physics body. Solid lies on its right hand. */
export interface Outline {
  id: number;
  group: string;
  /** A loop repeats its first point. */
  points: Vector[];
  kind: OutlineKind;
  /** Ghost vertices. */
  before: Vector;
  after: Vector;
  isSensor: boolean;
}

export interface Changes {
  removed: number[];
  added: Outline[];
  /** Where LDtk's rules have drawn other tiles. */
  redrawn: CellArea[];
}

/** The members of a class or a list are named as in `loot[0].count`. An object is its id. */
export type Properties = Record<string, string | number | boolean>;

export interface Level {
  name: string;
  bounds: Area;
  isAdded: boolean;
  properties: Properties;
}

export interface Layer {
  name: string;
  level: number;
  /** Cells; 0 on an infinite map. */
  width: number;
  height: number;
  cellSize: Vector;
  /** Of an LDtk IntGrid. Any tile but 0 sets it. */
  isValue: boolean;
}

export interface MapObject {
  id: number;
  level: number;
  name: string;
  className: string;
  layer: string;
  position: Vector;
  size: Vector;
  /** Degrees clockwise. */
  rotation: number;
  /** "kinematic", "dynamic" or "". */
  body: string;
  properties: Properties;
}

export interface TileInfo {
  tileset: string;
  id: number;
  className: string;
  /** From the folder of the level's file. */
  image: string;
  imagePart: Area;
  properties: Properties;
}

export interface DrawnTile {
  cell: Cell;
  /** Tiled's global id. Bit 31 mirrors x, bit 30 y, and bit 29 swaps them. */
  tile: number;
  topLeft: Vector;
  opacity: number;
}

export interface Filter {
  /** By default, all that block. */
  group?: string;
  /** By default they stop only casts that come from above. */
  oneWays?: "fromAbove" | "hit" | "ignored";
}

export interface Contact {
  point: Vector;
  /** (0, 0) if the cast starts inside. */
  normal: Vector;
  distance: number;
  /** Move a swept body out by this much, along the normal. */
  depth: number;
  group: string;
  kind: OutlineKind;
}

export interface Source {
  level: number;
  /** -1 for an object or the border. */
  layer: number;
  cell: Cell;
  tile: number;
  /** Its id, or 0. */
  object: number;
  material: string;
  friction?: number;
  restitution?: number;
}

export interface LoadOptions {
  /** That level of a world alone. */
  level?: string;
  /** No level collides until `addLevel`. */
  startsEmpty?: boolean;
}

export interface Shape {
  /** From the top-left corner of the tile. */
  points: Vector[];
  kind?: OutlineKind;
  group?: string;
  material?: string;
}

/** An orthogonal map that is made in code. */
export interface Plan {
  /** Cells. Without them the map is infinite. */
  width?: number;
  height?: number;
  /** Pixels; 16 by default. */
  tileWidth?: number;
  tileHeight?: number;
  /** The first has the id 1. */
  tiles: Shape[][];
  /** Cells are row by row. */
  layers: { name: string; cells?: ArrayLike<number> }[];
}
