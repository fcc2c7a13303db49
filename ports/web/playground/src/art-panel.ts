// The tab that lists an effect's pictures and atlases.
import { create, find } from "./dom.js";
import { pictureEnding } from "./importing.js";
import { type FileMap, folderOf, type Project } from "./project.js";

const MOST_LISTED = 300;

function isAtlas(path: string, bytes: Uint8Array): boolean {
    const start = (): string => new TextDecoder().decode(bytes.subarray(0, 400));
    return (
        /\.(atlas|pack)$/i.test(path) ||
        (/\.(json|plist|xml)$/i.test(path) &&
            /[">]frames["<]|<TextureAtlas|"textures"\s*:\s*\[\s*\{\s*"image"/.test(start()))
    );
}

function relativePath(folder: string, path: string): string {
    return path.startsWith(folder)
        ? path.slice(folder.length)
        : `../${relativePath(folderOf(folder.slice(0, -1)), path)}`;
}

/** `use` is given a path from the effect's folder. */
export function listArt(project: Project, files: FileMap, use: (path: string) => void): void {
    const art = [...files].filter(([path, bytes]) => pictureEnding.test(path) || isAtlas(path, bytes));
    const paths = art.map(([path]) => relativePath(folderOf(project.path), path));
    const nearestFirst = paths.sort((a, b) => a.split("/").length - b.split("/").length || a.localeCompare(b));
    const items = nearestFirst.slice(0, MOST_LISTED).map((path) => {
        const button = create("button", { ariaLabel: `Use ${path}`, onclick: () => use(path) }, "Use");
        return create("li", {}, path, button);
    });
    find("#art").replaceChildren(...items);
}

interface Emitter {
    effect?: unknown;
    texture?: Record<string, unknown>;
}

/** The effect of `text`, with every emitter drawing the picture or the atlas at `path`. */
export function withTexture(text: string, path: string): string {
    const effect = JSON.parse(text) as { emitters: Emitter[] };
    for (const emitter of effect.emitters.filter((entry) => !entry.effect)) {
        const texture = { ...emitter.texture };
        ["type", "image", "atlas", "frames", "clips", "weights"].forEach((key) => delete texture[key]);
        emitter.texture = { ...texture, [pictureEnding.test(path) ? "image" : "atlas"]: path };
    }
    return JSON.stringify(effect, null, 2);
}
