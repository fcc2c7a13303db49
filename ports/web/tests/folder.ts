// Usage: tsx tests/folder.ts FOLDER, or make check-web-folder FOLDER=...
// Loads every effect in a folder of your own, and compares its messages and particles with the command's.
import { readdirSync } from "node:fs";
import { resolve } from "node:path";
import { compareLoad } from "./support/compare-load.js";
import { Site } from "./support/site.js";

const site = await new Site().start();
const tab = await site.open();
const folder = resolve(process.argv[2]);
site.link("folder", folder);
const entries = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
const files = entries.map(({ parentPath, name }) => `/folder${parentPath.slice(folder.length)}/${name}`);
const effects = files.filter((path) => /\.(json|plist|pex|p|prefab|scene|fire|mote)$/.test(path));

let differences = 0;
let particles = 0;
for (const path of effects) {
    try {
        particles += (await compareLoad(site, tab, path, files)).particles;
    } catch (error) {
        differences++;
        console.log(`${path}: ${(error as Error).message}`);
    }
}
console.log(`${effects.length} files, ${particles} particles; ${differences} files differ`);
await site.stop();
process.exitCode = Number(differences > 0);
