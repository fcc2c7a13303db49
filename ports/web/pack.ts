// Usage: tsx pack.ts FOLDER VERSION
// Writes all of the npm package but its WebAssembly.
import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { build, type BuildOptions } from "esbuild";

const [folder, version] = process.argv.slice(2);
const dist = `${folder}/dist`;
const common: BuildOptions = { bundle: true, minify: true, format: "esm", target: "es2022", outdir: dist };

// Each is one file, so that a page without a bundler needs no import map but for its engine. The adapters share the
// main file's WebAssembly; saving has its own, and takes only the class of errors from it.
await build({ ...common, entryPoints: ["src/index.ts"] });
await build({
    ...common,
    entryPoints: ["src/adapters/pixi.ts", "src/adapters/phaser.ts", "src/save.ts"],
    entryNames: "[name]",
    external: ["pixi.js", "phaser"],
    plugins: [
        {
            name: "main file",
            setup: (bundler) => {
                bundler.onResolve({ filter: /^\.\.?\/(index|mote-error)\.js$/ }, () => ({
                    path: "./index.js",
                    external: true,
                }));
            },
        },
    ],
});

rmSync(`${dist}/types`, { recursive: true, force: true });
execFileSync("tsc", ["--noCheck", "--outDir", `${dist}/types`], { stdio: "inherit" });

copyFileSync("README.md", `${folder}/README.md`);
const fflate = readFileSync("node_modules/fflate/LICENSE", "utf8");
writeFileSync(
    `${folder}/LICENSE`,
    `${readFileSync("../../LICENSE", "utf8")}\nThe scripts include part of fflate:\n\n${fflate}`,
);
const manifest = JSON.parse(readFileSync("package.json", "utf8")) as object;
writeFileSync(
    `${folder}/package.json`,
    JSON.stringify({ ...manifest, version, private: undefined, devDependencies: undefined }, null, 4),
);
