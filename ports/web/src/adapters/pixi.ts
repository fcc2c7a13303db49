// mote for pixi 8. Importing this adds effects and bundles to what Assets loads.
import {
    type Bounds as PixiBounds,
    checkExtension,
    type Container,
    type ContainerOptions,
    type DestroyOptions,
    extensions,
    ExtensionType,
    type LoaderParser,
    LoaderParserPriority,
    Matrix,
    RenderContainer,
    type Renderer as PixiRenderer,
    Spritesheet,
    type Texture,
    Ticker,
    UPDATE_PRIORITY,
    type WebGLRenderer,
} from "pixi.js";
import {
    type Atlas,
    type Bounds,
    type Bundle,
    createAtlas,
    type Effect,
    type Frame,
    type Instance,
    loadBundle,
    loadEffect,
    type UrlLoadOptions,
    type World,
} from "../index.js";
import { emitEvents, createTransform, invert, multiply, Player, type PlayerOptions, Renderers } from "./player.js";

export interface MoteEffectOptions extends PlayerOptions, ContainerOptions {
    effect: Effect;
    /** What updates it: by default Ticker.shared. With null, call `update` yourself. */
    ticker?: Ticker | null;
    /** The ancestor in which particles stay when this moves. The default is the parent. */
    space?: Container;
}

/** The `data` of an asset. */
export interface MoteAssetData extends UrlLoadOptions {
    /** A texture name that is a frame of one of these means that frame. */
    spritesheets?: readonly Spritesheet[];
}

const renderers = new Renderers<PixiRenderer>('create the application with preference: "webgl"', (renderer, destroy) =>
    renderer.runners.destroy.add({ destroy }),
);
const placement = new Matrix();
const fromSpace = new Matrix();
const toClip = createTransform();
const box: Bounds = { minX: 0, minY: 0, maxX: 0, maxY: 0 };

// pixi's colours are ABGR.
function multiplyChannel(a: number, b: number, shift: number): number {
    return Math.round((((a >>> shift) & 255) * ((b >>> shift) & 255)) / 255);
}

// Not the renderer's own resetState, which would forget the render target and the mask in use.
function forgetState(renderer: WebGLRenderer): void {
    renderer.shader.resetState();
    renderer.geometry.resetState();
    renderer.buffer.resetState();
    renderer.texture.resetState();
    renderer.state.resetState();
    // That also forgot which way up the target is.
    (renderer.state as unknown as { onRenderTargetChange(target: unknown): void }).onRenderTargetChange(
        renderer.renderTarget.renderTarget,
    );
}

/**
 * Plays an effect in the scene. It emits "complete" when the effect has finished, and "effectevent" with each
 * EffectEvent, such as a cue.
 */
export class MoteEffect extends RenderContainer {
    space: Container | undefined;
    destroyOnComplete: boolean;
    private readonly player: Player;
    private readonly ticker: Ticker | null;

    constructor(options: Effect | MoteEffectOptions) {
        const given: MoteEffectOptions = "effect" in options ? options : { effect: options };
        const { effect, seed, destroyOnComplete = false, ticker = Ticker.shared, space, ...rest } = given;
        const player = new Player(effect, { seed });
        super({ label: "MoteEffect", ...rest });
        this.player = player;
        this.space = space;
        this.destroyOnComplete = destroyOnComplete;
        this.addBounds = (bounds) => this.addParticleBounds(bounds);
        this.ticker = ticker;
        // After the game has moved things, and before the application renders.
        ticker?.add(this.tick, undefined, UPDATE_PRIORITY.LOW + 1);
    }

    /** For stopping, seeking, parameters and the like. Its transform and tint follow this object's. */
    get instance(): Instance {
        return this.player.instance;
    }

    /** Its positions are those of `space`. */
    get world(): World {
        return this.player.world;
    }

    /** Setting it swaps the effect as it plays. */
    get effect(): Effect {
        return this.player.effect;
    }

    set effect(effect: Effect) {
        this.player.effect = effect;
    }

    private readonly tick = (ticker: Ticker): void => this.update(ticker.deltaMS / 1000);

    update(seconds: number): void {
        const hasFinished = this.player.update(seconds, this.findPlacement());
        this.onViewUpdate();
        emitEvents(this, hasFinished);
    }

    private findPlacement(): Matrix {
        this.updateLocalTransform();
        placement.copyFrom(this.localTransform);
        for (let above = this.parent; this.space && above && above !== this.space; above = above.parent) {
            above.updateLocalTransform();
            multiply(placement, above.localTransform, placement);
        }
        return placement;
    }

