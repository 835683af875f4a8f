// Each mode and option through the real server: under lag, watched, recorded and stored.
#include "replay/playback.h"
#include "replay/recording.h"
#include "support/world_checker.h"

enum { PLAYERS = 3, ROUND_SECONDS = 40 };

static const LinkQuality BAD_LINK = {150 * MILLISECOND, 30 * MILLISECOND, 5};

typedef struct {
    Bytes replay;
    int fired;
} Watched;

static void note_snapshot(void *context, const Replica *replica, int seat) {
    Watched *watched = context;
    if (watched->replay.size == 0) {
        recording_add_header(&watched->replay, &replica->match);
    }
    recording_add_snapshot(&watched->replay, &replica->match, seat);
}

static void note_tick(void *context, const Replica *replica) {
    Watched *watched = context;
    recording_add_frame(&watched->replay, &replica->frame);
    for (int i = 0; i < replica->frame.count; i++) {
        const Event *event = &replica->frame.events[i];
        watched->fired +=
            event->type == EVENT_FIRE && !replica->match.players[event->snake].profile.bot;
    }
}

static void assert_replays_to(Bytes *replay, const Match *match) {
    recording_add_end(replay);
    assert_int_equal(replay->data[strlen(REPLAY_MARK)], 3);
    Playback playback;
    assert_true(playback_open(&playback, replay, &(Error){0}));
    playback_seek(&playback, playback.length);
    assert_int_equal(match_hash(&playback.replica.match), match_hash(match));
    playback_free(&playback);
}

static void assert_on_board(Simulation *simulation, WorldChecker *player, const char *board) {
    json_t *record = world_checker_record(player, simulation);
    json_t *boards = json_object_get(record, "leaderboards");
    assert_int_equal(json_array_size(json_object_get(boards, board)), PLAYERS);
    assert_true(json_integer_value(json_object_get(
                    json_array_get(json_object_get(boards, board), 0), "best")) > 0);
    assert_json(record, "leaderboards.map", "[]");
    json_decref(record);
}

static void play_a_round(const char *map, Mode mode, MatchOptions options, const char *board) {
    ServerSettings settings = {
        .game = {.bots = 6,
                 .mode = mode,
                 // Nobody fires in trails before they are trapped.
                 .round_seconds = mode == MODE_TRAILS ? 2 * ROUND_SECONDS : ROUND_SECONDS,
                 .cutting = options.cutting,
                 .handed_fruit = options.handed_fruit,
                 .teams = options.teams},
        .seed = 4};
    Simulation *simulation = simulation_create(stock_space(map), settings);
    WorldChecker players[PLAYERS] = {0};
    for (int i = 0; i < PLAYERS; i++) {
        world_checker_join(&players[i], simulation, (Joiner){.link = BAD_LINK});
        players[i].client->hands_off = false;
    }
    simulation_run(simulation, 5 * SECOND);
    Watched watched = {0};
    const Session *spectator = simulation_join(simulation, (Joiner){{.hello.spectator = true,
                                                                     .on_snapshot = note_snapshot,
                                                                     .on_tick = note_tick,
                                                                     .context = &watched}})
                                   ->session;
    for (int second = 0; players[0].counts[SAVED_ROUND] == 0; second++) {
        assert_at_most(second, 3 * ROUND_SECONDS);
        simulation_run(simulation, SECOND);
    }
    int turns = 0;
    int on_cell = 0;
    for (int i = 0; i < PLAYERS; i++) {
        assert_int_equal(players[i].session->desyncs + players[i].session->rejoins, 0);
        turns += players[i].session->prediction.turns;
        on_cell += players[i].session->prediction.turns_on_cell;
    }
    assert_at_most(30, turns);
    assert_at_most(0.98 * turns, on_cell);
    assert_int_equal(watched.fired > 0, options.cutting);
    assert_int_equal(spectator->desyncs, 0);
    assert_on_board(simulation, &players[0], board);
    assert_replays_to(&watched.replay, &spectator->replica->match);
    simulation_destroy(simulation);
}

TEST(territory) {
    play_a_round("atoll", MODE_TERRITORY, TERRITORY_RULES.options, "territory");
}

TEST(trails) {
    play_a_round("grid", MODE_TRAILS, TRAILS_RULES.options, "trails");
}

TEST(cutting) {
    play_a_round("shears", MODE_ARENA, (MatchOptions){.cutting = true}, "cutting");
}

TEST(handed_fruit) {
    play_a_round("moebius", MODE_ARENA, (MatchOptions){.handed_fruit = true}, "handed-fruit");
}

TEST(teams) {
    play_a_round("meadow", MODE_TERRITORY, (MatchOptions){true, .teams = 3}, "teams");
}

TEST(a_client_that_fires_with_no_fold_changes_nothing) {
    ServerSettings settings = {.game.cutting = true};
    Simulation *simulation = simulation_create(open_space(TOPOLOGY_TORUS, 40, 40, ""), settings);
    WorldChecker player = {0};
    world_checker_join(&player, simulation, (Joiner){0});
    const World *world = &simulation_match(simulation)->world;
    for (int i = 0; i < 20; i++) {
        intents_push(&player.session->prediction.pending, (Intent){INTENT_FIRE, world->tick});
    }
    simulation_run(simulation, 3 * SECOND);
    assert_int_equal(player.session->prediction.pending.count, 0);
    assert_int_equal(player.session->desyncs, 0);
    assert_true(world->fold.started < 0);
    simulation_destroy(simulation);
}

RUN_TESTS(cmocka_unit_test(territory), cmocka_unit_test(trails), cmocka_unit_test(cutting),
          cmocka_unit_test(handed_fruit), cmocka_unit_test(teams),
          cmocka_unit_test(a_client_that_fires_with_no_fold_changes_nothing))
