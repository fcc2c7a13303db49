// The playground, served from a sub-path and used as a visitor would. Motion is reduced, so that pictures hold still.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { unzipSync } from "fflate";
import type { Page } from "playwright-core";
import { PNG } from "pngjs";
import { placeAt } from "../playground/src/editor/place.js";
import { dumpedRows, mote } from "./support/native.js";
import { site } from "./support/shared.js";
import { fromEnvironment, project } from "./support/site.js";

const PATH = "/some where/play";
const plist = readFileSync(`${project}/tests/editor/fountain.plist`, "utf8").replace(
    /<dict>/,
    "<dict><key>textureFileName</key><string>spark.png</string>",
);
let isLinked = false;

function address(fragment: string): string {
    if (!isLinked) {
        site.write("some where/other.txt", "");
        site.link(PATH, join(dirname(fromEnvironment("MOTE_COMMAND")), "playground"));
        isLinked = true;
    }
    return new URL(`${PATH}/index.html#${fragment}`, site.origin).href;
}

/** In a browser that has never seen the page. It must not complain, nor ask for anything outside its folder. */
async function visit(url: string, use: (page: Page) => Promise<void>): Promise<void> {
    const { page, complaints } = await site.open();
    const folder = new URL(".", url).href;
    page.on("request", (request) => {
        if (!request.url().startsWith(folder) || request.method() !== "GET") {
            complaints.push(`${request.method()} ${request.url()}`);
        }
    });
    try {
        page.setDefaultTimeout(90_000);
        await page.emulateMedia({ reducedMotion: "reduce" });
        await page.setViewportSize({ width: 800, height: 440 });
        await page.goto(url);
        await use(page);
        assert.deepEqual(complaints, []);
    } finally {
        await page.close();
    }
}

function see(page: Page, selector: string, hasText: string | RegExp): Promise<void> {
    return page.locator(selector).filter({ hasText }).first().waitFor();
}

/** Of the middle of an element, clear of what lies over its edges. */
async function picture(page: Page, selector = "#stage"): Promise<string> {
    await page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))");
    const box = await page.locator(selector).boundingBox();
    assert.ok(box);
    const clip = { x: box.x + box.width / 4, y: box.y + box.height / 4, width: box.width / 2, height: box.height / 2 };
    return (await page.screenshot({ clip })).toString("base64");
}

async function type(page: Page, text: string): Promise<void> {
    await page.locator(".cm-content").focus();
    await page.keyboard.press("ControlOrMeta+a");
    await page.keyboard.insertText(text);
}

function pick(page: Page, files: Record<string, string | Buffer>): Promise<void> {
    const chosen = Object.entries(files).map(([name, data]) => ({ name, mimeType: "", buffer: Buffer.from(data) }));
    return page.locator("#pick-files").setInputFiles(chosen);
}

async function download(page: Page, choice: string): Promise<{ name: string; bytes: Buffer }> {
    await page.click("#download");
    const [file] = await Promise.all([page.waitForEvent("download"), page.click(`dialog [data-download=${choice}]`)]);
    return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
}

async function share(page: Page, expected: RegExp): Promise<string> {
    await page.click("#share");
    await see(page, "#share-note", expected);
    const link = await page.inputValue("#link");
    await page.keyboard.press("Escape");
    return link;
}

/** Noise, which nothing compresses. */
function noise(side: number): Buffer {
    return PNG.sync.write(
        Object.assign(new PNG({ width: side, height: side }), { data: randomBytes(side * side * 4) }),
    );
}

const burst = (count: string): string =>
    `{"mote": 1, "emitters": [{\n"rate": 0, "life": 9, "size": 90,\n"bursts": [{"count": ${count}}]\n}]}`;

test("smoke: the playground applies edits, keeps the last good effect, and keeps both over a reload", () =>
    visit(address("hearts"), async (page) => {
        await see(page, "#status", "Edits apply");
        const preset = await picture(page);
        await type(page, burst("7"));
        await see(page, "#count", /^7 particles/);
        assert.notEqual(await picture(page), preset);

        await type(page, burst('"many"'));
        await see(page, "#problems .error", /^Line 3: .*count/);
        await page.reload();
        await see(page, ".cm-line:has(.cm-lintRange-error)", '"many"');
        await see(page, "#count", /^7 particles/);

        await page.click("#revert");
        await see(page, "#status", "Edits apply");
        assert.equal(await picture(page), preset);
    }));

