// A plain canvas from a plain module script, against `mote render`.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { assertAlike, decode, mapPixels, render, SIDE } from "./support/native.js";
import { site, tab } from "./support/shared.js";
import { project } from "./support/site.js";

interface Scene {
    path: string;
    time: number;
    yUp?: boolean;
    rotation?: number;
    /** Draws once, loses the context and gets it back before the picture is taken. */
    losesContext?: boolean;
}

async function draw(scene: Scene): Promise<ReturnType<typeof decode>> {
    const picture = await tab.page.evaluate(
        async ({ path, time, yUp, rotation, losesContext, side }) => {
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

async function compare(name: string, scene: Scene): Promise<void> {
    assertAlike(`canvas ${name}`, await draw(scene), render(site, scene.path, scene.time));
}

// Stripes to bend, and a particle of each material over them.
const materials = {
    mote: 2,
    emitters: [
        {
            bursts: [{ count: 60 }],
            rate: 0,
            life: 9,
            speed: 0,
            size: 14,
            shape: { type: "box", width: 220, height: 220 },
        },
        ...[
            { glow: 2 },
            { distortion: 20 },
            { dissolve: { amount: 0.5, edge: "#ffcc00" } },
            { colorMap: { gradient: [[0, "#0000ff"], [1, "#00ff00"]] } },
        ].map((material, index) => ({
            bursts: [{ count: 1 }],
            rate: 0,
            life: 9,
            speed: 0,
            size: 110,
            color: "#ff6030",
            offset: { x: index % 2 ? 55 : -55, y: index < 2 ? 55 : -55 },
            material,
        })),
    ],
};

test("smoke: a preset draws as the command draws it", () =>
    compare("fire", { path: "/assets/presets/fire.json", time: 1 }));

test("smoke: materials do too, after a lost context", async () => {
    site.write("materials.json", JSON.stringify(materials));
    await compare("materials", { path: "/materials.json", time: 0.5, losesContext: true });
});

test("a world with y up looks the same", () =>
    compare("y up", { path: "/assets/presets/fire.json", time: 1, yUp: true }));

test("a camera that turns counter-clockwise turns the picture clockwise", async () => {
    const path = "/assets/presets/fire.json";
    const upright = render(site, path, 1);
    const turned = mapPixels(upright, (_, x, y) => [
        ...upright.data.subarray(4 * ((SIDE - 1 - x) * SIDE + y)).subarray(0, 4),
    ]);
    assertAlike("canvas turned", await draw({ path, time: 1, rotation: 90 }), turned);
});

for (const name of readdirSync(`${project}/assets/presets`)) {
    test(`the preset ${name}`, () => compare(name, { path: `/assets/presets/${name}`, time: 0.25 }));
}
