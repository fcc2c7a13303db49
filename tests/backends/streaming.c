// Vertices reach the GPU whole, in each way of streaming, and are not kept or sent more than needed.
#include "backends/worlds.h"

static const int quad_counts[] = {1, 16383, 16384, 16385, 70000};
static const pixel red = {255, 0, 0, 255};

static void stream_by(fixture *s, mote_gl_streaming streaming) {
    if (streaming == MOTE_GL_STREAM_PERSISTENT && !s->target.gl.ARB_buffer_storage &&
        !s->target.gl.EXT_buffer_storage) {
        skip_because("this driver has no persistent mapping");
    }
    fixture_use(s, (mote_gl_options){.streaming = streaming});
    assert_int_equal(fixture_counters(s).streaming, streaming);
}

static void assert_grid(const fixture *s, int quad_count) {
    picture drawn = fixture_read(s);
    picture expected = grid_picture(quad_count);
    assert_int_equal(count_differences(&drawn, &expected, 1), 0);
}

static void draw_every_count(fixture *s, mote_gl_streaming streaming) {
    stream_by(s, streaming);
    for (size_t i = 0; i < sizeof quad_counts / sizeof *quad_counts; i++) {
        mote_world *world = grid_world(quad_counts[i]);
        for (int layout = 0; layout < 2; layout++) {
            uint64_t calls = fixture_counters(s).draw_calls;
            fixture_clear(s, backdrop);
            fixture_draw(s, world, (mote_layout)layout);
            assert_grid(s, quad_counts[i]);
            assert_int_equal(fixture_counters(s).draw_calls, calls + 1);
        }
        mote_world_destroy(world);
    }
}

// The buffer comes round several times with nothing read back, and each draw differs from the one that it overwrites.
static void draw_without_waiting(fixture *s, mote_gl_streaming streaming) {
    stream_by(s, streaming);
    mote_world *filler = grid_world(2000);
    mote_world *marker = mote_world_create(NULL);
    mote_atlas *atlas = solid_atlas(red);
    mote_id id = mote_add_sprite(marker, atlas, NULL);
    mote_atlas_release(atlas);
    const mote_transform onto_one_pixel = {1e-6f, 0, 0, 1e-6f, 1, 1};
    fixture_clear(s, backdrop);
    for (int i = 0; i < SIDE / 2; i++) {
        mote_teleport(marker, id, (float)(2 * i + 1) - SIDE / 2.0f, 0);
        fixture_draw(s, marker, (mote_layout)(i % 2));
        assert_true(mote_gl_draw(s->renderer, filler, &onto_one_pixel));
    }
    picture drawn = fixture_read(s);
    for (int x = 0; x < SIDE; x++) {
        assert_pixel(drawn.at[SIDE / 2][x], red, 0);
    }
    mote_gl_counters counters = fixture_counters(s);
    assert_true(counters.vertex_bytes > 2 << 20);
    assert_int_equal(counters.fence_waits, 0);
    mote_world_destroy(marker);
    mote_world_destroy(filler);
}

static void every_quad_arrives_through_a_persistent_buffer(void **state) {
    draw_every_count(*state, MOTE_GL_STREAM_PERSISTENT);
}

static void every_quad_arrives_through_an_orphaned_buffer(void **state) {
    draw_every_count(*state, MOTE_GL_STREAM_ORPHAN);
}

static void every_quad_arrives_by_copying(void **state) {
    draw_every_count(*state, MOTE_GL_STREAM_COPY);
}

static void copying_keeps_what_is_still_being_read(void **state) {
    draw_without_waiting(*state, MOTE_GL_STREAM_COPY);
}

static void a_persistent_buffer_keeps_what_is_still_being_read(void **state) {
    draw_without_waiting(*state, MOTE_GL_STREAM_PERSISTENT);
}

static void an_orphaned_buffer_keeps_what_is_still_being_read(void **state) {
    draw_without_waiting(*state, MOTE_GL_STREAM_ORPHAN);
}

