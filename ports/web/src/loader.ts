// C loads in one synchronous call, but a browser fetches files and decodes pictures asynchronously. So a load runs with
// what has arrived and notes what it lacked. Its result is dropped, and it runs again, until it lacks nothing.
import { inflateImports } from "./codecs/inflate.js";
import { jsonImports } from "./codecs/json.js";
import { decodePicture, type Pixels } from "./codecs/pictures.js";
import { xmlImports } from "./codecs/xml.js";
import { choose, type Message } from "./errors.js";
import type { Pointer } from "./exports.js";
import type { Content, Source } from "./files.js";
import type { Imports, Module } from "./module.js";

export const dialects = ["auto", "cocos2d-x", "creator", "solar2d", "starling"] as const;

export interface PackingOptions {
    /** The longest side of a page, in pixels. The default is 4096. */
    maxPageSize?: number;
    /** 0 to 6. Frames are padded so that mip levels up to this one never mix them. */
    maxMipLevel?: number;
}

export interface ReadingOptions extends PackingOptions {
    /** Whose reading of a Particle Designer file to follow. By default it is told from the file. */
    dialect?: (typeof dialects)[number];
    /** The effect to take from a bundle. */
    name?: string;
    /** The node to take from a Cocos Creator prefab or scene: its name, or the end of its path. */
    node?: string;
}

/** How to load one kind of thing. */
export interface Job {
    load(path: Pointer, cache: Pointer): Pointer;
    release(loaded: Pointer): void;
    /** Adds to a cache, which is then this load's alone. */
    prepare?(cache: Pointer): void;
}

export interface Loaded {
    pointer: Pointer;
    warnings: Message[];
}

interface Picture {
    file: Uint8Array;
    /** Undefined while it is being decoded, and null if it is damaged. */
    pixels?: Pixels | null;
}

interface Load {
    source: Source;
    files: Map<string, Content>;
    pictures: Picture[];
    /** How to get what this run lacked: files, by their bare names, and pictures. */
    lacking: Map<string | Picture, () => Promise<unknown>>;
}

export class Loader {
    private current!: Load;
    /** While one load decodes, the others wait: they will often find its art in the cache. */
    private decoding: Promise<unknown> | undefined;
    private readonly caches = new Map<string, Pointer>();
    readonly imports: Imports;

    constructor(private readonly wasm: Module) {
        this.imports = {
            ...jsonImports(wasm),
            ...xmlImports(wasm),
            ...inflateImports(wasm),
            js_open_file: (path: Pointer, size: Pointer) => this.openFile(wasm.readText(path), size),
            js_list_folder: (path: Pointer, visit: Pointer, context: Pointer) => {
                for (const [name, isFolder] of this.current.source.list(wasm.readText(path))) {
                    wasm.withCopies((copy) => wasm.callback(visit)(context, copy(name), Number(isFolder)));
                }
            },
            js_decode_picture: (bytes: Pointer, size: number, pixels: Pointer, width: number, height: number) =>
                this.decode(wasm.readBytes(bytes, size), pixels, width, height),
        };
    }

    effectJob({ name, node, dialect = "auto", maxPageSize = 0, maxMipLevel = 0 }: ReadingOptions): Job {
        const { wasm } = this;
        const dialectNumber = choose(dialects, dialect);
        return {
            load: (path, cache) =>
                wasm.withCopies((copy) =>
                    wasm.c.web_load_effect(
                        path,
                        copy(name),
                        copy(node),
                        cache,
                        dialectNumber,
                        maxPageSize,
                        maxMipLevel,
                    ),
                ),
            release: (effect) => wasm.c.mote_effect_release(effect),
        };
    }

    async load(source: Source, job: Job, sharesArt: boolean): Promise<Loaded> {
        const { wasm } = this;
        const load: Load = { source, files: new Map(), pictures: [], lacking: new Map() };
        const key = sharesArt && !job.prepare ? source.cacheKey : undefined;
        const cache = this.caches.get(key ?? "") ?? wasm.allocated(wasm.c.mote_cache_create(0));
        if (key) {
            this.caches.set(key, cache);
        }
        try {
            job.prepare?.(cache);
            for (;;) {
                while (this.decoding) {
                    await Promise.allSettled([this.decoding]);
                }
                this.current = load;
                const pointer = wasm.withCopies((copy) => job.load(copy(source.path), cache));
                if (load.lacking.size === 0) {
                    if (!pointer) {
                        throw wasm.error();
                    }
                    return { pointer, warnings: wasm.warnings() };
                }
                // The cache must not keep art that was made from what had not arrived.
                job.release(pointer);
                wasm.c.mote_cache_trim(cache);
                const arrival = Promise.all([...load.lacking.values()].map((get) => get()));
                const isDecoding = [...load.lacking.keys()].every((key) => typeof key !== "string");
                load.lacking.clear();
                if (isDecoding) {
                    // This load is the first to wait on it, and so the first to run again.
                    this.decoding = arrival.finally(() => (this.decoding = undefined));
                    await this.decoding;
                } else {
                    await arrival;
                }
            }
        } finally {
            load.files.clear();
            load.pictures.length = 0;
            if (key) {
                wasm.c.mote_cache_trim(cache);
            } else {
                wasm.c.mote_cache_destroy(cache);
            }
        }
    }

    /** Frees the art that no effect or instance uses any more. */
    trim(): void {
        this.caches.forEach((cache) => this.wasm.c.mote_cache_trim(cache));
    }

    private openFile(path: string, size: Pointer): Pointer {
        const { source, files, lacking } = this.current;
        const content = files.has(path) ? files.get(path) : source.read(path);
        if (typeof content === "function") {
            // A search goes on to the same name in other folders and with other endings. Those wait, as they are
            // seldom needed.
            const name = path.replace(/.*\/|(\.[a-z]\w*)+$/gi, "");
            lacking.set(name, lacking.get(name) ?? (async () => files.set(path, await content())));
            return 0;
        }
        if (content === null || content === undefined) {
            return 0;
        }
        // Of a file that is too large, C reads the size alone.
        const isTooLarge = typeof content === "number";
        const address = this.wasm.copy(isTooLarge ? "" : content);
        this.wasm.ints[size >> 2] = isTooLarge ? Math.min(content, 2 ** 31 - 1) : content.length;
        return address;
    }

    // A picture that has not been decoded yet stays clear, so that the run goes on to find the others.
    private decode(file: Uint8Array<ArrayBuffer>, to: Pointer, width: number, height: number): boolean {
        const { pictures, lacking } = this.current;
        const known = pictures.find(
            (picture) => picture.file.length === file.length && picture.file.every((byte, at) => byte === file[at]),
        );
        if (!known) {
            const picture: Picture = { file };
            pictures.push(picture);
            lacking.set(picture, async () => (picture.pixels = await decodePicture(file)));
        }
        if (known?.pixels === undefined) {
            return true;
        }
        const fits = known.pixels?.width === width && known.pixels.height === height;
        if (fits && known.pixels) {
            this.wasm.bytes.set(known.pixels.data, to);
        }
        return fits;
    }
}
