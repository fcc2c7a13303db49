import assert from "node:assert/strict";
import type { MoteError } from "mote-particles";
import { dumpedRows, mote, rowsOf } from "./native.js";
import type { Site, Tab } from "./site.js";

export interface Comparison {
    messages: string[];
    particles: number;
}

/**
 * Asserts that a file gives the command's messages, and the same bits for its particles after half a second.
 *
 * @param files Paths of the site that are given as files, as a drop would. With none the effect is loaded by its URL.
 */
export async function compareLoad(site: Site, tab: Tab, path: string, files?: string[]): Promise<Comparison> {
    const web = await tab.page.evaluate(
        async ([path, files]) => {
            const { loadEffect, loadEffectFromFiles, World } = await import("mote-particles");
            try {
                const urlOf = (name: string): URL => new URL(name.replace(/[%?#]/g, encodeURIComponent), location.href);
                const effect = await (files
                    ? loadEffectFromFiles(path, new Map(files.map((name) => [name, urlOf(name)])))
                    : loadEffect(urlOf(path)));
                const world = new World({ yUp: true });
                const instance = world.play(effect, { seed: 0, keep: true });
                for (let frame = 0; frame < 30; frame++) {
                    world.update(1 / 60);
                }
                const emitters = JSON.stringify(effect.emitters.map((_, emitter) => instance.getParticles(emitter)));
                world.destroy();
                effect.destroy();
                return { failed: false, emitters, messages: effect.warnings.map(({ text }) => text) };
            } catch (error) {
                const { warnings = [], message } = error as MoteError;
                return { failed: true, emitters: "[]", messages: [...warnings.map(({ text }) => text), message] };
            }
        },
        [path, files] as const,
    );
    const native = mote(site, "dump", path, "--time", "0.5");
    assert.deepEqual(web.messages, native.messages);
    assert.equal(web.failed, native.failed);
    const [ours, theirs] = [rowsOf(JSON.parse(web.emitters) as never), dumpedRows(native.output)];
    const first = theirs.findIndex((row, index) => row !== ours[index]);
    assert.equal(ours[first], theirs[first]);
    assert.equal(ours.length, theirs.length);
    return { messages: web.messages, particles: ours.length };
}
