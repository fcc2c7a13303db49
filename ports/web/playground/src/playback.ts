// One effect playing in a world of its own, placed, aimed and repeated as its staging says. y is up.
import { type Effect, type Instance, World } from "mote-particles";
import { type Point, PRESET_UNITS, type Staging } from "./presets.js";

/** A slip of the finger on a rate must not freeze the page. */
export const MAX_PARTICLES = 200_000;
const ENDLESS_TIMELINE = 10;
const LONGEST_TIMELINE = 60;
const REST_BETWEEN_PLAYS = 0.3;

/** What the camera must show. */
export interface Framing {
    x: number;
    y: number;
    units: number;
}

export class Playback {
    readonly world = new World({ yUp: true });
    readonly instance: Instance;
    readonly framing: Framing;
    time = 0;
    position: Point;
    target: Point | undefined;
    /** While it is dragged it does not wander. */
    isHeld = false;
    private rest = 0;

    /** It owns `effect`. With no staging the camera is fitted to what it draws. */
    constructor(
        public effect: Effect,
        readonly staging?: Staging,
    ) {
        this.world.setBudget(MAX_PARTICLES);
        this.position = staging?.position ?? [0, 0];
        try {
            this.instance = this.world.play(effect, { x: this.position[0], y: this.position[1], seed: 0, keep: true });
        } catch (error) {
            this.destroy();
            throw error;
        }
        if (staging?.target) {
            this.aim(staging.target);
        }
        this.framing = staging ? { x: 0, y: 0, units: staging.units ?? PRESET_UNITS } : this.fit();
    }

    /** The seconds that a slider covers. */
    get timeline(): number {
        const { duration } = this.effect;
        return Number.isFinite(duration) ? Math.min(Math.max(duration, 0.1), LONGEST_TIMELINE) : ENDLESS_TIMELINE;
    }

    /** A moment that shows it well. */
    get still(): number {
        return this.staging?.still ?? Math.min(1, this.timeline / (this.staging ? 1 : 3));
    }

    private fit(): Framing {
        const SAMPLES = 12;
        const xs: number[] = [];
        const ys: number[] = [];
        for (let sample = 0; sample < SAMPLES; sample++) {
            this.world.update(Math.min(this.timeline, 3) / SAMPLES);
            const box = this.instance.getBounds();
            xs.push(...(box ? [box.minX, box.maxX] : []));
            ys.push(...(box ? [box.minY, box.maxY] : []));
        }
        this.seek(0);
        // The origin stays in view, and a few particles that fly far do not shrink the rest to nothing.
        const REACH = 700;
        const [[x, width], [y, height]] = [xs, ys].map((values) => {
            const low = Math.max(Math.min(0, ...values), -REACH);
            const high = Math.min(Math.max(0, ...values), REACH);
            return [(low + high) / 2, high - low];
        });
        return { x, y, units: xs.length > 0 ? Math.max(1.15 * width, 1.15 * height, 120) : PRESET_UNITS };
    }

    private wanderAt(time: number): Point {
        const turn = this.staging?.wander ? (2 * Math.PI * time) / this.staging.wander : 0;
        return [200 * Math.sin(turn), 120 * Math.sin(2 * turn)];
    }

    private advance(seconds: number): void {
        this.time += seconds;
        const [x, y] = this.isHeld ? [0, 0] : this.wanderAt(this.time);
        this.instance.move(this.position[0] + x, this.position[1] + y);
        this.world.update(seconds);
    }

    update(seconds: number): void {
        this.rest = this.instance.finished ? this.rest + seconds : 0;
        if (this.rest > REST_BETWEEN_PLAYS) {
            this.seek(0);
        } else if (this.rest === 0) {
            this.advance(seconds);
        }
    }

    seek(time: number): void {
        // mote's seek stands still, so what wanders is played along its path again.
        this.time = this.staging?.wander ? 0 : time;
        this.rest = 0;
        this.instance.teleport(...this.position);
        this.instance.seek(this.time);
        while (time - this.time > 1e-6) {
            this.advance(Math.min(time - this.time, 1 / 30));
        }
    }

    /** Wandering goes on from where it was let go. */
    release(): void {
        const [x, y] = this.isHeld ? this.wanderAt(this.time) : [0, 0];
        this.position = [this.position[0] - x, this.position[1] - y];
        this.isHeld = false;
    }

    aim(target: Point): void {
        this.target = target;
        this.instance.setTarget(...target);
    }

    /** Emitters that keep their names keep their particles. */
    replace(effect: Effect): void {
        try {
            this.world.replaceEffect(this.effect, effect);
        } catch (error) {
            effect.destroy();
            throw error;
        }
        this.effect.destroy();
        this.effect = effect;
    }

    destroy(): void {
        this.world.destroy();
        this.effect.destroy();
    }
}
