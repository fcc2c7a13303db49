// The importers over the browser's parsers and decoders, against the command over the native ones.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import type { MoteError } from "mote-particles";
import { compareLoad } from "./support/compare-load.js";
import { drawOnCanvas } from "./support/draw.js";
import { assertAlike, mote, render } from "./support/native.js";
import { site, tab } from "./support/shared.js";
import { project } from "./support/site.js";

const seeds = `${project}/tests/fuzz/seeds`;
const pictures = `${project}/tests/atlas/fixtures/pictures`;
const plist = readFileSync(`${seeds}/gravity.plist`, "utf8");
const pex = readFileSync(`${seeds}/starling.pex`, "utf8");

for (const name of readdirSync(seeds)) {
    test(`smoke: ${name} gives the command's particles`, async () => {
        await compareLoad(site, tab, `/tests/fuzz/seeds/${name}`);
    });
}

test("every preset gives the command's particles, from its file and from a bundle", async () => {
    for (const name of readdirSync(`${project}/assets/presets`)) {
        await compareLoad(site, tab, `/assets/presets/${name}`);
    }
    mote(site, "convert", "/assets/presets/fire.json", "-o", "/fire.mote");
    assert.ok((await compareLoad(site, tab, "/fire.mote")).particles > 0);
    assertAlike("bundle", await drawOnCanvas({ path: "/fire.mote", time: 1 }), render(site, "/fire.mote", 1));
});

const json = (emitter: string): string => `{\n"mote": 1,\n"emitters": [{\n${emitter}\n}]\n}`;
const embedding = (bytes: Uint8Array): string =>
    `<plist><dict><key>maxParticles</key><real>9</real><key>particleLifespan</key><real>9</real>
    <key>textureImageData</key><string>${Buffer.from(bytes).toString("base64")}</string></dict></plist>`;
const packed = gzipSync(readFileSync(`${pictures}/rgba.png`));

// Each has something to say.
const faults: Record<string, string | Uint8Array> = {
    "an empty file": "",
    "a missing comma": json('"rate": 5\n"life": 1'),
    "a trailing comma": json('"rate": 5,'),
    "a key without quotes": json("rate: 5"),
    "a comment": json('// fast\n"rate": 5'),
    "typographic quotes": json('"name": “é”'),
    "a wrong escape": json('"name": "C:\\data"'),
    "an open string": '{"mote": 1, "emitters',
    "JSON cut short": json('"rate": 5').slice(0, -3),
    "a number too large": json('"rate": 1e999'),
    "a key that is a number": json('"rate": 5,\n"7": 1'),
    "a repeated key": json('"rate": 5,\n"rate": -1'),
    "a misspelt key after other scripts": json('"name": "火\\ud83d\\udd25\t",\n"räte": 5'),
    "text after the JSON": `\ufeff${json('"rate": 05.')}\n}`,
    "deep JSON": "[".repeat(100_000),
    "a missing texture": json('"texture": {"image": "no #such%.png"}'),
    "a mismatched tag": plist.replace("</real>", "</integer>"),
    "a bare ampersand": plist.replace("<key>", "<key>a & "),
    "an unknown entity": "<plist>\n<string>&nbsp;</string></plist>",
    "one that the DOCTYPE may declare": `${plist.replace("<key>", "<key>&nbsp;")} more`,
    "a plist cut between tags": plist.slice(0, plist.lastIndexOf("</dict>")),
    "a plist cut in a tag": plist.slice(0, plist.lastIndexOf("</dict>") + 3),
    "typographic quotes in XML": pex.replace(/value="(.*?)"/, "value=“$1”"),
    "bytes that are not UTF-8": Buffer.from(plist.replace("<key>", "<key>é"), "latin1"),
    "a declared entity": '<!DOCTYPE plist [\n<!ENTITY a "b">]><plist/>',
    "a value with no key": "<plist><dict>\n<!-- <key> -->\n<real>1</real></dict></plist>",
    "text around the XML": `\n<!-- é -->\n${plist}\nmore`,
    "UTF-16 with text after it": Buffer.from(`\ufeff${plist}\nmore`, "utf16le"),
    "deep XML": `<a>${"<b>".repeat(100)}${"</b>".repeat(100)}</a>`,
    "a payload cut short": embedding(packed.subarray(0, -20)),
    "a payload with a wrong checksum": embedding(packed.map((byte, at) => byte ^ Number(at === packed.length - 6))),
    "a payload past the limit": embedding(gzipSync(Buffer.alloc(65 << 20))),
    "a picture cut short": embedding(readFileSync(`${pictures}/rgba.png`).subarray(0, 60)),
};

