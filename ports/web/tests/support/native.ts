// What the mote command makes of the same files.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Particle } from "mote-particles";
import { PNG } from "pngjs";
import { fromEnvironment, type Site } from "./site.js";

/** The side of every picture, in pixels. */
export const SIDE = 256;
export const BACKGROUND = "203040";

export interface Outcome {
    failed: boolean;
    output: string;
    /** With paths as the site has them. */
    messages: string[];
}

/** An argument that starts with a slash is a path of the site. */
export function mote(site: Site, ...parameters: string[]): Outcome {
    const { status, stdout, stderr } = spawnSync(
        fromEnvironment("MOTE_COMMAND"),
        parameters.map((word) => (word.startsWith("/") ? site.folder + word : word)),
        { encoding: "utf8", maxBuffer: 1 << 30 },
    );
    const messages = stderr.replaceAll(site.folder, "").replaceAll("warning: ", "").split("\n").filter(Boolean);
    return { failed: status !== 0, output: stdout, messages };
}

export function render(site: Site, path: string, time: number, ...more: string[]): PNG {
    const options = ["--time", String(time), "--size", `${SIDE}x${SIDE}`, "--background", BACKGROUND, ...more];
    const { failed, messages } = mote(site, "render", path, ...options, "-o", "/native.png");
    assert.ok(!failed, messages.join("\n"));
    return PNG.sync.read(readFileSync(join(site.folder, "native.png")));
}

/** The columns of `mote dump` from `emitter` on, as the floats that they are. */
export function dumpedRows(output: string): string[] {
    const FRAME = 11;
    const rows = output.split("\n").slice(1, -1);
    return rows.map((row) =>
        row
            .split("\t")
            .slice(2)
            .map((field, column) => (column === FRAME ? field : Math.fround(Number(field))))
            .join(" "),
    );
}

export function rowsOf(emitters: Particle[][]): string[] {
    return emitters.flatMap((particles, emitter) =>
        particles.map(({ id, age, x, y, size, rotation, r, g, b, a, frame, life, velocityX, velocityY }) =>
            [emitter, id, age, x, y, size, rotation, r, g, b, a, frame, life, velocityX, velocityY].join(" "),
        ),
    );
}

export function decode(dataUrl: string): PNG {
    return PNG.sync.read(Buffer.from(dataUrl.replace(/.*,/, ""), "base64"));
}

/** A picture whose every pixel is worked out from one of `source`. */
export function mapPixels(source: PNG, change: (pixel: number[], x: number, y: number) => number[]): PNG {
    const result = new PNG({ width: source.width, height: source.height });
    for (let at = 0; at < source.data.length; at += 4) {
        const [x, y] = [(at / 4) % source.width, Math.floor(at / 4 / source.width)];
        result.data.set(change([...source.data.subarray(at, at + 4)], x, y), at);
    }
    return result;
}

export const background = [...Buffer.from(BACKGROUND, "hex"), 255];

/**
 * Two rasterisers never agree exactly, so the difference is held to a share of what the effect changes. Both pictures
 * are left side by side in build/npm/pictures.
 */
export function assertAlike(name: string, actual: PNG, expected: PNG, share = 0.05): void {
    const pair = new PNG({ width: 2 * SIDE, height: SIDE });
    PNG.bitblt(actual, pair, 0, 0, SIDE, SIDE, 0, 0);
    PNG.bitblt(expected, pair, 0, 0, SIDE, SIDE, SIDE, 0);
    const folder = join(dirname(fromEnvironment("MOTE_TARBALL")), "pictures");
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, `${name.replace(/\W+/g, "-")}.png`), PNG.sync.write(pair));

    let drawn = 0;
    let difference = 0;
    for (let at = 0; at < expected.data.length; at++) {
        drawn += Math.abs(expected.data[at] - background[at % 4]);
        difference += Math.max(Math.abs(actual.data[at] - expected.data[at]) - 1, 0);
    }
    assert.ok(drawn > 3000, `${name}: the expected picture is all but empty`);
    assert.ok(
        difference <= share * drawn,
        `${name}: differs by ${((100 * difference) / drawn).toFixed(1)}% of what is drawn`,
    );
}
