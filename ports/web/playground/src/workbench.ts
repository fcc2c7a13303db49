// One project open: its picture beside its JSON, which is applied as it is typed.
import { MoteError } from "mote-particles";
import { listArt, withTexture } from "./art-panel.js";
import { CodePanel } from "./code-panel.js";
import { connectTabs, count, create, find, messageOf, run } from "./dom.js";
import type { Editor } from "./editor/editor.js";
import { translate } from "./importing.js";
import type { Library } from "./library.js";
import { connectOutgoing } from "./outgoing.js";
import { describePreset, presets } from "./presets.js";
import { type FileMap, folderOf, loadProject, type Problem, type Project, safeName, toProblem } from "./project.js";
import type { Screen } from "./screen.js";
import { Stage } from "./stage.js";

/** In milliseconds. */
const TYPING_PAUSE = 120;

export class Workbench {
    project: Project | undefined;
    readonly stage: Stage;
    private readonly page = find("#workbench");
    private readonly code = new CodePanel();
    private readonly selectTab = connectTabs(find("#tabs"));
    private editor: Editor | undefined;
    private problems: Problem[] = [];
    private timer: ReturnType<typeof setTimeout> | undefined;
    /** Loads run one after another, so that an old one never finishes after a newer. */
    private applying = Promise.resolve();

    constructor(
        private readonly library: Library,
        screen: Screen,
    ) {
        this.stage = new Stage(screen);
        this.stage.onChange = () => this.showCode();
        find("#revert").onclick = () => this.project && this.replaceText(this.project.original);
        connectOutgoing(async () => {
            await (this.timer ? this.apply() : this.applying);
            if (!this.project) {
                throw new Error("No effect is open.");
            }
            return { project: this.project, effect: this.stage.playback?.effect };
        });
    }

    async show(project: Project): Promise<void> {
        this.project = project;
        this.page.hidden = false;
        this.stage.clear();
        this.editor?.open(project.text);
        this.showProblems([]);
        this.selectTab(find("#json-tab"));
        document.title = `${project.name} · mote playground`;
        find("#title").textContent = project.name;
        find("#title").focus();
        find("#status").textContent = "Loading…";
        await this.showDetails(project);
        await Promise.all([this.apply(), this.loadEditor()]);
    }

    hide(): void {
        this.project = undefined;
        this.page.hidden = true;
    }

    private async loadEditor(): Promise<void> {
        const { Editor } = await import("./editor/editor.js");
        if (!this.editor) {
            this.editor = new Editor(find("#editor"), (text) => this.noteEdit(text));
            this.editor.open(this.project?.text ?? "");
            this.editor.showProblems(this.problems);
        }
    }

    private async showDetails(project: Project): Promise<void> {
        const { id, format, notes, text, original } = project;
        find("#subtitle").textContent = presets.has(id) ? describePreset(id) : format ? `Imported from ${format}` : "";
        find("#revert").hidden = text === original;
        find("#notes").hidden = notes.length === 0;
        find("#notes summary").textContent = `${count(notes.length, "note")} from the import`;
        find("#notes ul").replaceChildren(...notes.map((note) => create("li", {}, note)));
        if (notes.some((note) => note.includes("texture not found"))) {
            find("#notes ul").append(create("li", {}, "Drop the texture on this page, or choose one under Art."));
        }
        listArt(project, await this.library.filesOf(project), (path) => run(this.useTexture(project, path)));
    }

    private noteEdit(text: string): void {
        if (this.project) {
            this.project.text = text;
            find("#revert").hidden = text === this.project.original;
            run(this.library.save(this.project));
            clearTimeout(this.timer);
            this.timer = setTimeout(() => run(this.apply()), TYPING_PAUSE);
        }
    }

    // Through the editor, so that it can be undone.
    private replaceText(text: string): void {
        if (this.editor) {
            this.editor.replace(text);
        } else {
            this.noteEdit(text);
        }
    }

