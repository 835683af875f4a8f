// What a tester's program is sent, and when.
#include "programs/program.h"
#include "support/fixtures.h"

static const char TURNS_LEFT[] =
    "sed -un 's/^{\"type\":\"step\",\\(\"tick\":[0-9]*\\).*/{\\1,\"move\":\"left\"}/p'";

TEST(the_links_of_a_new_fold_do_not_cost_it_a_step) {
    Space *space = open_space(TOPOLOGY_TORUS, 20, 20, "");
    Match match;
    match_init(&match, space, 1);
    add_snake(&match, 0, map_cell(&space->map, 2, 2), SIDE_EAST);
    BotProgram program;
    Error error;
    assert_true(program_start(&program, TURNS_LEFT, "test", 0, &error));
    for (Topology coming = TOPOLOGY_TORUS; coming <= TOPOLOGY_PROJECTIVE; coming++) {
        match.world.fold = (Fold){TOPOLOGY_TORUS, coming, match.world.tick};
        Forecast forecast;
        forecast_start(&forecast, &match.world, 0);
        program_brief(&program, &match, match.world.fold);
        program_ask(&program, &match, &forecast, 100);
        assert_int_equal(program.last_sent, match.world.tick + TICKS_PER_STEP);
        Decision decision = {TURN_NONE};
        while (!program_poll(&program, &decision)) {
            assert_false(program.ended);
            child_wait(&program.child, INT64_MAX);
        }
        assert_int_equal(decision.turn, TURN_LEFT);
        match_play_tick(&match);
        match_play_tick(&match);
    }
    program_stop(&program);
    match_free(&match);
    space_destroy(space);
}

RUN_TESTS(cmocka_unit_test(the_links_of_a_new_fold_do_not_cost_it_a_step))
