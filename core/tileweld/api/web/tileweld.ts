import createCore from "./core.js";
import { id, Memory, text, TileweldError, Type, unsigned, whole } from "./memory.js";
import * as c from "./structs.js";
import type * as types from "./types.js";

export * from "./types.js";

export { TileweldError };

let started: Promise<Memory> | undefined;

/** Loads the WebAssembly. Call it first only if a bundler has moved `core.wasm`, to say where it is. */
export async function init(wasmUrl?: string): Promise<void> {
  started ??= createCore(wasmUrl ? { locateFile: () => wasmUrl } : {}).then((core) => new Memory(core));
  await started.catch((error: unknown) => {
    started = undefined;
    throw error;
  });
}

function checked(memory: Memory, result: number): number {
  const error = memory.core._tw_GetError();
  if (error !== 0) {
    throw new TileweldError(memory.textAt(error));
  }
  return result;
}

/** A map and its collision. Its memory is not collected, so `destroy` it when you are done. */
export class World {
  private constructor(
    private readonly memory: Memory,
    private readonly handle: number,
  ) {}

  /** From the content of an export in the format `runtime`. */
  static load(content: ArrayBuffer | Uint8Array | string, options: types.LoadOptions = {}): Promise<World> {
    const bytes = typeof content === "string" ? new TextEncoder().encode(content) : new Uint8Array(content);
    return World.make((memory) =>
      memory.core._tw_LoadWorldFromMemory(memory.putBytes(bytes), bytes.length, memory.put(c.loadDef, options)),
    );
  }

  static create(plan: types.Plan): Promise<World> {
    return World.make((memory) => {
      const shapes = plan.tiles.flatMap((own, index) => own.map((shape) => ({ ...shape, tile: index + 1 })));
      const layers = plan.layers.map(({ name, cells }) => {
        if (cells && cells.length !== (plan.width ?? 0) * (plan.height ?? 0)) {
          throw new TileweldError(`layer "${name}": it has ${cells.length} cells, and not the map's width times its height`);
        }
        return { name, cells: cells ? memory.putAll(unsigned, cells) : 0 };
      });
      return memory.core._tw_CreateWorld(memory.put(c.worldDef, { ...plan, tileCount: plan.tiles.length, shapes, layers }));
    });
  }

  private static async make(create: (memory: Memory) => number): Promise<World> {
    await init();
    const memory = await started!;
    try {
      return new World(memory, checked(memory, create(memory)));
    } finally {
      memory.release();
    }
  }

  destroy(): void {
    checked(this.memory, this.memory.core._tw_DestroyWorld(this.handle));
  }

  /** What was wrong with the file, but did not stop it loading. */
  warnings(): string[] {
    return this.list("GetWarnings", text);
  }

  bounds(): types.Area {
    return this.value("GetBounds", c.area);
  }

  levels(): types.Level[] {
    return this.list("GetLevels", c.level);
  }

  /** The tile layers, bottom first. Each LDtk IntGrid value is one. A `layer` is an index into these. */
  layers(): types.Layer[] {
    return this.list("GetLayers", c.layer);
  }

  objects(): types.MapObject[] {
    return this.list("GetObjects", c.object);
  }

  findLayer(name: string, level?: string): number {
    return this.call("FindLayer", this.memory.putText(name), this.memory.putText(level));
  }

  cellAt(layer: number, point: types.Vector): types.Cell {
    return this.value("GetCellAt", c.cell, whole(layer), this.point(point));
  }

  cellCentre(layer: number, cell: types.Cell): types.Vector {
    return this.value("GetCellCentre", c.vector, whole(layer), this.memory.put(c.cell, cell));
  }

  /** 0 is an empty cell. */
  tile(layer: number, cell: types.Cell): number {
    return this.call("GetTile", whole(layer), this.memory.put(c.cell, cell)) >>> 0;
  }

  tileInfo(layer: number, tile: number): types.TileInfo {
    return c.tile.read(this.memory, this.call("GetTileInfo", whole(layer), whole(tile)));
  }

  /** What to draw for those cells, in order. */
  tilesIn(area: types.CellArea): types.DrawnTile[] {
    return this.list("GetTilesIn", c.drawnTile, this.memory.put(c.cellArea, area));
  }

