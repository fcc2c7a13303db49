// The display object in pixi 8. Each scene is arranged to look like the command's picture, or a simple change of it.
import assert from "node:assert/strict";
import { test } from "node:test";
import type { MoteEffect } from "mote-particles/pixi";
import type * as Pixi from "pixi.js";
import type { JSHandle } from "playwright-core";
import type { PNG } from "pngjs";
import { assertAlike, BACKGROUND, decode, render, SIDE } from "./support/native.js";
import { site, tab } from "./support/shared.js";
import { writeWithAlpha, leftHalf, plain, withBars, writeSheetEffect } from "./support/scenes.js";

interface Stage {
    pixi: typeof Pixi;
    app: Pixi.Application;
    /** At the centre of the screen. The effect is in it. */
    holder: Pixi.Container;
    effect: MoteEffect;
}

let started: Promise<JSHandle<Pixi.Application>> | undefined;

async function draw(path: string, arrange?: (stage: Stage) => unknown, sheet?: string): Promise<PNG> {
    started ??= tab.page.evaluateHandle(
        async ([side, color]) => {
            const app = new (await import("pixi.js")).Application();
            await app.init({ width: side, height: side, background: `#${color}`, autoStart: false });
            return app;
        },
        [SIDE, BACKGROUND] as const,
    );
    const stage = await (
        await started
    ).evaluateHandle(
        async (app, [path, sheet]) => {
            const [pixi, { MoteEffect }] = [await import("pixi.js"), await import("mote-particles/pixi")];
            app.stage.destroy({ children: true });
            app.stage = new pixi.Container();
            const spritesheets = sheet ? [await pixi.Assets.load<Pixi.Spritesheet>(sheet)] : [];
            const loaded = await pixi.Assets.load<MoteEffect["effect"]>({
                src: path,
                parser: "mote",
                data: { spritesheets },
            });
            const holder = app.stage.addChild(new pixi.Container({ x: 128, y: 128 }));
            const effect = holder.addChild(new MoteEffect({ effect: loaded, seed: 0, ticker: null }));
            for (let frame = 0; frame < 60; frame++) {
                effect.update(1 / 60);
            }
            return { pixi, app, holder, effect };
        },
        [path, sheet] as const,
    );
    await stage.evaluate(arrange ?? (() => undefined));
    const picture = await stage.evaluate(({ app }) => {
        // The second frame starts from what the first left.
        app.render();
        app.render();
        return (app.renderer as Pixi.WebGLRenderer).gl.getError() || app.canvas.toDataURL();
    });
    assert.deepEqual(
        tab.complaints.splice(0).filter((text) => !text.includes("CONTEXT_LOST")),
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
    test(`${name}, in pixi`, async () =>
        assertAlike(`pixi ${name}`, await draw(path, arrange), change(render(site, path, 1))));
}

const glowing = "/assets/presets/magic-circle.json";

scene(
    "smoke: an effect draws between sprites",
    plain,
    ({ pixi, app }) => {
        const bar = (y: number, tint: number): Pixi.Sprite =>
            new pixi.Sprite({ texture: pixi.Texture.WHITE, y, width: 256, height: 8, tint });
        app.stage.addChildAt(bar(100, 0x203040), 0);
        app.stage.addChild(bar(120, 0xff0000));
    },
    withBars,
);

scene("materials draw", glowing);

scene("transforms above it combine, across a render group", plain, ({ pixi, app, holder }) => {
    const outer = app.stage.addChild(
        new pixi.Container({ x: 256, rotation: Math.PI / 2, scale: 2, isRenderGroup: true }),
    );
    outer.addChild(holder).updateTransform({ x: 64, y: 64, rotation: -Math.PI / 2, scaleX: 0.5, scaleY: 0.5 });
});

scene("moving it leaves its particles behind", plain, ({ effect }) => {
    effect.x = 50;
});

test("alpha above it fades it, in pixi", async () => {
    const drawn = await draw(writeWithAlpha(site, 1), ({ holder }) => {
        holder.alpha = 0.5;
    });
    assertAlike("pixi alpha", drawn, render(site, writeWithAlpha(site, 0.5), 1));
});

scene(
    "a mask cuts it, glow and all",
    glowing,
    ({ pixi, app, holder }) => {
        holder.mask = app.stage.addChild(new pixi.Graphics().rect(0, 0, 128, 256).fill());
    },
    leftHalf,
);

scene("a filter takes it in, by its bounds", plain, ({ pixi, holder }) => {
    holder.filters = [new pixi.AlphaFilter({ alpha: 1 })];
});

scene("it is upright in a render texture", glowing, ({ pixi, app, holder }) => {
    const target = pixi.RenderTexture.create({ width: 256, height: 256 });
    app.renderer.render({ container: app.stage, target, clearColor: 0x203040 });
    holder.visible = false;
    app.stage.addChild(new pixi.Sprite(target));
});

scene("it outlives a lost context", plain, async ({ app }) => {
    const loser = (app.renderer as Pixi.WebGLRenderer).gl.getExtension("WEBGL_lose_context");
    app.render();
    await new Promise((resolve) => {
        app.canvas.addEventListener("webglcontextlost", () => setTimeout(() => loser?.restoreContext()), {
            once: true,
        });
        app.canvas.addEventListener("webglcontextrestored", resolve, { once: true });
        loser?.loseContext();
    });
});

test("it takes frames from the game's spritesheet, in pixi", async () => {
    const { byName, byFile, sheet } = writeSheetEffect(site, 2);
    const expected = render(site, byFile, 1);
    assertAlike("pixi spritesheet", await draw(byName, undefined, sheet), expected);
});

test("it plays by itself, and can destroy itself at the end, in pixi", async () => {
    const text = JSON.stringify({
        mote: 1,
        emitters: [{ duration: 0.1, life: 0.1, cues: [{ name: "go", time: 0.05 }] }],
    });
    const seen = await tab.page.evaluate(async (text) => {
        const { loadEffectFromFiles } = await import("mote-particles");
        const { MoteEffect } = await import("mote-particles/pixi");
        const effect = new MoteEffect({
            effect: await loadEffectFromFiles("a", {}, { text }),
            destroyOnComplete: true,
        });
        const events: string[] = [];
        effect.on("effectevent", ({ cue }: { cue: string }) => events.push(cue));
        effect.on("complete", () => events.push("complete"));
        await new Promise((resolve) => effect.on("destroyed", resolve));
        return events;
    }, text);
    assert.deepEqual(seen, ["go", "complete"]);
});
