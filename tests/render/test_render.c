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
    "    v_frame = frame_at(0.5 * vec2(gl_VertexID % 33, gl_VertexID / 33));\n"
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
    GLuint program = shader_compile("probe", ON_SURFACE, "", PROBE, &error);
    glTransformFeedbackVaryings(program, 1, (const char *[]){"v_frame"}, GL_INTERLEAVED_ATTRIBS);
    assert_true(shader_link("probe", program, &error));
    mat4s *frames = alloc_zeroed(PROBE_POINTS, sizeof *frames);
    GLuint buffers[2] = {0};
    glBindVertexArray(gl.gpu.empty_array);
    glEnable(GL_RASTERIZER_DISCARD);
    for (int choice = 0; choice < 2 * TOPOLOGY_COUNT * TOPOLOGY_COUNT; choice++) {
        Shape shape = {
            choice % 5, choice / 5 % 5, 1, choice % 3 ? 1 : -1, choice < 25 ? 1 : 0.37f, 16, 12};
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

// Over four steps and a turn, at two frames a step.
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
        world->snakes[0].turn =
            step % 50 == 0 ? TURN_RIGHT : (step % 50 == 1 && step > 1 ? TURN_LEFT : TURN_NONE);
        world->tick++;
        match_play_tick(&fixture.match);
    }
    assert_int_equal(world->snakes[0].cell_count, length);
    fixture.time = (double)world->tick;
    scene_note_snapshot(fixture.scene);
    Renderer *renderer = renderer_create(&gl->gpu, fixture.scene, quality_of(QUALITY_LOW));
    int64_t before = 0;
    for (int frame = -2; frame < 8; frame++) {
        before = frame == 0 ? gl->gpu.uploaded_bytes : before;
        fixture.turn = frame == 2 ? TURN_RIGHT : fixture.turn;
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

// Whether the depth buffer shows the floor at this point: nothing over it, and no hole in it.
static bool is_in_sight(const SceneFixture *fixture, vec3s position, float cell_size) {
    vec3s spot = scene_fixture_on_screen(fixture, position);
    if (fabsf(spot.x) > 0.95f || fabsf(spot.y) > 0.95f) {
        return false;
    }
    vec3s seen =
        offscreen_gl_seen_towards(scene_view_projection(fixture->scene, 16.0f / 9), position);
    return distance3(seen, position) < fmaxf(1.3f * cell_size, 0.7f);
}

// How many of the head's cell and the three ahead of it cannot be seen.
static int count_hidden(const SceneFixture *fixture) {
    Segment segment = scene_fixture_pose(fixture)->head_segment;
    int hidden = 0;
    for (int ahead = 0; ahead <= 3; ahead++) {
        mat4s frame = stance_on_segment(fixture->scene->folding.shape, &fixture->space->map,
                                        segment, snake_pose_head_along(scene_fixture_pose(fixture)))
                          .frame;
        hidden += !is_in_sight(fixture, frame_position(frame), length3(frame_up(frame)));
        Link link = world_link_on(&fixture->match.world, 0, segment.cell, segment.left_by);
        if (link.cell == CELL_NONE) {
            break;
        }
        segment = segment_through(link, segment.mirrored);
    }
    return hidden;
}

TEST(the_cut_away_keeps_the_way_ahead_in_sight_on_both_sides_of_every_surface) {
    OffscreenGl gl;
    open_offscreen_gl(&gl);
    for (int topology = 0; topology < TOPOLOGY_COUNT; topology++) {
        SceneFixture fixture;
        scene_fixture_init(&fixture, open_space(topology, 52, 40, ""));
        Renderer *renderer = renderer_create(&gl.gpu, fixture.scene, quality_of(QUALITY_LOW));
        int hidden = 0;
        int hidden_without = 0;
        for (int place = 0; place < 160; place++) {
            scene_fixture_place(&fixture, place * 37 % 52, (place * 17 + place / 40) % 40,
                                place / 2 % SIDE_COUNT, place % 2);
            scene_fixture_settle(&fixture);
            renderer_draw(renderer, fixture.scene, &gl.target);
            hidden += count_hidden(&fixture);
            if (place % 5 == 0) {
                fixture.scene->cut = 0;
                renderer_draw(renderer, fixture.scene, &gl.target);
                hidden_without += count_hidden(&fixture);
            }
        }
        print_message("%s: %d hidden; %d in a fifth of the places with no cut-away\n",
                      TOPOLOGY_NAMES[topology], hidden, hidden_without);
        assert_int_equal(hidden, 0);
        assert_true(topology < TOPOLOGY_KLEIN || hidden_without > 20);
        renderer_destroy(renderer);
        scene_fixture_free(&fixture);
    }
    close_offscreen_gl(&gl);
}

RUN_TESTS(
    cmocka_unit_test(the_shader_and_c_agree_on_every_surface_and_fold),
    cmocka_unit_test(a_long_snake_uploads_no_more_than_a_short_one),
    cmocka_unit_test(the_cut_away_keeps_the_way_ahead_in_sight_on_both_sides_of_every_surface))
