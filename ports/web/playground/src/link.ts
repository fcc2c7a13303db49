// A link holds an effect in its fragment, which browsers never send to the server: JSON, deflated, in base64url.
import type { Effect } from "mote-particles";
import type { Library } from "./library.js";
import { presets } from "./presets.js";
import { createProject, type FileMap, loadProject, type Project, safeName } from "./project.js";

export const LINK_PREFIX = "effect=";
/** In characters. It also bounds what a link can inflate to, at a thousand times as much. */
const MAX_LENGTH = 32000;

interface Contents {
    name: string;
    text: string;
    preset?: string;
    /** In base64url, by name. */
    art?: Record<string, string>;
    /** The sender's art did not fit. */
    lacksArt?: boolean;
}

export interface Link {
    /** Undefined if not even the text fits. */
    url?: string;
    lacksArt: boolean;
}

function toBase64(bytes: Uint8Array): string {
    const binary = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
    return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

function fromBase64(text: string): Uint8Array<ArrayBuffer> {
    return Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (letter) => letter.charCodeAt(0));
}

function through(data: BlobPart, transform: CompressionStream | DecompressionStream): Response {
    return new Response(new Blob([data]).stream().pipeThrough(transform));
}

function withFragment(fragment: string): string {
    return new URL(`#${fragment}`, location.href).href;
}

async function urlOf(contents: Contents): Promise<string | undefined> {
    const packed = new Uint8Array(
        await through(JSON.stringify(contents), new CompressionStream("deflate")).arrayBuffer(),
    );
    return packed.length <= (MAX_LENGTH * 3) / 4 ? withFragment(LINK_PREFIX + toBase64(packed)) : undefined;
}

/** Files that were dropped with an effect, or on it, may be ones that it does not use. */
async function needsFiles(project: Project, effect: Effect | undefined): Promise<boolean> {
    if (!project.filesKey || !effect) {
        return project.filesKey !== undefined;
    }
    const bare = await loadProject(project, new Map(), project.goodText).catch(() => undefined);
    bare?.destroy();
    return bare?.warnings.length !== effect.warnings.length;
}

/** `effect` is of the project's last good text. With none, the text goes as it is. */
export async function createLink(project: Project, effect: Effect | undefined): Promise<Link> {
    const { name, preset } = project;
    const hasArt = await needsFiles(project, effect);
    const text = effect ? project.goodText : project.text;
    if (presets.has(project.id) && !hasArt && text === project.original) {
        return { url: withFragment(project.id), lacksArt: false };
    }
    if (hasArt && effect) {
        const path = `${safeName(name)}.json`;
        const files = await (await import("mote-particles/save")).saveFiles(effect, path);
        const exported = new TextDecoder().decode(files.get(path));
        files.delete(path);
        const pictureBytes = [...files].reduce(
            (sum, [file, bytes]) => sum + (file.endsWith(".png") ? bytes.length : 0),
            0,
        );
        if (pictureBytes < MAX_LENGTH) {
            const art = Object.fromEntries([...files].map(([file, bytes]) => [file, toBase64(bytes)]));
            const url = await urlOf({ name, preset, text: exported, art });
            if (url) {
                return { url, lacksArt: false };
            }
        }
    }
    return { url: await urlOf({ name, preset, text, lacksArt: hasArt }), lacksArt: hasArt };
}

async function unpack(packed: string): Promise<Contents & { files: FileMap }> {
    try {
        if (packed.length > MAX_LENGTH) {
            throw new RangeError();
        }
        const contents = (await through(fromBase64(packed), new DecompressionStream("deflate")).json()) as Contents;
        const { name, text, preset, art = {} } = contents;
        if (typeof name !== "string" || typeof text !== "string" || (preset !== undefined && !presets.has(preset))) {
            throw new TypeError();
        }
        return { ...contents, files: new Map(Object.entries(art).map(([file, data]) => [file, fromBase64(data)])) };
    } catch {
        throw new Error("This link is damaged. It may have been cut short on its way: ask for it again.");
    }
}

// FNV-1a. The same link twice is one project, with the edits that were made to it.
function idOf(packed: string): string {
    const step = (hash: bigint, letter: string): bigint =>
        BigInt.asUintN(64, (hash ^ BigInt(letter.charCodeAt(0))) * 0x100000001b3n);
    return `link-${[...packed].reduce(step, 0xcbf29ce484222325n).toString(36)}`;
}

/** Makes a project of its own, so that a link never replaces anything. Returns its id. */
export async function receiveLink(library: Library, packed: string): Promise<string> {
    const { name, text, preset, files, lacksArt } = await unpack(packed);
    const id = idOf(packed);
    if (!(await library.get(id))) {
        const filesKey = files.size > 0 ? await library.saveFiles(files) : undefined;
        const notes = lacksArt
            ? ["Its art did not fit in the link. Ask the sender for it, and drop it on this page."]
            : [];
        const path = `${safeName(name)}.json`;
        await library.save(createProject({ id, name: name.slice(0, 200), path, text, preset, filesKey, notes }));
    }
    return id;
}
