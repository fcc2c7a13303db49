import type { Effect } from "./effect.js";
import { choose, MoteError, outOfMemory, usedAfterDestroy } from "./errors.js";
import type { Pointer } from "./exports.js";
import { type Bounds, boundsOf, Instance, toSeed } from "./instance.js";
import { loader, requireInit, wasm } from "./runtime.js";

const eventTypes = ["birth", "death", "collision", "cue"] as const;
const colliderTypes = ["line", "circle", "box"] as const;
const noEvents: readonly EffectEvent[] = [];

export interface WorldOptions {
    /** Instances that are given no seed take theirs from this. The default is 0. */
    seed?: number | bigint;
    /** y points down, as on a canvas, unless this is set. Effects look the same on the screen either way. */
    yUp?: boolean;
    /** One update plays at most this many seconds, and lets the rest go. The default is 1. */
    maxCatchUp?: number;
}

export interface PlayOptions {
    x?: number;
    y?: number;
    seed?: number | bigint;
    /** Stays when finished, ready to restart or seek, until it is removed. */
    keep?: boolean;
}

export interface EffectEvent {
    type: (typeof eventTypes)[number];
    /** The `id` of its instance. */
    instance: bigint;
    emitter: number;
    /** A cue's name, else "". */
    cue: string;
    /** On the instance's clock. */
    time: number;
    x: number;
    y: number;
    velocityX: number;
    velocityY: number;
    particle: number;
}

/** An obstacle for the emitters that set `collision.world`. */
export interface Collider {
    type: (typeof colliderTypes)[number];
    /** Its centre. */
    x: number;
    y: number;
    /** Of a box, or a line's length. */
    width?: number;
    height?: number;
    radius?: number;
    /** In degrees, counter-clockwise on the screen. */
    rotation?: number;
    /** Particles die on touching it, instead of bouncing. */
    kill?: boolean;
}

export interface Counters {
    instances: number;
    particles: number;
    /** That the world has allocated. */
    bytes: number;
    /** Of the last draw. */
    quads: number;
    batches: number;
}

/** Owns instances, and updates them. */
export class World {
    readonly yUp: boolean;
    private address: Pointer;

    /** It needs `await init()` first, which loading a file does. */
    constructor({ seed = 0, yUp = false, maxCatchUp = 0 }: WorldOptions = {}) {
        requireInit();
        this.yUp = yUp;
        this.address = wasm.allocated(wasm.c.web_create_world(toSeed(seed), !yUp, maxCatchUp));
    }

    /** @internal */
    get pointer(): Pointer {
        return this.address || usedAfterDestroy("world");
    }

    /** Starts an instance, which frees itself once finished. Its first particles come with the next update. */
    play(effect: Effect, { x = 0, y = 0, seed, keep = false }: PlayOptions = {}): Instance {
        const id = wasm.c.web_play(this.pointer, effect.pointer, x, y, keep, seed !== undefined, toSeed(seed ?? 0));
        if (!id) {
            throw outOfMemory();
        }
        return new Instance(this, id);
    }

    update(seconds: number): void {
        wasm.c.mote_world_update(this.pointer, seconds);
        wasm.trimNames();
    }

    /** Every instance of `effect` goes on as `replacement`. Emitters are matched by name, and keep their particles. */
    replaceEffect(effect: Effect, replacement: Effect): void {
        wasm.allocated(wasm.c.mote_world_replace_effect(this.pointer, effect.pointer, replacement.pointer));
    }

    /** The cues of the last update, and the births, deaths and collisions that emitters ask for, in order. */
    getEvents(): readonly EffectEvent[] {
        const length = wasm.c.mote_world_event_count(this.pointer);
        return length === 0 ? noEvents : this.readEvents(length);
    }

    private readEvents(length: number): EffectEvent[] {
        return Array.from({ length }, (_, index) => {
            wasm.c.web_get_event(this.pointer, index);
            const [type, high, low, emitter, cue, time, x, y, velocityX, velocityY, particle] = wasm.results;
            const instance = BigInt.asIntN(64, (BigInt(high) << 32n) | BigInt(low));
            const name = wasm.readText(cue);
            return { type: eventTypes[type], instance, emitter, cue: name, time, x, y, velocityX, velocityY, particle };
        });
    }

    /** After each update at most this many particles live. 0 lifts the limit. */
    setBudget(particles: number): void {
        wasm.c.mote_world_set_budget(this.pointer, particles);
    }

    /** Thins emission evenly to this fraction, from 0 to 1. */
    setQuality(quality: number): void {
        wasm.c.mote_world_set_quality(this.pointer, quality);
    }

    /** Replaces the world's obstacles. */
    setColliders(colliders: readonly Collider[]): void {
        const fields = Float32Array.from(
            colliders.flatMap(({ type, kill = false, x, y, width = 0, height = 0, radius = 0, rotation = 0 }) => [
                ...[choose(colliderTypes, type), Number(kill)],
                ...[x, y, width, height, radius, rotation],
            ]),
        );
        const bytes = new Uint8Array(fields.buffer);
        if (!wasm.withCopies((copy) => wasm.c.web_set_colliders(this.pointer, copy(bytes), colliders.length))) {
            throw new MoteError("invalid", "a collider's numbers must be finite, and its size not negative");
        }
    }

    /** A box round all that is visible, written to `out` if that is given. Undefined if nothing is. */
    getBounds(out?: Bounds): Bounds | undefined {
        return boundsOf(this, 0n, out);
    }

    getCounters(): Counters {
        wasm.c.web_get_counters(this.pointer);
        const [instances, particles, bytes, quads, batches] = wasm.results;
        return { instances, particles, bytes, quads, batches };
    }

    /** Frees it and its instances. */
    destroy(): void {
        wasm.c.mote_world_destroy(this.address);
        this.address = 0;
        loader.trim();
    }
}
