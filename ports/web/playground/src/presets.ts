// How the presets are grouped, and how a game would place each.

/** From docs/presets.md, by build.ts. */
declare const PRESET_DESCRIPTIONS: Record<string, string>;

export type Point = readonly [x: number, y: number];
export type Color = readonly [r: number, g: number, b: number];

export const PRESET_UNITS = 600;

export interface Staging {
    /** The side of the square that it fills. The default is PRESET_UNITS. */
    units?: number;
    position?: Point;
    /** Where it aims. Null if it has beams or homing that a target would spoil. */
    target?: Point | null;
    /** It is made to be moved: the seconds of one figure of eight. */
    wander?: number;
    /** The moment that shows it best. The default is 1. */
    still?: number;
}

export interface Group {
    title: string;
    caption: string;
    accent: string;
    background: Color;
    presets: Record<string, Staging>;
}

export const groups: Group[] = [
    {
        title: "Spells and beams",
        caption: "Trails, rings, colour maps and glow",
        accent: "var(--violet)",
        background: [0.1, 0.085, 0.17],
        presets: {
            fireball: { units: 480, position: [100, 0], target: null, still: 2.1 },
            "magic-circle": { units: 680 },
            portal: { units: 660 },
            "chain-lightning": { position: [-200, -70], target: [180, 80], still: 0.09 },
            wisp: { units: 660, wander: 3.2, position: [0, -30], still: 1.5 },
            laser: { position: [-200, -70], target: [200, 80] },
            "charge-up": { target: null, still: 2.1 },
            healing: { units: 640, position: [0, 30] },
            lightning: {},
            drain: { position: [-200, -60], target: [190, 70] },
            "magic-trail": { wander: 4 },
        },
    },
    {
        title: "Hits and blasts",
        caption: "Play one and forget it: each frees itself",
        accent: "var(--orange)",
        background: [0.145, 0.085, 0.1],
        presets: {
            explosion: { still: 0.35 },
            slash: { position: [-40, 0], still: 0.2 },
            "smoke-bomb": { still: 0.6 },
            impact: { still: 0.09 },
            shatter: { units: 480, still: 0.2 },
            sparks: {},
            shockwave: { still: 0.35 },
            barrage: {},
            "pixel-blast": { still: 0.35 },
            hit: { still: 0.15 },
            poof: { still: 0.35 },
        },
    },
    {
        title: "Weather and world",
        caption: "Flipbooks, noise, wind and collisions",
        accent: "var(--green)",
        background: [0.06, 0.115, 0.125],
        presets: {
            fire: {},
            leaves: {},
            snow: {},
            butterflies: {},
            rain: {},
            meteors: {},
            petals: {},
            thruster: {},
            blizzard: {},
            bubbles: {},
            paint: {},
        },
    },
    {
        title: "Rewards",
        caption: "Sub-emitters, homing and shapes from pictures",
        accent: "var(--gold)",
        background: [0.125, 0.1, 0.085],
        presets: {
            fireworks: { still: 2.1 },
            coins: { target: [240, 250], still: 1.2 },
            "level-up": { units: 640, still: 0.6 },
            confetti: { still: 1.2 },
            hearts: {},
        },
    },
];

export const presets = new Map(groups.flatMap((group) => Object.entries(group.presets)));

export function describePreset(name: string): string {
    return PRESET_DESCRIPTIONS[name];
}
