// JSON as cJSON's tree. JSON.parse reorders keys, drops repeated ones and has no portable way to say where it stopped,
// and the messages' lines need all three. So the brackets are walked here, and the browser reads the strings and numbers.
import type { Pointer } from "../exports.js";
import type { Imports, Module } from "../module.js";

// cJSON's.
const types = { false: 1, true: 2, null: 4, number: 8, string: 16, array: 32, object: 64 };

const blanks = /[\0- ]*/y;
const word = /true|false|null/y;
// As lenient as cJSON, which takes "01", "1." and "-.5".
const number = /(?:-?\d+\.?\d*|-\.\d+)(?:e[+-]?\d+)?/iy;

class Parser {
    at = 0;
    root: Pointer = 0;
    /** A character for each byte, so that offsets are C's. */
    private readonly text: string;

    constructor(
        private readonly wasm: Module,
        private readonly bytes: Uint8Array,
    ) {
        this.text = new TextDecoder("latin1").decode(bytes);
    }

    private take(pattern: RegExp): string | undefined {
        pattern.lastIndex = this.at;
        const found = pattern.exec(this.text)?.[0];
        this.at += found?.length ?? 0;
        return found;
    }

    private skip(character: string): boolean {
        this.take(blanks);
        return this.text[this.at] === character && ++this.at > 0;
    }

    private expect(isMet: unknown): asserts isMet {
        if (!isMet) {
            throw new SyntaxError();
        }
    }

    // After its opening quote.
    private string(): string {
        let end = this.at;
        while (end < this.text.length && this.text[end] !== '"') {
            end += this.text[end] === "\\" ? 2 : 1;
        }
        this.expect(end < this.text.length);
        const raw = new TextDecoder("utf-8", { ignoreBOM: true }).decode(this.bytes.subarray(this.at, end));
        const start = this.at;
        // Escapes are read run by run: cJSON takes tabs and line breaks as they are, and stops at a wrong escape.
        const text = raw.replace(/(?:\\u[\da-f]{4})+|\\[^]/gi, (escape, offset: number) => {
            this.at = start + offset;
            return JSON.parse(`"${escape}"`) as string;
        });
        this.at = end + 1;
        return text;
    }

    // C has already held the nesting to its limit.
    value(parent: Pointer, previous: Pointer, key?: string): Pointer {
        const add = (type: number, text?: string, value = 0): Pointer => {
            const copy = (data?: string): Pointer => (data === undefined ? 0 : this.wasm.copy(data));
            const node = this.wasm.c.web_add_json(parent, previous, type, copy(key), copy(text), value);
            this.expect(node);
            this.root ||= node;
            return node;
        };
        if (this.skip('"')) {
            return add(types.string, this.string());
        }
        const isObject = this.skip("{");
        if (isObject || this.skip("[")) {
            return this.children(add(isObject ? types.object : types.array), isObject);
        }
        const literal = this.take(word) as "true" | "false" | "null" | undefined;
        const digits = literal ?? this.take(number);
        this.expect(digits);
        return literal ? add(types[literal]) : add(types.number, undefined, Number(digits));
    }

    private children(parent: Pointer, isObject: boolean): Pointer {
        const close = isObject ? "}" : "]";
        if (this.skip(close)) {
            return parent;
        }
        let last = 0;
        do {
            last = this.value(parent, last, isObject ? this.key() : undefined);
        } while (this.skip(","));
        this.expect(this.skip(close));
        return parent;
    }

    private key(): string {
        const isQuoted = this.skip('"');
        // cJSON stops one past the start of a key that has no quotes.
        this.at += Number(!isQuoted);
        this.expect(isQuoted);
        const key = this.string();
        this.expect(this.skip(":"));
        return key;
    }
}

export function jsonImports(wasm: Module): Imports {
    return {
        js_parse_json(text: Pointer, length: number, stop: Pointer): Pointer {
            const parser = new Parser(wasm, wasm.readBytes(text, length));
            try {
                return parser.value(0, 0);
            } catch {
                wasm.c.cJSON_Delete(parser.root);
                return 0;
            } finally {
                wasm.ints[stop >> 2] = Math.min(parser.at, length - 1);
            }
        },
    };
}
