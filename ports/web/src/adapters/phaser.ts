// mote for Phaser 4. Importing this adds `this.load.mote` and `this.add.mote` to every scene.
import * as Phaser from "phaser";
import {
    type Atlas,
    Bundle,
    createAtlas,
    type Effect,
    type Frame,
    type Instance,
    loadBundle,
    loadEffect,
    MoteError,
    type UrlLoadOptions,
    type World,
} from "../index.js";
import { emitEvents, createTransform, multiply, Player, type PlayerOptions, Renderers } from "./player.js";

export interface MoteEffectOptions extends PlayerOptions {
    /** The effect to take, if the key is a bundle's. */
    name?: string;
    /** Particles stay in the scene when a container above this moves. By default they stay in its container. */
    inScene?: boolean;
}

export interface MoteFileOptions extends UrlLoadOptions {
    /** Keys of textures, loaded or queued. A texture name that is a frame of one of these means that frame. */
    textures?: readonly string[];
}

declare global {
    // eslint-disable-next-line @typescript-eslint/no-namespace
    namespace Phaser.GameObjects {
        interface GameObjectFactory {
            /** Plays an effect, or the one that was loaded with this key. */
            mote(x: number, y: number, effect: string | Effect, options?: MoteEffectOptions): MoteEffect;
        }
    }
    // eslint-disable-next-line @typescript-eslint/no-namespace
    namespace Phaser.Loader {
        interface LoaderPlugin {
            /** Queues an effect, or a .mote bundle, for `this.cache.custom.mote`. */
            mote(key: string, url: string, options?: MoteFileOptions): this;
        }
    }
}

/** Phaser asks for WebGL 1 unless it is given a context. This gives a game's configuration one of WebGL 2. */
export function withWebGL2(config: Phaser.Types.Core.GameConfig): Phaser.Types.Core.GameConfig {
    const render = { ...config, ...config.render };
    const canvas = config.canvas ?? document.createElement("canvas");
    const context = canvas.getContext("webgl2", {
        alpha: render.transparent ?? false,
        antialias: !render.pixelArt && (render.antialiasGL ?? true),
        stencil: true,
        desynchronized: render.desynchronized,
        premultipliedAlpha: render.premultipliedAlpha,
        preserveDrawingBuffer: render.preserveDrawingBuffer,
        failIfMajorPerformanceCaveat: render.failIfMajorPerformanceCaveat,
        powerPreference: render.powerPreference as WebGLPowerPreference | undefined,
    });
    // Phaser's types know only of a 2D context here.
    return context
        ? { ...config, type: Phaser.WEBGL, canvas, context: context as unknown as CanvasRenderingContext2D }
        : config;
}

const renderers = new Renderers<Phaser.Game>("create the game with withWebGL2(config)", (game, destroy) =>
    game.events.once(Phaser.Core.Events.DESTROY, destroy),
);
const placement = new Phaser.GameObjects.Components.TransformMatrix();
const parentMatrix = new Phaser.GameObjects.Components.TransformMatrix();
const toClip = createTransform();

function cacheOf(game: Phaser.Game): Phaser.Cache.BaseCache {
    const isNew = !("mote" in game.cache.custom);
    const cache = game.cache.addCustom("mote");
    if (isNew) {
        const entries = new Set<Effect | Bundle>();
        cache.events.on(Phaser.Cache.Events.ADD, (_: unknown, __: string, added: Effect) => entries.add(added));
        cache.events.on(Phaser.Cache.Events.REMOVE, (_: unknown, __: string, removed: Effect) => {
            entries.delete(removed);
            removed.destroy();
        });
        game.events.once(Phaser.Core.Events.DESTROY, () => entries.forEach((entry) => entry.destroy()));
    }
    return cache;
}

function findEffect(scene: Phaser.Scene, key: string, name?: string): Effect {
    const loaded = cacheOf(scene.game).get(key) as Effect | Bundle | undefined;
    if (!loaded) {
        throw new MoteError("invalid", `no effect has the key "${key}"; queue it with this.load.mote in preload`);
    }
    return loaded instanceof Bundle ? loaded.get(name) : loaded;
}

