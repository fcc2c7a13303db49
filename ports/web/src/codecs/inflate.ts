// zlib's inflate, over fflate. The browser's DecompressionStream is asynchronous, and refuses the bytes that real files
// have after their data.
import { Inflate } from "fflate";
import type { Pointer } from "../exports.js";
import type { Imports, Module } from "../module.js";
import { adler32, crc32 } from "./checksums.js";

const Z_OK = 0;
const Z_STREAM_END = 1;
const Z_DATA_ERROR = -3;
// This much inflates to 16 MB at most, so a limit is seen to be passed before much memory is taken.
const PIECE_BYTES = 16384;

function gzipHeaderLength(bytes: Uint8Array): number {
    const flags = bytes[3];
    let length = flags & 4 ? 12 + bytes[10] + (bytes[11] << 8) : 10;
    for (const hasText of [flags & 8, flags & 16]) {
        length = hasText ? bytes.indexOf(0, length) + 1 : length;
    }
    return length + (flags & 2);
}

class Stream {
    validates: boolean;
    private readonly isGzip: boolean;
    private checksum: number;
    private at: number;
    private status = Z_OK;
    private ready: Uint8Array = new Uint8Array();
    private readonly inflater = new Inflate((bytes) => (this.ready = bytes));

    constructor(
        private readonly packed: Uint8Array,
        hasHeader: boolean,
    ) {
        this.validates = hasHeader;
        this.isGzip = hasHeader && packed[0] === 0x1f;
        this.checksum = this.isGzip ? 0 : 1;
        this.at = this.isGzip ? gzipHeaderLength(packed) : hasHeader ? 2 : 0;
    }

    // fflate reads no checksum and does not say where the data ended, so ours is looked for from the end.
    private hasChecksum(): boolean {
        const view = new DataView(this.packed.buffer);
        let at = view.byteLength - 4;
        while (at >= 0 && view.getInt32(at, this.isGzip) !== this.checksum) {
            at--;
        }
        return at >= 0;
    }

    private inflatePiece(): void {
        const piece = this.packed.subarray(this.at, (this.at += PIECE_BYTES));
        const isLast = this.at >= this.packed.length;
        try {
            this.inflater.push(piece, isLast);
        } catch {
            this.status = Z_DATA_ERROR;
            return;
        }
        if (this.validates) {
            this.checksum = (this.isGzip ? crc32 : adler32)(this.ready, this.checksum);
        }
        if (isLast) {
            this.status = !this.validates || this.hasChecksum() ? Z_STREAM_END : Z_DATA_ERROR;
        }
    }

    read(room: number): [bytes: Uint8Array, status: number] {
        while (this.ready.length === 0 && this.status === Z_OK) {
            this.inflatePiece();
        }
        const bytes = this.ready.subarray(0, room);
        this.ready = this.ready.subarray(room);
        return [bytes, this.ready.length > 0 ? Z_OK : this.status];
    }
}

export function inflateImports(wasm: Module): Imports {
    const streams = new Map<Pointer, Stream>();
    const streamAt = (address: Pointer): Stream => streams.get(address) as Stream;
    return {
        js_inflate_begin: (stream: Pointer, packed: Pointer, size: number, hasHeader: number) =>
            streams.set(stream, new Stream(wasm.readBytes(packed, size), hasHeader !== 0)),
        js_inflate_read: (stream: Pointer, to: Pointer, room: number, status: Pointer) => {
            const [bytes, result] = streamAt(stream).read(room);
            wasm.bytes.set(bytes, to);
            wasm.ints[status >> 2] = result;
            return bytes.length;
        },
        inflateValidate: (stream: Pointer, check: number) => (streamAt(stream).validates = check !== 0),
        inflateEnd: (stream: Pointer) => streams.delete(stream),
        crc32: (previous: number, bytes: Pointer, size: number) =>
            crc32(wasm.bytes.subarray(bytes, bytes + size), previous),
    };
}
