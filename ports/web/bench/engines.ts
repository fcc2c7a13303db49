// One fountain in each engine: gravity, and a size, rotation and colour that change over life. It runs in the page.
import { Emitter, LinkedListContainer } from "@pixi/particle-emitter";
import { loadEffect, Renderer, World } from "mote-particles";
import * as Phaser from "phaser";
import * as pixi from "pixi7";

export interface Fountain {
    /** Updates by 1/60 s and fills the buffers. */
    frame(): void;
    count(): number;
    destroy(): void;
}

const LIFE = 2;
const SIDE = 1024;

// Drawing in software would swamp the rest, so no engine uploads or draws.
function mute(gl: object): void {
    const draws = ["drawArrays", "drawArraysInstanced", "drawElements", "drawElementsInstanced"];
    for (const name of ["bufferData", "bufferSubData", "clear", ...draws]) {
        Object.assign(gl, { [name]: () => undefined });
    }
}

function createCanvas(side: number): HTMLCanvasElement {
    return Object.assign(document.createElement("canvas"), { width: side, height: side });
}

async function inMote(count: number): Promise<Fountain> {
    const effect = await loadEffect(`/fountain-${count}.json`);
    const world = new World();
    const renderer = new Renderer(createCanvas(SIDE));
    const instance = world.play(effect);
    mute(renderer.gl);
    return {
        frame() {
            world.update(1 / 60);
            renderer.draw(world);
        },
        count: () => instance.particleCount,
        destroy: () => [effect, world, renderer].forEach((each) => each.destroy()),
    };
}

function inPixi(count: number, container: pixi.Container): Fountain {
    const renderer = new pixi.Renderer({ width: SIDE, height: SIDE });
    const ramp = (from: unknown, to: unknown): object => ({
        list: [
            { time: 0, value: from },
            { time: 1, value: to },
        ],
    });
    const accel = { x: 0, y: 200 };
    const emitter = new Emitter(container, {
        lifetime: { min: LIFE - 0.5, max: LIFE + 0.5 },
        frequency: LIFE / count,
        maxParticles: 2 * count,
        pos: { x: SIDE / 2, y: SIDE / 2 },
        behaviors: [
            { type: "alpha", config: { alpha: ramp(0.9, 0.1) } },
            { type: "color", config: { color: ramp("e69933", "3333cc") } },
            { type: "scale", config: { scale: ramp(1, 0.25), minMult: 0.75 } },
            { type: "moveAcceleration", config: { minStart: 150, maxStart: 250, accel, rotate: false } },
            { type: "rotation", config: { minStart: 240, maxStart: 300, minSpeed: 90, maxSpeed: 270, accel: 0 } },
            { type: "textureSingle", config: { texture: pixi.Texture.WHITE } },
        ],
    });
    mute(renderer.gl);
    return {
        frame() {
            emitter.update(1 / 60);
            renderer.render(container);
        },
        count: () => emitter.particleCount,
        destroy: () => renderer.destroy(),
    };
}

async function inPhaser(count: number): Promise<Fountain> {
    const scene = await new Promise<Phaser.Scene>((resolve) => {
        function create(this: Phaser.Scene): void {
            resolve(this);
        }
        new Phaser.Game({ type: Phaser.WEBGL, width: SIDE, height: SIDE, banner: false, scene: { create } });
    });
    const { game } = scene;
    game.loop.stop();
    const emitter = scene.add.particles(SIDE / 2, SIDE / 2, "__WHITE", {
        lifespan: { min: 1000 * LIFE - 500, max: 1000 * LIFE + 500 },
        frequency: 0,
        quantity: Math.round(count / LIFE / 60),
        speed: { min: 150, max: 250 },
        angle: { min: 240, max: 300 },
        gravityY: 200,
        scale: { start: 4, end: 1 },
        rotate: { start: 0, end: 360 },
        alpha: { start: 0.9, end: 0.1 },
        color: [0xe69933, 0x3333cc],
    });
    mute((game.renderer as Phaser.Renderer.WebGL.WebGLRenderer).gl);
    let time = 0;
    return {
        frame: () => game.step((time += 1000 / 60), 1000 / 60),
        count: () => emitter.getAliveParticleCount(),
        destroy: () => emitter.destroy(),
    };
}

const dynamic = { vertices: true, position: true, rotation: true, tint: true };

export const engines = {
    mote: inMote,
    "pixi 7, ParticleContainer": (count: number) => inPixi(count, new pixi.ParticleContainer(2 * count, dynamic)),
    "pixi 7, LinkedListContainer": (count: number) => inPixi(count, new LinkedListContainer()),
    "Phaser 4": inPhaser,
};

declare global {
    var engines: Record<string, (count: number) => Fountain | Promise<Fountain>>;
    var fountain: Fountain;
}
globalThis.engines = engines;
