import { Effect } from "./effect.js";
import { type Message, usedAfterDestroy } from "./errors.js";
import type { Pointer } from "./exports.js";
import { type FileData, Source } from "./files.js";
import { init, loader, wasm } from "./runtime.js";

/** Named effects that share their pages, as `mote convert FILE... -o game.mote` writes them. */
export class Bundle {
    readonly names: readonly string[];
    private readonly effects = new Map<string | undefined, Effect>();

    /** @internal */
    constructor(
        private address: Pointer,
        readonly warnings: readonly Message[],
        private readonly source: Source,
    ) {
        this.names = wasm.readNames((index) => wasm.c.mote_bundle_effect_name(address, index));
    }

    /** The effect of this name or, with none, the only one. It is the bundle's, and is destroyed with it. */
    get(name?: string): Effect {
        const bundle = this.address || usedAfterDestroy("bundle");
        let effect = this.effects.get(name);
        if (!effect) {
            const found = wasm.c.web_find_in_bundle(bundle, wasm.name(name));
            if (!found) {
                throw wasm.error();
            }
            effect = new Effect(found, [], { source: this.source, options: { name } });
            this.effects.set(name, effect);
        }
        return effect;
    }

    /** Instances that play its effects go on to their end. */
    destroy(): void {
        this.effects.forEach((effect) => effect.destroy());
        wasm.c.mote_bundle_close(this.address);
        this.address = 0;
    }
}

/** Loads all of a bundle, from its URL or its bytes. Rejects with a MoteError. */
export async function loadBundle(from: FileData): Promise<Bundle> {
    const name = from instanceof File ? from.name : "bundle";
    const source =
        typeof from === "string" || from instanceof URL
            ? Source.fromUrl(from)
            : Source.fromFiles(name, { [name]: from });
    await init();
    const { pointer, warnings } = await loader.load(
        source,
        { load: (path) => wasm.c.web_load_bundle(path), release: (bundle) => wasm.c.mote_bundle_close(bundle) },
        false,
    );
    return new Bundle(pointer, warnings, source);
}
