// Ranked rounds, records, achievements and skins, through the real server and sessions.
#include "support/world_checker.h"

static const Joiner RANKED = {.options.hello.mode = MODE_SURVIVAL + 1, .link = {20 * MILLISECOND}};

static void run_until_saved(Simulation *simulation, const WorldChecker *player, int rounds) {
    for (int second = 0; player->counts[SAVED_ROUND] < rounds; second++) {
        assert_at_most(second, 120);
        simulation_run(simulation, SECOND);
    }
}

TEST(survival_rotates_its_maps_and_everyone_stays_in_step) {
    static const char *const LATER_MAPS[] = {"klein", "palace"};
    Simulation *simulation = simulation_create(
        stock_space("shift"), (ServerSettings){.game.bots = 4, .game.round_seconds = 9, .seed = 2});
    Rotation *rotation = &simulation->server->rooms.catalog.rotations[MODE_SURVIVAL];
    for (int i = 0; i < COUNT_OF(LATER_MAPS); i++) {
        rotation_add(rotation, loaded_map_create(stock_space(LATER_MAPS[i]), LATER_MAPS[i]));
    }
    WorldChecker players[2] = {0};
    for (int i = 0; i < COUNT_OF(players); i++) {
        world_checker_join(&players[i], simulation, RANKED);
        players[i].client->hands_off = false;
    }
    players[1].client->link = (LinkQuality){200 * MILLISECOND, 30 * MILLISECOND, 5};
    for (int round = 1; round <= 4; round++) {
        int rating = round == 1 ? 1000 : players[1].latest[SAVED_RATING].value;
        run_until_saved(simulation, &players[1], round);
        simulation_run(simulation, SECOND);
        assert_int_equal(players[1].latest[SAVED_RATING].before, rating);
        for (int i = 0; i < COUNT_OF(players); i++) {
            const Session *session = players[i].session;
            assert_true(key_equals(&session->map_hash, &rotation->maps[(round - 1) % 3]->hash));
            assert_int_equal(world_checker_match(&players[i])->round, round);
            assert_int_equal(players[i].counts[SAVED_RATING], round);
            assert_int_equal(session->desyncs + session->rejoins, 0);
        }
    }
    simulation_destroy(simulation);
}

TEST(leaving_counts_as_losing_and_shows_in_both_records) {
    Simulation *simulation = simulation_create(stock_space("torus"), (ServerSettings){.seed = 1});
    WorldChecker leaver = {0};
    WorldChecker stayer = {0};
    world_checker_join(&leaver, simulation, RANKED);
    world_checker_join(&stayer, simulation, RANKED);
    simulation_run(simulation, SECOND);
    simulation_leave(leaver.client);
    run_until_saved(simulation, &stayer, 1);
    assert_memory_equal(&stayer.latest[SAVED_ROUND], (&(Saved){SAVED_ROUND, 1, 2}), sizeof(Saved));
    assert_int_equal(stayer.latest[SAVED_RATING].value, 1069);
    json_t *record = world_checker_record(&stayer, simulation);
    assert_true(stayer.achievements >> ACHIEVEMENT_SURVIVOR & 1);
    assert_json(record, "rank", "1");
    assert_json(record, "wins", "1");
    assert_json(record, "history.0.rating_change", "69");
    json_decref(record);

    world_checker_join(&leaver, simulation, (Joiner){.options.browsing = true});
    record = world_checker_record(&leaver, simulation);
    assert_json(record, "rank", "2");
    assert_json(record, "deaths", "1");
    assert_json(record, "history.0.mode", "\"survival\"");
    assert_json(record, "history.0.place", "2");
    assert_json(record, "history.0.players", "2");
    assert_json(record, "leaderboards.rating",
                "[{\"name\":\"Client 2\",\"value\":1069},{\"name\":\"Client 1\",\"value\":963}]");
    json_decref(record);
    simulation_destroy(simulation);
}

