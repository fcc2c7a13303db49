// What the display objects of both engines share: a world with one instance, and its way to the screen.
//
// The world lies in the space of an ancestor, by default the parent, and the instance has the object's transform in
// that space. So an object that moves leaves its particles behind, and an ancestor that moves carries them along.
import { type Effect, type Instance, Renderer, type Transform, World } from "../index.js";

export interface PlayerOptions {
    /** The same seed gives the same particles. The default is a random one. */
    seed?: number | bigint;
    /** Destroys the object when the effect has finished. */
    destroyOnComplete?: boolean;
}

/** Fractions, so that the engine stores the fields as such from the start. */
export function createTransform(): Transform {
    return { a: 0.5, b: 0.5, c: 0.5, d: 0.5, tx: 0.5, ty: 0.5 };
}

/** `inner`, then `outer`. `out` may be either. */
export function multiply(out: Transform, outer: Readonly<Transform>, inner: Readonly<Transform>): Transform {
    const { a, b, c, d, tx, ty } = outer;
    const { a: innerA, b: innerB, c: innerC, d: innerD, tx: innerX, ty: innerY } = inner;
    out.a = a * innerA + c * innerB;
    out.b = b * innerA + d * innerB;
    out.c = a * innerC + c * innerD;
    out.d = b * innerC + d * innerD;
    out.tx = a * innerX + c * innerY + tx;
    out.ty = b * innerX + d * innerY + ty;
    return out;
}

/** False if it has no inverse, as at a scale of 0. */
export function invert(out: Transform, { a, b, c, d, tx, ty }: Readonly<Transform>): boolean {
    const determinant = a * d - b * c;
    out.a = d / determinant;
    out.b = -b / determinant;
    out.c = -c / determinant;
    out.d = a / determinant;
    out.tx = (c * ty - d * tx) / determinant;
    out.ty = (b * tx - a * ty) / determinant;
    return Number.isFinite(1 / determinant);
}

const scratch = createTransform();

export class Player {
    readonly world = new World();
    readonly instance: Instance;
    private wasFinished = false;
    private tint = 0xffffff;
    private alpha = 1;

    constructor(
        private played: Effect,
        { seed = Math.random() * 2 ** 53 }: PlayerOptions,
    ) {
        try {
            this.instance = this.world.play(played, { seed, keep: true });
        } catch (error) {
            this.world.destroy();
            throw error;
        }
    }

    get effect(): Effect {
        return this.played;
    }

    set effect(effect: Effect) {
        this.world.replaceEffect(this.played, effect);
        this.played = effect;
    }

    /** True if the effect has just finished. */
    update(seconds: number, placement: Readonly<Transform>): boolean {
        this.instance.setTransform(placement);
        this.world.update(seconds);
        const { wasFinished } = this;
        this.wasFinished = this.instance.finished;
        return this.wasFinished && !wasFinished;
    }

    setColor(tint: number, alpha: number): void {
        if (tint !== this.tint || alpha !== this.alpha) {
            this.instance.setTint((tint >> 16) / 255, ((tint >> 8) & 255) / 255, (tint & 255) / 255, alpha);
            this.tint = tint;
            this.alpha = alpha;
        }
    }

    /** `toClip` is from the object's own space, which is what engines give. */
    draw(renderer: Renderer, toClip: Readonly<Transform>, placement: Readonly<Transform>): void {
        if (invert(scratch, placement)) {
            renderer.drawWithView(this.world, multiply(scratch, toClip, scratch));
        }
    }
}

/** One renderer for each of an engine's. */
export class Renderers<Key extends object> {
    private readonly renderers = new WeakMap<Key, Renderer | null>();

    /** `advice` is logged, once, for an engine that does not draw with WebGL 2. */
    constructor(
        private readonly advice: string,
        private readonly onDestroy: (key: Key, destroy: () => void) => void,
    ) {}

    get(key: Key, gl: unknown): Renderer | null {
        const known = this.renderers.get(key);
        return known === undefined ? this.create(key, gl) : known;
    }

    private create(key: Key, gl: unknown): Renderer | null {
        const renderer = gl instanceof WebGL2RenderingContext ? new Renderer(gl) : null;
        this.renderers.set(key, renderer);
        if (renderer) {
            this.onDestroy(key, () => renderer.destroy());
        } else {
            console.error(`mote: effects play but are not drawn, as they need WebGL 2; ${this.advice}`);
        }
        return renderer;
    }
}

/** What both engines' display objects have. */
interface DisplayObject {
    readonly world: World;
    readonly destroyOnComplete: boolean;
    emit(name: "effectevent" | "complete", event?: unknown): unknown;
    destroy(): void;
}

/** Tells an object's listeners what happened in its last update. */
export function emitEvents(object: DisplayObject, hasFinished: boolean): void {
    const events = object.world.getEvents();
    for (let i = 0; i < events.length; i++) {
        object.emit("effectevent", events[i]);
    }
    if (hasFinished) {
        object.emit("complete");
        if (object.destroyOnComplete) {
            object.destroy();
        }
    }
}
