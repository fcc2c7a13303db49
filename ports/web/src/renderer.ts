import { MoteError, usedAfterDestroy } from "./errors.js";
import type { Pointer } from "./exports.js";
import type { Transform } from "./instance.js";
import { requireInit, wasm } from "./runtime.js";
import { Context } from "./webgl.js";
import type { World } from "./world.js";

export interface RendererOptions {
    /** Minified frames are filtered from mip levels. Load with `maxMipLevel` to pad an atlas's frames for that. */
    mipmaps?: boolean;
}

export interface Camera {
    /** The point of the world at the centre of the canvas. */
    x?: number;
    y?: number;
    /** Pixels of the canvas to a unit of the world. The default is 1. */
    zoom?: number;
    /** In degrees, counter-clockwise on the screen: the world seems to turn the other way. */
    rotation?: number;
}

const origin: Camera = {};

function contextOf(target: HTMLCanvasElement | OffscreenCanvas | WebGL2RenderingContext): WebGL2RenderingContext {
    const gl = "getContext" in target ? target.getContext("webgl2", { antialias: false, depth: false }) : target;
    if (!gl || !("bindSampler" in gl)) {
        throw new MoteError("renderer", "mote draws with WebGL 2, which this canvas does not give");
    }
    return gl;
}

/** Draws worlds with WebGL 2. While its context is lost it draws nothing, and afterwards it goes on by itself. */
export class Renderer {
    readonly gl: WebGL2RenderingContext;
    private readonly context: Context;
    private readonly mipmaps: boolean;
    private address: Pointer = 0;
    private isBuilt = false;
    private isDestroyed = false;
    private readonly view: Transform = { a: 0.5, b: 0.5, c: 0.5, d: 0.5, tx: 0.5, ty: 0.5 };

    /** It needs `await init()` first, which loading a file does. */
    constructor(
        target: HTMLCanvasElement | OffscreenCanvas | WebGL2RenderingContext,
        { mipmaps = false }: RendererOptions = {},
    ) {
        requireInit();
        this.gl = contextOf(target);
        this.context = new Context(this.gl);
        this.context.isPrivate = this.gl !== target;
        this.mipmaps = mipmaps;
        this.gl.canvas.addEventListener("webglcontextlost", this.onContextLost);
    }

    private readonly onContextLost = (event: Event): void => {
        // Without this the browser never restores it.
        event.preventDefault();
        this.forgetContext();
    };

    private forgetContext(): void {
        wasm.c.mote_gl_context_lost(this.address);
        this.context.forgetObjects();
        this.isBuilt = false;
    }

    /** Fills the canvas. Each channel is 0 to 1; the default is clear, so that the page shows through. */
    clear(r = 0, g = 0, b = 0, a = 0): void {
        this.gl.clearColor(r * a, g * a, b * a, a);
        this.gl.clear(this.gl.COLOR_BUFFER_BIT);
    }

    /** Draws over the whole canvas. With no camera the origin is at its centre, and a unit is a pixel. */
    draw(world: World, { x = 0, y = 0, zoom = 1, rotation = 0 }: Readonly<Camera> = origin): void {
        const { gl, view } = this;
        const { drawingBufferWidth: width, drawingBufferHeight: height } = gl;
        const cos = 2 * zoom * Math.cos((rotation * Math.PI) / 180);
        const sin = 2 * zoom * Math.sin((rotation * Math.PI) / 180);
        const up = world.yUp ? 1 : -1;
        view.a = cos / width;
        view.b = -sin / height;
        view.c = (up * sin) / width;
        view.d = (up * cos) / height;
        view.tx = -(view.a * x + view.c * y);
        view.ty = -(view.b * x + view.d * y);
        gl.viewport(0, 0, width, height);
        this.drawWithView(world, view);
    }

    /**
     * Draws into the framebuffer, viewport, scissor and stencil that are set. The program, vertex array, array buffer,
     * textures, samplers, blending, colour mask, depth test and culling are left at WebGL's initial values.
     *
     * @param view From the world to clip space.
     */
    drawWithView(world: World, view: Readonly<Transform>): void {
        if (!this.begin() || !this.drawBuilt(world, view)) {
            this.fail();
        } else if (wasm.c.web_has_warnings()) {
            wasm.warnings().forEach(({ text }) => console.warn(`mote: ${text}`));
        }
    }

    /**
     * Gives the particles whose `material.shader` is `name` a fragment function.
     *
     * @param source GLSL that defines `vec4 shade(mote_particle particle)`.
     * @returns Its program, for setting uniforms; or null, with no change, while the context is lost. A restored context
     * has the function but not this program.
     */
    setShader(name: string, source: string): WebGLProgram | null {
        const program =
            this.begin() && wasm.withCopies((copy) => wasm.c.web_set_shader(this.address, copy(name), copy(source)));
        if (!program) {
            this.fail();
        }
        return program ? this.context.objects[program] : null;
    }

    private begin(): boolean {
        if (this.isDestroyed) {
            usedAfterDestroy("renderer");
        }
        if (this.gl.isContextLost()) {
            return false;
        }
        this.context.makeCurrent();
        this.isBuilt ||= this.address
            ? wasm.c.web_rebuild_renderer(this.address) !== 0
            : (this.address = wasm.c.web_create_renderer(this.mipmaps)) !== 0;
        return this.isBuilt;
    }

    // The context can go at any moment, and everything fails from then on.
    private fail(): void {
        if (!this.gl.isContextLost()) {
            throw wasm.error();
        }
    }

    // The view goes through memory, since a fraction that is passed to a function may be boxed.
    private drawBuilt(world: World, view: Readonly<Transform>): boolean {
        const { results } = wasm;
        results[0] = view.a;
        results[1] = view.b;
        results[2] = view.c;
        results[3] = view.d;
        results[4] = view.tx;
        results[5] = view.ty;
        return wasm.c.web_draw(this.address, world.pointer) !== 0;
    }

    /** Frees its buffers and textures. The context stays. */
    destroy(): void {
        this.gl.canvas.removeEventListener("webglcontextlost", this.onContextLost);
        this.context.makeCurrent();
        wasm.c.mote_gl_destroy(this.address);
        this.address = 0;
        this.isDestroyed = true;
    }
}