  /** This, `addLevel` and `dropLevel` change the collision at the next `update`. */
  setTile(layer: number, cell: types.Cell, tile: number): void {
    this.call("SetTile", whole(layer), this.memory.put(c.cell, cell), whole(tile));
  }

  addLevel(name: string): void {
    this.call("AddLevel", this.memory.putText(name));
  }

  dropLevel(name: string): void {
    this.call("DropLevel", this.memory.putText(name));
  }

  /** Which outlines have gone and come. The first call adds them all. */
  update(): types.Changes {
    const { memory } = this;
    const changes = c.changes.read(memory, this.call("Update"));
    return {
      removed: memory.listAt(id, changes.removed, changes.removedCount),
      added: memory.listAt(c.outline, changes.added, changes.addedCount),
      redrawn: memory.listAt(c.cellArea, changes.redrawn, changes.redrawnCount),
    };
  }

  /** The shortest way for a disc; empty if there is none. */
  findPath(from: types.Vector, to: types.Vector, radius: number): types.Vector[] {
    return this.list("FindPath", c.vector, this.point(from), this.point(to), radius);
  }

  hitsPoint(point: types.Vector, filter?: types.Filter): boolean {
    return this.call("HitsPoint", this.point(point), this.filter(filter)) !== 0;
  }

  hitsCircle(centre: types.Vector, radius: number, filter?: types.Filter): boolean {
    return this.call("HitsCircle", this.point(centre), radius, this.filter(filter)) !== 0;
  }

  hitsRectangle(corner: types.Vector, opposite: types.Vector, filter?: types.Filter): boolean {
    return this.call("HitsRectangle", this.point(corner), this.point(opposite), this.filter(filter)) !== 0;
  }

  castRay(from: types.Vector, to: types.Vector, filter?: types.Filter): types.Contact | undefined {
    return this.cast("CastRay", this.point(from), this.point(to), this.filter(filter));
  }

  /** Moves the box's centre. To slide along a surface, or leave it, is no hit. */
  castBox(size: types.Vector, from: types.Vector, to: types.Vector, filter?: types.Filter): types.Contact | undefined {
    return this.cast("CastBox", this.point(size), this.point(from), this.point(to), this.filter(filter));
  }

  castCircle(radius: number, from: types.Vector, to: types.Vector, filter?: types.Filter): types.Contact | undefined {
    return this.cast("CastCircle", radius, this.point(from), this.point(to), this.filter(filter));
  }

  /** The cell or object that was hit, and its material. */
  sourceOf(contact: types.Contact): types.Source | undefined {
    const { found, ...source } = this.value("GetSource", c.source, this.memory.put(c.contact, contact));
    const ifSet = (number: number): number | undefined => (number >= 0 ? number : undefined);
    return found ? { ...source, friction: ifSet(source.friction), restitution: ifSet(source.restitution) } : undefined;
  }

  private point(point: types.Vector): number {
    return this.memory.put(c.vector, point);
  }

  private filter(filter: types.Filter | undefined): number {
    return this.memory.put(c.filter, filter);
  }

  /** Calls a C function, reads its result, and gives back the memory of its arguments. */
  private invoke<T>(name: string, values: number[], read: (result: number) => T): T {
    try {
      return read(checked(this.memory, this.memory.core[`_twWorld_${name}`](...values)));
    } finally {
      this.memory.release();
    }
  }

  private call(name: string, ...values: number[]): number {
    return this.invoke(name, [this.handle, ...values], (result) => result);
  }

  private value<T>(name: string, type: Type<T>, ...values: number[]): T {
    const at = this.memory.borrow(type.size);
    return this.invoke(name, [at, this.handle, ...values], () => type.read(this.memory, at));
  }

  private list<T>(name: string, type: Type<T>, ...values: number[]): T[] {
    const { memory } = this;
    const at = memory.borrow(unsigned.size);
    return this.invoke(name, [this.handle, ...values, at], (count) => memory.listAt(type, unsigned.read(memory, at), count));
  }

  private cast(name: string, ...values: number[]): types.Contact | undefined {
    const { hit, ...contact } = this.value(name, c.contact, ...values);
    return hit ? contact : undefined;
  }
}
