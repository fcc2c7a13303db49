// Writing effects. Games seldom do, so the writers are in a module of their own, fetched on first use. It has its own
// memory, and reads the effect's files again.
import { zlibSync } from "fflate";
import type { Effect } from "./effect.js";
import { MoteError } from "./errors.js";
import type { Pointer, SaveExports } from "./exports.js";
import { Loader, type PackingOptions } from "./loader.js";
import { Module, packageFile } from "./module.js";

const wasm = new Module<SaveExports>();
const loader = new Loader(wasm);
let starting: Promise<unknown> | undefined;
let rows: Uint8Array[] = [];
let exported = new Map<string, Uint8Array<ArrayBuffer>>();

function deflate(bytes: Pointer, size: number, isLast: number, to: Pointer, room: number): number {
    rows.push(wasm.readBytes(bytes, size));
    if (!isLast) {
        return 0;
    }
    const plain = new Uint8Array(rows.length * size);
    rows.forEach((row, index) => plain.set(row, index * size));
    rows = [];
    const packed = zlibSync(plain);
    wasm.bytes.subarray(to, to + room).set(packed);
    return packed.length;
}

/**
 * Fetches and compiles the writers, once. Saving does this too.
 *
 * @param source Where mote-save.wasm is, or its bytes, if it is not beside the script.
 */
export async function initSaving(source?: URL | string | BufferSource): Promise<void> {
    starting ??= wasm.instantiate(source ?? packageFile(new URL("./mote-save.wasm", import.meta.url)), {
        ...loader.imports,
        js_deflate: deflate,
        js_take_file: (path: Pointer, bytes: Pointer, size: number) =>
            exported.set(wasm.readText(path), wasm.readBytes(bytes, size)),
    });
    await starting.catch((error: unknown) => {
        starting = undefined;
        throw error;
    });
}

async function readAgain({ origin }: Effect): Promise<{ pointer: Pointer; path: string }> {
    if (!origin) {
        throw new MoteError(
            "unsupported",
            "an effect that was given an atlas has no files to save; load it without one",
        );
    }
    await initSaving();
    const { pointer } = await loader.load(origin.source, loader.effectJob(origin.options), true);
    return { pointer, path: origin.source.path };
}

/** The effect in mote's own format. It names its textures as if it lay where its source does. */
export async function saveJson(effect: Effect): Promise<string> {
    const { pointer, path } = await readAgain(effect);
    const text = wasm.withCopies((copy) => wasm.c.web_save_json(pointer, copy(path)));
    try {
        if (!text) {
            throw wasm.error();
        }
        return wasm.readText(text);
    } finally {
        wasm.c.free(text);
        wasm.c.mote_effect_release(pointer);
        loader.trim();
    }
}

/** The effect as the JSON file `name`, and copies of its textures and nested effects to put beside it, by their names. */
export async function saveFiles(effect: Effect, name: string): Promise<Map<string, Uint8Array<ArrayBuffer>>> {
    const { pointer } = await readAgain(effect);
    try {
        if (!wasm.withCopies((copy) => wasm.c.web_export(pointer, copy(name)))) {
            throw wasm.error();
        }
        return exported;
    } finally {
        exported = new Map();
        wasm.c.mote_effect_release(pointer);
        loader.trim();
    }
}

/** A .mote file of these effects, by name, with the frames that they use. */
export async function saveBundle(
    effects: Readonly<Record<string, Effect>>,
    { maxPageSize = 0, maxMipLevel = 0 }: PackingOptions = {},
): Promise<Uint8Array<ArrayBuffer>> {
    const pointers: Pointer[] = [];
    try {
        await initSaving();
        for (const effect of Object.values(effects)) {
            pointers.push((await readAgain(effect)).pointer);
        }
        return wasm.withCopies((copy) => {
            const entries = Int32Array.from(Object.keys(effects).flatMap((name, i) => [copy(name), pointers[i]]));
            const table = copy(new Uint8Array(entries.buffer));
            const bundle = wasm.c.web_create_bundle(table, pointers.length, maxPageSize, maxMipLevel);
            if (!bundle) {
                throw wasm.error();
            }
            const file = wasm.readBytes(wasm.results[0], wasm.results[1]);
            wasm.c.mote_bundle_close(bundle);
            return file;
        });
    } finally {
        pointers.forEach((pointer) => wasm.c.mote_effect_release(pointer));
        loader.trim();
    }
}
