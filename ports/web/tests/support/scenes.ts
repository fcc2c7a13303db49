// What the tests of both engines draw, and the pictures that they expect.
import type { PNG } from "pngjs";
import { background, mapPixels, SIDE } from "./native.js";
import type { Site } from "./site.js";

/** It has no materials, and is not the same upside down. */
export const plain = "/assets/presets/healing.json";

/** A bar of the background's colour lies behind the effect, and a red one in front. */
export function withBars(picture: PNG): PNG {
    return mapPixels(picture, (pixel, _, y) => (y >= 120 && y < 128 ? [255, 0, 0, 255] : pixel));
}

export function leftHalf(picture: PNG): PNG {
    return mapPixels(picture, (pixel, x) => (x < SIDE / 2 ? pixel : background));
}

export function writeWithAlpha(site: Site, alpha: number): string {
    site.write(`alpha-${alpha}.json`, JSON.stringify({ mote: 1, emitters: [{ rate: 20, size: 60, alpha }] }));
    return `/alpha-${alpha}.json`;
}

/** A pixi effect that names frames of a sheet with turned and trimmed ones. The command finds it beside the effect. */
export function writeSheetEffect(site: Site): { byName: string; byFile: string; sheet: string } {
    const folder = "tests/atlas/fixtures/sheets";
    const sheet = JSON.parse(site.read(`${folder}/hash.json`).toString()) as { frames: object };
    const text = JSON.stringify({
        lifetime: { min: 9, max: 9 },
        frequency: 0.11,
        pos: { x: 0, y: 0 },
        behaviors: [
            { type: "textureOrdered", config: { textures: Object.keys(sheet.frames) } },
            { type: "scaleStatic", config: { min: 4, max: 4 } },
            { type: "spawnShape", config: { type: "rect", data: { x: -90, y: -90, w: 180, h: 180 } } },
        ],
    });
    site.write("by-name.json", text);
    site.write("beside/effect.json", text);
    ["hash.json", "page.png"].forEach((name) => site.write(`beside/${name}`, site.read(`${folder}/${name}`)));
    return { byName: "/by-name.json", byFile: "/beside/effect.json", sheet: "/beside/hash.json" };
}
