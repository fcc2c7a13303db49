// Pictures as the bytes that are in their files: straight alpha, no colour profile, no EXIF rotation.
import { MoteError } from "../errors.js";
import { crc32 } from "./checksums.js";

export interface Pixels {
    /** RGBA8, top row first. */
    data: Uint8Array;
    width: number;
    height: number;
}

let scratch: WebGL2RenderingContext | null = null;
let scratchTimer: ReturnType<typeof setTimeout> | undefined;

// A page may have few contexts, so this one is given back soon after a load.
function scratchContext(): WebGL2RenderingContext {
    clearTimeout(scratchTimer);
    if (!scratch || scratch.isContextLost()) {
        scratch = document.createElement("canvas").getContext("webgl2");
    }
    if (!scratch) {
        throw new MoteError("renderer", "this browser gives no WebGL 2 context, which mote needs");
    }
    scratchTimer = setTimeout(() => {
        scratch?.getExtension("WEBGL_lose_context")?.loseContext();
        scratch = null;
    }, 2000);
    return scratch;
}

/** A 2D canvas would premultiply, and so lose the colour of faint pixels. A texture keeps it. */
export async function readPixels(image: ImageBitmapSource): Promise<Pixels> {
    const bitmap = await createImageBitmap(image, { premultiplyAlpha: "none", colorSpaceConversion: "none" });
    const { width, height } = bitmap;
    const gl = scratchContext();
    const texture = gl.createTexture();
    const framebuffer = gl.createFramebuffer();
    const data = new Uint8Array(width * height * 4);
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, bitmap);
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, data);
    gl.deleteFramebuffer(framebuffer);
    gl.deleteTexture(texture);
    bitmap.close();
    if (gl.getError()) {
        throw new MoteError("renderer", `this GPU cannot hold a picture of ${width} x ${height}; use smaller ones`);
    }
    return { data, width, height };
}

const chunkTypes = { CgBI: 0x43674249, IDAT: 0x49444154 };

// formats/image/png.c has cut the file down to the chunks that decide its pixels, and left their checksums out. Apple's
// variant, which only Safari reads, also lacks a zlib header.
function standardPng(file: Uint8Array<ArrayBuffer>): BlobPart[] {
    const parts: BlobPart[] = [file.subarray(0, 8)];
    const view = new DataView(file.buffer);
    let isApples = false;
    for (let at = 8; at < file.length; at += 12 + view.getUint32(at)) {
        const type = view.getUint32(at + 4);
        const header = isApples && type === chunkTypes.IDAT ? [0x78, 0x9c] : [];
        const length = header.length + view.getUint32(at);
        const chunk = new Uint8Array(12 + length);
        const fields = new DataView(chunk.buffer);
        fields.setUint32(0, length);
        fields.setUint32(4, type);
        chunk.set(header, 8);
        chunk.set(file.subarray(at + 8, at + 8 + view.getUint32(at)), 8 + header.length);
        fields.setInt32(8 + length, crc32(chunk.subarray(4, -4)));
        isApples ||= type === chunkTypes.CgBI;
        parts.push(type === chunkTypes.CgBI ? "" : chunk);
    }
    return parts;
}

// An atlas's frames lie where the stored pixels do, so the segment that would turn the picture is left out.
function jpegWithoutExif(file: Uint8Array<ArrayBuffer>): BlobPart[] {
    const APP1 = 0xe1;
    const START_OF_SCAN = 0xda;
    const parts: BlobPart[] = [file.subarray(0, 2)];
    let at = 2;
    while (file[at] === 0xff && file[at + 1] !== START_OF_SCAN) {
        const segment = file.subarray(at, (at += 2 + (file[at + 2] << 8) + file[at + 3]));
        parts.push(segment[1] === APP1 ? "" : segment);
    }
    return [...parts, file.subarray(at)];
}

/** Of a PNG, a JPEG or a WebP. Null if it is damaged. */
export async function decodePicture(file: Uint8Array<ArrayBuffer>): Promise<Pixels | null> {
    const parts = file[0] === 0x89 ? standardPng(file) : file[0] === 0xff ? jpegWithoutExif(file) : [file];
    try {
        return await readPixels(new Blob(parts));
    } catch (error) {
        if (error instanceof MoteError) {
            throw error;
        }
        return null;
    }
}
