// Prints what a particle costs a frame in Chromium, beside other engines' emitters and the native library on SSE2.
// The browser's figures are its main thread's processor time, each the median of rounds that take the engines in turn.
import { join } from "node:path";
import { build } from "esbuild";
import { mote } from "../tests/support/native.js";
import { Site } from "../tests/support/site.js";

const ROUNDS = 5;
const NATIVE = "mote, native SSE2";

function fountainOf(count: number): object {
    const emitter = {
        capacity: 2 * count,
        rate: count / 2,
        life: [1.5, 2.5],
        speed: [150, 250],
        angle: [60, 120],
        gravity: { y: -200 },
        size: { start: [12, 16], end: 4 },
        rotation: { start: [-180, 180], end: [180, 540] },
        color: { start: "#e69933e6", end: "#3333cc1a" },
    };
    return { mote: 1, emitters: [emitter] };
}

/** Nanoseconds a particle, measured anew at each call. */
type Measure = () => Promise<number> | number;

async function prepare(site: Site, engine: string, count: number): Promise<Measure> {
    const { page } = await site.open();
    await page.addScriptTag({ url: "/engines.js", type: "module" });
    const run = (frames: number): Promise<number> =>
        page.evaluate((left) => {
            while (left-- > 0) {
                fountain.frame();
            }
            return fountain.count();
        }, frames);
    await page.evaluate(
        async ([name, particles]) => {
            globalThis.fountain = await engines[name](particles);
        },
        [engine, count] as const,
    );
    // About a tenth of a second.
    const frames = Math.ceil((engine === "mote" ? 2e7 : 1e6) / count);
    await run(180 + frames);
    // The optimising compiler works on another thread.
    await page.waitForTimeout(2000);

    const session = await page.context().newCDPSession(page);
    await session.send("Performance.enable", { timeDomain: "threadTicks" });
    const clock = async (): Promise<number> => {
        const { metrics } = await session.send("Performance.getMetrics");
        return metrics.find(({ name }) => name === "ThreadTime")?.value ?? NaN;
    };
    return async () => {
        const start = await clock();
        const alive = await run(frames);
        if (Math.abs(alive / count - 1) > 0.1) {
            throw new Error(`${engine} has ${alive} particles, not ${count}`);
        }
        return (((await clock()) - start) * 1e9) / frames / alive;
    };
}

function measureNative(site: Site, count: number): number {
    const { output } = mote(site, "bench", `/fountain-${count}.json`, "--simd", "sse2", "--seconds", "0.2");
    return Number(/^ns_per_particle (.*)/m.exec(output)?.[1]);
}

const site = await new Site().start();
try {
    await build({
        entryPoints: [join(import.meta.dirname, "engines.ts")],
        outfile: join(site.folder, "engines.js"),
        bundle: true,
        format: "esm",
        external: ["mote-particles", "phaser"],
        logLevel: "error",
    });
    const { page } = await site.open();
    await page.addScriptTag({ url: "/engines.js", type: "module" });
    const names = await page.evaluate(() => Object.keys(engines));
    const chosen = names.filter((name) => name === "mote" || !process.env.ONLY || name.includes(process.env.ONLY));

    console.log(`Chromium ${site.browser.version()}\nparticles  ns each  against mote  engine`);
    for (const count of [10_000, 100_000]) {
        site.write(`fountain-${count}.json`, JSON.stringify(fountainOf(count)));
        const measures = new Map<string, Measure>();
        for (const name of chosen) {
            measures.set(name, await prepare(site, name, count));
        }
        measures.set(NATIVE, () => measureNative(site, count));

        const samples = new Map([...measures.keys()].map((name) => [name, [] as number[]]));
        for (let round = 0; round < ROUNDS; round++) {
            for (const [name, measure] of measures) {
                samples.get(name)?.push(await measure());
            }
        }
        const median = (name: string): number => samples.get(name)?.sort((a, b) => a - b)[ROUNDS >> 1] ?? NaN;
        for (const name of samples.keys()) {
            const ratio = `${(median(name) / median("mote")).toFixed(2)}x`;
            console.log(
                `${String(count).padStart(9)} ${median(name).toFixed(1).padStart(8)} ${ratio.padStart(13)}  ${name}`,
            );
        }
        await Promise.all(site.browser.contexts().map((context) => context.close()));
    }
} finally {
    await site.stop();
}
