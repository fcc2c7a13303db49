// Finds the effects among some files, and turns each into mote's JSON.
import { loadBundle, loadEffectFromFiles } from "mote-particles";
import { messageOf } from "./dom.js";
import type { Library } from "./library.js";
import { createProject, type FileMap, newKey, type Project, safeName } from "./project.js";

const MAX_EFFECTS = 200;

export const pictureEnding = /\.(png|jpe?g|webp|tiff?|tga|bmp|gif|pvr|ccz|gz)$/i;
const neverAnEffect = /\.(meta|atlas|pack)$/i;
// In a folder, a file with another ending that fails to load was most likely never an effect.
const effectEnding = /\.(json|plist|pex|p|party|pfx|mote)$/i;

export interface Imported {
    projects: Project[];
    /** Of the files that are neither effects nor art. */
    failures: string[];
}

function decode(bytes: Uint8Array | undefined): string {
    return new TextDecoder().decode(bytes).replace(/\r\n?/g, "\n");
}

/** The file at `path`, which is in another tool's format, as mote's JSON. */
export async function translate(path: string, files: FileMap): Promise<Pick<Project, "text" | "notes" | "format">> {
    const effect = await loadEffectFromFiles(path, files);
    try {
        const { saveJson } = await import("mote-particles/save");
        return {
            text: await saveJson(effect),
            notes: effect.warnings.map(({ text }) => text),
            format: effect.importedFrom,
        };
    } finally {
        effect.destroy();
    }
}

// A bundle's frames are in no file that JSON could name, so each effect gets copies.
async function unbundle(library: Library, file: File, room: number): Promise<Project[]> {
    const [{ saveFiles }, bundle] = await Promise.all([import("mote-particles/save"), loadBundle(file)]);
    try {
        if (bundle.names.length > room) {
            throw new Error(`${file.name}: it would make more than ${MAX_EFFECTS} effects; use mote convert --effect`);
        }
        const projects: Project[] = [];
        for (const name of bundle.names) {
            const path = `${safeName(name)}.json`;
            const files = await saveFiles(bundle.get(name), path);
            const text = decode(files.get(path));
            const filesKey = await library.saveFiles(files);
            projects.push(createProject({ id: newKey(), name, path, text, filesKey, format: "a bundle" }));
        }
        return projects;
    } finally {
        bundle.destroy();
    }
}

/** Adds them to the library. */
export async function importFiles(library: Library, files: FileMap): Promise<Imported> {
    const projects: Project[] = [];
    const failures: string[] = [];
    const filesKey = newKey();
    for (const [path, bytes] of files) {
        if (pictureEnding.test(path) || neverAnEffect.test(path)) {
            continue;
        }
        if (projects.length >= MAX_EFFECTS) {
            failures.unshift(`Only the first ${MAX_EFFECTS} effects were opened.`);
            break;
        }
        const common = { id: newKey(), name: path.replace(/.*\/|\.[^.]*$/g, "") || "effect", path, filesKey };
        try {
            if (/\.mote$/i.test(path)) {
                projects.push(...(await unbundle(library, new File([bytes], path), MAX_EFFECTS - projects.length)));
                continue;
            }
            // mote's own files open as they were typed, even with mistakes: the editor is the place to mend them.
            const text = decode(bytes);
            const isNative = /^\s*\{/.test(text) && /"mote"\s*:\s*\d/.test(text) && /"emitters"\s*:/.test(text);
            projects.push(createProject({ ...common, ...(isNative ? { text } : await translate(path, files)) }));
        } catch (error) {
            const isArt = messageOf(error).includes("not an effect; name it");
            if (!isArt && (effectEnding.test(path) || !path.includes("/"))) {
                failures.push(messageOf(error));
            }
        }
    }
    if (projects.some((project) => project.filesKey === filesKey)) {
        await library.saveFiles(files, filesKey);
    }
    await Promise.all(projects.map((project) => library.save(project)));
    return { projects, failures };
}