test("the gallery has every preset, loads those in view, and holds still until it is asked to play", () =>
    visit(address(""), async (page) => {
        await page.locator(".tile[data-loaded=true]").nth(2).waitFor();
        const names = (await page.locator(".tile span").allTextContents()).map((name) => `${name}.json`);
        assert.deepEqual(names.sort(), readdirSync(`${project}/assets/presets`).sort());
        assert.equal(await page.locator(".tile a[title=undefined]").count(), 0);
        assert.equal(await page.locator("canvas").count(), 1);

        const portal = ".tile:has([href='#portal'])";
        await page.locator(`${portal}[data-loaded=true]`).waitFor();
        const still = await picture(page, portal);
        assert.equal(await picture(page, portal), still);
        await page.click("#gallery-pause");
        assert.notEqual(await picture(page, portal), still);
        await page.click("#gallery-pause");

        const last = page.locator(".tile").last();
        assert.equal(await last.getAttribute("data-loaded"), null);
        await last.locator("a").focus();
        await page.locator(".tile:has([href='#hearts'])[data-loaded=true]").waitFor();
        await page.keyboard.press("Enter");
        await see(page, "#title", "hearts");
        await page.goBack();
        await see(page, ":focus", "hearts");
    }));

test("time, parameters, dragging and backgrounds change the playground's picture", () =>
    visit(address("blizzard"), async (page) => {
        await see(page, "#status", "Edits apply");
        await page.locator("#time").fill("0.25");
        const rows = dumpedRows(mote(site, "dump", "/assets/presets/blizzard.json", "--time", "0.25").output);
        await see(page, "#clock", "0.25 s");
        assert.equal(await page.textContent("#count"), `${rows.length.toLocaleString("en")} particles`);

        const changes = async (act: () => Promise<unknown>): Promise<void> => {
            const before = await picture(page);
            await act();
            assert.notEqual(await picture(page), before, act.toString());
        };
        await changes(() => page.getByLabel("wind").press("Home"));
        await see(page, "#parameters .number", /^-1$/);
        await changes(() => page.getByRole("radio", { name: "Checks" }).check());

        await page.goto(address("laser"));
        await page.getByLabel("Aim", { exact: true }).waitFor();
        await changes(() => page.click("#stage", { position: { x: 200, y: 250 } }));
        await page.getByLabel("Move", { exact: true }).check();
        await changes(() => page.press("#stage", "ArrowUp"));
        await page.goto(address("fireball"));
        await page.locator("#drag-hint").waitFor();
        assert.ok(await page.locator("#drag-mode").isHidden());
    }));

test("the playground's editor completes and explains keys, and puts warnings on their lines", () =>
    visit(address("hearts"), async (page) => {
        await type(page, '{"mote": 1, "emitters": [{\n"raet": 5,\n\n}]}');
        await page.keyboard.press("ArrowUp");
        await page.keyboard.type('"blen');
        await page.getByRole("option", { name: "blend", exact: true }).click();
        await page.keyboard.type("add");
        await page.getByRole("option", { name: "additive" }).click();
        await see(page, ".cm-line", /^"blend": "additive"$/);
        await see(page, "#problems .warning", /^Line 2: .*did you mean "rate"/);
        await page.locator(".cm-line").getByText('"blend"', { exact: true }).hover();
        await see(page, ".explanation", "How particles mix");
    }));

test("a place in half-typed JSON has its path", () => {
    const at = (text: string): string => {
        const { path, isKey } = placeAt(text.replace("|", ""), text.indexOf("|"));
        return `${isKey ? "key in" : "value of"} ${path.join(".")}`;
    };
    assert.equal(at('{"a": [{}, {"b": {"c|'), "key in a.1.b");
    assert.equal(at('{"a": "},\\"[", "b": |}'), "value of b");
    assert.equal(at('{"a": {"b": [1, 2]}, |}'), "key in ");
    assert.equal(at('{"a": [[0, 1, "i|n"]]}'), "value of a.0.2");
});

