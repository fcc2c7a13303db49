// The C functions that JavaScript calls. make/web.mk exports those that these interfaces name.

/** An address in the module's memory. 0 is NULL. */
export type Pointer = number;
/** C's bool goes in as a boolean and comes back as 0 or 1. */
type Bool = 0 | 1;

/** In both modules. */
export interface LoadExports {
    memory: WebAssembly.Memory;
    __indirect_function_table: WebAssembly.Table;
    _initialize(): void;
    malloc(size: number): Pointer;
    free(memory: Pointer): void;

    web_results_address(): Pointer;
    web_get_report(): void;
    web_add_json(
        parent: Pointer,
        previous: Pointer,
        type: number,
        key: Pointer,
        text: Pointer,
        number: number,
    ): Pointer;
    cJSON_Delete(root: Pointer): void;

    web_load_effect(
        path: Pointer,
        name: Pointer,
        node: Pointer,
        cache: Pointer,
        dialect: number,
        page: number,
        mip: number,
    ): Pointer;
    mote_effect_release(effect: Pointer): void;
    mote_cache_create(allocator: 0): Pointer;
    mote_cache_destroy(cache: Pointer): void;
    mote_cache_trim(cache: Pointer): void;
}

/** In mote.wasm. */
export interface PlayExports extends LoadExports {
    web_has_warnings(): Bool;

    web_effect_duration(effect: Pointer): number;
    web_get_parameter(effect: Pointer, index: number): Bool;
    web_emitter_name(effect: Pointer, emitter: number): Pointer;
    web_effect_with_atlas(effect: Pointer, atlas: Pointer, frames: Pointer, mode: number): Pointer;
    mote_effect_imported_from(effect: Pointer): Pointer;

    web_load_bundle(path: Pointer): Pointer;
    web_find_in_bundle(bundle: Pointer, name: Pointer): Pointer;
    mote_bundle_effect_name(bundle: Pointer, index: number): Pointer;
    mote_bundle_close(bundle: Pointer): void;

    web_load_atlas(path: Pointer, cache: Pointer, page: number, mip: number): Pointer;
    web_allocate_frames(count: number): Pointer;
    web_set_frame(frames: Pointer, index: number, name: Pointer, turn: number, ...measures: number[]): void;
    web_create_atlas(
        pixels: Pointer,
        width: number,
        height: number,
        scale: number,
        frames: Pointer,
        count: number,
    ): Pointer;
    web_frame_name(atlas: Pointer, index: number): Pointer;
    mote_atlas_release(atlas: Pointer): void;
    mote_cache_register(cache: Pointer, atlas: Pointer): Bool;

    web_create_world(seed: bigint, yDown: boolean, maxCatchUp: number): Pointer;
    mote_world_destroy(world: Pointer): void;
    mote_world_update(world: Pointer, seconds: number): void;
    mote_world_set_budget(world: Pointer, particles: number): void;
    mote_world_set_quality(world: Pointer, quality: number): void;
    mote_world_replace_effect(world: Pointer, effect: Pointer, replacement: Pointer): Bool;
    mote_world_event_count(world: Pointer): number;
    web_get_event(world: Pointer, index: number): Bool;
    web_get_counters(world: Pointer): void;
    web_set_colliders(world: Pointer, fields: Pointer, count: number): Bool;

    web_play(
        world: Pointer,
        effect: Pointer,
        x: number,
        y: number,
        keep: boolean,
        seeded: boolean,
        seed: bigint,
    ): bigint;
    mote_stop(world: Pointer, id: bigint): void;
    mote_restart(world: Pointer, id: bigint): void;
    mote_clear(world: Pointer, id: bigint): void;
    mote_remove(world: Pointer, id: bigint): void;
    mote_seek(world: Pointer, id: bigint, time: number): void;
    mote_prewarm(world: Pointer, id: bigint, seconds: number): void;
    mote_set_seed(world: Pointer, id: bigint, seed: bigint): void;
    mote_is_finished(world: Pointer, id: bigint): Bool;
    mote_move(world: Pointer, id: bigint, x: number, y: number): void;
    mote_teleport(world: Pointer, id: bigint, x: number, y: number): void;
    mote_set_rotation(world: Pointer, id: bigint, degrees: number): void;
    mote_set_scale(world: Pointer, id: bigint, x: number, y: number): void;
    web_set_transform(
        world: Pointer,
        id: bigint,
        a: number,
        b: number,
        c: number,
        d: number,
        x: number,
        y: number,
    ): void;
    mote_set_paused(world: Pointer, id: bigint, paused: boolean): void;
    mote_set_time_scale(world: Pointer, id: bigint, scale: number): void;
    mote_set_visible(world: Pointer, id: bigint, visible: boolean): void;
    mote_set_layer(world: Pointer, id: bigint, layer: number): void;
    web_set_tint(world: Pointer, id: bigint, r: number, g: number, b: number, a: number): void;
    mote_set_parameter(world: Pointer, id: bigint, name: Pointer, value: number): Bool;
    mote_set_target(world: Pointer, id: bigint, x: number, y: number): void;
    mote_clear_target(world: Pointer, id: bigint): void;
    mote_set_beam_points(world: Pointer, id: bigint, points: Pointer, count: number): Bool;
    web_override(world: Pointer, id: bigint, emitter: Pointer, key: Pointer, item: number, value: number): Bool;
    web_emit(
        world: Pointer,
        id: bigint,
        emitter: Pointer,
        count: number,
        placed: boolean,
        x: number,
        y: number,
    ): number;
    web_get_info(world: Pointer, id: bigint): void;
    web_get_bounds(world: Pointer, id: bigint): Bool;
    web_copy_particles(world: Pointer, id: bigint, emitter: number): Pointer;
    web_get_particle(particles: Pointer, index: number): void;

    web_create_renderer(mipmaps: boolean): Pointer;
    web_rebuild_renderer(renderer: Pointer): Bool;
    web_set_shader(renderer: Pointer, name: Pointer, source: Pointer): number;
    web_draw(renderer: Pointer, world: Pointer): Bool;
    mote_gl_context_lost(renderer: Pointer): void;
    mote_gl_destroy(renderer: Pointer): void;
}

/** In mote-save.wasm. */
export interface SaveExports extends LoadExports {
    web_save_json(effect: Pointer, path: Pointer): Pointer;
    web_export(effect: Pointer, path: Pointer): Bool;
    web_create_bundle(namesAndEffects: Pointer, count: number, page: number, mip: number): Pointer;
    mote_bundle_close(bundle: Pointer): void;
}
