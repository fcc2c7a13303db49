// Usage: tsx playground/build.ts FOLDER WASM_FOLDER
// Writes the whole page to FOLDER. Every address in it is relative.
import { copyFileSync, cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const [folder, wasmFolder] = process.argv.slice(2);
const read = (path: string): string => readFileSync(path, "utf8");

const rows = read("../../docs/presets.md").matchAll(/^\| \[([\w-]+)\]\(.*?\) \| (.*?) \|/gm);
const descriptions = Object.fromEntries([...rows].map(([, name, description]) => [name, description]));

rmSync(folder, { recursive: true, force: true });
const { metafile } = await build({
    entryPoints: ["playground/src/main.ts", "playground/style.css"],
    entryNames: "[name]",
    outdir: folder,
    tsconfig: "tests/tsconfig.json",
    define: { PRESET_DESCRIPTIONS: JSON.stringify(descriptions) },
    loader: { ".woff2": "file" },
    bundle: true,
    splitting: true,
    minify: true,
    metafile: true,
    format: "esm",
    target: "es2022",
});

cpSync("../../assets", folder, { recursive: true });
copyFileSync("playground/icon.svg", `${folder}/icon.svg`);
for (const name of ["mote.wasm", "mote-save.wasm"]) {
    copyFileSync(`${wasmFolder}/${name}`, `${folder}/${name}`);
}

const packages = new Set(
    Object.keys(metafile.inputs).flatMap((path) => /(?<=node_modules\/)(?:@[^/]+\/)?[^/]+/.exec(path) ?? []),
);
const licenses = [...packages].map((name) => {
    const file = readdirSync(`node_modules/${name}`).find((entry) => /^licen[cs]e/i.test(entry));
    return `---- ${name}\n\n${read(`node_modules/${name}/${file}`)}`;
});
writeFileSync(`${folder}/licenses.txt`, [read("../../LICENSE"), ...licenses].join("\n"));

// Without these the browser would learn of the shared chunks only once it had read main.js.
const main = Object.values(metafile.outputs).find(({ entryPoint }) => entryPoint?.endsWith("main.ts"));
const preloads = (main?.imports ?? [])
    .filter(({ kind }) => kind === "import-statement")
    .map(({ path }) => `<link rel="modulepreload" href="${path.replace(/.*\//, "")}" />`);
writeFileSync(`${folder}/index.html`, read("playground/index.html").replace("<!-- chunks -->", preloads.join("")));
