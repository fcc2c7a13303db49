// Reads what is dropped or picked: files, folders and zips.
import type { FileMap } from "./project.js";

const MAX_FILES = 5000;
const MAX_MEGABYTES = 256;

// A game's folder is mostly sound, code and other things that no effect names.
const usefulEnding =
    /(\.(json|plist|pex|p|party|pfx|mote|prefab|fire|scene|meta|atlas|pack|xml|txt|png|jpe?g|webp|tiff?|tga|bmp|gif|pvr|ccz|gz)|\/[^./]+)$/i;
const skippedFolder = /(^|\/)(\.|node_modules(\/|$)|__MACOSX(\/|$))/;

const isUseful = (path: string): boolean => usefulEnding.test(path) && !skippedFolder.test(path);

/** Refuses by names and sizes, before anything is read. */
class Allowance {
    private files = 0;
    private bytes = 0;

    take(size: number): true {
        this.bytes += size;
        if (++this.files > MAX_FILES || this.bytes > MAX_MEGABYTES * 2 ** 20) {
            throw new Error(`That is more than ${MAX_FILES} files or ${MAX_MEGABYTES} MB. Open a smaller folder.`);
        }
        return true;
    }
}

async function readAll(chosen: [string, File][], allowance: Allowance): Promise<FileMap> {
    const files: FileMap = new Map();
    for (const [path, file] of chosen) {
        const bytes = new Uint8Array(await file.arrayBuffer());
        if (!/\.zip$/i.test(path)) {
            files.set(path, bytes);
            continue;
        }
        const { unzipSync } = await import("./zip.js");
        try {
            const entries = unzipSync(bytes, {
                filter: ({ name, originalSize }) => isUseful(name) && allowance.take(originalSize),
            });
            Object.entries(entries).forEach(([name, content]) => files.set(name, new Uint8Array(content)));
        } catch (error) {
            throw new Error(`${path}: ${(error as Error).message}`, { cause: error });
        }
    }
    return files;
}

export async function readPicked(picked: File[]): Promise<FileMap> {
    const allowance = new Allowance();
    const chosen = picked
        .filter((file) => (!file.webkitRelativePath || isUseful(file.webkitRelativePath)) && allowance.take(file.size))
        .map((file): [string, File] => [file.webkitRelativePath || file.name, file]);
    return await readAll(chosen, allowance);
}

async function* walk(entry: FileSystemEntry, isChosen = true): AsyncGenerator<[string, File]> {
    const path = entry.fullPath.slice(1);
    if (entry.isFile && (isChosen || isUseful(path))) {
        yield [path, await new Promise((done, failed) => (entry as FileSystemFileEntry).file(done, failed))];
    } else if (entry.isDirectory && !skippedFolder.test(path)) {
        const reader = (entry as FileSystemDirectoryEntry).createReader();
        // Entries come a hundred at a time.
        const next = (): Promise<FileSystemEntry[]> => new Promise((done, failed) => reader.readEntries(done, failed));
        for (let children = await next(); children.length > 0; children = await next()) {
            for (const child of children) {
                yield* walk(child, false);
            }
        }
    }
}

/** Call it during the drop's event: the browser empties `transfer` afterwards. */
export async function readDropped(transfer: DataTransfer): Promise<FileMap> {
    const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
    if (!entries.some((entry) => entry.isDirectory)) {
        return await readPicked([...transfer.files]);
    }
    const allowance = new Allowance();
    const chosen: [string, File][] = [];
    for (const entry of entries) {
        for await (const found of walk(entry)) {
            allowance.take(found[1].size);
            chosen.push(found);
        }
    }
    return await readAll(chosen, allowance);
}
