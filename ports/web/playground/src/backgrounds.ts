// What effects are drawn over. It is drawn in GL, not CSS, since distortion and blending need it in the framebuffer.
import type { Color } from "./presets.js";

const patterns = ["flat", "dots", "checks", "dusk", "day"] as const;

export interface Background {
    pattern: (typeof patterns)[number];
    color: Color;
}

/** `swatch` is CSS. */
export const backgrounds: (Background & { name: string; swatch: string })[] = [
    { name: "Dark", pattern: "dots", color: [0.1, 0.09, 0.15], swatch: "#14131c" },
    { name: "Light", pattern: "flat", color: [0.93, 0.91, 0.87], swatch: "#ede8de" },
    {
        name: "Checks, which show distortion",
        pattern: "checks",
        color: [0.3, 0.29, 0.36],
        swatch: "repeating-conic-gradient(#77748a 0 25%, #2e2c38 0 50%)",
    },
    { name: "Dusk", pattern: "dusk", color: [0, 0, 0], swatch: "linear-gradient(#241a4c, #c05a6a 65%, #141026 66%)" },
    { name: "Day", pattern: "day", color: [0, 0, 0], swatch: "linear-gradient(#4c94d8, #c4e4ec 65%, #2f6a4a 66%)" },
];

const vertexShader = `#version 300 es
uniform vec2 halfSize;
out vec2 screen, world;
void main() {
    screen = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
    world = screen * halfSize;
    gl_Position = vec4(screen, 0, 1);
}`;

const fragmentShader = `#version 300 es
precision highp float;
uniform int pattern;
uniform vec3 color;
in vec2 screen, world;
out vec4 fragment;

float pixel;
float inside(float distance) { return clamp(0.5 - distance / pixel, 0.0, 1.0); }
float random(vec2 cell) { return fract(sin(dot(cell, vec2(41.3, 97.7))) * 9371.7); }

vec3 landscape(vec3 zenith, vec3 horizon, vec3 sun, vec3 far, vec3 near, float stars) {
    vec3 picture = mix(horizon, zenith, smoothstep(-220.0, 200.0, world.y));
    vec2 cell = floor(world / 44.0), star = (cell + 0.1 + 0.8 * vec2(random(cell), random(cell + 7.0))) * 44.0;
    picture += stars * random(cell + 3.0) * inside(distance(world, star) - 0.9) * smoothstep(-60.0, 200.0, world.y);
    picture = mix(picture, sun, inside(distance(world, vec2(-210, 170)) - 30.0));
    for (float ridge = 0.0; ridge < 4.0; ridge++) {
        float x = world.x + 310.0 * ridge;
        float top = -70.0 - 58.0 * ridge + (44.0 - 8.0 * ridge) * (sin(x / 130.0) + 0.45 * sin(x / 53.0 + ridge));
        float spacing = 7.0 + 6.0 * ridge, tree = floor(x / spacing);
        top += 1.9 * spacing * random(vec2(tree, ridge)) * (1.0 - 2.0 * abs(fract(x / spacing) - 0.5)) * min(ridge, 1.0);
        picture = mix(picture, mix(far, near, ridge / 3.0), inside((world.y - top) * 0.5));
    }
    return picture;
}

void main() {
    pixel = fwidth(world.x);
    vec3 picture = color;
    if (pattern == ${patterns.indexOf("dots")}) {
        picture *= 1.2 - 0.13 * dot(screen, screen);
        picture += 0.06 * inside(length(mod(world + 25.0, 50.0) - 25.0) - max(1.2, pixel));
    } else if (pattern == ${patterns.indexOf("checks")}) {
        vec2 square = floor(world / 24.0);
        picture *= 1.0 - 0.5 * mod(square.x + square.y, 2.0);
    } else if (pattern == ${patterns.indexOf("dusk")}) {
        picture = landscape(vec3(0.08, 0.07, 0.2), vec3(0.72, 0.33, 0.38), vec3(0.96, 0.9, 0.8),
                            vec3(0.27, 0.16, 0.33), vec3(0.04, 0.035, 0.09), 0.8);
    } else if (pattern == ${patterns.indexOf("day")}) {
        picture = landscape(vec3(0.27, 0.54, 0.83), vec3(0.77, 0.89, 0.92), vec3(1.0, 0.97, 0.82),
                            vec3(0.47, 0.66, 0.7), vec3(0.11, 0.32, 0.22), 0.0);
    }
    fragment = vec4(picture, 1);
}`;

export class BackgroundProgram {
    private readonly program: WebGLProgram;
    private readonly uniforms: (WebGLUniformLocation | null)[];

    constructor(private readonly gl: WebGL2RenderingContext) {
        this.program = gl.createProgram();
        for (const [stage, source] of [
            [gl.VERTEX_SHADER, vertexShader],
            [gl.FRAGMENT_SHADER, fragmentShader],
        ] as const) {
            const shader = gl.createShader(stage);
            if (shader) {
                gl.shaderSource(shader, source);
                gl.compileShader(shader);
                gl.attachShader(this.program, shader);
            }
        }
        gl.linkProgram(this.program);
        this.uniforms = ["halfSize", "pattern", "color"].map((name) => gl.getUniformLocation(this.program, name));
    }

    /** Fills the viewport, which shows this much of the world. */
    draw(background: Background, halfWidth: number, halfHeight: number): void {
        const { gl } = this;
        const [halfSize, pattern, color] = this.uniforms;
        gl.useProgram(this.program);
        gl.uniform2f(halfSize, halfWidth, halfHeight);
        gl.uniform1i(pattern, patterns.indexOf(background.pattern));
        gl.uniform3f(color, ...background.color);
        gl.drawArrays(gl.TRIANGLES, 0, 3);
    }
}
