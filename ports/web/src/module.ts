// One instance of a WebAssembly module: its memory, and text and results going in and out of it.
import { type ErrorCode, type Message, MoteError, outOfMemory, parseMessage } from "./errors.js";
import type { LoadExports, Pointer } from "./exports.js";

export type Imports = Record<string, (...parameters: never[]) => unknown>;

const errorCodes: ErrorCode[] = ["memory", "file", "invalid", "unsupported", "limit", "renderer"];
const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const MOST_NAMES_KEPT = 256;

export class Module<Exports extends LoadExports = LoadExports> {
    c!: Exports;
    private byteView = new Uint8Array();
    private intView = new Int32Array();
    private floatView = new Float32Array();
    private resultView = new Float64Array();
    private readonly names = new Map<string, Pointer>();

    async instantiate(source: URL | string | BufferSource, env: Imports): Promise<this> {
        // Streaming would need the server to send a MIME type.
        const bytes = source instanceof URL || typeof source === "string" ? await download(source) : source;
        const { instance } = await WebAssembly.instantiate(bytes, {
            // For native/libc.c.
            env: {
                js_sin: Math.sin,
                js_cos: Math.cos,
                js_atan2: Math.atan2,
                js_parse_number: (text: Pointer) => Number(this.readText(text)),
                ...env,
            },
        });
        this.c = instance.exports as unknown as Exports;
        this.c._initialize();
        return this;
    }

    // Memory that grows leaves the old views empty, so a view must not be kept over a call into C.
    private refresh(): this {
        if (this.byteView.length === 0) {
            const { buffer } = this.c.memory;
            this.byteView = new Uint8Array(buffer);
            this.intView = new Int32Array(buffer);
            this.floatView = new Float32Array(buffer);
            this.resultView = new Float64Array(buffer, this.c.web_results_address(), 16);
        }
        return this;
    }

    get bytes(): Uint8Array<ArrayBuffer> {
        return this.refresh().byteView;
    }

    get ints(): Int32Array<ArrayBuffer> {
        return this.refresh().intView;
    }

    get floats(): Float32Array<ArrayBuffer> {
        return this.refresh().floatView;
    }

    /** web_results. */
    get results(): Float64Array<ArrayBuffer> {
        return this.refresh().resultView;
    }

    readBytes(address: Pointer, size: number): Uint8Array<ArrayBuffer> {
        return this.bytes.slice(address, address + size);
    }

    readText(address: Pointer): string {
        return address ? decoder.decode(this.bytes.subarray(address, this.bytes.indexOf(0, address))) : "";
    }

    /** Of a list that ends at the first index for which C gives NULL. */
    readNames(nameAt: (index: number) => Pointer): string[] {
        const names: string[] = [];
        for (let name = nameAt(0); name; name = nameAt(names.length)) {
            names.push(this.readText(name));
        }
        return names;
    }

    /** A copy that ends in 0, for `free`. NULL if memory ran out. */
    copy(data: Uint8Array | string): Pointer {
        const bytes = typeof data === "string" ? encoder.encode(data) : data;
        const address = this.c.malloc(bytes.length + 1);
        if (address) {
            this.bytes.set(bytes, address);
            this.bytes[address + bytes.length] = 0;
        }
        return address;
    }

    /** Runs a job whose copies are freed when it ends. It gets NULL for no data. */
    withCopies<Result>(job: (copy: (data?: Uint8Array | string) => Pointer) => Result): Result {
        const copies: Pointer[] = [];
        try {
            return job((data) => {
                const address = data === undefined ? 0 : this.allocated(this.copy(data));
                copies.push(address);
                return address;
            });
        } finally {
            copies.forEach((address) => this.c.free(address));
        }
    }

    /** For the names that a game passes every frame, which then make no garbage. Good for one call into C. */
    name(text: string | undefined): Pointer {
        if (text === undefined) {
            return 0;
        }
        const address = this.names.get(text) ?? this.allocated(this.copy(text));
        this.names.set(text, address);
        return address;
    }

    /** Bounds what `name` keeps. */
    trimNames(): void {
        if (this.names.size > MOST_NAMES_KEPT) {
            this.names.forEach((address) => this.c.free(address));
            this.names.clear();
        }
    }

    allocated(address: Pointer): Pointer {
        if (!address) {
            throw outOfMemory();
        }
        return address;
    }

    /** A function of C's, from its pointer. */
    callback(pointer: Pointer): (...parameters: number[]) => void {
        return this.c.__indirect_function_table.get(pointer) as (...parameters: number[]) => void;
    }

    /** Of the last call that took the report. */
    warnings(): Message[] {
        this.c.web_get_report();
        const [, , text, count] = this.results;
        const lines = this.readText(text).split("\n").slice(0, -1);
        if (count > lines.length) {
            lines.push(`and ${count - lines.length} more warnings`);
        }
        return lines.map(parseMessage);
    }

    /** Likewise. */
    error(): MoteError {
        const warnings = this.warnings();
        const [status, text] = this.results;
        return status ? new MoteError(errorCodes[status - 1], this.readText(text), warnings) : outOfMemory();
    }
}

async function download(url: URL | string): Promise<ArrayBuffer> {
    const response = await fetch(url).catch(() => undefined);
    const bytes = response?.ok ? await response.arrayBuffer() : undefined;
    // A development server answers with its index page.
    if (!bytes || new Uint8Array(bytes)[0] !== 0) {
        throw new MoteError(
            "file",
            `${String(url)}: mote's WebAssembly is not there; copy it, or give its URL to init()`,
        );
    }
    return bytes;
}

/** Vite's development server moves a package's scripts, and leaves its other files behind. */
export function packageFile(url: URL): string {
    return url.href.replace(/\/\.vite\/deps\/(mote[\w-]*\.wasm)/, "/mote-particles/dist/$1");
}
