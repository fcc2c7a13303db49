import { MoteError } from "./errors.js";
import { wasm } from "./runtime.js";
import type { World } from "./world.js";

/** Takes (x, y) to (a x + c y + tx, b x + d y + ty), as the matrices of pixi and Phaser do. */
export interface Transform {
    a: number;
    b: number;
    c: number;
    d: number;
    tx: number;
    ty: number;
}

export interface Bounds {
    minX: number;
    minY: number;
    maxX: number;
    maxY: number;
}

export interface Particle {
    frame: string;
    /** Counts its emitter's births from 0. */
    id: number;
    age: number;
    life: number;
    x: number;
    y: number;
    velocityX: number;
    velocityY: number;
    size: number;
    /** In degrees, clockwise. */
    rotation: number;
    /** sRGB with straight alpha, 0 to 1. */
    r: number;
    g: number;
    b: number;
    a: number;
}

/** @internal */
export function toSeed(seed: number | bigint): bigint {
    return typeof seed === "bigint" ? seed : BigInt(Math.trunc(seed));
}

/** @internal With id 0, of the whole world. */
export function boundsOf(world: World, id: bigint, out?: Bounds): Bounds | undefined {
    if (!wasm.c.web_get_bounds(world.pointer, id)) {
        return undefined;
    }
    const { results } = wasm;
    out ??= { minX: 0, minY: 0, maxX: 0, maxY: 0 };
    out.minX = results[0];
    out.minY = results[1];
    out.maxX = results[2];
    out.maxY = results[3];
    return out;
}

/** An effect being played. It needs no destroying, and once it is gone its calls do nothing. */
export class Instance {
    private isPaused = false;
    private isVisible = true;
    private scale = 1;

    /** @internal */
    constructor(
        readonly world: World,
        /** What its events are marked with. */
        readonly id: bigint,
    ) {}

    /** Whether nothing lives and nothing more is due. */
    get finished(): boolean {
        return wasm.c.mote_is_finished(this.world.pointer, this.id) !== 0;
    }

    /** Seconds played. */
    get time(): number {
        wasm.c.web_get_info(this.world.pointer, this.id);
        return wasm.results[0];
    }

    get particleCount(): number {
        wasm.c.web_get_info(this.world.pointer, this.id);
        return wasm.results[1];
    }

    get paused(): boolean {
        return this.isPaused;
    }

    set paused(paused: boolean) {
        wasm.c.mote_set_paused(this.world.pointer, this.id, (this.isPaused = paused));
    }

    /** A hidden instance keeps time. */
    get visible(): boolean {
        return this.isVisible;
    }

    set visible(visible: boolean) {
        wasm.c.mote_set_visible(this.world.pointer, this.id, (this.isVisible = visible));
    }

    get timeScale(): number {
        return this.scale;
    }

    set timeScale(scale: number) {
        wasm.c.mote_set_time_scale(this.world.pointer, this.id, (this.scale = scale));
    }

    /** Ends emission and lets the particles finish. */
    stop(): void {
        wasm.c.mote_stop(this.world.pointer, this.id);
    }

    /** Runs the timeline again from its start. Live particles play on. */
    restart(): void {
        wasm.c.mote_restart(this.world.pointer, this.id);
    }

    /** Removes the live particles. Emission goes on. */
    clear(): void {
        wasm.c.mote_clear(this.world.pointer, this.id);
    }

    /** Removes the instance at once. */
    remove(): void {
        wasm.c.mote_remove(this.world.pointer, this.id);
    }

    /** Replays from the seed to `time`, standing still. It works while paused. */
    seek(time: number): void {
        wasm.c.mote_seek(this.world.pointer, this.id, time);
    }

    /** Plays on for `seconds` at once. */
    prewarm(seconds: number): void {
        wasm.c.mote_prewarm(this.world.pointer, this.id, seconds);
    }

    /** Starts again from nothing with another seed. */
    setSeed(seed: number | bigint): void {
        wasm.c.mote_set_seed(this.world.pointer, this.id, toSeed(seed));
    }

    /** Travels there in a straight line during the next update, emitting on the way. */
    move(x: number, y: number): void {
        wasm.c.mote_move(this.world.pointer, this.id, x, y);
    }

