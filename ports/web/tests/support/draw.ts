import assert from "node:assert/strict";
import type { PNG } from "pngjs";
import { decode, SIDE } from "./native.js";
import { tab } from "./shared.js";

export interface Scene {
    path: string;
    time: number;
    yUp?: boolean;
    rotation?: number;
    /** For the particles whose `material.shader` is "custom". */
    shader?: string;
    /** Draws once, loses the context and gets it back before the picture is taken. */
    losesContext?: boolean;
}

export async function drawOnCanvas(scene: Scene): Promise<PNG> {
    const picture = await tab.page.evaluate(
        async ({ path, time, yUp, rotation, shader, losesContext, side }) => {
            const { loadEffect, Renderer, World } = await import("mote-particles");
            const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
            const effect = await loadEffect(path);
            const world = new World({ yUp });
            const renderer = new Renderer(canvas);
            const loser = renderer.gl.getExtension("WEBGL_lose_context") as WEBGL_lose_context;
            const after = (event: string, cause: () => void): Promise<unknown> =>
                new Promise((resolve) => {
                    canvas.addEventListener(event, () => setTimeout(resolve));
                    cause();
                });
            if (shader) {
                renderer.setShader("custom", shader);
            }
            world.play(effect, { seed: 0 });
            for (let frame = 0; frame < Math.round(time * 60); frame++) {
                world.update(1 / 60);
            }
            if (losesContext) {
                renderer.draw(world);
                await after("webglcontextlost", () => {
                    loser.loseContext();
                    renderer.draw(world);
                });
                renderer.draw(world);
                await after("webglcontextrestored", () => loser.restoreContext());
            }
            renderer.clear(0x20 / 255, 0x30 / 255, 0x40 / 255, 1);
            renderer.draw(world, { rotation });
            const url = canvas.toDataURL();
            [effect, world, renderer].forEach((each) => each.destroy());
            const error = renderer.gl.getError();
            loser.loseContext();
            return error && !losesContext ? `GL error ${error}` : url;
        },
        { ...scene, side: SIDE },
    );
    assert.match(picture, /^data:/);
    assert.deepEqual(
        tab.complaints.splice(0).filter((text) => !text.includes("CONTEXT_LOST")),
        [],
    );
    return decode(picture);
}
