// Code that plays an effect's bundle in each engine. The tests compile the C and run the JavaScript.

export interface Usage {
    /** Needs no escaping. The bundle is NAME.mote, and has one effect of this name. */
    name: string;
    parameters: [name: string, value: number][];
    isAimed: boolean;
}

export interface Engine {
    label: string;
    setup: string;
    code(usage: Usage): string;
}

/** The lines that set parameters and the target, each after a line break. */
function settings({ parameters, isAimed }: Usage, set: (name: string, value: number) => string, aim: string): string {
    // These three escapes mean the same in C, JavaScript and Lua.
    const quote = (text: string): string => `"${text.replace(/["\\]/g, "\\$&").replace(/[\n\r]/g, "\\n")}"`;
    const lines = [...parameters.map(([name, value]) => set(quote(name), value)), ...(isAimed ? [aim] : [])];
    return lines.map((line) => `\n${line}`).join("");
}

function pixi(usage: Usage): string {
    const more = settings(
        usage,
        (name, value) => `fx.instance.setParameter(${name}, ${value});`,
        "fx.instance.setTarget(700, 200);",
    );
    return `import { Application, Assets } from "pixi.js";
import { MoteEffect } from "mote-particles/pixi";

const app = new Application();
await app.init({ preference: "webgl" });
document.body.append(app.canvas);

const bundle = await Assets.load("${usage.name}.mote");
const fx = new MoteEffect({ effect: bundle.get(), x: 400, y: 300 });${more}
app.stage.addChild(fx);
`;
}

function phaser(usage: Usage): string {
    const more = settings(
        usage,
        (name, value) => `    fx.instance.setParameter(${name}, ${value});`,
        "    fx.instance.setTarget(700, 200);",
    );
    return `import * as Phaser from "phaser";
import { withWebGL2 } from "mote-particles/phaser";

function preload() {
    this.load.mote("${usage.name}", "${usage.name}.mote");
}

function create() {
    const fx = this.add.mote(400, 300, "${usage.name}");${more}
}

const scene = { preload, create };
new Phaser.Game(withWebGL2({ width: 800, height: 600, scene }));
`;
}

function c(usage: Usage): string {
    const more = settings(
        usage,
        (name, value) => `    mote_set_parameter(world, id, ${name}, ${value}${/[.e]/.test(`${value}`) ? "f" : ""});`,
        "    mote_set_target(world, id, 300, 100);",
    );
    return `#include <mote/gl.h>
#include <mote/load.h>
#include <stdio.h>

static mote_bundle *bundle;
static mote_world *world;
static mote_gl *gl;

// With a GL 3.3 context current. The loader is
// SDL_GL_GetProcAddress, or your own.
bool start_effects(mote_gl_loader *loader) {
    mote_report report;
    bundle = mote_bundle_load("${usage.name}.mote", NULL, &report);
    gl = bundle ? mote_gl_create(loader, NULL, &report) : NULL;
    if (!gl) {
        fprintf(stderr, "%s\\n", report.error);
        return false;
    }
    world = mote_world_create(NULL);
    if (!world) {
        return false;
    }
    mote_effect *effect = mote_bundle_find(bundle, "${usage.name}", NULL);
    mote_id id = mote_play(world, effect, 0, 0);${more}
    return id != 0;
}

// Each frame. The origin is at the centre, and y is up.
void draw_effects(double seconds) {
    mote_world_update(world, seconds);
    mote_gl_draw(gl, world, NULL);
}

void end_effects(void) {
    mote_gl_destroy(gl);
    mote_world_destroy(world);
    mote_bundle_close(bundle);
}
`;
}

function love(usage: Usage): string {
    const more = settings(
        usage,
        (name, value) => `    fx:setParameter(${name}, ${value})`,
        "    fx:setTarget(700, 200)",
    );
    return `local mote = require("mote")
local world

function love.load()
    world = mote.load("${usage.name}.mote")
    local fx = world:play("${usage.name}", 400, 300)${more}
end

function love.update(dt) world:update(dt) end
function love.draw() world:draw() end
`;
}

const installPackage =
    "Install the package that “make npm” builds in mote's repository, and serve the bundle beside your page.";

export const engines: Engine[] = [
    {
        label: "C",
        setup: "Link with “pkg-config --cflags --libs mote”, and put the bundle where your game runs.",
        code: c,
    },
    { label: "pixi", setup: `For pixi 8. ${installPackage}`, code: pixi },
    { label: "Phaser", setup: `For Phaser 4. ${installPackage}`, code: phaser },
    {
        label: "LÖVE",
        setup: "For LÖVE 11. Put the bundle beside main.lua, with mote.lua and the library that “make love” builds.",
        code: love,
    },
];