TEST(a_leaver_who_comes_back_as_a_bot_still_loses) {
    Simulation *simulation = simulation_create(stock_space("torus"), (ServerSettings){.seed = 1});
    WorldChecker leaver = {0};
    WorldChecker stayers[2] = {0};
    world_checker_join(&leaver, simulation, RANKED);
    world_checker_join(&stayers[0], simulation, RANKED);
    world_checker_join(&stayers[1], simulation, RANKED);
    simulation_run(simulation, SECOND);
    simulation_leave(leaver.client);
    simulation_run(simulation, SECOND / 2);
    Joiner as_bot = RANKED;
    as_bot.options.hello.bot = true;
    world_checker_join(&leaver, simulation, as_bot);
    simulation_run(simulation, SECOND);
    simulation_leave(stayers[1].client);
    run_until_saved(simulation, &stayers[0], 1);
    simulation_leave(leaver.client);
    world_checker_join(&leaver, simulation, (Joiner){.options.browsing = true});
    json_t *record = world_checker_record(&leaver, simulation);
    assert_json(record, "ranked_rounds", "1");
    assert_json(record, "deaths", "1");
    json_decref(record);
    simulation_destroy(simulation);
}

TEST(a_record_starts_empty_and_an_arena_round_sets_a_best_score) {
    Simulation *simulation =
        simulation_create(stock_space("torus"),
                          (ServerSettings){.game.bots = 2, .game.round_seconds = 15, .seed = 1});
    WorldChecker player = {0};
    world_checker_join(&player, simulation, (Joiner){0});
    player.client->hands_off = false;
    json_t *record = world_checker_record(&player, simulation);
    assert_json(record, "rating", "null");
    assert_json(record, "rounds", "0");
    assert_json(record, "history", "[]");
    for (int i = 0; i < STATISTIC_COUNT; i++) {
        if (STATISTICS[i].board.title) {
            assert_json(json_object_get(record, "leaderboards"), STATISTICS[i].name, "[]");
        }
    }
    json_decref(record);
    run_until_saved(simulation, &player, 1);
    char score[16];
    snprintf(score, sizeof score, "%d",
             world_checker_match(&player)->players[player.session->seat].tally.score);
    record = world_checker_record(&player, simulation);
    assert_json(record, "rating", "null");
    assert_json(record, "score", score);
    assert_json(record, "bests.0.score", score);
    assert_json(record, "leaderboards.map.0.value", score);
    json_decref(record);
    simulation_destroy(simulation);
}

static int skin_of(const WorldChecker *player) {
    return world_checker_match(player)->players[player->session->seat].profile.skin;
}

TEST(biting_a_mirrored_tail_unlocks_its_skin) {
    // A Moebius band that is shorter than the snake.
    Space *band = space_from_text("topology = klein\nlength = 40\n[tiles]\n"
                                  "xxxxxxxxxxxxxxxxxxxxxxxx\n"
                                  "........................\n"
                                  "xxxxxxxxxxxxxxxxxxxxxxxx\n");
    Simulation *simulation = simulation_create(band, (ServerSettings){.seed = 1});
    const Joiner dressed = {.options.hello.skin = ACHIEVEMENT_MIRRORED_TAIL + 1};
    WorldChecker player = {0};
    world_checker_join(&player, simulation, dressed);
    simulation_run(simulation, 10 * SECOND);
    assert_int_equal(player.achievements,
                     1 << ACHIEVEMENT_MIRRORED | 1 << ACHIEVEMENT_MIRRORED_TAIL);
    assert_int_equal(skin_of(&player), ACHIEVEMENT_MIRRORED_TAIL + 1);
    simulation_leave(player.client);
    world_checker_join(&player, simulation, dressed);
    assert_int_equal(skin_of(&player), ACHIEVEMENT_MIRRORED_TAIL + 1);
    simulation_leave(player.client);
    world_checker_join(&player, simulation, (Joiner){.options.hello.skin = ACHIEVEMENT_CAVE + 1});
    // The checker fails if it is told of an achievement twice.
    simulation_run(simulation, 6 * SECOND);
    // It may have been earned on another server.
    assert_int_equal(skin_of(&player), ACHIEVEMENT_CAVE + 1);
    simulation_destroy(simulation);
}

