// Dust that rises from the page's title: an effect whose shape is a picture of the title's letters.
import { loadEffectFromFiles } from "mote-particles";
import { create } from "./dom.js";
import { Playback } from "./playback.js";

/** The height of the title's box, in the effect's units. */
const UNITS = 300;

export async function playWordmark(area: HTMLElement, title: HTMLElement): Promise<Playback> {
    await document.fonts.ready;
    const [outer, inner] = [area.getBoundingClientRect(), title.getBoundingClientRect()];
    const scale = UNITS / Math.min(outer.width, outer.height);
    const [width, height] = [Math.ceil(inner.width * scale), Math.ceil(inner.height * scale)];
    const { fontFamily, fontSize, fontWeight } = getComputedStyle(title);
    const canvas = create("canvas", { width, height });
    const context = canvas.getContext("2d", { willReadFrequently: true });
    if (context) {
        context.font = `${fontWeight} ${parseFloat(fontSize) * scale}px ${fontFamily}`;
        context.fillText(title.textContent, 0, height * 0.9, width);
    }

    const dust = {
        prewarm: 3,
        shape: { type: "pixels", atlas: { data: canvas.toDataURL().replace(/.*,/, "") }, spread: "edge" },
        angle: [30, 80],
        alpha: {
            curve: [
                [0, 0],
                [0.1, 1],
                [0.5, 0.8],
                [1, 0],
            ],
        },
        color: {
            gradient: [
                [0, "#ffe9a8"],
                [0.3, "#ffc04a"],
                [0.65, "#ff7a45"],
                [1, "#a080ff"],
            ],
        },
        blend: "additive",
    };
    const emitters = [
        {
            ...dust,
            capacity: 3000,
            rate: 1100,
            life: [0.6, 2.4],
            speed: [4, 34],
            size: [2, 5],
            noise: { strength: 70, size: 70 },
        },
        { ...dust, rate: 24, life: [1.5, 2.6], speed: [20, 46], size: [6, 13], noise: { strength: 50, size: 90 } },
    ];
    const effect = await loadEffectFromFiles("title.json", {}, { text: JSON.stringify({ mote: 2, emitters }) });
    const x = (inner.left + inner.right - outer.left - outer.right) / 2;
    const y = (outer.top + outer.bottom - inner.top - inner.bottom) / 2;
    return new Playback(effect, { units: UNITS, position: [x * scale, y * scale] });
}