    private apply(): Promise<void> {
        const { project } = this;
        const text = project?.text ?? "";
        clearTimeout(this.timer);
        this.timer = undefined;
        const isCurrent = (): boolean => this.project === project && project?.text === text;
        const job = async (): Promise<void> => {
            if (!project || !isCurrent()) {
                return;
            }
            const problems = await this.tryToPlay(project, text);
            if (!this.stage.playback && project.goodText !== text) {
                await this.tryToPlay(project, project.goodText);
            }
            if (isCurrent()) {
                this.showProblems(problems);
                this.showCode();
            }
        };
        return (this.applying = this.applying.then(job, job));
    }

    private async tryToPlay(project: Project, text: string): Promise<Problem[]> {
        try {
            const effect = await loadProject(project, await this.library.filesOf(project), text);
            if (this.project !== project) {
                effect.destroy();
                return [];
            }
            this.stage.play(effect, text, presets.get(project.preset ?? ""));
            if (project.goodText !== text) {
                project.goodText = text;
                await this.library.save(project);
            }
            return effect.warnings.map((warning) => toProblem(project, "warning", warning));
        } catch (error) {
            const warnings = error instanceof MoteError ? error.warnings : [];
            const problem = toProblem(project, "error", { text: messageOf(error) });
            return [problem, ...warnings.map((warning) => toProblem(project, "warning", warning))];
        }
    }

    private showProblems(problems: Problem[]): void {
        this.problems = problems;
        this.editor?.showProblems(problems);
        const hasError = problems[0]?.severity === "error";
        const status = find("#status");
        status.classList.toggle("error", hasError);
        if (hasError) {
            status.textContent = this.stage.playback
                ? "Not applied. The last good version is playing."
                : "This effect does not load.";
        } else {
            status.textContent =
                problems.length > 0
                    ? `Applied, with ${count(problems.length, "warning")}.`
                    : "Edits apply as you type. Type a quote to list the keys.";
        }
        const items = problems.map(({ severity, line, text }) => {
            const onclick = (): void => this.editor?.goToLine(line);
            return create(
                "li",
                { className: severity },
                create("button", { onclick }, line ? `Line ${line}: ${text}` : text),
            );
        });
        find("#problems").replaceChildren(...items);
    }

    private showCode(): void {
        const { playback, values } = this.stage;
        this.code.show({
            name: safeName(this.project?.name ?? ""),
            parameters: (playback?.effect.parameters ?? []).map(({ name, initial }) => [
                name,
                values.get(name) ?? Number(initial.toPrecision(6)),
            ]),
            isAimed: playback?.target !== undefined,
        });
    }

    private async useTexture(project: Project, path: string): Promise<void> {
        if (project.text !== project.goodText) {
            throw new Error("Mend the error in the JSON first.");
        }
        const { saveJson } = await import("mote-particles/save");
        const effect = await loadProject(project, await this.library.filesOf(project), withTexture(project.text, path));
        const text = await saveJson(effect).finally(() => effect.destroy());
        if (this.project === project) {
            this.replaceText(text);
        }
    }

    /** Puts pictures and atlases beside the open effect. */
    async addArt(project: Project, art: FileMap): Promise<void> {
        const files = await this.library.filesOf(project);
        art.forEach((bytes, path) => files.set(folderOf(project.path) + path, bytes));
        project.filesKey = await this.library.saveFiles(files, project.filesKey);
        const before = project.original;
        // An import that lacked its texture was given the soft dot, and only its own file knows the name.
        if (project.format && project.text === project.original) {
            const { text, notes } = await translate(project.path, files);
            Object.assign(project, { original: text, notes });
        }
        await this.library.save(project);
        if (this.project !== project) {
            return;
        }
        const wasWanted = project.original !== before || this.problems[0]?.severity === "error";
        if (project.original !== before) {
            this.replaceText(project.original);
        }
        await this.showDetails(project);
        await this.apply();
        this.selectTab(find(wasWanted ? "#json-tab" : "#art-tab"));
    }
}
