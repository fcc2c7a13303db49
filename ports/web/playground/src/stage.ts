// The large picture and its controls: time, parameters, background, zoom and dragging.
import type { Effect, Parameter } from "mote-particles";
import { backgrounds } from "./backgrounds.js";
import { count, create, find, reducedMotion, setText } from "./dom.js";
import { MAX_PARTICLES, Playback } from "./playback.js";
import type { Point, Staging } from "./presets.js";
import { type Screen, toWorld } from "./screen.js";

const ZOOM_STEP = 1.25;
const arrows: Record<string, Point | undefined> = {
    ArrowLeft: [-1, 0],
    ArrowRight: [1, 0],
    ArrowUp: [0, 1],
    ArrowDown: [0, -1],
};

// A file may leave a parameter's ends out, and then its drivers' keys tell what it is meant to cover.
function rangeOf({ name, initial, min, max }: Parameter, text: string): [number, number] {
    const inputs: number[] = [];
    let isDeclared = false;
    try {
        JSON.parse(text, (_, value: Record<string, unknown> | null) => {
            const keys = value?.by === name ? (value.curve ?? value.gradient) : undefined;
            inputs.push(...(Array.isArray(keys) ? (keys as number[][]).map((key) => Number(key[0])) : []));
            isDeclared ||= value?.name === name && ("min" in value || "max" in value);
            return value;
        });
    } catch {
        // mote reads a little more than JSON.parse does.
    }
    const ends = isDeclared || new Set(inputs).size < 2 ? [min, max] : inputs;
    return [Math.min(initial, ...ends), Math.max(initial, ...ends)];
}

export class Stage {
    playback: Playback | undefined;
    /** The parameters whose sliders were moved. */
    readonly values = new Map<string, number>();
    /** Called when a parameter's value changes. */
    onChange = (): void => {};

    private readonly area = find("#stage");
    private readonly slider = find<HTMLInputElement>("#time");
    private readonly aimChoice = find<HTMLInputElement>("#drag-mode [value=aim]");
    private readonly clock = find("#clock");
    private readonly counter = find("#count");
    private background = backgrounds[0];
    private isPaused = false;
    private zoom = 1;
    /** Seeking replays the effect, so it is done once a frame however many events asked. */
    private wantedTime: number | undefined;

    constructor(private readonly screen: Screen) {
        find("#pause").onclick = () => this.setPaused(!this.isPaused);
        find("#restart").onclick = () => (this.wantedTime = 0);
        find("#zoom-in").onclick = () => this.zoomBy(ZOOM_STEP);
        find("#zoom-out").onclick = () => this.zoomBy(1 / ZOOM_STEP);
        this.slider.oninput = () => {
            this.setPaused(true);
            this.wantedTime = this.slider.valueAsNumber;
        };
        reducedMotion.addEventListener("change", () => reducedMotion.matches && this.setPaused(true));
        this.connectArea();
        this.createSwatches();
    }

    private connectArea(): void {
        const { area } = this;
        const follow = (event: PointerEvent): void => {
            if (this.playback && area.hasPointerCapture(event.pointerId)) {
                this.playback.isHeld = !this.aimChoice.checked;
                this.place(toWorld(this.playback, area.getBoundingClientRect(), this.zoom, event));
            }
        };
        area.onpointerdown = (event) => {
            if (event.button === 0) {
                area.setPointerCapture(event.pointerId);
                follow(event);
            }
        };
        area.onpointermove = follow;
        area.onlostpointercapture = () => this.playback?.release();
        area.onkeydown = (event) => this.pressKey(event);
        area.onwheel = (event) => {
            event.preventDefault();
            this.zoomBy(ZOOM_STEP ** Math.max(-1, Math.min(1, -event.deltaY / 100)));
        };
    }

    private pressKey(event: KeyboardEvent): void {
        const { playback } = this;
        const arrow = arrows[event.key];
        if (!playback || event.ctrlKey || event.metaKey || event.altKey) {
            return;
        }
        if (arrow) {
            const [x, y] = (this.aimChoice.checked && playback.target) || playback.position;
            const step = playback.framing.units / this.zoom / 30;
            this.place([x + arrow[0] * step, y + arrow[1] * step]);
        } else if (event.key === " ") {
            this.setPaused(!this.isPaused);
        } else if (["+", "=", "-"].includes(event.key)) {
            this.zoomBy(event.key === "-" ? 1 / ZOOM_STEP : ZOOM_STEP);
        } else {
            return;
        }
        event.preventDefault();
    }

