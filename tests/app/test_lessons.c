// The first game can be finished by doing what it says, and by nothing else, whatever goes wrong.
#include "ai/bot_ai.h"
#include "play/lessons.h"
#include "rules/referee.h"
#include "support/fixtures.h"

// A second is this many ticks at the relaxed speed.
enum { PLAYER = 0, SEEDS = 20, SECOND_TICKS = 10 };

typedef struct {
    Space *space;
    Referee referee;
    World *world;
    Frame frame;
    BotAi ai;
    Lessons lessons;
    Bindings bindings;
    Controls controls;
} FirstGame;

static FirstGame *begin(int seed) {
    PlayRequest request = lessons_request();
    FirstGame *game = test_calloc(1, sizeof *game);
    game->space = stock_space(request.map.text);
    game->world = &game->referee.match.world;
    game->ai.random.state = (uint64_t)seed;
    game->bindings = bindings_default();
    game->controls.bindings = &game->bindings;
    referee_init(&game->referee, game->space, request.room.bots,
                 request.room.round_seconds * SECOND_TICKS, (uint64_t)seed);
    match_set_mode(&game->referee.match, (Mode)(request.hello.mode - 1),
                   room_settings_match_options(&request.room));
    for (int seat = 0; seat < request.room.bots; seat++) {
        referee_join(&game->referee, &(Profile){.colour = seat}, (Tally){0});
    }
    return game;
}

static void end(FirstGame *game) {
    bot_ai_free(&game->ai);
    frame_free(&game->frame);
    referee_free(&game->referee);
    space_destroy(game->space);
    test_free(game);
}

static bool says_to(const FirstGame *game, bool steady, bool by_mouse, const char *words) {
    return strstr(lessons_prompt(&game->lessons, &game->controls, steady, by_mouse).sentence.text,
                  words);
}

static bool says(const FirstGame *game, const char *words) {
    return says_to(game, false, false, words);
}

// Returns whether it finished a lesson.
static bool play_tick(FirstGame *game, Decision decision) {
    if (world_steps_next(game->world, PLAYER)) {
        referee_steer(&game->referee, PLAYER, decision);
    }
    for (int seat = PLAYER + 1; seat < game->world->snake_capacity; seat++) {
        if (world_steps_next(game->world, seat)) {
            Forecast forecast;
            forecast_start(&forecast, game->world, seat);
            referee_steer(&game->referee, seat,
                          bot_ai_decide(&game->ai, &forecast, SKILL_GENTLE, &(LandPlan){0}));
        }
    }
    referee_tick(&game->referee, &game->frame);
    Replica replica = {game->space, true, game->referee.match, .frame = game->frame};
    return lessons_note_tick(&game->lessons, &replica, PLAYER);
}

// Straight on while the arrow points anywhere ahead, and with no care for other snakes.
static Turn follow_arrow(FirstGame *game, const Lessons *lessons) {
    const World *world = game->world;
    if (!world_steps_next(world, PLAYER)) {
        return TURN_NONE;
    }
    Segment head = snake_head(&world->snakes[PLAYER]);
    vec2s target = lessons_target(
        lessons, world, &(SnakePose){.head_segment = head, .up = side_opposite(head.entered_by)});
    if (target.y > 0 || length2(target) == 0) {
        return TURN_NONE;
    }
    return target.x < 0 ? TURN_LEFT : TURN_RIGHT;
}

// This player knows only what the screen shows, and presses a key about once a second.
static Decision obey(FirstGame *game) {
    bool presses = game->world->tick % SECOND_TICKS == 1;
    if (says(game, "arrow") || says(game, "Run straight into")) {
        return (Decision){follow_arrow(game, &game->lessons)};
    }
    if (presses && says(game, "left with")) {
        return (Decision){TURN_LEFT};
    }
    if (presses && (says(game, "right with") || says(game, "go round"))) {
        // Now and then it goes further, as anyone would whose circle takes nothing.
        return (Decision){random_below(&game->ai.random, 6) ? TURN_RIGHT : TURN_NONE};
    }
    return (Decision){.fire = presses && says(game, "Press F")};
}

