// CodeMirror, set up for effect files. It is the largest script, and loads when an effect is first opened.
import { autocompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { json } from "@codemirror/lang-json";
import { bracketMatching, foldGutter, foldKeymap, indentOnInput } from "@codemirror/language";
import { type Diagnostic, lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, highlightActiveLine, hoverTooltip, keymap, lineNumbers } from "@codemirror/view";
import type { Problem } from "../project.js";
import { complete, hover } from "./assistance.js";
import { look } from "./look.js";

export class Editor {
    private readonly view: EditorView;
    private readonly extensions: Extension;

    constructor(parent: HTMLElement, onEdit: (text: string) => void) {
        this.extensions = [
            [lintGutter(), lineNumbers(), foldGutter(), highlightActiveLine(), EditorView.lineWrapping, look],
            [json(), history(), indentOnInput(), bracketMatching(), closeBrackets()],
            [autocompletion({ override: [complete], icons: false }), hoverTooltip(hover)],
            // Tab is left to move the focus on.
            keymap.of([closeBracketsKeymap, defaultKeymap, historyKeymap, searchKeymap, foldKeymap, lintKeymap].flat()),
            EditorView.contentAttributes.of({ "aria-label": "The effect's JSON" }),
            EditorView.updateListener.of(({ docChanged, state }) => docChanged && onEdit(state.doc.toString())),
        ];
        this.view = new EditorView({ parent });
    }

    /** Starts afresh, with nothing to undo. */
    open(text: string): void {
        this.view.setState(EditorState.create({ doc: text, extensions: this.extensions }));
        this.view.dispatch({ effects: EditorView.scrollIntoView(0, { yMargin: 20 }) });
    }

    replace(text: string): void {
        const changes = { from: 0, to: this.view.state.doc.length, insert: text };
        this.view.dispatch({ changes, annotations: isolateHistory.of("full") });
    }

    showProblems(problems: Problem[]): void {
        const { state } = this.view;
        const placed = problems.filter(({ line }) => line > 0);
        const diagnostics = placed.map(({ severity, line, text: message }): Diagnostic => {
            const { from, to, text } = state.doc.line(Math.min(line, state.doc.lines));
            return { from: from + Math.max(text.search(/\S/), 0), to, severity, message };
        });
        this.view.dispatch(setDiagnostics(state, diagnostics));
    }

    goToLine(line: number): void {
        const { doc } = this.view.state;
        this.view.dispatch({
            selection: { anchor: doc.line(Math.min(Math.max(line, 1), doc.lines)).to },
            scrollIntoView: true,
        });
        this.view.focus();
    }
}
