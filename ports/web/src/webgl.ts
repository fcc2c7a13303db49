// The functions of src/backends/gl/functions.def, on WebGL 2. None that a steady frame calls makes an object.
import type { Pointer } from "./exports.js";
import type { Imports, Module } from "./module.js";

let context: Context;
let gl: WebGL2RenderingContext;

/** A WebGL context, and the numbers by which C knows its objects. */
export class Context {
    /** Number 0 is none. */
    objects: (object | null)[] = [];
    private readonly numbers = new WeakMap<object, number>();
    /** For each binding that C has asked about, the number that stands for the host's object there. */
    private readonly borrowed = new Map<GLenum, number>();
    /** What attachments are made of. Asking waits for the GPU's process. */
    readonly formats = new WeakMap<object, Map<GLenum, number>>();
    /** Whether nothing else draws with it, so that its viewport and scissor are the whole canvas. */
    isPrivate = false;

    constructor(readonly gl: WebGL2RenderingContext) {}

    makeCurrent(): void {
        // eslint-disable-next-line @typescript-eslint/no-this-alias
        context = this;
        gl = this.gl;
        if (this.objects.length === 0) {
            this.objects.push(null);
            // Glow and distortion add up in half floats where they can.
            if (!gl.getExtension("EXT_color_buffer_float")) {
                gl.getExtension("EXT_color_buffer_half_float");
            }
        }
    }

    forgetObjects(): void {
        this.objects = [];
        this.borrowed.clear();
    }

    add(object: object | null): number {
        if (object) {
            this.numbers.set(object, this.objects.length);
        }
        return object ? this.objects.push(object) - 1 : 0;
    }

    numberOf(object: object, binding: GLenum): number {
        const own = this.numbers.get(object);
        if (own) {
            return own;
        }
        const number = this.borrowed.get(binding) ?? this.objects.length;
        this.borrowed.set(binding, number);
        this.objects[number] = object;
        return number;
    }
}

// WebGL's types of object are all empty interfaces, and a null one is ignored or means none.
function named(number: number): object {
    return context.objects[number] ?? (null as unknown as object);
}

function take(number: number): object {
    const object = named(number);
    if (object) {
        context.objects[number] = null;
    }
    return object;
}

function attachmentParameter(target: GLenum, attachment: GLenum, name: GLenum): number {
    const kind = gl.getFramebufferAttachmentParameter(
        target,
        attachment,
        gl.FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE,
    ) as number;
    if (name === gl.FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) {
        return kind;
    }
    const attached =
        kind === gl.FRAMEBUFFER_DEFAULT
            ? gl
            : (gl.getFramebufferAttachmentParameter(
                  target,
                  attachment,
                  gl.FRAMEBUFFER_ATTACHMENT_OBJECT_NAME,
              ) as object);
    const known = context.formats.get(attached) ?? new Map<GLenum, number>();
    const value = known.get(name) ?? (gl.getFramebufferAttachmentParameter(target, attachment, name) as number);
    context.formats.set(attached ?? gl, known.set(name, value));
    return value;
}

