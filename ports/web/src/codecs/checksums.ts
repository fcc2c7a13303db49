const crcTable = Int32Array.from({ length: 256 }, (_, crc) => {
    for (let bit = 0; bit < 8; bit++) {
        crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
    }
    return crc;
});

/** Of gzip and PNG. Pass the last result to go on from it. */
export function crc32(bytes: Uint8Array, previous = 0): number {
    let crc = ~previous;
    for (let at = 0; at < bytes.length; at++) {
        crc = crcTable[(crc ^ bytes[at]) & 255] ^ (crc >>> 8);
    }
    return ~crc;
}

/** Of zlib. Likewise. */
export function adler32(bytes: Uint8Array, previous = 1): number {
    let low = previous & 0xffff;
    let high = previous >>> 16;
    for (let at = 0; at < bytes.length; at++) {
        low = (low + bytes[at]) % 65521;
        high = (high + low) % 65521;
    }
    return (high << 16) | low;
}
