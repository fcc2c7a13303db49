// The editor's colours, its swatches, and the folding of embedded pictures.
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { type EditorState, type Extension, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { create } from "../dom.js";

class Label extends WidgetType {
    constructor(
        private readonly className: string,
        private readonly text: string,
        private readonly color = "",
    ) {
        super();
    }

    override eq(other: Label): boolean {
        return other.text === this.text && other.color === this.color;
    }

    toDOM(): HTMLElement {
        const element = create("span", { className: this.className }, this.text);
        element.style.background = this.color;
        return element;
    }
}

function decorate({ doc }: EditorState): DecorationSet {
    const found = doc.toString().matchAll(/"(?:(#[\da-f]{6}(?:[\da-f]{2})?)|([\w+/=]{300}[\w+/=]*))"/gi);
    const ranges = [...found].map(({ 1: color, 2: base64, index }) => {
        if (color) {
            return Decoration.widget({ widget: new Label("swatch", "", color), side: 1 }).range(index);
        }
        const widget = new Label("embedded", `a picture of ${Math.ceil((base64.length * 0.75) / 1024)} KB`);
        return Decoration.replace({ widget }).range(index + 1, index + 1 + base64.length);
    });
    return Decoration.set(ranges);
}

const labels = StateField.define<DecorationSet>({
    create: decorate,
    update: (old, { docChanged, state }) => (docChanged ? decorate(state) : old),
    provide: (field) => [
        EditorView.decorations.from(field),
        EditorView.atomicRanges.of(({ state }) => state.field(field)),
    ],
});

const theme = EditorView.theme(
    {
        "&": { height: "100%", fontSize: "13px", color: "#8d87a0" },
        "&.cm-focused": { outline: "none" },
        ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.6" },
        ".cm-content": { padding: "10px 0", caretColor: "var(--gold)" },
        // A line that wraps goes on further in than any line starts.
        ".cm-line": { paddingLeft: "calc(8ch + 4px)", textIndent: "-8ch" },
        ".cm-line *": { textIndent: "0" },
        ".cm-gutters": { background: "var(--panel)", color: "#7d7791", border: "none" },
        ".cm-activeLine, .cm-activeLineGutter": { background: "transparent" },
        "&.cm-focused .cm-activeLine": { background: "#ffffff0a" },
        ".cm-tooltip": {
            background: "var(--raised)",
            color: "var(--text)",
            border: "1px solid var(--line)",
            borderRadius: "8px",
        },
        ".cm-tooltip.cm-tooltip-autocomplete > ul": { fontFamily: "var(--mono)", borderRadius: "7px" },
        ".cm-tooltip.cm-tooltip-autocomplete > ul > li": { padding: "4px 10px" },
        ".cm-tooltip.cm-tooltip-autocomplete > ul > li[aria-selected]": {
            background: "var(--gold)",
            color: "var(--page)",
        },
        ".cm-tooltip.cm-completionInfo": { padding: "0" },
        ".cm-panels": { background: "var(--raised)", color: "var(--text)" },
        ".cm-panels button": { minHeight: "0" },
        ".cm-diagnostic": { maxWidth: "min(480px, 90vw)" },
        ".explanation": { maxWidth: "340px", padding: "8px 12px", fontSize: "14px", whiteSpace: "normal" },
        ".explanation small": { display: "block", marginTop: "4px", color: "var(--dim)", fontSize: "13px" },
        ".swatch": {
            display: "inline-block",
            width: "0.8em",
            height: "0.8em",
            marginRight: "3px",
            borderRadius: "3px",
            boxShadow: "0 0 0 1px #ffffff30",
        },
        ".embedded": { padding: "1px 8px", borderRadius: "8px", background: "var(--raised)", color: "var(--dim)" },
        // iOS zooms the page in on smaller text.
        "@supports (-webkit-touch-callout: none)": { ".cm-content": { fontSize: "16px" } },
    },
    { dark: true },
);

const colors = HighlightStyle.define([
    { tag: tags.propertyName, color: "#ddd5f5" },
    { tag: tags.string, color: "var(--green)" },
    { tag: tags.number, color: "var(--gold)" },
    { tag: [tags.bool, tags.null], color: "var(--orange)" },
]);

export const look: Extension = [theme, syntaxHighlighting(colors), labels];