    /** Is there at once: nothing is born in between. */
    teleport(x: number, y: number): void {
        wasm.c.mote_teleport(this.world.pointer, this.id, x, y);
    }

    /** In degrees, counter-clockwise on the screen. */
    setRotation(degrees: number): void {
        wasm.c.mote_set_rotation(this.world.pointer, this.id, degrees);
    }

    /** A negative factor mirrors. */
    setScale(x: number, y = x): void {
        wasm.c.mote_set_scale(this.world.pointer, this.id, x, y);
    }

    /** Replaces position, rotation and scale, and travels as `move` does. */
    setTransform(to: Readonly<Transform>): void {
        wasm.c.web_set_transform(this.world.pointer, this.id, to.a, to.b, to.c, to.d, to.tx, to.ty);
    }

    /** Multiplies the particles' colours. Each channel is 0 to 1. */
    setTint(r: number, g: number, b: number, a = 1): void {
        wasm.c.web_set_tint(this.world.pointer, this.id, r, g, b, a);
    }

    /** Lower layers draw first; within one, earlier plays do. */
    setLayer(layer: number): void {
        wasm.c.mote_set_layer(this.world.pointer, this.id, layer);
    }

    /** False if the effect has no such parameter, or the value is not finite. */
    setParameter(name: string, value: number): boolean {
        return wasm.c.mote_set_parameter(this.world.pointer, this.id, wasm.name(name), value) !== 0;
    }

    /** Where homing particles land and beams end, in the world. */
    setTarget(x: number, y: number): void {
        wasm.c.mote_set_target(this.world.pointer, this.id, x, y);
    }

    clearTarget(): void {
        wasm.c.mote_clear_target(this.world.pointer, this.id);
    }

    /** Beams run through up to 64 points of the world, x and y in turn. With none they end at the target again. */
    setBeamPoints(points: ArrayLike<number>): void {
        const address = wasm.allocated(wasm.c.malloc(points.length * 4 + 4));
        wasm.floats.set(points, address >> 2);
        const accepted = wasm.c.mote_set_beam_points(this.world.pointer, this.id, address, points.length >> 1);
        wasm.c.free(address);
        if (!accepted && !this.finished) {
            throw new MoteError("invalid", "a beam takes up to 64 points, of finite numbers");
        }
    }

    /**
     * Sets a property to a number, on this instance alone.
     *
     * @param key As in an effect file: "rate", "gravity.y", or "bursts[].count" with an `item`.
     * @param emitter Its name. The default is all of them.
     */
    override(key: string, value: number, emitter?: string, item = 0): void {
        const { pointer } = this.world;
        if (!wasm.c.web_override(pointer, this.id, wasm.name(emitter), wasm.name(key), item, value)) {
            const error = wasm.error();
            if (!this.finished) {
                throw error;
            }
        }
    }

    /** Emits up to `count` particles now, from the instance or from a point of the world. Returns how many found room. */
    emit(count: number, emitter?: string, x?: number, y = 0): number {
        return wasm.c.web_emit(this.world.pointer, this.id, wasm.name(emitter), count, x !== undefined, x ?? 0, y);
    }

    /** A box round all that it draws, written to `out` if that is given. Undefined if it draws nothing. */
    getBounds(out?: Bounds): Bounds | undefined {
        return boundsOf(this.world, this.id, out);
    }

    /** Copies of an emitter's live particles, in draw order. It is for tools and tests: each is a new object. */
    getParticles(emitter = 0): Particle[] {
        const copies = wasm.allocated(wasm.c.web_copy_particles(this.world.pointer, this.id, emitter));
        const particles = Array.from({ length: wasm.results[0] }, (_, index) => {
            wasm.c.web_get_particle(copies, index);
            const [frame, id, age, life, x, y, velocityX, velocityY, size, rotation, r, g, b, a] = wasm.results;
            return {
                frame: wasm.readText(frame),
                id,
                age,
                life,
                x,
                y,
                velocityX,
                velocityY,
                size,
                rotation,
                r,
                g,
                b,
                a,
            };
        });
        wasm.c.free(copies);
        return particles;
    }
}
