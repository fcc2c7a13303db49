// The page's one canvas and GL context. The gallery and the stage take turns with it.
import { Renderer } from "mote-particles";
import { type Background, BackgroundProgram } from "./backgrounds.js";
import { create } from "./dom.js";
import type { Playback } from "./playback.js";
import { type Point, PRESET_UNITS } from "./presets.js";

// Glow and distortion cost by the pixel, and soft particles gain nothing from a phone's third.
const MAX_PIXEL_RATIO = 2;

/** Of the world, when `playback` is shown in `box`. */
function halfSize(playback: Playback | undefined, box: DOMRect, zoom: number): Point {
    const unitsPerPixel = (playback?.framing.units ?? PRESET_UNITS) / zoom / Math.min(box.width, box.height);
    return [(box.width * unitsPerPixel) / 2, (box.height * unitsPerPixel) / 2];
}

export function toWorld(playback: Playback, box: DOMRect, zoom: number, { clientX, clientY }: MouseEvent): Point {
    const [halfWidth, halfHeight] = halfSize(playback, box, zoom);
    return [
        playback.framing.x + halfWidth * ((2 * (clientX - box.left)) / box.width - 1),
        playback.framing.y - halfHeight * ((2 * (clientY - box.top)) / box.height - 1),
    ];
}

export class Screen {
    readonly canvas = create("canvas", { ariaHidden: "true" });
    /** Whether what is paused must be drawn again. */
    isStale = true;
    private readonly gl: WebGL2RenderingContext;
    private readonly renderer: Renderer;
    private backgrounds: BackgroundProgram | undefined;
    private box = new DOMRect();

    constructor() {
        const gl = this.canvas.getContext("webgl2", { antialias: false, depth: false });
        if (!gl) {
            throw new Error("mote draws with WebGL 2, which this browser does not have or has switched off.");
        }
        this.gl = gl;
        this.renderer = new Renderer(gl);
        const invalidate = (): boolean => (this.isStale = true);
        this.canvas.addEventListener("webglcontextlost", () => (this.backgrounds = undefined));
        this.canvas.addEventListener("webglcontextrestored", invalidate);
        addEventListener("scroll", invalidate);
        addEventListener("resize", invalidate);
        new ResizeObserver(invalidate).observe(this.canvas);
    }

    /** Sizes and clears the canvas. */
    begin(): void {
        const { canvas, gl } = this;
        const ratio = Math.min(devicePixelRatio, MAX_PIXEL_RATIO);
        this.box = canvas.getBoundingClientRect();
        const [width, height] = [Math.round(this.box.width * ratio), Math.round(this.box.height * ratio)];
        if (canvas.width !== width || canvas.height !== height) {
            canvas.width = width;
            canvas.height = height;
        }
        gl.disable(gl.SCISSOR_TEST);
        this.renderer.clear();
        this.isStale = false;
    }

    /** Draws into the part of the canvas that lies under `box` of the window. */
    draw(box: DOMRect, background: Background, playback?: Playback, zoom = 1): void {
        const { gl } = this;
        if (gl.isContextLost() || box.width < 1 || box.height < 1) {
            return;
        }
        const ratio = gl.drawingBufferWidth / this.box.width;
        const area = [box.left - this.box.left, this.box.bottom - box.bottom, box.width, box.height];
        const [left, bottom, width, height] = area.map((length) => Math.round(length * ratio));
        gl.viewport(left, bottom, width, height);
        gl.scissor(left, bottom, width, height);
        gl.enable(gl.SCISSOR_TEST);

        const { x, y } = playback?.framing ?? { x: 0, y: 0 };
        const [halfWidth, halfHeight] = halfSize(playback, box, zoom);
        this.backgrounds ??= new BackgroundProgram(gl);
        // Backgrounds are made for a preset's size, and are scaled to suit a smaller or larger effect.
        const scale = PRESET_UNITS / (playback?.framing.units ?? PRESET_UNITS);
        this.backgrounds.draw(background, halfWidth * scale, halfHeight * scale);
        if (playback) {
            const view = { a: 1 / halfWidth, b: 0, c: 0, d: 1 / halfHeight, tx: -x / halfWidth, ty: -y / halfHeight };
            this.renderer.drawWithView(playback.world, view);
        }
    }
}
