// A plain canvas from a plain module script, against `mote render`.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { drawOnCanvas, type Scene } from "./support/draw.js";
import { assertAlike, mapPixels, render, SIDE } from "./support/native.js";
import { site } from "./support/shared.js";
import { project } from "./support/site.js";

async function compare(name: string, scene: Scene): Promise<void> {
    assertAlike(`canvas ${name}`, await drawOnCanvas(scene), render(site, scene.path, scene.time));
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
            {
                colorMap: {
                    gradient: [
                        [0, "#0000ff"],
                        [1, "#00ff00"],
                    ],
                },
            },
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
    assertAlike("canvas turned", await drawOnCanvas({ path, time: 1, rotation: 90 }), turned);
});

test("a shader of the page's colours its particles, and one that does not compile throws", async () => {
    const write = (name: string, keys: object): void =>
        site.write(name, JSON.stringify({ mote: 2, emitters: [{ size: 90, ...keys }] }));
    write("shaded.json", { material: { shader: "custom" } });
    write("green.json", { color: "#00ff00" });
    const shader = "vec4 shade(mote_particle p) { return mote_picture(p.place) * vec4(0.0, 1.0, 0.0, 1.0); }";
    const scene = { path: "/shaded.json", time: 1 };
    assertAlike("canvas shader", await drawOnCanvas({ ...scene, shader }), render(site, "/green.json", 1));
    await assert.rejects(drawOnCanvas({ ...scene, shader: "nonsense" }), /does not compile/);
});

for (const name of readdirSync(`${project}/assets/presets`)) {
    test(`the preset ${name}`, () =>
        compare(name, { path: `/assets/presets/${name}`, time: name === "barrage.json" ? 1 : 0.25 }));
}