/**
 * Plays an effect in the scene. It emits "complete" when the effect has finished, and "effectevent" with each
 * EffectEvent, such as a cue.
 */
export class MoteEffect extends Phaser.GameObjects.Extern {
    inScene: boolean;
    destroyOnComplete: boolean;
    private readonly player: Player;

    constructor(scene: Phaser.Scene, x: number, y: number, effect: string | Effect, options: MoteEffectOptions = {}) {
        const player = new Player(
            typeof effect === "string" ? findEffect(scene, effect, options.name) : effect,
            options,
        );
        super(scene);
        this.type = "MoteEffect";
        this.player = player;
        this.inScene = options.inScene ?? false;
        this.destroyOnComplete = options.destroyOnComplete ?? false;
        this.setPosition(x, y);
        // Not preUpdate, which comes before the scene and its tweens have moved this.
        scene.events.on(Phaser.Scenes.Events.POST_UPDATE, this.tick);
        // The scene itself destroys only what is on its display list.
        scene.events.once(Phaser.Scenes.Events.SHUTDOWN, this.shutDown);
    }

    /** For stopping, seeking, parameters and the like. Its transform and tint follow this object's. */
    get instance(): Instance {
        return this.player.instance;
    }

    /** Its positions are those of this object's container, or of the scene. */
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

    private readonly shutDown = (): void => this.destroy();

    private readonly tick = (_: number, milliseconds: number): void => {
        if (this.active) {
            this.step(milliseconds / 1000);
        }
    };

    /** The scene calls this while the object is active. */
    step(seconds: number): void {
        const hasFinished = this.player.update(seconds, this.findPlacement());
        emitEvents(this, hasFinished);
    }

    private findPlacement(): Phaser.GameObjects.Components.TransformMatrix {
        return this.inScene
            ? this.getWorldTransformMatrix(placement, parentMatrix)
            : this.getLocalTransformMatrix(placement);
    }

    /** Phaser calls this between giving up its state and setting it again. */
    override render(
        phaser: Phaser.Renderer.WebGL.WebGLRenderer,
        target: Phaser.Renderer.WebGL.DrawingContext,
        toTarget: Phaser.GameObjects.Components.TransformMatrix,
    ): void {
        const renderer = renderers.get(this.scene.game, phaser.gl);
        if (!renderer) {
            return;
        }
        target.beginDraw();
        toClip.a = 2 / target.width;
        toClip.b = toClip.c = 0;
        toClip.d = -2 / target.height;
        toClip.tx = -1;
        toClip.ty = 1;
        // A container multiplies its alpha into the corners' alone.
        this.player.setColor(this.tintTopLeft, this.alphaTopLeft);
        this.player.draw(renderer, multiply(toClip, toClip, toTarget), this.findPlacement());
    }

    /** @internal */
    renderCanvas(): void {
        renderers.get(this.scene.game, null);
    }

    /** @internal The effect is not destroyed: it is the cache's. */
    preDestroy(): void {
        this.scene.events.off(Phaser.Scenes.Events.POST_UPDATE, this.tick);
        this.scene.events.off(Phaser.Scenes.Events.SHUTDOWN, this.shutDown);
        this.world.destroy();
    }
}

function frameOf(name: string, frame: Phaser.Textures.Frame): Frame {
    return {
        name,
        x: frame.cutX,
        y: frame.cutY,
        width: frame.cutWidth,
        height: frame.cutHeight,
        turn: frame.rotated ? "clockwise" : "none",
        sourceWidth: frame.realWidth,
        sourceHeight: frame.realHeight,
        trimLeft: frame.x,
        trimTop: frame.y,
        pivotX: frame.customPivot ? frame.pivotX : 0.5,
        pivotY: frame.customPivot ? frame.pivotY : 0.5,
    };
}

