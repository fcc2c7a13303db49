// The game object in Phaser 4. Each scene is arranged to look like the command's picture, or a simple change of it.
import assert from "node:assert/strict";
import { test } from "node:test";
import type { MoteEffect } from "mote-particles/phaser";
import type { JSHandle } from "playwright-core";
import type { PNG } from "pngjs";
import { assertAlike, BACKGROUND, decode, render, SIDE } from "./support/native.js";
import { leftHalf, plain, withBars, writeSheetEffect, writeWithAlpha } from "./support/scenes.js";
import { site, tab } from "./support/shared.js";

interface Stage {
    scene: Phaser.Scene;
    /** At the centre of the screen. */
    effect: MoteEffect;
}

let started: Promise<JSHandle<Phaser.Game>> | undefined;

async function draw(path: string, arrange?: (stage: Stage) => unknown, sheet?: string): Promise<PNG> {
    started ??= tab.page.evaluateHandle(
        async ([side, color]) => {
            const [{ Game }, { withWebGL2 }] = [await import("phaser"), await import("mote-particles/phaser")];
            const config = { width: side, height: side, backgroundColor: `#${color}`, audio: { noAudio: true } };
            return await new Promise<Phaser.Game>(
                (postBoot) => new Game(withWebGL2({ ...config, callbacks: { postBoot } })),
            );
        },
        [SIDE, BACKGROUND] as const,
    );
    const stage = await (
        await started
    ).evaluateHandle(
        (game, [path, sheet]) =>
            new Promise<Stage>((resolve) => {
                function preload(this: Phaser.Scene): void {
                    this.load.mote(path, path, { textures: sheet ? [sheet] : [] });
                    if (sheet) {
                        this.load.atlas(sheet, sheet.replace(/\w+\.json/, "page.png"), sheet);
                    }
                }
                function create(this: Phaser.Scene): void {
                    const effect = this.add.mote(128, 128, path, { seed: 0 }).setActive(false);
                    for (let frame = 0; frame < 60; frame++) {
                        effect.step(1 / 60);
                    }
                    game.loop.sleep();
                    resolve({ scene: this, effect });
                }
                game.scene.add("test", { preload, create }, true);
                game.loop.wake();
            }),
        [path, sheet] as const,
    );
    await stage.evaluate(arrange ?? (() => undefined));
    const picture = await stage.evaluate(({ scene: { game } }) => {
        // The second frame starts from what the first left.
        game.step(0, 0);
        game.step(0, 0);
        const result = (game.renderer as Phaser.Renderer.WebGL.WebGLRenderer).gl.getError() || game.canvas.toDataURL();
        game.scene.remove("test");
        game.loop.sleep();
        return result;
    });
    // After a loss Phaser deletes objects of the old context, which leaves an error pending.
    const isOfLoss = /context.(lost|restored)|delete: object does not belong|0x0502 was pending/i;
    assert.deepEqual(
        tab.complaints.splice(0).filter((text) => !isOfLoss.test(text)),
        [],
    );
    return decode(String(picture));
}

function scene(
    name: string,
    path: string,
    arrange?: (stage: Stage) => unknown,
    change = (picture: PNG) => picture,
): void {
    test(`${name}, in Phaser`, async () =>
        assertAlike(`phaser ${name}`, await draw(path, arrange), change(render(site, path, 1))));
}

const glowing = "/assets/presets/magic-circle.json";

scene(
    "smoke: an effect draws by its depth",
    plain,
    ({ scene, effect }) => {
        const bar = (y: number, tint: number): Phaser.GameObjects.Image =>
            scene.add.image(0, y, "__WHITE").setOrigin(0).setDisplaySize(256, 8).setTint(tint);
        bar(120, 0xff0000).setDepth(2);
        bar(100, 0x203040);
        effect.setDepth(1);
    },
    withBars,
);

scene("materials draw", glowing);

