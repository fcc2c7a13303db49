import { readPixels } from "./codecs/pictures.js";
import { choose, type Message, MoteError, usedAfterDestroy } from "./errors.js";
import type { Pointer } from "./exports.js";
import { type Files, Source } from "./files.js";
import type { PackingOptions } from "./loader.js";
import { init, loader, wasm } from "./runtime.js";

const turns = ["none", "clockwise", "half", "counterClockwise"] as const;

/** A frame of a picture, in pixels from its top left corner. */
export interface Frame {
    name: string;
    x: number;
    y: number;
    /** Of the trimmed frame, upright. */
    width: number;
    height: number;
    /** How the packer turned it to store it. */
    turn?: (typeof turns)[number];
    /** Before trimming. */
    sourceWidth?: number;
    sourceHeight?: number;
    /** Where the trimmed frame sits in the untrimmed one. */
    trimLeft?: number;
    trimTop?: number;
    /** As a fraction of the untrimmed frame. The default, and (0, 0), is its centre. */
    pivotX?: number;
    pivotY?: number;
}

export interface AtlasOptions extends PackingOptions {
    /** Files to use in place of the server's, by their paths from the atlas's folder. */
    files?: Files;
}

/** Named frames, for effects to draw with. */
export class Atlas {
    /** In the order of play. */
    readonly frames: readonly string[];

    /** @internal */
    constructor(
        private address: Pointer,
        /** What the load ignored or repaired. */
        readonly warnings: readonly Message[],
    ) {
        this.frames = wasm.readNames((index) => wasm.c.web_frame_name(address, index));
    }

    /** @internal */
    get pointer(): Pointer {
        return this.address || usedAfterDestroy("atlas");
    }

    /** Effects that use it keep what they need. */
    destroy(): void {
        wasm.c.mote_atlas_release(this.address);
        this.address = 0;
        loader.trim();
    }
}

/** Loads an atlas in any format that mote reads, with the pictures beside it; or a picture, as one frame. */
export async function loadAtlas(url: string | URL, options: AtlasOptions = {}): Promise<Atlas> {
    const { files, maxPageSize = 0, maxMipLevel = 0 } = options;
    await init();
    const { pointer, warnings } = await loader.load(
        Source.fromUrl(url, files),
        {
            load: (path, cache) => wasm.c.web_load_atlas(path, cache, maxPageSize, maxMipLevel),
            release: (atlas) => wasm.c.mote_atlas_release(atlas),
        },
        true,
    );
    return new Atlas(pointer, warnings);
}

/**
 * Copies a picture that the page already has. With no frames, the whole of it is the one frame.
 *
 * @param scale Its pixels to a unit: 2 for @2x art.
 */
export async function createAtlas(image: ImageBitmapSource, frames: readonly Frame[] = [], scale = 1): Promise<Atlas> {
    if (!(scale >= 1e-3 && scale <= 1e3)) {
        throw new MoteError("invalid", "an atlas's scale is from 0.001 to 1000");
    }
    const [{ data, width, height }] = await Promise.all([readPixels(image), init()]);
    const table = wasm.allocated(wasm.c.web_allocate_frames(frames.length));
    try {
        return wasm.withCopies((copy) => {
            frames.forEach((frame, index) => {
                const { sourceWidth = 0, sourceHeight = 0, trimLeft = 0, trimTop = 0, pivotX = 0, pivotY = 0 } = frame;
                const region = [frame.x, frame.y, frame.width, frame.height];
                const untrimmed = [sourceWidth, sourceHeight, trimLeft, trimTop, pivotX, pivotY];
                const turn = choose(turns, frame.turn ?? "none");
                wasm.c.web_set_frame(table, index, copy(frame.name), turn, ...region, ...untrimmed);
            });
            const atlas = wasm.c.web_create_atlas(copy(data), width, height, scale, table, frames.length);
            if (!atlas) {
                throw wasm.error();
            }
            return new Atlas(atlas, wasm.warnings());
        });
    } finally {
        wasm.c.free(table);
    }
}
