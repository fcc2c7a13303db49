// The dialogs that share and download an effect.
import type { Effect } from "mote-particles";
import { copyFrom, create, find, messageOf, run } from "./dom.js";
import { createLink } from "./link.js";
import { type Project, safeName } from "./project.js";

export interface Current {
    project: Project;
    /** Of its last good text. */
    effect: Effect | undefined;
}

function staleNote({ project, effect }: Current): string {
    return effect && project.text !== project.goodText
        ? "The JSON has an error, so this is the last version that played. "
        : "";
}

async function share(current: Current): Promise<void> {
    const [note, row] = [find("#share-note"), find("#share-row")];
    note.textContent = "Packing the effect…";
    note.className = "";
    row.hidden = true;
    find<HTMLDialogElement>("#share-dialog").showModal();
    try {
        const { url, lacksArt } = await createLink(current.project, current.effect);
        const instead = "Download the JSON with its art and send that";
        note.textContent = !url
            ? `This effect, with any pictures inside its JSON, is too large for a link. ${instead} instead.`
            : lacksArt
              ? `Your art does not fit in a link. This one has the JSON alone, and will not play until the art is dropped on it. ${instead} instead.`
              : "The whole effect is in the link. Nothing is uploaded.";
        note.prepend(staleNote(current));
        note.classList.toggle("warning", !url || lacksArt || staleNote(current) !== "");
        find<HTMLInputElement>("#link").value = url ?? "";
        row.hidden = !url;
        find("#copy-link").focus();
    } catch (error) {
        note.textContent = messageOf(error);
    }
}

async function makeFile(kind: string | undefined, { project, effect }: Current): Promise<File> {
    const name = safeName(project.name);
    if (kind === "text") {
        return new File([project.text], `${name}.json`);
    }
    if (!effect) {
        throw new Error("This effect has not loaded, so only its JSON can be downloaded. Mend its error first.");
    }
    const { saveBundle, saveFiles } = await import("mote-particles/save");
    if (kind === "bundle") {
        return new File([await saveBundle({ [name]: effect })], `${name}.mote`);
    }
    const files = await saveFiles(effect, `${name}.json`);
    if (files.size === 1) {
        return new File([...files.values()], `${name}.json`);
    }
    const { zipSync } = await import("./zip.js");
    return new File([new Uint8Array(zipSync(Object.fromEntries(files)))], `${name}.zip`);
}

async function download(button: HTMLElement, current: Current): Promise<void> {
    button.ariaBusy = "true";
    try {
        const file = await makeFile(button.dataset.download, current);
        const href = URL.createObjectURL(file);
        create("a", { href, download: file.name }).click();
        setTimeout(() => URL.revokeObjectURL(href), 60_000);
    } finally {
        button.ariaBusy = "false";
        find<HTMLDialogElement>("#download-dialog").close();
    }
}

/** `current` waits for the last edit to be applied. */
export function connectOutgoing(current: () => Promise<Current>): void {
    const offerDownloads = (now: Current): void => {
        find("#download-note").textContent =
            staleNote(now) && `${staleNote(now)}Only “JSON alone” has the latest text.`;
        find<HTMLDialogElement>("#download-dialog").showModal();
    };
    find("#share").onclick = () => run(current().then(share));
    find("#download").onclick = () => run(current().then(offerDownloads));
    find("#copy-link").onclick = () => run(copyFrom(find("#link"), find("#copy-link")));
    for (const button of document.querySelectorAll<HTMLElement>("[data-download]")) {
        button.onclick = () => run(current().then((now) => download(button, now)));
    }
}
