/** What Emscripten makes of `<tileweld/tileweld.h>`. Each C function has an underscore before its name. */
export type Core = { HEAPU8: Uint8Array } & { [name: `_${string}`]: (...values: number[]) => number };

export default function createCore(options: { locateFile?: () => string }): Promise<Core>;