test("the playground imports a file, takes its art later, keeps it, and shares it if it fits", () =>
    visit(address("hearts"), async (page) => {
        const name = "<img src=x onerror=alert(1)>";
        await see(page, "#status", "Edits apply");
        await pick(page, { [`${name}.plist`]: plist });
        await see(page, "#notes", "texture not found");
        assert.equal(await page.textContent("#title"), name);

        await page.evaluate(`{
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([new Uint8Array([${noise(8).join()}])], "spark.png"));
            document.querySelector(".cm-content").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        }`);
        await see(page, ".cm-line", '"spark.png"');
        await page.reload();
        await see(page, "#status", "Edits apply");
        await see(page, ".cm-line", '"spark.png"');
        const sent = await picture(page);
        await visit(await share(page, /whole effect/), async (other) => {
            await see(other, "#status", "Edits apply");
            assert.equal(await other.textContent("#title"), name);
            assert.equal(await other.locator("[onerror]").count(), 0);
            assert.equal(await picture(other), sent);
        });

        await pick(page, { "spark.png": noise(128) });
        await page.locator("#art-panel").waitFor();
        const link = await share(page, /art does not fit/);
        await page.goto(link);
        await see(page, "#notes", "did not fit");
        await page.goto(link.slice(0, -20));
        await see(page, "#notice", "link is damaged");
    }));

test("the playground opens a folder, and names what in it is broken", () =>
    visit(address("hearts"), async (page) => {
        site.write("game/cocos/a.plist", plist);
        site.write("game/cocos/spark.png", noise(8));
        site.write("game/b.pex", site.read("tests/fuzz/seeds/starling.pex"));
        site.write("game/c.p", site.read("tests/effect_files/fixtures/libgdx/new.p"));
        site.write("game/d.json", '{"lifetime": {"min": 1, "max": 1}, "frequency": 0.1, "behaviors": []}');
        site.write("game/cut.plist", plist.slice(0, 300));
        await see(page, "#status", "Edits apply");
        await page.locator("#pick-folder").setInputFiles(join(site.folder, "game"));
        await see(page, "#notice p", /^game\/cut.plist:\d+: /);
        await page.locator(".group:first-child .tile[data-loaded=true]").nth(3).waitFor();
        assert.deepEqual(await page.locator(".group:first-child .tile span").allTextContents(), ["a", "b", "c", "d"]);
        await page.getByLabel("Remove b").click();
        await see(page, ".group header", "3 effects");
    }));

test("the playground's downloads play as their source, and its code plays the bundle", () =>
    visit(address("impact"), async (page) => {
        const particles = (path: string): string[] => dumpedRows(mote(site, "dump", path, "--time", "0.1").output);
        const expected = particles("/assets/presets/impact.json");
        assert.ok(expected.length > 0);
        await see(page, "#status", "Edits apply");
        const bundle = await download(page, "bundle");
        site.write(bundle.name, bundle.bytes);
        assert.deepEqual(particles("/impact.mote"), expected);

        await pick(page, { [bundle.name]: bundle.bytes });
        await see(page, "#subtitle", "from a bundle");
        await see(page, "#status", "Edits apply");
        const files = unzipSync((await download(page, "files")).bytes);
        Object.entries(files).forEach(([name, bytes]) => site.write(`unzipped/${name}`, bytes));
        assert.deepEqual(particles("/unzipped/impact.json"), expected);

        await page.click("#code-tab");
        const codeFor = async (engine: string): Promise<string> => {
            await page.getByLabel(engine, { exact: true }).check();
            return await page.locator("#code").innerText();
        };
        const flags = ["-std=c11", "-Wall", "-Wextra", "-Werror", "-fsyntax-only", `-I${project}/include`, "-xc", "-"];
        execFileSync("cc", flags, { input: await codeFor("C") });
        for (const engine of ["pixi", "Phaser"]) {
            const code = (await codeFor(engine)).replace("const fx =", "const fx = window.fx =");
            const game = await site.open();
            await game.page.addScriptTag({ type: "module", content: code });
            await game.page.waitForFunction("window.fx?.instance.time > 0", undefined, { timeout: 90_000 });
            assert.deepEqual(game.complaints, []);
            await game.page.close();
        }
    }));
