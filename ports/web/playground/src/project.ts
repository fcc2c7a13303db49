// An effect that is open for editing: a preset, a file that was dropped, or what a link held.
import { type Effect, loadEffect, loadEffectFromFiles, type Message } from "mote-particles";

export type FileMap = Map<string, Uint8Array<ArrayBuffer>>;

export interface Project {
    /** A preset's name, or a key of its own. It is the address's fragment. */
    id: string;
    name: string;
    /** Where it lies among its files. */
    path: string;
    /** The preset whose folder it lies in, and whose staging it has. */
    preset?: string;
    /** The key of the files that came with it. Effects that were dropped together share them. */
    filesKey?: string;
    /** What it was translated from. */
    format?: string;
    /** What the import ignored or repaired. */
    notes: string[];
    original: string;
    text: string;
    /** The last text that loaded. */
    goodText: string;
}

export interface Problem {
    severity: "error" | "warning";
    /** From 1, or 0 if it is about no line of the project's text. */
    line: number;
    text: string;
}

export function createProject(fields: Pick<Project, "id" | "name" | "path" | "text"> & Partial<Project>): Project {
    return { notes: [], original: fields.text, goodText: fields.text, ...fields };
}

export function newKey(): string {
    return `my-${crypto.getRandomValues(new BigUint64Array(1))[0].toString(36)}`;
}

export function folderOf(path: string): string {
    return path.slice(0, path.lastIndexOf("/") + 1);
}

/** A name that is safe for a file on any system, and inside a string of any language. */
export function safeName(name: string): string {
    return (
        name
            .replace(/[^\p{L}\p{N}_]+/gu, "-")
            .slice(0, 60)
            .replace(/^-|-$/g, "") || "effect"
    );
}

export function presetUrl(name: string): URL {
    return new URL(`presets/${name}.json`, location.href);
}

/** Presets load by URL, so that they share one copy of their atlas. */
export function loadProject(project: Project, files: FileMap, text: string): Promise<Effect> {
    return project.preset
        ? loadEffect(presetUrl(project.preset), { text, files })
        : loadEffectFromFiles(project.path, files, { text });
}

export function toProblem(project: Project, severity: Problem["severity"], message: Pick<Message, "text">): Problem {
    const path = project.preset ? decodeURIComponent(presetUrl(project.preset).pathname) : project.path;
    const place = message.text.startsWith(path) ? /^(?::(\d+))?: /.exec(message.text.slice(path.length)) : null;
    const text = place ? message.text.slice(path.length + place[0].length) : message.text;
    return {
        severity,
        line: Number(place?.[1] ?? 0),
        text: project.preset ? text.replaceAll(folderOf(path), "") : text,
    };
}
