// What needs a real OpenGL context.
#include "render/shader.h"
#include "render/view_block.h"
#include "render_support/offscreen_gl.h"

// Every corner and middle of a cell of a 16x12 map, pinched points included.
enum { PROBE_COLUMNS = 33, PROBE_POINTS = PROBE_COLUMNS * 25 };
static const char PROBE[] =
    "#ifdef VERTEX\n"
    "out mat4 v_frame;\n"
    "void main() {\n"
    "    v_frame = footing_at(0.5 * vec2(gl_VertexID % 33, gl_VertexID / 33)).frame;\n"
    "}\n"
    "#else\n"
    "void main() {}\n"
    "#endif\n";

static void compare_frames(Shape shape, const mat4s *from_shader) {
    for (int i = 0; i < PROBE_POINTS; i++) {
        div_t place = div(i, PROBE_COLUMNS);
        mat4s from_c = shape_frame(shape, v2(0.5f * (float)place.rem, 0.5f * (float)place.quot));
        for (int column = 0; column < 4; column++) {
            assert_at_most(glms_vec4_distance(from_c.col[column], from_shader[i].col[column]),
                           2e-3);
        }
    }
}

TEST(the_shader_and_c_agree_on_every_surface_and_fold) {
    OffscreenGl gl;
    open_offscreen_gl(&gl);
    Error error;
    GLuint program = shader_compile(
        &(ShaderRecipe){.name = "probe", .placing = ON_SURFACE, .bends = true, .text = PROBE},
        &error);
    glTransformFeedbackVaryings(program, 1, (const char *[]){"v_frame"}, GL_INTERLEAVED_ATTRIBS);
    assert_true(shader_link("probe", program, &error));
    mat4s *frames = alloc_zeroed(PROBE_POINTS, sizeof *frames);
    GLuint buffers[2] = {0};
    glBindVertexArray(gl.gpu.empty_array);
    glEnable(GL_RASTERIZER_DISCARD);
    Random random = {3};
    for (int choice = 0; choice < 2 * TOPOLOGY_COUNT * TOPOLOGY_COUNT; choice++) {
        Shape shape = random_shape(&random, choice % 5, choice / 5 % 5, choice < 25 ? 1 : 0.37f);
        ViewBlock view = {0};
        view_block_set_shape(&view, shape);
        gpu_fill_buffer(&gl.gpu, GL_UNIFORM_BUFFER, &buffers[0], &view, sizeof view);
        gpu_fill_buffer(&gl.gpu, GL_ARRAY_BUFFER, &buffers[1], NULL, PROBE_POINTS * sizeof *frames);
        glBindBufferBase(GL_UNIFORM_BUFFER, 0, buffers[0]);
        glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, buffers[1]);
        glBeginTransformFeedback(GL_POINTS);
        glDrawArrays(GL_POINTS, 0, PROBE_POINTS);
        glEndTransformFeedback();
        glGetBufferSubData(GL_ARRAY_BUFFER, 0, PROBE_POINTS * sizeof *frames, frames);
        compare_frames(shape, frames);
    }
    free(frames);
    close_offscreen_gl(&gl);
}

// Counts the bytes over four steps and a turn, at two frames a step.
static int64_t bytes_uploaded_at_length(OffscreenGl *gl, View view, int length) {
    char settings[32];
    snprintf(settings, sizeof settings, "length = %d", length);
    SceneFixture fixture;
    scene_fixture_init(&fixture, open_space(TOPOLOGY_TORUS, 60, 40, settings));
    fixture.view = view;
    scene_fixture_place(&fixture, 0, 0, SIDE_EAST, false);
    World *world = &fixture.match.world;
    // Winds it round the torus, a row further south on each lap.
    for (int step = 1; step <= 1010; step++) {
        world->snakes[0].turn = TURN_NONE;
        if (step % 50 == 0) {
            world->snakes[0].turn = TURN_RIGHT;
        } else if (step % 50 == 1 && step > 1) {
            world->snakes[0].turn = TURN_LEFT;
        }
        world->tick++;
        match_play_tick(&fixture.match);
    }
    assert_int_equal(world->snakes[0].cell_count, length);
    fixture.time = (double)world->tick;
    scene_note_snapshot(fixture.scene);
    Renderer *renderer = renderer_create(&gl->gpu, fixture.scene, quality_of(QUALITY_LOW));
    int64_t before = 0;
    for (int frame = -2; frame < 8; frame++) {
        if (frame == 0) {
            before = gl->gpu.uploaded_bytes;
        } else if (frame == 2) {
            fixture.turn = TURN_RIGHT;
        }
        scene_fixture_advance(&fixture, 1.0f / TICKS_PER_SECOND);
        renderer_draw(renderer, fixture.scene, &gl->target);
    }
    renderer_destroy(renderer);
    scene_fixture_free(&fixture);
    return gl->gpu.uploaded_bytes - before;
}

TEST(a_long_snake_uploads_no_more_than_a_short_one) {
    OffscreenGl gl;
    open_offscreen_gl(&gl);
    for (int view = 0; view < VIEW_COUNT; view++) {
        int64_t short_snake = bytes_uploaded_at_length(&gl, view, 10);
        assert_at_most(8 * sizeof(ViewBlock) + 1, short_snake);
        assert_int_equal(bytes_uploaded_at_length(&gl, view, 1000), short_snake);
    }
    close_offscreen_gl(&gl);
}

TEST(mipmaps_are_those_that_the_driver_would_make) {
    enum { WIDTH = 16, HEIGHT = 4, LEVELS = 5 };
    OffscreenGl gl;
    open_offscreen_gl(&gl);
    Random random = {1};
    uint8_t pixels[4 * WIDTH * HEIGHT];
    for (int i = 0; i < COUNT_OF(pixels); i++) {
        pixels[i] = (uint8_t)random_below(&random, 256);
    }
    GLuint textures[2] = {gpu_make_texture(&gl.gpu, UNIT_IMAGE, WIDTH, HEIGHT, 4, pixels)};
    glGenerateMipmap(GL_TEXTURE_2D);
    textures[1] = gpu_make_texture(&gl.gpu, UNIT_IMAGE, WIDTH, HEIGHT, 4, pixels);
    gpu_add_mipmaps(&gl.gpu, WIDTH, HEIGHT, pixels);
    for (int level = 1; level < LEVELS; level++) {
        uint8_t made[2][sizeof pixels] = {0};
        for (int i = 0; i < 2; i++) {
            gpu_bind_texture(UNIT_IMAGE, textures[i]);
            glGetTexImage(GL_TEXTURE_2D, level, GL_RGBA, GL_UNSIGNED_BYTE, made[i]);
        }
        assert_int_not_equal(made[1][0], 0);
        // Each level may round another way.
        for (int i = 0; i < COUNT_OF(pixels); i++) {
            assert_at_most(abs(made[0][i] - made[1][i]), level + 1);
        }
    }
    close_offscreen_gl(&gl);
}

RUN_TESTS(cmocka_unit_test(mipmaps_are_those_that_the_driver_would_make),
          cmocka_unit_test(the_shader_and_c_agree_on_every_surface_and_fold),
          cmocka_unit_test(a_long_snake_uploads_no_more_than_a_short_one))
