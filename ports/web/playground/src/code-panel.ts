// The tab with code to copy.
import { copyFrom, create, find, run } from "./dom.js";
import { engines, type Usage } from "./snippets.js";

export class CodePanel {
    private engine = engines[0];
    private usage: Usage = { name: "effect", parameters: [], isAimed: false };

    constructor() {
        for (const engine of engines) {
            const input = create("input", { type: "radio", name: "engine", checked: engine === this.engine });
            input.onchange = () => {
                this.engine = engine;
                this.show(this.usage);
            };
            find("#engines").append(create("label", {}, input, engine.label));
        }
        find("#copy-code").onclick = () => run(copyFrom(find("#code"), find("#copy-code")));
    }

    show(usage: Usage): void {
        this.usage = usage;
        // Every second piece is a string or a comment.
        const pieces = this.engine.code(usage).split(/("(?:\\.|[^"\\])*"|\/\/.*)/);
        const nodes = pieces.map((piece, index) =>
            index % 2 ? create("span", { className: piece.startsWith('"') ? "string" : "comment" }, piece) : piece,
        );
        find("#code").replaceChildren(...nodes);
        find("#setup").textContent = this.engine.setup;
        find("#code-bundle").textContent = `Download ${usage.name}.mote`;
    }
}
