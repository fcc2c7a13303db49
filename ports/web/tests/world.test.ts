// The calls of the package, and what it does with memory.
import assert from "node:assert/strict";
import { test } from "node:test";
import { site, tab } from "./support/shared.js";

const effect = JSON.stringify({
    mote: 2,
    parameters: [{ name: "heat", default: 1 }],
    emitters: [
        {
            name: "sparks",
            duration: 1,
            rate: 100,
            life: 2,
            speed: 0,
            cues: [{ name: "bang", time: 0.25 }],
            drivers: [
                {
                    property: "size",
                    by: "heat",
                    when: "always",
                    curve: [
                        [0, 0],
                        [10, 10],
                    ],
                },
            ],
        },
    ],
});

test("smoke: an instance pauses, seeks, follows a parameter and swaps its effect", async () => {
    const seen = await tab.page.evaluate(async (text) => {
        const { loadEffectFromFiles, World } = await import("mote-particles");
        const first = await loadEffectFromFiles("a.json", {}, { text });
        const second = await loadEffectFromFiles("a.json", { "a.json": text.replace('"rate":100', '"rate":0') });
        const world = new World();
        const instance = world.play(first, { x: 10, y: 20, keep: true });
        world.update(0.5);
        const cues = world.getEvents().map((event) => [event.cue, event.instance === instance.id, event.x, event.y]);
        const size = instance.getParticles()[0].size;
        const parameters = [instance.setParameter("heat", 3), instance.setParameter("cold", 3)];
        world.update(0);
        const grown = instance.getParticles()[0].size / size;
        const box = instance.getBounds();
        instance.paused = true;
        world.update(0.25);
        const pausedAt = instance.time;
        instance.seek(0.25);
        const sought = instance.particleCount;
        instance.paused = false;
        world.replaceEffect(first, second);
        world.update(0.5);
        const swapped = instance.particleCount;
        const centre = box && [(box.minX + box.maxX) / 2, (box.minY + box.maxY) / 2].map(Math.round);
        const described = [
            first.duration,
            first.emitters,
            first.parameters.map(({ name, initial }) => [name, initial]),
        ];
        return { described, cues, parameters, grown: Math.round(grown), centre, pausedAt, sought, swapped };
    }, effect);
    assert.deepEqual(seen, {
        described: [3, ["sparks"], [["heat", 1]]],
        cues: [["bang", true, 10, 20]],
        parameters: [true, false],
        grown: 3,
        centre: [10, 20],
        pausedAt: 0.5,
        sought: 25,
        swapped: 25,
    });
});

test("overrides, emitting, targets and colliders reach the simulation", async () => {
    const seen = await tab.page.evaluate(async () => {
        const { loadEffectFromFiles, World } = await import("mote-particles");
        const falling = { name: "falling", rate: 0, life: 9, speed: 0, collision: { world: true } };
        const homing = { name: "homing", rate: 0, life: 1.01, speed: 0, homing: { start: 0 } };
        const text = JSON.stringify({ mote: 1, emitters: [falling, homing] });
        const world = new World();
        const instance = world.play(await loadEffectFromFiles("a.json", {}, { text }), { keep: true });
        world.setColliders([{ type: "line", x: 0, y: 50, width: 100, kill: true }]);
        instance.override("gravity.y", -200, "falling");
        instance.setTarget(70, -30);
        const emitted = [instance.emit(2, "falling"), instance.emit(3, "falling", 500, 0), instance.emit(1, "homing")];
        world.update(1);
        const places = [0, 1].map((emitter) =>
            instance.getParticles(emitter).map(({ x, y }) => [x, y].map((n) => Math.round(n / 10) * 10)),
        );
        return { emitted, places };
    });
    assert.deepEqual(seen, { emitted: [2, 3, 1], places: [Array(3).fill([500, 100]), [[70, -30]]] });
});

test("misuse throws, and says what to do", async () => {
    const { page } = await site.open();
    const messages = await page.evaluate(async (text) => {
        const { init, loadEffectFromFiles, World } = await import("mote-particles");
        const said: string[] = [];
        const attempt = async (call: () => unknown): Promise<void> => {
            try {
                await call();
            } catch (error) {
                said.push((error as Error).message);
            }
        };
        await attempt(() => new World());
        await attempt(() => init("/blank.html"));
        const loaded = await loadEffectFromFiles("a.json", {}, { text });
        const world = new World();
        const instance = world.play(loaded);
        await attempt(() => instance.override("rat", 1));
        loaded.destroy();
        loaded.destroy();
        await attempt(() => world.play(loaded));
        world.destroy();
        await attempt(() => instance.stop());
        return said;
    }, effect);
    await page.close();
    assert.deepEqual(messages, [
        "mote has not started; await init() or loadEffect() first",
        "/blank.html: mote's WebAssembly is not there; copy it, or give its URL to init()",
        'there is no property "rat"',
        "this effect was destroyed",
        "this world was destroyed",
    ]);
});