// Returns the time since the game began, in seconds.
static double obey_until(FirstGame *game, Lesson lesson) {
    Tick deadline = game->world->tick + (Tick)120 * SECOND_TICKS;
    while (game->lessons.current < lesson) {
        play_tick(game, obey(game));
        assert_at_most(game->world->tick, deadline);
    }
    return (double)game->world->tick / SECOND_TICKS;
}

static void pick_up_unasked(FirstGame *game) {
    Topology held = game->world->snakes[PLAYER].held.to;
    while (!game->lessons.holds_fold || game->world->snakes[PLAYER].held.to == held) {
        play_tick(game, (Decision){follow_arrow(game, &(Lessons){LESSON_PICK_UP})});
        assert_at_most(game->world->tick, 120 * SECOND_TICKS);
    }
}

static void bite_own_tail(FirstGame *game) {
    Snake *snake = &game->world->snakes[PLAYER];
    snake->doubled += 6;
    for (int tick = 0; snake->alive; tick++) {
        play_tick(game, (Decision){tick / 8 % 2 ? TURN_LEFT : TURN_RIGHT});
        assert_at_most(tick, 10 * SECOND_TICKS);
    }
}

TEST(doing_as_it_says_folds_the_world_in_half_a_minute_and_ends_in_one) {
    double until_fold = 0;
    double until_end = 0;
    int wins = 0;
    for (int seed = 1; seed <= SEEDS; seed++) {
        FirstGame *game = begin(seed);
        assert_int_equal(game->referee.match.mode, MODE_TERRITORY);
        obey_until(game, LESSON_FIRE);
        assert_true(game->world->snakes[PLAYER].held.present);
        until_fold += obey_until(game, LESSON_SEAM);
        assert_int_equal(game->world->fold_maker, PLAYER);
        until_end += obey_until(game, LESSON_NONE);
        assert_true(game->world->snakes[PLAYER].alive);
        assert_true(says(game, "Snakes are deadly"));
        while (game->lessons.pause_ticks > 0) {
            assert_false(play_tick(game, (Decision){0}));
        }
        assert_true(says(game, "Press Esc"));
        int seats[WORLD_MOST_SNAKES];
        match_standings(&game->referee.match, seats);
        wins += seats[0] == PLAYER ? 1 : 0;
        end(game);
    }
    assert_at_most(until_fold / SEEDS, 30);
    assert_at_most(until_end / SEEDS, 60);
    assert_at_most(0.75 * SEEDS, wins);
}

TEST(no_lesson_finishes_by_itself_and_the_bots_leave_the_folds_alone) {
    for (int seed = 1; seed <= SEEDS; seed++) {
        FirstGame *game = begin(seed);
        game->lessons.current = (Lesson)(seed % LESSON_COUNT);
        for (int tick = 0; tick < 60 * SECOND_TICKS; tick++) {
            assert_false(play_tick(game, (Decision){0}));
            assert_false(game->world->snakes[1].held.present);
            assert_false(game->world->snakes[2].held.present);
        }
        end(game);
    }
}

// The player wastes both of the map's folds, so that every trigger is resting.
TEST(folds_that_are_taken_and_fired_too_early_count_for_nothing_and_come_back) {
    for (int seed = 1; seed <= SEEDS; seed++) {
        FirstGame *game = begin(seed);
        game->lessons = (Lessons){LESSON_LOOP, .pause_ticks = 1000 * SECOND_TICKS};
        pick_up_unasked(game);
        pick_up_unasked(game);
        while (game->lessons.holds_fold) {
            play_tick(game, (Decision){.fire = true});
        }
        assert_int_equal(game->lessons.current, LESSON_LOOP);
        game->lessons.current = LESSON_PICK_UP;
        game->lessons.pause_ticks = 0;
        assert_true(says(game, "until the folds come back"));
        Tick early_fold = game->world->fold.started;
        obey_until(game, LESSON_SEAM);
        assert_true(game->world->fold.started > early_fold);
        obey_until(game, LESSON_NONE);
        end(game);
    }
}