    private createSwatches(): void {
        for (const background of backgrounds) {
            const { name, swatch } = background;
            const input = create("input", {
                type: "radio",
                name: "background",
                ariaLabel: name,
                checked: background === this.background,
            });
            input.onchange = () => {
                this.background = background;
                this.screen.isStale = true;
            };
            const label = create("label", { title: name }, input);
            label.style.background = swatch;
            find("#backgrounds").append(label);
        }
    }

    private createSlider(parameter: Parameter, text: string): HTMLElement {
        const { name, initial } = parameter;
        const [min, max] = rangeOf(parameter, text);
        const value = Math.min(Math.max(this.values.get(name) ?? initial, min), max);
        const input = create("input", {
            type: "range",
            ariaLabel: name,
            min: `${min}`,
            max: `${max}`,
            step: "any",
            value: `${value}`,
        });
        const number = create("span", { className: "number" });
        const set = (to: number): void => {
            number.textContent = `${to}`;
            this.playback?.instance.setParameter(name, to);
        };
        input.oninput = () => {
            const rounded = Number(
                input.valueAsNumber.toFixed(Math.max(0, Math.min(8, 2 - Math.floor(Math.log10(max - min))))),
            );
            this.values.set(name, rounded);
            set(rounded);
            this.replayIfPaused();
            this.onChange();
        };
        set(Number(value.toPrecision(6)));
        return create("label", {}, create("span", { className: "name", title: name }, name), input, number);
    }

    private setPaused(isPaused: boolean): void {
        this.isPaused = isPaused;
        find("#pause").classList.toggle("paused", isPaused);
        find("#pause").ariaLabel = isPaused ? "Play" : "Pause";
    }

    private zoomBy(factor: number): void {
        this.zoom = Math.min(Math.max(this.zoom * factor, 1 / 16), 16);
        this.screen.isStale = true;
    }

    private place(point: Point): void {
        if (this.aimChoice.checked) {
            this.playback?.aim(point);
        } else if (this.playback) {
            this.playback.position = point;
        }
        this.replayIfPaused();
    }

    // So that a change shows in a still picture.
    private replayIfPaused(): void {
        if (this.isPaused && this.playback) {
            this.wantedTime ??= this.timeOnSlider(this.playback);
        }
    }

    private timeOnSlider({ time, timeline, effect }: Playback): number {
        return time > timeline && !Number.isFinite(effect.duration) ? time % timeline : Math.min(time, timeline);
    }

    /** Takes the canvas, and empties the stage. */
    clear(): void {
        this.playback?.destroy();
        this.playback = this.wantedTime = undefined;
        this.values.clear();
        this.zoom = 1;
        this.setPaused(reducedMotion.matches);
        find("#parameters").replaceChildren();
        this.area.append(this.screen.canvas);
        this.screen.isStale = true;
    }

    /** Plays `effect`, which it then owns, in place of the last. `text` is its JSON. */
    play(effect: Effect, text: string, staging?: Staging): void {
        const isFirst = !this.playback;
        if (this.playback) {
            this.playback.replace(effect);
            this.replayIfPaused();
        } else {
            this.playback = new Playback(effect, staging);
            this.wantedTime = this.isPaused ? this.playback.still : 0;
        }
        const canAim = staging?.target !== null && /"beam"|"homing"/.test(text);
        find("#drag-mode").hidden = !canAim;
        find("#drag-hint").hidden = canAim;
        if (isFirst || !canAim) {
            find<HTMLInputElement>(`#drag-mode [value=${canAim && staging?.target ? "aim" : "move"}]`).checked = true;
        }
        this.slider.max = this.playback.timeline.toFixed(2);
        find("#parameters").replaceChildren(
            ...effect.parameters.map((parameter) => this.createSlider(parameter, text)),
        );
        this.screen.isStale = true;
    }

    frame(seconds: number): void {
        const { playback, screen, wantedTime } = this;
        this.wantedTime = undefined;
        if (wantedTime !== undefined) {
            playback?.seek(wantedTime);
        } else if (playback && !this.isPaused) {
            playback.update(seconds);
        } else if (!screen.isStale) {
            return;
        }
        screen.begin();
        screen.draw(this.area.getBoundingClientRect(), this.background, playback, this.zoom);

        const time = playback ? this.timeOnSlider(playback) : 0;
        const particles = playback?.instance.particleCount ?? 0;
        this.slider.valueAsNumber = time;
        setText(this.clock, `${time.toFixed(2)} s`);
        setText(this.counter, count(particles, "particle") + (particles >= MAX_PARTICLES ? ", this page's limit" : ""));
    }
}
