// The projects and their files, kept in the browser's IndexedDB.
import { createStore, del, get, set, values } from "idb-keyval";
import { messageOf, notify } from "./dom.js";
import { presets } from "./presets.js";
import { createProject, type FileMap, newKey, presetUrl, type Project } from "./project.js";

const projectStore = createStore("mote-playground-projects", "projects");
const fileStore = createStore("mote-playground-files", "files");

// The page works without storage, as in some private windows, but must not seem to have saved.
async function write(change: () => Promise<void>): Promise<void> {
    try {
        await change();
    } catch (error) {
        notify(`This browser will not keep your work over a reload, so download it. ${messageOf(error)}`);
    }
}

export class Library {
    private readonly projects = new Map<string, Project>();
    private readonly files = new Map<string, FileMap>();

    async restore(): Promise<void> {
        try {
            (await values<Project>(projectStore)).forEach((project) => this.projects.set(project.id, project));
        } catch {
            // The first write says so.
        }
    }

    /** All but the presets, by name. */
    get own(): Project[] {
        const own = [...this.projects.values()].filter(({ id }) => !presets.has(id));
        return own.sort((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true }));
    }

    isEdited(id: string): boolean {
        const project = this.projects.get(id);
        return project?.text !== project?.original;
    }

    async get(id: string): Promise<Project | undefined> {
        if (presets.has(id) && !this.projects.has(id)) {
            const response = await fetch(presetUrl(id));
            if (!response.ok) {
                throw new Error(`${id}.json: the server answered ${response.status}`);
            }
            const fetched = createProject({
                id,
                name: id,
                path: `${id}.json`,
                preset: id,
                text: await response.text(),
            });
            this.projects.set(id, this.projects.get(id) ?? fetched);
        }
        return this.projects.get(id);
    }

    /** A preset that is as it came is not stored, so that a newer release's takes its place. */
    async save(project: Project): Promise<void> {
        this.projects.set(project.id, project);
        const isPlainPreset = presets.has(project.id) && !this.isEdited(project.id) && !project.filesKey;
        await write(() => (isPlainPreset ? del(project.id, projectStore) : set(project.id, project, projectStore)));
    }

    async remove({ id, filesKey }: Project): Promise<void> {
        this.projects.delete(id);
        await write(() => del(id, projectStore));
        if (filesKey && ![...this.projects.values()].some((other) => other.filesKey === filesKey)) {
            this.files.delete(filesKey);
            await write(() => del(filesKey, fileStore));
        }
    }

    async filesOf({ filesKey }: Project): Promise<FileMap> {
        if (!filesKey) {
            return new Map();
        }
        const files = this.files.get(filesKey) ?? (await get<FileMap>(filesKey, fileStore)) ?? (new Map() as FileMap);
        this.files.set(filesKey, files);
        return files;
    }

    /** Returns their key. */
    async saveFiles(files: FileMap, key = newKey()): Promise<string> {
        this.files.set(key, files);
        await write(() => set(key, files, fileStore));
        return key;
    }
}