TEST(a_fold_that_is_picked_up_during_the_first_lesson_finishes_no_later_one) {
    FirstGame *game = begin(1);
    pick_up_unasked(game);
    assert_at_most(game->lessons.current, LESSON_LOOP);
    obey_until(game, LESSON_PICK_UP);
    while (game->lessons.pause_ticks > 0) {
        play_tick(game, (Decision){0});
    }
    assert_false(play_tick(game, (Decision){0}));
    assert_int_equal(game->lessons.current, LESSON_PICK_UP);
    obey_until(game, LESSON_NONE);
    end(game);
}

TEST(every_lesson_goes_on_after_a_death) {
    for (Lesson lesson = LESSON_LOOP; lesson < LESSON_NONE; lesson++) {
        FirstGame *game = begin((int)lesson);
        obey_until(game, lesson);
        game->lessons.pause_ticks = 1000 * SECOND_TICKS;
        bite_own_tail(game);
        game->lessons.pause_ticks = 0;
        assert_int_equal(game->lessons.current, lesson);
        assert_true(says(game, "Snakes are deadly"));
        while (!game->world->snakes[PLAYER].alive) {
            assert_false(play_tick(game, (Decision){0}));
        }
        assert_false(says(game, "Snakes are deadly") || says(game, "to fire"));
        obey_until(game, LESSON_NONE);
        end(game);
    }
}

TEST(the_lessons_outlast_the_end_of_a_round) {
    FirstGame *game = begin(1);
    obey_until(game, LESSON_FIRE);
    game->referee.match.phase_ends = game->world->tick;
    memset(game->world->triggers_ready, 0, sizeof game->world->triggers_ready);
    play_tick(game, (Decision){0});
    assert_true(says(game, "You lost your fold"));
    obey_until(game, LESSON_NONE);
    assert_int_equal(game->referee.match.round, 2);
    end(game);
}

TEST(someone_who_gets_nowhere_is_told_how_to_skip_and_then_asked_again) {
    FirstGame *game = begin(1);
    while (!says(game, "skip the lessons")) {
        play_tick(game, (Decision){0});
        assert_at_most(game->world->tick, 30 * SECOND_TICKS);
    }
    assert_true(says(game, "Esc"));
    obey_until(game, LESSON_NONE);
    end(game);
}

TEST(it_names_the_controls_that_the_player_has) {
    FirstGame *game = begin(1);
    bindings_set(&game->bindings, ACTION_LEFT, 0, SDL_SCANCODE_J);
    assert_true(says(game, "left with J, and right with →"));
    assert_true(says_to(game, true, false, "J ↑ ↓ and →"));
    assert_true(says_to(game, true, true, "mouse"));

    game->lessons = (Lessons){LESSON_FIRE, .holds_fold = true};
    bindings_set(&game->bindings, ACTION_FIRE, 0, SDL_SCANCODE_G);
    assert_true(says(game, "Press G "));
    assert_true(says_to(game, true, true, "mouse wheel"));
    game->controls.on_pad = true;
    assert_true(says(game, "Press X "));
    game->controls.touch.is_in_use = true;
    assert_true(says(game, "Tap Fire "));
    game->controls = (Controls){&game->bindings};
    memset(game->bindings.keys[ACTION_FIRE], 0, sizeof game->bindings.keys[ACTION_FIRE]);
    assert_true(says(game, "Settings"));
    end(game);
}

RUN_TESTS(
    cmocka_unit_test(doing_as_it_says_folds_the_world_in_half_a_minute_and_ends_in_one),
    cmocka_unit_test(no_lesson_finishes_by_itself_and_the_bots_leave_the_folds_alone),
    cmocka_unit_test(folds_that_are_taken_and_fired_too_early_count_for_nothing_and_come_back),
    cmocka_unit_test(a_fold_that_is_picked_up_during_the_first_lesson_finishes_no_later_one),
    cmocka_unit_test(every_lesson_goes_on_after_a_death),
    cmocka_unit_test(the_lessons_outlast_the_end_of_a_round),
    cmocka_unit_test(someone_who_gets_nowhere_is_told_how_to_skip_and_then_asked_again),
    cmocka_unit_test(it_names_the_controls_that_the_player_has))