export function webGlImports(wasm: Module): Imports {
    const generate = (create: () => object | null) => (count: number, names: Pointer) => {
        for (let i = 0; i < count; i++) {
            wasm.ints[(names >> 2) + i] = context.add(create());
        }
    };
    const dispose = (destroy: (object: object) => void) => (count: number, names: Pointer) => {
        for (let i = 0; i < count; i++) {
            destroy(take(wasm.ints[(names >> 2) + i]));
        }
    };
    const writeLog = (log: string | null, capacity: number, to: Pointer): void => {
        const bytes = new TextEncoder().encode(log ?? "").subarray(0, capacity - 1);
        wasm.bytes.set([...bytes, 0], to);
    };
    let words = new Uint32Array();
    // WebGL wants a view of the pixels' type.
    const viewFor = (type: GLenum): Uint8Array | Uint32Array => {
        words = words.length > 0 ? words : new Uint32Array(wasm.bytes.buffer);
        return type === gl.UNSIGNED_INT ? words : wasm.bytes;
    };

    const getIntegers = (name: GLenum, to: Pointer): void => {
        const { ints } = wasm;
        const NUM_EXTENSIONS = 0x821d;
        const isBox = name === gl.VIEWPORT || name === gl.SCISSOR_BOX;
        if (name === NUM_EXTENSIONS) {
            // The backend wants none of WebGL's.
            ints[to >> 2] = 0;
        } else if (isBox && context.isPrivate) {
            ints.fill(0, to >> 2, (to >> 2) + 2);
            ints[(to >> 2) + 2] = gl.drawingBufferWidth;
            ints[(to >> 2) + 3] = gl.drawingBufferHeight;
        } else if (isBox) {
            ints.set((gl.getParameter(name) as Int32Array | null) ?? [], to >> 2);
        } else if (context.isPrivate && (name === gl.STENCIL_WRITEMASK || name === gl.STENCIL_BACK_WRITEMASK)) {
            ints[to >> 2] = 0xff;
        } else {
            const value = gl.getParameter(name) as object | number | null;
            ints[to >> 2] = value && typeof value === "object" ? context.numberOf(value, name) : Number(value);
        }
    };

    return {
        glActiveTexture: (unit: GLenum) => gl.activeTexture(unit),
        glAttachShader: (program: number, shader: number) => gl.attachShader(named(program), named(shader)),
        glBindBuffer: (target: GLenum, buffer: number) => gl.bindBuffer(target, named(buffer)),
        glBindFramebuffer: (target: GLenum, framebuffer: number) => gl.bindFramebuffer(target, named(framebuffer)),
        glBindSampler: (unit: number, sampler: number) => gl.bindSampler(unit, named(sampler)),
        glBindTexture: (target: GLenum, texture: number) => gl.bindTexture(target, named(texture)),
        glBindVertexArray: (array: number) => gl.bindVertexArray(named(array)),
        glBlendEquationSeparate: (color: GLenum, alpha: GLenum) => gl.blendEquationSeparate(color, alpha),
        glBlendFuncSeparate: (a: GLenum, b: GLenum, c: GLenum, d: GLenum) => gl.blendFuncSeparate(a, b, c, d),
        glBlitFramebuffer: (...all: Parameters<typeof gl.blitFramebuffer>) => gl.blitFramebuffer(...all),
        glBufferData: (target: GLenum, size: number, data: Pointer, usage: GLenum) =>
            data ? gl.bufferData(target, wasm.bytes, usage, data, size) : gl.bufferData(target, size, usage),
        glBufferSubData: (target: GLenum, offset: number, size: number, data: Pointer) =>
            size > 0 && gl.bufferSubData(target, offset, wasm.bytes, data, size),
        glCheckFramebufferStatus: (target: GLenum) => gl.checkFramebufferStatus(target),
        glClearBufferfv: (buffer: GLenum, index: number, value: Pointer) =>
            gl.clearBufferfv(buffer, index, wasm.floats, value >> 2),
        glColorMask: (r: boolean, g: boolean, b: boolean, a: boolean) => gl.colorMask(r, g, b, a),
        glCompileShader: (shader: number) => gl.compileShader(named(shader)),
        glCopyTexSubImage2D: (...all: Parameters<typeof gl.copyTexSubImage2D>) => gl.copyTexSubImage2D(...all),
        glCreateProgram: () => context.add(gl.createProgram()),
        glCreateShader: (stage: GLenum) => context.add(gl.createShader(stage)),
        glDeleteBuffers: dispose((buffer) => gl.deleteBuffer(buffer)),
        glDeleteFramebuffers: dispose((framebuffer) => gl.deleteFramebuffer(framebuffer)),
        glDeleteProgram: (program: number) => gl.deleteProgram(take(program)),
        glDeleteSamplers: dispose((sampler) => gl.deleteSampler(sampler)),
        glDeleteShader: (shader: number) => gl.deleteShader(take(shader)),
        glDeleteTextures: dispose((texture) => gl.deleteTexture(texture)),
        glDeleteVertexArrays: dispose((array) => gl.deleteVertexArray(array)),
        glDisable: (capability: GLenum) => gl.disable(capability),
        glDrawArrays: (mode: GLenum, first: number, count: number) => gl.drawArrays(mode, first, count),
        glDrawArraysInstanced: (mode: GLenum, first: number, count: number, instances: number) =>
            gl.drawArraysInstanced(mode, first, count, instances),
        glDrawElements: (mode: GLenum, count: number, type: GLenum, offset: number) =>
            gl.drawElements(mode, count, type, offset),
        glEnable: (capability: GLenum) => gl.enable(capability),
        glEnableVertexAttribArray: (location: number) => gl.enableVertexAttribArray(location),
        glFramebufferTexture2D: (target: GLenum, attachment: GLenum, kind: GLenum, texture: number, level: number) =>
            gl.framebufferTexture2D(target, attachment, kind, named(texture), level),
        glGenBuffers: generate(() => gl.createBuffer()),
        glGenFramebuffers: generate(() => gl.createFramebuffer()),
        glGenSamplers: generate(() => gl.createSampler()),
        glGenTextures: generate(() => gl.createTexture()),
        glGenVertexArrays: generate(() => gl.createVertexArray()),
        glGetBooleanv: (name: GLenum, to: Pointer) => wasm.bytes.set(gl.getParameter(name) as number[], to),
        glGetError: () => gl.getError(),
        glGetFramebufferAttachmentParameteriv: (target: GLenum, attachment: GLenum, name: GLenum, to: Pointer) =>
            (wasm.ints[to >> 2] = attachmentParameter(target, attachment, name)),
        glGetIntegerv: getIntegers,
        glGetProgramInfoLog: (program: number, capacity: number, _: Pointer, to: Pointer) =>
            writeLog(gl.getProgramInfoLog(named(program)), capacity, to),
        glGetProgramiv: (program: number, name: GLenum, to: Pointer) =>
            (wasm.ints[to >> 2] = Number(gl.getProgramParameter(named(program), name))),
        glGetShaderInfoLog: (shader: number, capacity: number, _: Pointer, to: Pointer) =>
            writeLog(gl.getShaderInfoLog(named(shader)), capacity, to),
        glGetShaderiv: (shader: number, name: GLenum, to: Pointer) =>
            (wasm.ints[to >> 2] = Number(gl.getShaderParameter(named(shader), name))),
        glGetString: (name: GLenum) => wasm.name((gl.getParameter(name) as string | null) ?? undefined),
        glGetStringi: (_: GLenum, index: number) => wasm.name(gl.getSupportedExtensions()?.[index]),
        glGetUniformLocation: (program: number, name: Pointer) =>
            context.add(gl.getUniformLocation(named(program), wasm.readText(name))) || -1,
        glIsEnabled: (capability: GLenum) => gl.isEnabled(capability),
        glIsProgram: (program: number) => gl.isProgram(named(program)),
        glLinkProgram: (program: number) => gl.linkProgram(named(program)),
        glPixelStorei: (name: GLenum, value: number) => gl.pixelStorei(name, value),
        glReadBuffer: (buffer: GLenum) => gl.readBuffer(buffer),
        glSamplerParameteri: (sampler: number, name: GLenum, value: number) =>
            gl.samplerParameteri(named(sampler), name, value),
        glScissor: (x: number, y: number, width: number, height: number) => gl.scissor(x, y, width, height),
        glShaderSource: (shader: number, count: number, parts: Pointer) => {
            const addresses = [...wasm.ints.subarray(parts >> 2, (parts >> 2) + count)];
            gl.shaderSource(named(shader), addresses.map((part) => wasm.readText(part)).join(""));
        },
        glStencilMaskSeparate: (face: GLenum, mask: number) => gl.stencilMaskSeparate(face, mask),
        glTexImage2D: (
            target: GLenum,
            level: number,
            storage: GLenum,
            width: number,
            height: number,
            border: number,
            format: GLenum,
            type: GLenum,
            pixels: Pointer,
        ) => {
            const view = viewFor(type);
            if (pixels) {
                const offset = pixels / view.BYTES_PER_ELEMENT;
                gl.texImage2D(target, level, storage, width, height, border, format, type, view, offset);
            } else {
                gl.texImage2D(target, level, storage, width, height, border, format, type, null);
            }
        },
        glTexParameteri: (target: GLenum, name: GLenum, value: number) => gl.texParameteri(target, name, value),
        glTexSubImage2D: (
            target: GLenum,
            level: number,
            x: number,
            y: number,
            width: number,
            height: number,
            format: GLenum,
            type: GLenum,
            pixels: Pointer,
        ) => {
            const view = viewFor(type);
            gl.texSubImage2D(target, level, x, y, width, height, format, type, view, pixels / view.BYTES_PER_ELEMENT);
        },
        glUniform1i: (location: number, value: number) => location > 0 && gl.uniform1i(named(location), value),
        glUniform2fv: (location: number, count: number, values: Pointer) =>
            location > 0 && gl.uniform2fv(named(location), wasm.floats, values >> 2, 2 * count),
        glUniform4fv: (location: number, count: number, values: Pointer) =>
            location > 0 && gl.uniform4fv(named(location), wasm.floats, values >> 2, 4 * count),
        glUniformMatrix3x2fv: (location: number, count: number, transpose: boolean, values: Pointer) =>
            location > 0 && gl.uniformMatrix3x2fv(named(location), transpose, wasm.floats, values >> 2, 6 * count),
        glUseProgram: (program: number) => gl.useProgram(named(program)),
        glVertexAttribDivisor: (location: number, divisor: number) => gl.vertexAttribDivisor(location, divisor),
        glVertexAttribIPointer: (location: number, size: number, type: GLenum, stride: number, offset: number) =>
            gl.vertexAttribIPointer(location, size, type, stride, offset),
        glVertexAttribPointer: (
            location: number,
            size: number,
            type: GLenum,
            normalized: boolean,
            stride: number,
            offset: number,
        ) => gl.vertexAttribPointer(location, size, type, normalized, stride, offset),
        glViewport: (x: number, y: number, width: number, height: number) => gl.viewport(x, y, width, height),
    };
}