scene("a container and a camera combine", plain, ({ scene, effect }) => {
    scene.add
        .container(1000 + 64, 500 - 64, [effect])
        .setScale(0.5)
        .setAngle(90);
    scene.cameras.main.centerOn(1000, 500).setZoom(2).setAngle(-90);
});

scene("a scroll factor of 0 holds it still, and moving it leaves its particles behind", plain, ({ scene, effect }) => {
    scene.cameras.main.setScroll(40, 70);
    effect.setScrollFactor(0).setX(10);
});

scene(
    "a camera's viewport cuts it, glow and all",
    glowing,
    ({ scene }) => {
        scene.cameras.main.setViewport(0, 0, 128, 256);
    },
    leftHalf,
);

test("a container's alpha fades it, in Phaser", async () => {
    const drawn = await draw(writeWithAlpha(site, 1), ({ scene, effect }) => {
        scene.add.container(0, 0, [effect]).setAlpha(0.5);
    });
    assertAlike("phaser alpha", drawn, render(site, writeWithAlpha(site, 0.5), 1));
});

scene(
    "a mask filter cuts it",
    plain,
    ({ scene, effect }) => {
        const shape = scene.make.graphics({}, false).fillStyle(0xffffff).fillRect(0, 0, 128, 256);
        effect.enableFilters().filters?.external.addMask(shape);
    },
    leftHalf,
);

scene("a camera's filter takes it in", glowing, ({ scene }) => {
    scene.cameras.main.setBackgroundColor(0x203040).filters.internal.addColorMatrix();
});

scene("it is upright in a render texture", plain, ({ scene, effect }) => {
    scene.add.renderTexture(0, 0, 256, 256).setOrigin(0).fill(0x203040).draw(effect).render();
    effect.setVisible(false);
});

scene("it outlives a lost context", plain, async ({ scene: { game } }) => {
    const loser = (game.renderer as Phaser.Renderer.WebGL.WebGLRenderer).gl.getExtension("WEBGL_lose_context");
    game.step(0, 0);
    await new Promise((resolve) => {
        game.canvas.addEventListener("webglcontextlost", () => setTimeout(() => loser?.restoreContext()), {
            once: true,
        });
        game.canvas.addEventListener("webglcontextrestored", resolve, { once: true });
        loser?.loseContext();
    });
});

test("it takes frames from an atlas in the same queue, in Phaser", async () => {
    const { byName, byFile, sheet } = writeSheetEffect(site, 1);
    assertAlike("phaser atlas", await draw(byName, undefined, sheet), render(site, byFile, 1));
});

test("a game without WebGL 2 plays on and is told why it sees nothing, and a failed load lets it start", async () => {
    const { page, complaints } = await site.open();
    site.write("brief.json", JSON.stringify({ mote: 1, emitters: [{ duration: 0.5, life: 0.5 }] }));
    const failed = await page.evaluate(async () => {
        const [{ Game }] = [await import("phaser"), await import("mote-particles/phaser")];
        return await new Promise((resolve) => {
            const keys: string[] = [];
            function preload(this: Phaser.Scene): void {
                this.load.mote("brief", "/brief.json").mote("absent", "/absent.json");
                this.load.on("loaderror", ({ key }: { key: string }) => keys.push(key));
            }
            function create(this: Phaser.Scene): void {
                this.add.mote(0, 0, "brief", { destroyOnComplete: true }).on("destroy", () => resolve(keys));
            }
            new Game({ width: 8, height: 8, audio: { noAudio: true }, scene: { preload, create } });
        });
    });
    await page.close();
    assert.deepEqual(failed, ["absent"]);
    assert.deepEqual(
        complaints.filter((text) => text.startsWith("mote")),
        [
            "mote: /absent.json: no such file; check its name and folder",
            "mote: effects play but are not drawn, as they need WebGL 2; create the game with withWebGL2(config)",
        ],
    );
});