// A host's batcher: its own buffers, with a program of mote's standing in for its shader.
static void draw_as_a_host(const fixture *s, mote_world *world, int index_bytes) {
    const GladGLContext *gl = &s->target.gl;
    mote_draw_options options = {.size = sizeof options, .short_indices = index_bytes == 2};
    mote_draw_list list;
    assert_true(mote_world_prepare_draw(world, &options, &list, sizeof list));
    size_t index_size = list.largest_batch * 6 * (size_t)index_bytes;
    gl->BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)list.vertex_bytes, NULL, GL_STREAM_DRAW);
    gl->BufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)index_size, NULL, GL_STREAM_DRAW);
    assert_true(mote_world_write_vertices(world, gl->MapBuffer(GL_ARRAY_BUFFER, GL_WRITE_ONLY), list.vertex_bytes));
    assert_true(
        mote_write_indices(gl->MapBuffer(GL_ELEMENT_ARRAY_BUFFER, GL_WRITE_ONLY), list.largest_batch, index_bytes));
    gl->UnmapBuffer(GL_ARRAY_BUFFER);
    gl->UnmapBuffer(GL_ELEMENT_ARRAY_BUFFER);

    mote_batch batch;
    for (size_t i = 0; mote_world_get_batch(world, i, &batch, sizeof batch); i++) {
        gl->DrawElementsBaseVertex(GL_TRIANGLES, (GLsizei)batch.quad_count * 6,
                                   index_bytes == 2 ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT, NULL,
                                   (GLint)(batch.offset / sizeof(mote_vertex)));
    }
}

static void a_host_gets_every_quad_with_either_index_size(void **state) {
    fixture *s = *state;
    const GladGLContext *gl = &s->target.gl;
    fixture_use(s, (mote_gl_options){.fragment_shader = "void main() { fragment = vec4(10.0 / 255.0, 0, 0, 0); }"});
    GLuint program = mote_gl_program(s->renderer, MOTE_LAYOUT_QUADS);
    const GLfloat view[] = {2.0f / SIDE, 0, 0, 2.0f / SIDE, 0, 0};
    gl->UseProgram(program);
    gl->UniformMatrix3x2fv(gl->GetUniformLocation(program, "mote_view"), 1, GL_FALSE, view);
    GLuint array, buffers[2];
    gl->GenVertexArrays(1, &array);
    gl->BindVertexArray(array);
    gl->GenBuffers(2, buffers);
    gl->BindBuffer(GL_ARRAY_BUFFER, buffers[0]);
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[1]);
    gl->EnableVertexAttribArray(0);
    gl->VertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, sizeof(mote_vertex), NULL);
    gl->Enable(GL_BLEND);
    gl->BlendFunc(GL_ONE, GL_ONE);

    for (size_t i = 0; i < sizeof quad_counts / sizeof *quad_counts; i++) {
        mote_world *world = grid_world(quad_counts[i]);
        for (int index_bytes = 2; index_bytes <= 4; index_bytes += 2) {
            fixture_clear(s, backdrop);
            draw_as_a_host(s, world, index_bytes);
            assert_grid(s, quad_counts[i]);
        }
        mote_world_destroy(world);
    }
}

static void a_steady_frame_allocates_and_uploads_nothing(void **state) {
    fixture *s = *state;
    mote_world *world = material_world(false);
    fixture_capture(s, world, MOTE_LAYOUT_COMPACT);
    size_t requests = s->memory.requests;
    mote_gl_counters before = fixture_counters(s);
    for (int frame = 0; frame < 60; frame++) {
        mote_world_update(world, 1.0 / 60);
        fixture_capture(s, world, MOTE_LAYOUT_COMPACT);
    }
    assert_int_equal(s->memory.requests, requests);
    assert_int_equal(fixture_counters(s).texture_uploads, before.texture_uploads);
    assert_int_equal(fixture_counters(s).buffer_bytes, before.buffer_bytes);
    mote_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(every_quad_arrives_through_a_persistent_buffer),
        ON_BOTH(every_quad_arrives_through_an_orphaned_buffer),
        ON_ES(every_quad_arrives_by_copying),
        ON_ES(copying_keeps_what_is_still_being_read),
        ON_BOTH(a_persistent_buffer_keeps_what_is_still_being_read),
        ON_BOTH(an_orphaned_buffer_keeps_what_is_still_being_read),
        ON_GL(a_host_gets_every_quad_with_either_index_size),
        ON_GL(a_steady_frame_allocates_and_uploads_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
