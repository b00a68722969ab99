// C's types as they lie in WebAssembly's memory. A struct is passed and returned through a pointer.
import type { Core } from "./core.js";

/** A bad file or argument. */
export class TileweldError extends Error {
  override name = "TileweldError";
}

/** WebAssembly would take anything else as some other number. */
export function whole(value: number): number {
  if (!Number.isInteger(value) || value < -(2 ** 31) || value >= 2 ** 32) {
    throw new TileweldError(`${value} is not a whole number of 32 bits`);
  }
  return value;
}

export class Memory {
  private view: DataView;
  private borrowed: number[] = [];
  private readonly decoder = new TextDecoder();

  constructor(readonly core: Core) {
    this.view = new DataView(core.HEAPU8.buffer);
  }

  /** Any call may grow the memory, so ask again after each. */
  get data(): DataView {
    if (this.view.buffer !== this.core.HEAPU8.buffer) {
      this.view = new DataView(this.core.HEAPU8.buffer);
    }
    return this.view;
  }

  /** It lasts until `release`. */
  borrow(size: number): number {
    const at = this.core._malloc(Math.max(size, 1));
    if (at === 0) {
      throw new RangeError("there is not enough memory");
    }
    this.borrowed.push(at);
    return at;
  }

  release(): void {
    this.borrowed.splice(0).forEach((at) => this.core._free(at));
  }

  /** A borrowed copy, with a zero after it. */
  putBytes(bytes: Uint8Array): number {
    const at = this.borrow(bytes.length + 1);
    this.core.HEAPU8.set(bytes, at);
    this.core.HEAPU8[at + bytes.length] = 0;
    return at;
  }

  putText(value: string | undefined): number {
    return value ? this.putBytes(new TextEncoder().encode(value)) : 0;
  }

  putAll<T>(type: Type<T>, values: ArrayLike<Partial<T> | undefined>): number {
    const at = this.borrow(type.size * values.length);
    for (let index = 0; index < values.length; ++index) {
      type.write(this, at + index * type.size, values[index]);
    }
    return at;
  }

  put<T>(type: Type<T>, value: Partial<T> | undefined): number {
    return this.putAll(type, [value]);
  }

  textAt(at: number): string {
    const heap = this.core.HEAPU8;
    return at === 0 ? "" : this.decoder.decode(heap.subarray(at, heap.indexOf(0, at)));
  }

  listAt<T>(type: Type<T>, at: number, count: number): T[] {
    return Array.from({ length: count }, (_, index) => type.read(this, at + index * type.size));
  }
}

/** What is left out is written as zero. */
export interface Type<T> {
  size: number;
  alignment: number;
  read(memory: Memory, at: number): T;
  write(memory: Memory, at: number, value: Partial<T> | undefined): void;
}

function scalar<T>(size: number, read: Type<T>["read"], write: (memory: Memory, at: number, value?: T) => void): Type<T> {
  return { size, alignment: size, read, write: write as Type<T>["write"] };
}

export const int = scalar<number>(
  4,
  (memory, at) => memory.data.getInt32(at, true),
  (memory, at, value) => memory.data.setInt32(at, whole(value ?? 0), true),
);
/** A pointer too. */
export const unsigned = scalar<number>(4, (memory, at) => memory.data.getUint32(at, true), int.write);
export const double = scalar<number>(
  8,
  (memory, at) => memory.data.getFloat64(at, true),
  (memory, at, value) => memory.data.setFloat64(at, value ?? 0, true),
);
export const id = scalar<number>(
  8,
  (memory, at) => Number(memory.data.getBigUint64(at, true)),
  (memory, at, value) => memory.data.setBigUint64(at, BigInt(value ?? 0), true),
);
export const bool = scalar<boolean>(
  1,
  (memory, at) => memory.data.getUint8(at) !== 0,
  (memory, at, value) => memory.data.setUint8(at, value ? 1 : 0),
);
export const text = scalar<string>(
  4,
  (memory, at) => memory.textAt(unsigned.read(memory, at)),
  (memory, at, value) => int.write(memory, at, memory.putText(value)),
);

/** An enum, by its names in order. */
export function choice<Name extends string>(...names: Name[]): Type<Name> {
  return scalar<Name>(
    4,
    (memory, at) => names[int.read(memory, at)],
    (memory, at, value = names[0]) => {
      if (!names.includes(value)) {
        throw new TileweldError(`"${value}" is not one of ${names.join(", ")}`);
      }
      int.write(memory, at, names.indexOf(value));
    },
  );
}

/** A pointer, and after it the number of items. */
export function list<T>(item: Type<T>): Type<T[]> {
  return {
    size: 8,
    alignment: 4,
    read: (memory, at) => memory.listAt(item, unsigned.read(memory, at), int.read(memory, at + 4)),
    write(memory, at, values = []) {
      int.write(memory, at, memory.putAll(item, values));
      int.write(memory, at + 4, values.length);
    },
  };
}

/** The fields are in C's order. */
export function struct<T>(fields: { [Name in keyof T]-?: Type<T[Name]> }): Type<T> {
  const aligned = (offset: number, alignment: number): number => Math.ceil(offset / alignment) * alignment;
  let end = 0;
  const members = (Object.entries(fields) as [keyof T, Type<T[keyof T]>][]).map(([name, type]) => {
    const offset = aligned(end, type.alignment);
    end = offset + type.size;
    return { name, type, offset };
  });
  const alignment = Math.max(...members.map(({ type }) => type.alignment));
  return {
    size: aligned(end, alignment),
    alignment,
    read(memory, at) {
      const value = {} as T;
      for (const { name, type, offset } of members) {
        value[name] = type.read(memory, at + offset);
      }
      return value;
    },
    write(memory, at, value) {
      for (const { name, type, offset } of members) {
        type.write(memory, at + offset, value?.[name]);
      }
    },
  };
}
