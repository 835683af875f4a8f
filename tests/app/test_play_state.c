// The play screen's states follow the drawing in play_state.h.
#include "play/play_state.h"
#include "support/fixtures.h"

typedef struct {
    PlayConditions conditions;
    PlayState expected;
} Transition;

static void assert_follows(const Transition *transitions, int count) {
    PlayState state = PLAY_LOADING;
    for (int i = 0; i < count; i++) {
        state = play_state_next(state, transitions[i].conditions);
        assert_int_equal(state, transitions[i].expected);
    }
}

TEST(a_hosted_match_goes_from_the_lobby_through_its_rounds_and_back) {
    static const Transition MATCH[] = {{{0}, PLAY_LOADING},
                                       {{.lobby_is_open = true, .has_map = true}, PLAY_LOBBY},
                                       {{.has_map = true}, PLAY_STARTING},
                                       {{.has_map = true, .playing = true}, PLAY_ROUND},
                                       {{.has_map = true}, PLAY_RESULTS},
                                       {{.has_map = true, .playing = true}, PLAY_ROUND},
                                       {{.has_map = true}, PLAY_RESULTS},
                                       {{.lobby_is_open = true, .has_map = true}, PLAY_LOBBY}};
    assert_follows(MATCH, COUNT_OF(MATCH));
}

TEST(only_the_lobby_and_the_start_last_while_a_map_is_fetched) {
    static const Transition MAPS[] = {{{.has_map = true}, PLAY_RESULTS},
                                      {{0}, PLAY_LOADING},
                                      {{.lobby_is_open = true}, PLAY_LOBBY},
                                      {{0}, PLAY_STARTING},
                                      {{0}, PLAY_STARTING},
                                      {{.has_map = true}, PLAY_STARTING}};
    assert_follows(MAPS, COUNT_OF(MAPS));
}

TEST(a_quest_is_solved_and_can_be_tried_again) {
    static const Transition QUEST[] = {
        {{.has_map = true, .goes_by_moves = true, .playing = true}, PLAY_QUEST},
        {{.has_map = true, .goes_by_moves = true}, PLAY_QUEST_SOLVED},
        {{.has_map = true, .goes_by_moves = true, .playing = true}, PLAY_QUEST},
        {{.goes_by_moves = true}, PLAY_LOADING}};
    assert_follows(QUEST, COUNT_OF(QUEST));
}

RUN_TESTS(cmocka_unit_test(a_hosted_match_goes_from_the_lobby_through_its_rounds_and_back),
          cmocka_unit_test(only_the_lobby_and_the_start_last_while_a_map_is_fetched),
          cmocka_unit_test(a_quest_is_solved_and_can_be_tried_again))
