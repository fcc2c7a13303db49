// The files of one load: those that the caller gave, and those on the server.
import { MoteError } from "./errors.js";

/** A file's text or bytes, or where to fetch it. */
export type FileData = string | BufferSource | Blob | URL;
/** Files by path, with forward slashes. */
export type Files = Readonly<Record<string, FileData>> | ReadonlyMap<string, FileData>;

/** A number is the size of a file that is too large to read; null is a file that is not there. */
export type Content = Uint8Array | number | null;

const MAX_FILE_BYTES = 64 << 20;

/** As C writes a path: forward slashes, no "." and ".." only at the start. */
function normalize(path: string): string {
    const parts: string[] = [];
    for (const part of path.split(/[\\/]/)) {
        if (part === ".." && (parts.at(-1) ?? "..") !== "..") {
            parts.pop();
        } else if (part && part !== ".") {
            parts.push(part);
        }
    }
    return (path.startsWith("/") ? "/" : "") + parts.join("/");
}

function pathOf(url: URL): string {
    try {
        return decodeURIComponent(url.pathname);
    } catch {
        return url.pathname;
    }
}

const downloads = new Map<string, Promise<Blob | null>>();

// Effects that load together often share their art.
function download(url: URL, path: string): Promise<Blob | null> {
    const request = async (): Promise<Blob | null> => {
        try {
            const response = await fetch(url);
            if (response.status >= 500) {
                throw new Error(`the server answered ${response.status}`);
            }
            // Development servers answer for a missing file with their index page.
            return response.ok && !response.headers.get("content-type")?.startsWith("text/html")
                ? await response.blob()
                : null;
        } catch (error) {
            throw new MoteError("file", `${path}: cannot be opened: ${(error as Error).message}`);
        }
    };
    const running = downloads.get(url.href) ?? request().finally(() => downloads.delete(url.href));
    downloads.set(url.href, running);
    return running;
}

/** Where a file and those that it names come from. */
export class Source {
    private readonly given = new Map<string, FileData>();

    private constructor(
        readonly path: string,
        /** Files that were not given are fetched from this site. */
        private readonly site: URL | undefined,
        files: Files | undefined,
        folder: string,
    ) {
        for (const [name, data] of files instanceof Map
            ? (files as Map<string, FileData>)
            : Object.entries(files ?? {})) {
            this.given.set(normalize(folder + name), data as FileData);
        }
    }

    /** `files` are named from the URL's folder. */
    static fromUrl(location: string | URL, files?: Files, text?: string): Source {
        const url = new URL(location, globalThis.document?.baseURI ?? globalThis.location?.href);
        // Nothing lies beside a data: or blob: URL.
        const hasFolder = url.pathname.startsWith("/");
        const path = hasFolder ? normalize(pathOf(url)) : "effect";
        const source = new Source(path, hasFolder ? url : undefined, files, path.replace(/[^/]*$/, ""));
        source.given.set(path, text ?? source.given.get(path) ?? url);
        return source;
    }

    static fromFiles(path: string, files: Files, text?: string): Source {
        const source = new Source(normalize(path), undefined, files, "");
        if (text !== undefined) {
            source.given.set(source.path, text);
        }
        return source;
    }

    /** Loads with the same key get the same art for the same path. Undefined if this one may not. */
    get cacheKey(): string | undefined {
        return this.given.size === 1 ? this.site?.origin : undefined;
    }

    /** The entries of a folder, and whether each is a folder. A server's cannot be listed. */
    list(folder: string): Map<string, boolean> {
        const prefix = folder.replace(/[^/]$/, "$&/");
        const entries = new Map<string, boolean>();
        for (const path of this.given.keys()) {
            const [name, ...rest] = path.slice(prefix.length).split("/");
            if (path.startsWith(prefix) && name && name !== "..") {
                entries.set(name, rest.length > 0);
            }
        }
        return entries;
    }

    /** At once if it can be. Nothing is fetched until the function is called. */
    read(path: string): Content | (() => Promise<Content>) {
        const data = this.given.get(path) ?? this.urlOf(path);
        if (data === undefined) {
            return null;
        }
        if (typeof data === "string") {
            return new TextEncoder().encode(data);
        }
        if (data instanceof URL || data instanceof Blob) {
            return async () => {
                const blob = data instanceof URL ? await download(data, path) : data;
                return blob && (blob.size > MAX_FILE_BYTES ? blob.size : new Uint8Array(await blob.arrayBuffer()));
            };
        }
        return ArrayBuffer.isView(data)
            ? new Uint8Array(data.buffer, data.byteOffset, data.byteLength)
            : new Uint8Array(data);
    }

    // Only the path changes, so a file cannot send a request to another site. A drive letter is on no server.
    private urlOf(path: string): URL | undefined {
        if (!this.site || !path.startsWith("/")) {
            return undefined;
        }
        const url = new URL(this.site);
        url.pathname = path.replace(/[%?#]/g, encodeURIComponent);
        url.search = "";
        return url;
    }
}
