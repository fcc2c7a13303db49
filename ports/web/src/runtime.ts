// The one instance of mote.wasm, which every world, effect and renderer of the page shares.
import { MoteError } from "./errors.js";
import type { PlayExports } from "./exports.js";
import { Loader } from "./loader.js";
import { Module, packageFile } from "./module.js";
import { webGlImports } from "./webgl.js";

export const wasm = new Module<PlayExports>();
export const loader = new Loader(wasm);

let starting: Promise<unknown> | undefined;
let started = false;

/**
 * Fetches and compiles mote's WebAssembly, once. Loading a file does this too.
 *
 * @param source Where mote.wasm is, or its bytes, if it is not beside the script.
 */
export async function init(source?: URL | string | BufferSource): Promise<void> {
    starting ??= wasm.instantiate(source ?? packageFile(new URL("./mote.wasm", import.meta.url)), {
        ...loader.imports,
        ...webGlImports(wasm),
    });
    try {
        await starting;
        started = true;
    } catch (error) {
        starting = undefined;
        throw error;
    }
}

export function requireInit(): void {
    if (!started) {
        throw new MoteError("invalid", "mote has not started; await init() or loadEffect() first");
    }
}