const atlases = new WeakMap<Phaser.Textures.TextureSource, Promise<Atlas>>();

/**
 * The frames of a texture that the game has loaded, or of one page of a multi-atlas. A plain image is one frame, named
 * by its key. It is made once, and destroyed with the texture.
 */
export function atlasFrom(texture: Phaser.Textures.Texture, page = 0): Promise<Atlas> {
    const source = texture.source[page];
    let atlas = atlases.get(source);
    if (!atlas) {
        const { key, manager } = texture;
        const frames = texture.getFramesFromTextureSource(page).map((frame) => frameOf(String(frame.name), frame));
        const all = frames.length > 0 ? frames : [frameOf(key, texture.get())];
        atlas = createAtlas(source.image as ImageBitmapSource, all, source.resolution).then((made) => {
            manager.once(Phaser.Textures.Events.REMOVE_KEY + key, () => made.destroy());
            manager.game.events.once(Phaser.Core.Events.DESTROY, () => made.destroy());
            return made;
        });
        atlases.set(source, atlas);
    }
    return atlas;
}

// mote fetches the files itself, as it learns their names. That happens while Phaser thinks this is being processed, so
// that waiting for a texture does not take up one of the loader's downloads.
class MoteFile extends Phaser.Loader.File {
    constructor(
        loader: Phaser.Loader.LoaderPlugin,
        key: string,
        url: string,
        private readonly options: MoteFileOptions,
    ) {
        super(loader, { type: "mote", cache: cacheOf(loader.scene.game), key, url });
    }

    override load(): void {
        this.src = Phaser.Loader.GetURL(this, this.loader.baseURL);
        this.state = Phaser.Loader.FILE_LOADED;
        queueMicrotask(() => this.loader.nextFile(this, true));
    }

    override onProcess(): void {
        this.state = Phaser.Loader.FILE_PROCESSING;
        this.read().then(
            (loaded) => {
                loaded.warnings.forEach(({ text }) => console.warn(`mote: ${text}`));
                this.data = loaded;
                this.onProcessComplete();
            },
            (error: unknown) => {
                console.error(`mote: ${(error as Error).message}`);
                this.loader.emit(Phaser.Loader.Events.FILE_LOAD_ERROR, this, error);
                this.onProcessError();
            },
        );
    }

    private async read(): Promise<Effect | Bundle> {
        const { textures = [], ...options } = this.options;
        if (/\.mote($|[?#])/.test(this.src) && options.name === undefined) {
            return await loadBundle(this.src);
        }
        const all = [...(options.atlases ?? [])];
        for (const key of textures) {
            const texture = await this.waitForTexture(key);
            all.push(...(await Promise.all(texture.source.map((_, page) => atlasFrom(texture, page)))));
        }
        return await loadEffect(this.src, { ...options, atlases: all });
    }

    private async waitForTexture(key: string): Promise<Phaser.Textures.Texture> {
        const { textureManager, list, inflight, queue } = this.loader;
        const othersAreDue = (): boolean =>
            [list, inflight, queue].some((files) => [...files].some((file) => !(file instanceof MoteFile)));
        while (!textureManager.exists(key) && othersAreDue()) {
            await new Promise((resolve) => setTimeout(resolve, 16));
        }
        if (!textureManager.exists(key)) {
            throw new MoteError("file", `${this.src}: no texture has the key "${key}"; load it too`);
        }
        return textureManager.get(key);
    }
}

Phaser.Loader.FileTypesManager.register(
    "mote",
    function (this: Phaser.Loader.LoaderPlugin, key: string, url: string, options: MoteFileOptions = {}) {
        this.addFile(new MoteFile(this, key, url, options));
        return this;
    },
);

Phaser.GameObjects.GameObjectFactory.register(
    "mote",
    function (this: Phaser.GameObjects.GameObjectFactory, ...given: Parameters<typeof this.mote>) {
        return this.existing(new MoteEffect(this.scene, ...given));
    },
);
