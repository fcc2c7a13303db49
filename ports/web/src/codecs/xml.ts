// The calls of expat that formats/document makes, over the browser's DOMParser. That keeps no line numbers and refuses
// anything after the root, so a pattern goes over the text for where the tags are.
import type { Pointer } from "../exports.js";
import type { Imports, Module } from "../module.js";

// expat's, by their numbers.
const NO_ELEMENT = 3;
const INVALID_TOKEN = 4;
const UNCLOSED_TOKEN = 5;
const MISMATCHED_TAG = 7;
const UNDEFINED_ENTITY = 11;
const errorTexts: Record<number, string> = {
    [NO_ELEMENT]: "no element found",
    [INVALID_TOKEN]: "not well-formed (invalid token)",
    [UNCLOSED_TOKEN]: "unclosed token",
    [MISMATCHED_TAG]: "mismatched tag",
    [UNDEFINED_ENTITY]: "undefined entity",
};

const markup =
    /<!--[^]*?(?:-->|$)|<!\[CDATA\[[^]*?(?:]]>|$)|<\?[^]*?(?:\?>|$)|<!DOCTYPE[^<>[]*(\[)?|<(\/?)([^\s<>/]+)(?![^\s<>/])(?:[^<>"']|"[^"<]*"|'[^'<]*')*>/g;

const unknownEntity = /&(?!(?:lt|gt|amp|quot|apos);)\w+;/g;

interface Tag {
    opens: boolean;
    start: number;
    end: number;
}

interface Fault {
    code: number;
    offset: number;
}

interface Outline {
    tags: Tag[];
    /** Where the root ends, or the text does. */
    end: number;
    /** Where a DOCTYPE starts to declare things. */
    declarations?: number;
    fault?: Fault;
}

function outline(text: string): Outline {
    const tags: Tag[] = [];
    const open: string[] = [];
    for (const { 0: whole, 1: declares, 2: closes, 3: name, index: start } of text.matchAll(markup)) {
        const end = start + whole.length;
        if (declares) {
            return { tags, end, declarations: end };
        }
        if (!name) {
            continue;
        }
        if (!closes) {
            open.push(name);
            tags.push({ opens: true, start, end });
        }
        if (closes || whole.endsWith("/>")) {
            if (open.pop() !== name) {
                return { tags, end, fault: { code: MISMATCHED_TAG, offset: start } };
            }
            tags.push({ opens: false, start, end });
            if (open.length === 0) {
                return { tags, end };
            }
        }
    }
    const unclosed = text.search(/<[^<>]*$/);
    const fault = unclosed < 0 ? { code: NO_ELEMENT, offset: text.length } : { code: UNCLOSED_TOKEN, offset: unclosed };
    return { tags, end: text.length, fault };
}

// Each browser has words of its own for a fault, but all give its line.
function locateFault(text: string, message: string, outlined?: Fault): Fault {
    const lines = text.split("\n");
    const index = Math.min(Number(/line(?: number)? (\d+)/i.exec(message)?.[1] ?? 1), lines.length) - 1;
    const start = lines.slice(0, index).join("\n").length + Math.sign(index);
    // What is not ASCII, in a tag and outside its quotes, such as a typographic quote.
    const stray = /^[^]*?<(?:[^<>"']|"[^"]*"|'[^']*')*?(?=[^\0-~])/.exec(lines[index].slice(0, 1000))?.[0].length;
    if (lines[index].search(unknownEntity) >= 0) {
        return { code: UNDEFINED_ENTITY, offset: start };
    }
    const isOutlined = outlined && stray === undefined && outlined.offset <= start + lines[index].length;
    return isOutlined ? outlined : { code: INVALID_TOKEN, offset: start + (stray ?? 0) };
}

class Parser {
    user: Pointer = 0;
    readonly handlers = { start: 0, end: 0, text: 0, doctype: 0 };
    stopped = false;
    error = 0;
    line = 1;
    /** In characters. */
    private offset = 0;
    private end = 0;
    private text = "";

    constructor(
        private readonly wasm: Module,
        private readonly encoding: string,
    ) {}

    get column(): number {
        return this.offset - this.text.lastIndexOf("\n", this.offset - 1) - 1;
    }

    get byteIndex(): number {
        return this.byteLength(0, this.offset);
    }

    get byteCount(): number {
        return this.byteLength(this.offset, this.end);
    }

    private byteLength(start: number, end: number): number {
        return this.encoding === "UTF-8"
            ? new TextEncoder().encode(this.text.slice(start, end)).length
            : (end - start) * (this.encoding === "latin1" ? 1 : 2);
    }

    private moveTo(offset: number, end = offset): void {
        for (; this.offset < offset; this.offset++) {
            const character = this.text[this.offset];
            this.line += Number(character === "\n" || (character === "\r" && this.text[this.offset + 1] !== "\n"));
        }
        this.end = end;
    }

    private fail({ code, offset }: Fault): void {
        this.error = code;
        this.moveTo(offset);
    }

    parse(bytes: Uint8Array): void {
        const text = (this.text = new TextDecoder(this.encoding).decode(bytes));
        const { tags, end, declarations, fault } = outline(text);
        if (declarations) {
            this.moveTo(declarations);
            this.wasm.callback(this.handlers.doctype)(this.user, 0, 0, 0, 1);
            return;
        }
        // The decoder marks bytes that are not of the encoding.
        const undecoded = text.slice(0, end).indexOf("\ufffd");
        if (undecoded >= 0 && this.byteLength(0, text.length) !== bytes.length) {
            this.fail({ code: INVALID_TOKEN, offset: undecoded });
            return;
        }
        // As expat does, this skips an entity that the DOCTYPE's own file might declare.
        const root = text.slice(0, end);
        const known = /<!DOCTYPE[^<>"']*["']/.test(root) ? root.replace(unknownEntity, "") : root;
        const document = new DOMParser().parseFromString(known, "text/xml");
        const complaint = document.querySelector("parsererror");
        if (complaint || fault) {
            this.fail(locateFault(text, complaint?.textContent ?? "", fault));
        } else {
            this.report(tags, [...document.querySelectorAll("*")]);
        }
    }

    private report(tags: Tag[], elements: Element[]): void {
        const { wasm, handlers, user } = this;
        const open: Element[] = [];
        let next = 0;
        for (let i = 0; i < tags.length && !this.stopped; i++) {
            this.moveTo(tags[i].start, tags[i].end);
            wasm.withCopies((copy) => {
                const element = tags[i].opens ? elements[next++] : (open.pop() as Element);
                const name = copy(element.tagName);
                if (tags[i].opens) {
                    open.push(element);
                    const pairs = [...element.attributes].flatMap((each) => [copy(each.name), copy(each.value)]);
                    wasm.callback(handlers.start)(
                        user,
                        name,
                        copy(new Uint8Array(Int32Array.from([...pairs, 0]).buffer)),
                    );
                    return;
                }
                const text = new TextEncoder().encode(element.firstElementChild ? "" : element.textContent);
                wasm.callback(handlers.text)(user, copy(text), text.length);
                wasm.callback(handlers.end)(user, name);
            });
        }
    }
}

export function xmlImports(wasm: Module): Imports {
    // C has one parser at a time.
    let parser: Parser;
    return {
        XML_ParserCreate: (encoding: Pointer) => {
            parser = new Parser(wasm, wasm.readText(encoding) || "latin1");
            return 1;
        },
        XML_ParserFree: () => (parser = new Parser(wasm, "")),
        XML_SetUserData: (_: Pointer, user: Pointer) => (parser.user = user),
        XML_SetElementHandler: (_: Pointer, start: Pointer, end: Pointer) =>
            Object.assign(parser.handlers, { start, end }),
        XML_SetCharacterDataHandler: (_: Pointer, text: Pointer) => (parser.handlers.text = text),
        XML_SetStartDoctypeDeclHandler: (_: Pointer, doctype: Pointer) => (parser.handlers.doctype = doctype),
        XML_Parse: (_: Pointer, bytes: Pointer, size: number) => parser.parse(wasm.readBytes(bytes, size)),
        XML_StopParser: () => (parser.stopped = true),
        XML_GetErrorCode: () => parser.error,
        XML_ErrorString: (code: number) => wasm.name(errorTexts[code]),
        XML_GetCurrentLineNumber: () => parser.line,
        XML_GetCurrentColumnNumber: () => parser.column,
        XML_GetCurrentByteIndex: () => parser.byteIndex,
        XML_GetCurrentByteCount: () => parser.byteCount,
    };
}