    private addParticleBounds(bounds: PixiBounds): void {
        if (this.instance.getBounds(box) && invert(fromSpace, this.findPlacement())) {
            bounds.addFrame(box.minX, box.minY, box.maxX, box.maxY, fromSpace);
        } else {
            bounds.addFrame(0, 0, 0, 0);
        }
    }

    override render(pixi: PixiRenderer): void {
        const renderer = renderers.get(pixi, (pixi as WebGLRenderer).gl);
        if (!renderer) {
            return;
        }
        const { projectionMatrix, worldTransformMatrix, worldColor, offset } = pixi.globalUniforms.globalUniformData;
        multiply(toClip, worldTransformMatrix, this.groupTransform);
        toClip.tx -= offset.x;
        toClip.ty -= offset.y;
        multiply(toClip, projectionMatrix, toClip);

        const own = this.groupColorAlpha;
        const red = multiplyChannel(own, worldColor, 0);
        const green = multiplyChannel(own, worldColor, 8);
        const blue = multiplyChannel(own, worldColor, 16);
        this.player.setColor((red << 16) | (green << 8) | blue, multiplyChannel(own, worldColor, 24) / 255);
        this.player.draw(renderer, toClip, this.findPlacement());
        forgetState(pixi as WebGLRenderer);
    }

    /** The effect is not destroyed: it is an asset. */
    override destroy(options?: DestroyOptions): void {
        if (!this.destroyed) {
            this.ticker?.remove(this.tick);
            super.destroy(options);
            this.world.destroy();
        }
    }
}

function frameOf(name: string, { source, frame, orig, trim, rotate, defaultAnchor }: Texture): Frame {
    const scale = source.resolution;
    const [width, height] = rotate & 2 ? [frame.height, frame.width] : [frame.width, frame.height];
    return {
        name,
        x: frame.x * scale,
        y: frame.y * scale,
        width: width * scale,
        height: height * scale,
        turn: (["none", "clockwise", "half", "counterClockwise"] as const)[(rotate >> 1) & 3],
        sourceWidth: orig.width * scale,
        sourceHeight: orig.height * scale,
        trimLeft: (trim?.x ?? 0) * scale,
        trimTop: (trim?.y ?? 0) * scale,
        pivotX: defaultAnchor?.x,
        pivotY: defaultAnchor?.y,
    };
}

const atlases = new WeakMap<Spritesheet | Texture, Promise<Atlas>>();

/** The frames of a spritesheet or a texture that the game has loaded. It is made once, and destroyed with them. */
export function atlasFrom(art: Spritesheet | Texture): Promise<Atlas> {
    let atlas = atlases.get(art);
    if (!atlas) {
        const source = art instanceof Spritesheet ? art.textureSource : art.source;
        const textures = Object.entries(art instanceof Spritesheet ? art.textures : { [art.label ?? ""]: art });
        const frames = textures.map(([name, texture]) => frameOf(name, texture));
        atlas = createAtlas(source.resource as ImageBitmapSource, frames, source.resolution).then((made) => {
            source.once("destroy", () => made.destroy());
            return made;
        });
        atlases.set(art, atlas);
    }
    return atlas;
}

/** For .mote, .plist, .pex, .p and .prefab files. A JSON effect asks for it by name: `{ src, parser: "mote" }`. */
export const moteLoader: LoaderParser<Effect | Bundle, MoteAssetData> = {
    extension: { type: ExtensionType.LoadParser, priority: LoaderParserPriority.Normal, name: "mote" },
    id: "mote",
    name: "mote",
    test: (url) => checkExtension(url, [".mote", ".plist", ".pex", ".p", ".prefab"]),

    async load(url, asset) {
        const { spritesheets = [], ...options } = asset?.data ?? {};
        const sheets = spritesheets.flatMap((sheet) => [sheet, ...sheet.linkedSheets]);
        const all = [...(options.atlases ?? []), ...(await Promise.all(sheets.map(atlasFrom)))];
        const isBundle = checkExtension(url, ".mote") && options.name === undefined;
        const loaded = await (isBundle ? loadBundle(url) : loadEffect(url, { ...options, atlases: all }));
        loaded.warnings.forEach(({ text }) => console.warn(`mote: ${text}`));
        return loaded;
    },

    unload: (loaded) => loaded.destroy(),
};

extensions.add(moteLoader);
