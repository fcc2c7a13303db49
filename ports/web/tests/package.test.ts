// The tarball as tools see it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { build, createServer, type InlineConfig, preview } from "vite";
import { site } from "./support/shared.js";
import { port } from "./support/site.js";

test("smoke: the download does not grow unnoticed", () => {
    const size = (name: string): number =>
        gzipSync(site.read(`node_modules/mote-particles/dist/${name}`), { level: 9 }).length;
    const total = size("mote.wasm") + size("index.js");
    assert.ok(total < 270_000, `${total} bytes gzipped; docs/web.md states the size`);
});

test("its types hold a program to the interface", () => {
    site.write(
        "typed.ts",
        `import { loadEffect, World } from "mote-particles";
        import { MoteEffect } from "mote-particles/pixi";
        import { saveJson } from "mote-particles/save";
        import "mote-particles/phaser";
        const effect = await loadEffect("a.json", { dialect: "creator" });
        export const used = [new MoteEffect({ effect, x: 1 }).instance.time, await saveJson(effect)];
        export const add = (scene: Phaser.Scene) => scene.add.mote(0, 0, "a").setDepth(1).instance;
        // @ts-expect-error It takes an effect.
        new World().play("a.json");`,
    );
    const options = "--noEmit --strict --skipLibCheck --target es2022 --module esnext --moduleResolution bundler";
    execFileSync(join(port, "node_modules/.bin/tsc"), [...options.split(" "), "typed.ts"], {
        cwd: site.folder,
        stdio: "inherit",
    });
});

function writeViteProject(): InlineConfig {
    site.write(
        "public/dots.json",
        JSON.stringify({ maxParticles: 90, particleLifespan: 9, duration: -1, textureFileName: "no.png" }),
    );
    site.write(
        "index.html",
        `<script type="module">
        import { loadEffect, World } from "mote-particles";
        import { saveJson } from "mote-particles/save";
        loadEffect("/dots.json").then(async (effect) => {
            const instance = new World().play(effect);
            instance.seek(1);
            document.title = [instance.particleCount, effect.warnings.length, JSON.parse(await saveJson(effect)).mote];
        }).catch((error) => (document.title = error));
        </script>`,
    );
    const server = { host: "127.0.0.1", port: 0 };
    const optimizeDeps = { entries: ["index.html"] };
    return { root: site.folder, logLevel: "error", server: { ...server, watch: null }, preview: server, optimizeDeps };
}

async function assertPlays(url: string | undefined): Promise<void> {
    const { page } = await site.open(url);
    await page.waitForFunction(() => document.title);
    assert.equal(await page.title(), "10,1,1");
    await page.close();
}

test("it works in Vite's development server", async (context) => {
    const server = await (await createServer(writeViteProject())).listen();
    context.after(() => server.close());
    await assertPlays(server.resolvedUrls?.local[0]);
});

test("it works in a build of Vite's", async (context) => {
    await build(writeViteProject());
    const server = await preview(writeViteProject());
    context.after(() => server.close());
    await assertPlays(server.resolvedUrls?.local[0]);
});
