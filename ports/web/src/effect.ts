import type { Atlas } from "./atlas.js";
import { choose, type Message, usedAfterDestroy } from "./errors.js";
import type { Pointer } from "./exports.js";
import { type Files, Source } from "./files.js";
import type { ReadingOptions } from "./loader.js";
import { init, loader, wasm } from "./runtime.js";

const modes = ["sequence", "random", "shuffle"] as const;

export interface LoadOptions extends ReadingOptions {
    /** The effect file's text, in place of reading it. The files that it names are still read. */
    text?: string;
    /** A texture name that is a frame of one of these means that frame, and is not looked for as a file. */
    atlases?: readonly Atlas[];
}

export interface UrlLoadOptions extends LoadOptions {
    /** Files to use in place of the server's, by their paths from the effect's folder. */
    files?: Files;
    /** Reads the art again, though a live effect has loaded it from the same URL. */
    reload?: boolean;
}

export interface FrameOptions {
    /** A name, an animation, or a pattern of * and ?. The default is all of them. */
    frames?: string;
    /** The default is the effect's own. */
    mode?: (typeof modes)[number];
}

/** A number that the game sets on each instance, and that the effect's drivers follow. */
export interface Parameter {
    readonly name: string;
    readonly initial: number;
    /** The ends of a slider. Values are not held to them. */
    readonly min: number;
    readonly max: number;
}

/** What an effect can be read again from. */
interface Origin {
    source: Source;
    options: ReadingOptions;
}

/** One or more emitters, loaded once and shared by every instance that plays them. */
export class Effect {
    /** The emitters' names, in the order in which they are numbered. Nested ones are named as "impact/sparks". */
    readonly emitters: readonly string[];
    readonly parameters: readonly Parameter[];
    /** Seconds until its last particle has died, at most. Infinity if it never ends. */
    readonly duration: number;
    /** The engine whose file it was translated from, such as "cocos2d-x" or "pixi". */
    readonly importedFrom: string | undefined;

    /** @internal */
    constructor(
        private address: Pointer,
        /** What the load ignored or repaired. */
        readonly warnings: readonly Message[],
        /** @internal */
        readonly origin?: Origin,
    ) {
        const parameters: Parameter[] = [];
        while (wasm.c.web_get_parameter(address, parameters.length)) {
            const [name, initial, min, max] = wasm.results;
            parameters.push({ name: wasm.readText(name), initial, min, max: min === 0 && max === 0 ? 1 : max });
        }
        this.emitters = wasm.readNames((index) => wasm.c.web_emitter_name(address, index));
        this.parameters = parameters;
        this.duration = wasm.c.web_effect_duration(address);
        this.importedFrom = wasm.readText(wasm.c.mote_effect_imported_from(address)) || undefined;
    }

    /** @internal */
    get pointer(): Pointer {
        return this.address || usedAfterDestroy("effect");
    }

    /** A new effect whose particles take their frames from this atlas. */
    withAtlas(atlas: Atlas, { frames, mode }: FrameOptions = {}): Effect {
        const copy = wasm.withCopies((text) =>
            wasm.c.web_effect_with_atlas(this.pointer, atlas.pointer, text(frames), mode ? choose(modes, mode) : -1),
        );
        if (!copy) {
            throw wasm.error();
        }
        return new Effect(copy, wasm.warnings());
    }

    /** Instances that play it go on to their end. */
    destroy(): void {
        wasm.c.mote_effect_release(this.address);
        this.address = 0;
        loader.trim();
    }
}

async function load(source: Source, options: UrlLoadOptions): Promise<Effect> {
    await init();
    const job = loader.effectJob(options);
    const { atlases = [], reload } = options;
    if (atlases.length > 0) {
        job.prepare = (cache) =>
            atlases.forEach((atlas) => wasm.allocated(wasm.c.mote_cache_register(cache, atlas.pointer)));
    }
    const { pointer, warnings } = await loader.load(source, job, !reload);
    return new Effect(pointer, warnings, atlases.length > 0 ? undefined : { source, options });
}

/** Loads an effect in any format that mote reads, with the files that it names. Rejects with a MoteError. */
export async function loadEffect(url: string | URL, options: UrlLoadOptions = {}): Promise<Effect> {
    return await load(Source.fromUrl(url, options.files, options.text), options);
}

/** The same for the file `path` among `files`, such as those of a drop. No other file is read. */
export async function loadEffectFromFiles(path: string, files: Files, options: LoadOptions = {}): Promise<Effect> {
    return await load(Source.fromFiles(path, files, options.text), options);
}
