// Starts the page, and shows what the address's fragment names: the gallery, a project, or a shared effect.
import { init, MoteError } from "mote-particles";
import { count, find, messageOf, notify, run } from "./dom.js";
import { Gallery } from "./gallery.js";
import { importFiles } from "./importing.js";
import { readDropped, readPicked } from "./incoming.js";
import { Library } from "./library.js";
import { LINK_PREFIX, receiveLink } from "./link.js";
import type { FileMap, Project } from "./project.js";
import { Screen } from "./screen.js";
import { Workbench } from "./workbench.js";

/** After a stall, effects go on from where they were. */
const LONGEST_FRAME = 0.1;
const MOST_FAILURES_SHOWN = 6;

class App {
    private readonly gallery: Gallery;
    private readonly workbench: Workbench;
    private lastFrame = 0;

    constructor(private readonly library: Library) {
        const screen = new Screen();
        this.gallery = new Gallery(library, screen);
        this.workbench = new Workbench(library, screen);
        addEventListener("hashchange", () => {
            notify("");
            run(this.route());
        });
        this.connectPickers();
        this.connectDrops();
        requestAnimationFrame(this.frame);
    }

    private readonly frame = (now: number): void => {
        requestAnimationFrame(this.frame);
        const seconds = Math.min((now - this.lastFrame) / 1000, LONGEST_FRAME);
        this.lastFrame = now;
        try {
            (this.workbench.project ? this.workbench.stage : this.gallery).frame(seconds);
        } catch (error) {
            // Such as a texture that is too large for this GPU.
            if (!(error instanceof MoteError)) {
                throw error;
            }
            notify(error.message);
        }
    };

    private async findProject(fragment: string): Promise<Project | undefined> {
        const isLink = fragment.startsWith(LINK_PREFIX);
        const project = await this.library.get(
            isLink ? await receiveLink(this.library, fragment.slice(LINK_PREFIX.length)) : fragment,
        );
        if (fragment && !project) {
            throw new Error("This browser has no effect at that address. To send one to someone, use Share.");
        }
        return project;
    }

    async route(): Promise<void> {
        const { hash } = location;
        const project = await this.findProject(hash.slice(1)).catch((error: unknown) => notify(messageOf(error)));
        if (location.hash !== hash) {
            return;
        }
        if (project) {
            history.replaceState(null, "", `#${project.id}`);
            this.gallery.hide();
            await this.workbench.show(project);
        } else {
            const lastId = this.workbench.project?.id;
            this.workbench.hide();
            this.gallery.show(lastId);
        }
    }

    private async open(reading: Promise<FileMap>): Promise<void> {
        notify("Opening…");
        const files = await reading;
        const { projects, failures } = await importFiles(this.library, files);
        const { project } = this.workbench;
        const shown = failures.slice(0, MOST_FAILURES_SHOWN);
        if (failures.length > shown.length) {
            shown.push(`And ${count(failures.length - shown.length, "more file")}.`);
        }
        notify(shown.join("\n"));
        if (projects.length > 0) {
            history.pushState(null, "", `#${projects.length === 1 ? projects[0].id : ""}`);
            await this.route();
            scrollTo(0, 0);
        } else if (project && files.size > 0 && failures.length === 0) {
            await this.workbench.addArt(project, files);
        } else if (failures.length === 0) {
            notify(
                "There is no effect among those files. To try a picture or an atlas, open an effect and drop it on that.",
            );
        }
    }

    private connectPickers(): void {
        for (const button of document.querySelectorAll<HTMLElement>("[data-pick]")) {
            const input = find<HTMLInputElement>(`#pick-${button.dataset.pick}`);
            button.onclick = () => input.click();
            input.onchange = () => {
                run(this.open(readPicked([...(input.files ?? [])])));
                input.value = "";
            };
        }
    }

    // These capture, or the editor would paste a dropped file's bytes.
    private connectDrops(): void {
        const cover = find("#drop-cover");
        const onFiles = (type: "dragover" | "drop", handle: (transfer: DataTransfer) => void): void => {
            const listener = (event: DragEvent): void => {
                if (event.dataTransfer?.types.includes("Files")) {
                    event.preventDefault();
                    event.stopPropagation();
                    handle(event.dataTransfer);
                }
            };
            addEventListener(type, listener, { capture: true });
        };
        onFiles("dragover", () => (cover.hidden = false));
        onFiles("drop", (transfer) => {
            cover.hidden = true;
            run(this.open(readDropped(transfer)));
        });
        addEventListener("dragleave", ({ relatedTarget }) => (cover.hidden ||= !relatedTarget));
    }
}

async function start(): Promise<void> {
    const library = new Library();
    await Promise.all([init(), library.restore()]);
    await new App(library).route();
}

find("#notice button").onclick = () => notify("");
run(start());
