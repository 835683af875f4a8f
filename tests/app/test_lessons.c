// The first game can be finished by doing what it says, among bots that leave the fold to the
// player.
#include "ai/bot_ai.h"
#include "play/lessons.h"
#include "rules/referee.h"
#include "support/fixtures.h"

// The ticks of a round of three minutes at the relaxed speed.
enum { PLAYER = 0, SEEDS = 20, ROUND_TICKS = 1800 };

typedef struct {
    Space *space;
    Referee referee;
    Frame frame;
    BotAi ai;
    Surroundings surroundings;
    Lessons lessons;
} FirstGame;

static void begin(FirstGame *game, int seed) {
    PlayRequest request = lessons_request();
    *game = (FirstGame){stock_space(request.map.text), .ai.random = {(uint64_t)seed}};
    referee_init(&game->referee, game->space, request.room.bots, ROUND_TICKS + 1, (uint64_t)seed);
    for (int seat = 0; seat < request.room.bots; seat++) {
        referee_join(&game->referee, &(Profile){.colour = seat}, (Tally){0});
    }
}

static void end(FirstGame *game) {
    surroundings_free(&game->surroundings);
    bot_ai_free(&game->ai);
    frame_free(&game->frame);
    referee_free(&game->referee);
    space_destroy(game->space);
}

// Straight on while the arrow points anywhere ahead, and with no care for other snakes.
static Turn follow_arrow(FirstGame *game) {
    const World *world = &game->referee.match.world;
    Segment head = snake_head(&world->snakes[PLAYER]);
    surroundings_update(&game->surroundings, game->space,
                        fold_topology_on(world->fold, world->tick),
                        &(SnakePose){.head_segment = head, .up = side_opposite(head.entered_by)});
    const Bearing *target = lessons_target(&game->lessons, world, &game->surroundings);
    if (game->lessons.current == LESSON_STEER) {
        return world->tick % 8 == 1 ? TURN_LEFT : TURN_NONE;
    }
    if (!target || target->offset.y > 0) {
        return TURN_NONE;
    }
    return target->offset.x < 0 ? TURN_LEFT : TURN_RIGHT;
}

// Returns whether it finished a lesson.
static bool play_tick(FirstGame *game, bool player_steers) {
    const World *world = &game->referee.match.world;
    bool boosts =
        player_steers && game->lessons.current == LESSON_BOOST && !game->lessons.too_short;
    for (int seat = 0; seat < world->snake_capacity; seat++) {
        if (!world->snakes[seat].alive || !tick_is_ordinary_step(world->tick + 1)) {
            continue;
        }
        Forecast forecast;
        forecast_start(&forecast, world, seat);
        if (seat == PLAYER && player_steers) {
            referee_steer(&game->referee, seat, (Decision){follow_arrow(game), boosts});
        } else {
            LandPlan plan = {0};
            Turn turn = bot_ai_decide(&game->ai, &forecast, SKILL_GENTLE, &plan).turn;
            referee_steer(&game->referee, seat, (Decision){turn});
        }
    }
    referee_tick(&game->referee, &game->frame);
    Replica replica = {game->space, true, game->referee.match, .frame = game->frame};
    return lessons_note_tick(&game->lessons, &replica, PLAYER);
}

static void check_lesson_was_done(const FirstGame *game) {
    const World *world = &game->referee.match.world;
    Lesson done = game->lessons.current - 1;
    assert_true(done != LESSON_EAT ||
                game->referee.match.players[PLAYER].tally.score >= LESSON_BITES);
    assert_true(done != LESSON_FOLD || world->fold.to == TOPOLOGY_KLEIN);
    assert_true(done != LESSON_MIRROR || snake_head(&world->snakes[PLAYER]).mirrored);
}

TEST(following_the_arrow_finishes_every_lesson_within_a_round) {
    for (int seed = 1; seed <= SEEDS; seed++) {
        FirstGame game;
        begin(&game, seed);
        for (int tick = 0; tick < ROUND_TICKS && game.lessons.current != LESSON_VIEW; tick++) {
            if (play_tick(&game, true)) {
                check_lesson_was_done(&game);
            }
        }
        assert_int_equal(game.lessons.current, LESSON_VIEW);
        while (game.lessons.pause_ticks > 0) {
            assert_false(play_tick(&game, true));
        }
        for (int view = 0; view < VIEW_COUNT; view++) {
            assert_false(play_tick(&game, true));
            lessons_note_next_view(&game.lessons);
        }
        assert_true(play_tick(&game, true));
        assert_int_equal(game.lessons.current, LESSON_NONE);
        end(&game);
    }
}

TEST(the_bots_never_fold_it) {
    for (int seed = 1; seed <= SEEDS; seed++) {
        FirstGame game;
        begin(&game, seed);
        for (int tick = 0; tick < ROUND_TICKS; tick++) {
            play_tick(&game, false);
        }
        assert_int_equal(game.referee.match.world.fold.to, TOPOLOGY_PLANE);
        end(&game);
    }
}

TEST(someone_who_only_heads_for_food_beats_the_bots) {
    int wins = 0;
    for (int seed = 1; seed <= SEEDS; seed++) {
        FirstGame game;
        begin(&game, seed);
        for (int tick = 0; tick < ROUND_TICKS; tick++) {
            game.lessons = (Lessons){LESSON_EAT};
            play_tick(&game, true);
        }
        int seats[WORLD_MOST_SNAKES];
        match_standings(&game.referee.match, seats);
        if (seats[0] == PLAYER) {
            wins++;
        }
        end(&game);
    }
    assert_at_most(0.75 * SEEDS, wins);
}

RUN_TESTS(cmocka_unit_test(following_the_arrow_finishes_every_lesson_within_a_round),
          cmocka_unit_test(the_bots_never_fold_it),
          cmocka_unit_test(someone_who_only_heads_for_food_beats_the_bots))
