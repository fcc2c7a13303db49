export { Atlas, type AtlasOptions, createAtlas, type Frame, loadAtlas } from "./atlas.js";
export { Bundle, loadBundle } from "./bundle.js";
export {
    Effect,
    type FrameOptions,
    loadEffect,
    loadEffectFromFiles,
    type LoadOptions,
    type Parameter,
    type UrlLoadOptions,
} from "./effect.js";
export { type ErrorCode, type Message, MoteError } from "./errors.js";
export type { FileData, Files } from "./files.js";
export { type Bounds, Instance, type Particle, type Transform } from "./instance.js";
export { type Camera, Renderer, type RendererOptions } from "./renderer.js";
export { init } from "./runtime.js";
export { type Collider, type Counters, type EffectEvent, type PlayOptions, World, type WorldOptions } from "./world.js";
