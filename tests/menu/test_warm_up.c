// A game begins before all the shaders are compiled, and misses none that it needs.
#include "app/warm_up.h"
#include "app_support/menu_fixture.h"
#include "play/play_pause.h"
#include "play/play_screen.h"

static MenuFixture *create_fixture(void) {
    // Mesa then takes each call, and draws nothing.
    setenv("GALLIUM_NOOP", "true", true);
    return menu_fixture_create();
}

TEST(a_game_waits_for_a_few_shaders_and_the_rest_follow) {
    MenuFixture *fixture = create_fixture();
    Context *context = &fixture->context;
    WarmUp warm_up = {.match.match_view = match_view_of(context)};
    context->is_warming_up = true;
    while (context->is_warming_up) {
        warm_up_step(&warm_up);
    }
    assert_false(gpu_is_missing(&context->gpu, PROGRAM_TUBE, ON_SURFACE));
    assert_true(gpu_is_missing(&context->gpu, PROGRAM_CONFETTI, ON_SURFACE));
    assert_true(gpu_is_missing(&context->gpu, PROGRAM_TUBE, FROM_INSIDE));
    while (!warm_up_is_done(&warm_up)) {
        warm_up_step(&warm_up);
    }
    for (Program program = 0; program < PROGRAM_COUNT; program++) {
        assert_false(gpu_is_missing(&context->gpu, program, ON_SURFACE));
        assert_false(gpu_is_missing(&context->gpu, program, FROM_INSIDE));
    }
    assert_string_equal(context->gpu.rejection.text, "");
    menu_fixture_destroy(fixture);
}

TEST(a_shader_is_compiled_when_it_is_first_used_unless_it_can_wait) {
    MenuFixture *fixture = create_fixture();
    Gpu *gpu = &fixture->context.gpu;
    gpu->skips_missing_optional = true;
    gpu_use(gpu, PROGRAM_CONFETTI);
    assert_int_equal(gpu->current, 0);
    gpu_use(gpu, PROGRAM_MODEL);
    assert_int_not_equal(gpu->current, 0);
    gpu->skips_missing_optional = false;
    gpu_use(gpu, PROGRAM_CONFETTI);
    assert_int_not_equal(gpu->current, 0);
    menu_fixture_destroy(fixture);
}

TEST(a_local_game_stands_still_and_counts_down_only_once_it_can_be_seen) {
    MenuFixture *fixture = create_fixture();
    fixture->context.is_warming_up = true;
    PlayRequest request = {.room = room_settings_defaults(MODE_ARENA)};
    PlayScreen *play = play_screen_create(&fixture->context, &request);
    screen_stack_show_game(&fixture->screens, &play->screen);
    assert_true(play_pause_will_count_down(play));
    RUN_FRAMES_UNTIL(fixture, play_pause_is_counting_down(play));
    run_frame(fixture);
    assert_true(play->connection->session->paused && play_can_steer(play));
    assert_int_equal(play_pause_count(play), COUNT_NONE);
    fixture->context.is_warming_up = false;
    run_frame(fixture);
    assert_int_equal(play_pause_count(play), 3);
    assert_false(play_pause_snake_is_moving(play));
    // A spectator gets no countdown, and would wait for ever for what is compiled in one.
    play->connection->request.hello.spectator = true;
    assert_false(play_pause_will_count_down(play));
    menu_fixture_destroy(fixture);
}

RUN_TESTS(TEST_AT_HOME(a_game_waits_for_a_few_shaders_and_the_rest_follow),
          TEST_AT_HOME(a_shader_is_compiled_when_it_is_first_used_unless_it_can_wait),
          TEST_AT_HOME(a_local_game_stands_still_and_counts_down_only_once_it_can_be_seen))
