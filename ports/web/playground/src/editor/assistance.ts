// Completion and hover, from the schema.
import { type Completion, type CompletionContext, type CompletionResult, snippet } from "@codemirror/autocomplete";
import type { EditorView, Tooltip } from "@codemirror/view";
import { create } from "../dom.js";
import { type Path, placeAt } from "./place.js";
import { choicesAt, defaultAt, describe, keysAt, schemasAt } from "./schema.js";

function explain(path: Path): HTMLElement | null {
    const description = describe(path);
    if (!description) {
        return null;
    }
    const choices = choicesAt(path);
    const facts = [
        defaultAt(path) && `Default: ${defaultAt(path)}`,
        choices.length > 0 && `One of ${choices.join(", ")}`,
    ];
    const lines = facts.flatMap((fact) => (fact ? create("small", {}, fact) : []));
    return create("div", { className: "explanation" }, description.replaceAll("`", ""), ...lines);
}

/** A value to start from, as a snippet whose field is the part to type over. */
function firstValue(path: Path): string {
    const [schema] = schemasAt(path);
    const value = defaultAt(path);
    if (value === undefined) {
        return schema.type === "object"
            ? "{${}}"
            : schema.type === "array"
              ? "[${}]"
              : schema.type === "number"
                ? "${1:0}"
                : '"${}"';
    }
    return value.startsWith('"') ? `"\${1:${value.slice(1, -1)}}"` : `\${1:${value}}`;
}

export function complete({ state, pos, explicit }: CompletionContext): CompletionResult | null {
    const text = state.doc.toString();
    const { path, isKey, from, to } = placeAt(text, pos);
    const isQuoted = text[from] === '"' && from < to;
    const isClosed = isQuoted && to - from > 1 && text[to - 1] === '"';
    if (!explicit && (from === to || (isClosed && pos === to))) {
        return null;
    }
    // An open quote runs to the end of the line, and what follows the cursor is not part of it.
    const end = isQuoted && !isClosed ? pos : to;
    const rest = text.slice(end).trimStart();
    const insert =
        (template: string): Completion["apply"] =>
        (view, completion) =>
            snippet(template)(view, completion, from, end);

    const keyOption = (key: string): Completion => {
        const comma = rest.startsWith('"') ? "," : "";
        const template = rest.startsWith(":") ? `"${key}"` : `"${key}": ${firstValue([...path, key])}${comma}`;
        return { label: key, info: () => explain([...path, key]), apply: insert(template) };
    };
    const valueOption = (json: string): Completion => ({ label: json.replaceAll('"', ""), apply: insert(json) });
    const options = isKey ? keysAt(path).map(keyOption) : choicesAt(path).map(valueOption);
    return { from: Math.min(from + Number(isQuoted), pos), options };
}

export function hover({ state }: EditorView, offset: number): Tooltip | null {
    const { path, isKey, from, to } = placeAt(state.doc.toString(), offset);
    const dom = isKey && from < to ? explain([...path, state.sliceDoc(from, to).replaceAll('"', "")]) : null;
    return dom && { pos: from, end: to, above: true, create: () => ({ dom }) };
}
