// What the tests of both engines draw, and the pictures that they expect.
import type { PNG } from "pngjs";
import { background, mapPixels, SIDE } from "./native.js";
import type { Site } from "./site.js";

/** It has no materials, is not the same upside down, and is the same wherever it plays. */
export const plain = "/plain.json";

export function writePlain(site: Site): void {
    const texture = { atlas: "assets/art/sprites.json", frames: "leaf*" };
    const emitter = { rate: 40, life: 2, speed: [40, 140], angle: [20, 200], size: 30, rotation: [0, 360], texture };
    site.write(plain, JSON.stringify({ mote: 1, emitters: [emitter] }));
}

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
export function writeSheetEffect(site: Site, scale: number): { byName: string; byFile: string; sheet: string } {
    const folder = "tests/atlas/fixtures/sheets";
    const sheet = JSON.parse(site.read(`${folder}/hash.json`).toString()) as { frames: Record<string, object> };
    // Phaser centres a frame on its pivot and pixi on its anchor, so both are stated.
    const pivot = { x: 0.25, y: 0.75 };
    const entries = Object.entries(sheet.frames).map(([name, frame]) => [name, { ...frame, pivot, anchor: pivot }]);
    const frames = Object.fromEntries(entries) as object;
    const text = JSON.stringify({
        lifetime: { min: 9, max: 9 },
        frequency: 0.11,
        pos: { x: 0, y: 0 },
        behaviors: [
            { type: "textureOrdered", config: { textures: Object.keys(sheet.frames) } },
            { type: "scaleStatic", config: { min: 8, max: 8 } },
            { type: "spawnShape", config: { type: "rect", data: { x: -90, y: -90, w: 180, h: 180 } } },
        ],
    });
    site.write("by-name.json", text);
    site.write(`beside-${scale}/effect.json`, text);
    site.write(`beside-${scale}/sheet.json`, JSON.stringify({ frames, meta: { image: "page.png", scale } }));
    site.write(`beside-${scale}/page.png`, site.read(`${folder}/page.png`));
    return { byName: "/by-name.json", byFile: `/beside-${scale}/effect.json`, sheet: `/beside-${scale}/sheet.json` };
}