for (const [name, content] of Object.entries(faults)) {
    test(`${name} gives the command's messages`, async () => {
        site.write("fault.txt", content);
        assert.notDeepEqual((await compareLoad(site, tab, "/fault.txt")).messages, []);
    });
}

test("smoke: a failed load rejects with its file and line", async () => {
    const errors = await tab.page.evaluate(async (text) => {
        const { loadEffect, loadEffectFromFiles, MoteError } = await import("mote-particles");
        const loads = [loadEffectFromFiles("a/b.json", { "a/b.json": new Blob([text]) }), loadEffect("/absent.json")];
        const describe = (error: MoteError): unknown => [
            error instanceof MoteError,
            error.code,
            error.file,
            error.line,
        ];
        return await Promise.all(loads.map((load) => load.catch(describe)));
    }, json('"life": "long"'));
    assert.deepEqual(errors, [
        [true, "invalid", "a/b.json", 4],
        [true, "file", "/absent.json", 0],
    ]);
});

// Straight colour, drawn without regard to alpha, shows whether decoding lost the colour of faint pixels.
for (const name of readdirSync(pictures)) {
    test(`the picture ${name} has the command's pixels`, async () => {
        const file = `tests/atlas/fixtures/pictures/${name}`;
        const texture = name.endsWith(".base64")
            ? { textureImageData: readFileSync(`${project}/${file}`, "utf8") }
            : { textureFileName: file };
        const white = ["Red", "Green", "Blue", "Alpha"].flatMap((c) => [`startColor${c}`, `finishColor${c}`]);
        const keys = { maxParticles: 1, particleLifespan: 0.4, duration: -1, ...texture };
        const look = { startParticleSize: 200, finishParticleSize: 200, blendFuncSource: 1, blendFuncDestination: 0 };
        site.write(
            "picture.json",
            JSON.stringify({ ...keys, ...look, ...Object.fromEntries(white.map((key) => [key, 1])) }),
        );
        const drawn = await drawOnCanvas({ path: "/picture.json", time: 0.5 });
        assertAlike(`picture ${name}`, drawn, render(site, "/picture.json", 0.5), 0.03);
    });
}

test("effects that load together fetch their art once, and ask for nothing that is not there", async () => {
    const { page } = await site.open();
    site.requests.length = 0;
    const batches = await page.evaluate(async () => {
        const { loadEffect, Renderer, World } = await import("mote-particles");
        const first = await Promise.all(["leaves", "snow"].map((name) => loadEffect(`/assets/presets/${name}.json`)));
        const world = new World();
        [...first, await loadEffect("/assets/presets/petals.json")].forEach((effect) => world.play(effect));
        world.update(1);
        new Renderer(document.createElement("canvas")).draw(world, { zoom: 0.1 });
        return world.getCounters().batches;
    });
    await page.close();
    const art = site.requests.filter((request) => !/^200 .*(presets|node_modules)/.test(request));
    assert.deepEqual(art, ["200 /assets/art/sprites.json", "200 /assets/art/sprites.png"]);
    assert.equal(batches, 1);
});

test("smoke: the command plays saved JSON and bundles as their sources", async () => {
    const [text, bytes, names] = await tab.page.evaluate(async () => {
        const { loadBundle, loadEffect } = await import("mote-particles");
        const { saveBundle, saveJson } = await import("mote-particles/save");
        const [fire, embedded] = [
            await loadEffect("/assets/presets/fire.json"),
            await loadEffect("/tests/fuzz/seeds/gravity.plist"),
        ];
        const file = await saveBundle({ fire, embedded });
        const bundle = await loadBundle(file);
        return [await saveJson(embedded), [...file], bundle.names] as const;
    });
    site.write("saved.json", text);
    site.write("saved.mote", Uint8Array.from(bytes));
    const dump = (...source: string[]): string => mote(site, "dump", ...source, "--time", "1").output;
    assert.deepEqual(names, ["embedded", "fire"]);
    assert.equal(dump("/saved.json"), dump("/tests/fuzz/seeds/gravity.plist"));
    assertAlike(
        "saved bundle",
        render(site, "/saved.mote", 1, "--effect", "fire"),
        render(site, "/assets/presets/fire.json", 1),
    );
});