test("what is destroyed gives its memory and its GL objects back", async () => {
    const { page } = await site.open();
    const { sizes, created, left } = await page.evaluate(async () => {
        const instantiate = WebAssembly.instantiate.bind(WebAssembly) as (
            ...all: unknown[]
        ) => Promise<WebAssembly.WebAssemblyInstantiatedSource>;
        let memory!: WebAssembly.Memory;
        WebAssembly.instantiate = (async (...all: unknown[]) => {
            const made = await instantiate(...all);
            memory = made.instance.exports.memory as WebAssembly.Memory;
            return made;
        }) as never;
        const gl = Object.assign(document.createElement("canvas"), { width: 8, height: 8 }).getContext("webgl2");
        const calls = gl as unknown as Record<string, (object?: unknown) => unknown>;
        const live = new Set();
        let created = 0;
        for (const kind of ["Buffer", "Texture", "Program", "Shader", "Sampler", "Framebuffer", "VertexArray"]) {
            const [create, remove] = [calls[`create${kind}`].bind(gl), calls[`delete${kind}`].bind(gl)];
            calls[`create${kind}`] = (type) => (created++, [...live.add(create(type))].at(-1));
            calls[`delete${kind}`] = (object) => live.delete(object) && remove(object);
        }
        const { loadEffect, Renderer, World } = await import("mote-particles");
        const sizes = [];
        for (let round = 0; round < 6; round++) {
            const loaded = await loadEffect("/assets/presets/laser.json");
            const [world, renderer] = [new World(), new Renderer(gl as WebGL2RenderingContext)];
            world.play(loaded).prewarm(0.3);
            renderer.draw(world);
            [loaded, world, renderer].forEach((each) => each.destroy());
            sizes.push(memory.buffer.byteLength);
        }
        return { sizes, created, left: live.size };
    });
    await page.close();
    assert.equal(sizes[5], sizes[2]);
    assert.ok(created > 60);
    assert.equal(left, 0);
});

test("a steady frame makes no garbage", async () => {
    const { page } = await site.open();
    const run = await page.evaluateHandle(async () => {
        const { init, loadEffect, Renderer, World } = await import("mote-particles");
        await init();
        const renderer = new Renderer(Object.assign(document.createElement("canvas"), { width: 8, height: 8 }));
        // Drawing so many frames in software would take minutes.
        for (const name of ["drawArrays", "drawArraysInstanced", "drawElements", "bufferSubData", "clearBufferfv"]) {
            Object.assign(renderer.gl, { [name]: () => undefined });
        }
        const world = new World();
        const blizzard = await loadEffect("/assets/presets/blizzard.json");
        const instance = world.play(blizzard);
        world.play(await loadEffect("/assets/presets/laser.json"));
        return function playFrames(frames: number) {
            for (let frame = 0; frame < frames; frame++) {
                instance.move(frame % 7, 0);
                instance.setParameter(blizzard.parameters[0].name, frame % 2);
                world.update(1 / 60);
                world.getEvents();
                renderer.draw(world);
            }
            return world.getCounters().quads;
        };
    });
    // Until it is optimised, JavaScript boxes its numbers.
    for (let round = 0; round < 6; round++) {
        await run.evaluate((frames) => frames(1000));
    }
    const session = await page.context().newCDPSession(page);
    const collected = { includeObjectsCollectedByMinorGC: true, includeObjectsCollectedByMajorGC: true };
    await session.send("HeapProfiler.startSampling", { samplingInterval: 64, ...collected });
    assert.ok((await run.evaluate((frames) => frames(1000))) > 100);
    const { profile } = await session.send("HeapProfiler.stopSampling");
    await page.close();
    type Node = typeof profile.head;
    // All that the frames allocate, whatever was inlined where.
    const ours = ({ callFrame, selfSize, children }: Node, isBelow = false): [string, number][] => {
        const isOurs = isBelow || callFrame.functionName.startsWith("playFrames");
        const below = children.flatMap((child) => ours(child, isOurs));
        return isOurs && selfSize > 0 ? [[callFrame.functionName, selfSize], ...below] : below;
    };
    const allocations = ours(profile.head);
    // The smallest object in each frame would come to 12,000 bytes.
    assert.ok(allocations.reduce((sum, [, bytes]) => sum + bytes, 0) < 4000, JSON.stringify(allocations));
});