TEST(a_corridor_earns_only_what_lies_along_it) {
    static const struct {
        const char *settings;
        char tile;
        AchievementSet achievements;
    } CASES[] = {
        {"topology = torus", '.', 1 << ACHIEVEMENT_ROUND_THE_WORLD},
        {"topology = torus", 'K',
         1 << ACHIEVEMENT_ROUND_THE_WORLD | 1 << ACHIEVEMENT_FOLD | 1 << ACHIEVEMENT_MIRRORED},
        {"portal = 0,1 W 19,1 E", '.', 1 << ACHIEVEMENT_PORTALS}};
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        char text[256];
        snprintf(text, sizeof text,
                 "%s\n[tiles]\nxxxxxxxxxxxxxxxxxxxx\n.........%c..........\nxxxxxxxxxxxxxxxxxxxx",
                 CASES[i].settings, CASES[i].tile);
        Simulation *simulation =
            simulation_create(space_from_text(text), (ServerSettings){.seed = 1});
        WorldChecker player = {0};
        world_checker_join(&player, simulation, (Joiner){0});
        simulation_run(simulation, 27 * SECOND);
        // It may eat until it is as long as the corridor.
        assert_int_equal(player.achievements & ~(1 << ACHIEVEMENT_MIRRORED_TAIL),
                         CASES[i].achievements);
        simulation_destroy(simulation);
    }
}

TEST(a_private_round_counts_in_the_profile_and_on_no_board_but_that_of_local_play) {
    for (int solo = 0; solo < 2; solo++) {
        Simulation *simulation =
            simulation_create(stock_space("torus"),
                              (ServerSettings){.game.round_seconds = 15, .seed = 1, .solo = solo});
        WorldChecker player = {0};
        world_checker_join(&player, simulation,
                           (Joiner){.options.hello.opens_private_arena = true});
        player.client->hands_off = false;
        run_until_saved(simulation, &player, 1);
        int score = world_checker_match(&player)->players[player.session->seat].tally.score;
        assert_at_most(1, score);
        json_t *record = world_checker_record(&player, simulation);
        assert_json(record, "rounds", "1");
        assert_json(record, "score", text_of("%d", score).text);
        const json_t *boards = json_object_get(record, "leaderboards");
        assert_int_equal(json_array_size(json_object_get(boards, "score")), solo);
        assert_int_equal(json_array_size(json_object_get(boards, "map")), solo);
        json_decref(record);
        simulation_destroy(simulation);
    }
}

TEST(a_round_among_keys_at_one_address_is_not_rated) {
    Simulation *simulation = simulation_create(stock_space("torus"), (ServerSettings){.seed = 1});
    Joiner at_home = RANKED;
    at_home.address = 70;
    WorldChecker loser = {0};
    WorldChecker winner = {0};
    world_checker_join(&loser, simulation, at_home);
    world_checker_join(&winner, simulation, at_home);
    simulation_run(simulation, SECOND);
    simulation_leave(loser.client);
    run_until_saved(simulation, &winner, 1);
    json_t *record = world_checker_record(&winner, simulation);
    assert_json(record, "wins", "1");
    assert_json(record, "rating", "null");
    json_decref(record);
    simulation_destroy(simulation);
}

TEST(a_round_of_trails_ends_when_its_time_is_up) {
    Simulation *simulation = simulation_create(
        stock_space("grid"), (ServerSettings){.game.bots = 4, .game.round_seconds = 5, .seed = 1});
    simulation_join(simulation, (Joiner){.options.hello.mode = MODE_TRAILS + 1});
    simulation_run(simulation, 2 * SECOND);
    assert_true(simulation_match(simulation)->playing);
    simulation_run(simulation, 4 * SECOND);
    assert_false(simulation_match(simulation)->playing);
    simulation_destroy(simulation);
}

RUN_TESTS(
    cmocka_unit_test(a_private_round_counts_in_the_profile_and_on_no_board_but_that_of_local_play),
    cmocka_unit_test(a_round_among_keys_at_one_address_is_not_rated),
    cmocka_unit_test(a_round_of_trails_ends_when_its_time_is_up),
    cmocka_unit_test(a_leaver_who_comes_back_as_a_bot_still_loses),
    cmocka_unit_test(a_corridor_earns_only_what_lies_along_it),
    cmocka_unit_test(survival_rotates_its_maps_and_everyone_stays_in_step),
    cmocka_unit_test(leaving_counts_as_losing_and_shows_in_both_records),
    cmocka_unit_test(a_record_starts_empty_and_an_arena_round_sets_a_best_score),
    cmocka_unit_test(biting_a_mirrored_tail_unlocks_its_skin))
