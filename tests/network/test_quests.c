// Quests through the real server and sessions, and what is kept of them.
#include "support/solving.h"
#include "support/world_checker.h"

static const LinkQuality BAD_LINK = {80 * MILLISECOND, 20 * MILLISECOND, 3};
// Through second-thoughts in par, as the keys are pressed.
static const char TO_THE_FLAG[] = "EENWWWWWWWSEE";
static const char TO_THE_GOAL[] = "EEEE";
enum { FLAG_MOVES = sizeof TO_THE_FLAG - 1, PAR = FLAG_MOVES + sizeof TO_THE_GOAL - 1 };

static Simulation *start(void) {
    return simulation_create(stock_space("torus"), (ServerSettings){.game.bots = 4, .seed = 1});
}

static Joiner for_quest(const char *id) {
    Joiner joiner = {.options.hello.mode = MODE_QUEST + 1, .link = {20 * MILLISECOND}};
    snprintf(joiner.options.hello.quest, QUEST_ID_CAPACITY, "%s", id);
    return joiner;
}

// Returns how many moves the player then sees.
static int settle(Simulation *simulation, const WorldChecker *player) {
    simulation_run(simulation, 2 * SECOND);
    assert_int_equal(player->session->state, SESSION_PLAYING);
    assert_int_equal(player->session->desyncs, 0);
    return world_checker_match(player)->quest.moves.count;
}

static int press(Simulation *simulation, const WorldChecker *player, const char *keys) {
    MoveList moves = {0};
    Error error;
    assert_true(moves_parse(keys, &moves, &error));
    for (int i = 0; i < moves.count; i++) {
        session_send_quest_command(player->session, (QuestCommand){QUEST_MOVE, moves.items[i]});
        simulation_run(simulation, TICK_NANOS / 4);
    }
    free(moves.items);
    return settle(simulation, player);
}

static int command(Simulation *simulation, const WorldChecker *player, QuestCommandKind kind) {
    session_send_quest_command(player->session, (QuestCommand){kind});
    return settle(simulation, player);
}

TEST(a_player_can_undo_return_to_the_flag_and_restart) {
    Simulation *simulation = start();
    WorldChecker player = {0};
    world_checker_join(&player, simulation, for_quest("second-thoughts"));
    // The third is into its own neck.
    assert_int_equal(press(simulation, &player, "EEW"), 2);
    assert_int_equal(world_checker_match(&player)->quest.refused.refusal, REFUSAL_SNAKE);
    assert_int_equal(world_checker_match(&player)->world.fold.to, TOPOLOGY_TORUS);
    assert_int_equal(command(simulation, &player, QUEST_UNDO), 1);
    assert_int_equal(world_checker_match(&player)->world.fold.to, TOPOLOGY_PLANE);
    assert_int_equal(command(simulation, &player, QUEST_NEXT), 1);
    assert_int_equal(command(simulation, &player, QUEST_CHECKPOINT), 0);
    press(simulation, &player, TO_THE_FLAG);
    assert_int_equal(player.latest[SAVED_CHECKPOINT].value, FLAG_MOVES);
    assert_int_equal(press(simulation, &player, "EE"), FLAG_MOVES + 2);
    assert_int_equal(command(simulation, &player, QUEST_CHECKPOINT), FLAG_MOVES);
    assert_int_equal(command(simulation, &player, QUEST_RESTART), 0);
    assert_int_equal(command(simulation, &player, QUEST_CHECKPOINT), FLAG_MOVES);
    assert_int_equal(player.counts[SAVED_CHECKPOINT], 1);
    simulation_destroy(simulation);
}

TEST(a_move_counts_as_soon_as_the_board_can_be_seen) {
    Simulation *simulation = start();
    Session *session = simulation_join(simulation, for_quest("second-thoughts"))->session;
    for (int waited = 0; waited < 1000 && !session->replica->has_match; waited++) {
        simulation_run(simulation, MILLISECOND);
    }
    assert_true(session->replica->has_match);
    assert_int_equal(session->state, SESSION_LOADING);
    session_send_quest_command(session, (QuestCommand){QUEST_MOVE, {.side = SIDE_EAST}});
    simulation_run(simulation, 2 * SECOND);
    assert_int_equal(session->replica->match.quest.moves.count, 1);
    simulation_destroy(simulation);
}

TEST(no_command_of_a_long_burst_is_dropped) {
    enum { LAPS = 50 };
    static const Side LAP[] = {SIDE_EAST, SIDE_NORTH, SIDE_WEST, SIDE_SOUTH};
    Simulation *simulation = start();
    WorldChecker player = {0};
    Joiner joiner = for_quest("first-steps");
    joiner.link = BAD_LINK;
    world_checker_join(&player, simulation, joiner);
    for (int i = 0; i < LAPS * COUNT_OF(LAP); i++) {
        QuestCommand move = {QUEST_MOVE_ON_MAP, {.side = (uint8_t)LAP[i % COUNT_OF(LAP)]}};
        session_send_quest_command(player.session, move);
        if (i % COUNT_OF(LAP) == 0) {
            session_send_quest_command(player.session, (QuestCommand){QUEST_UNDO});
            session_send_quest_command(player.session, move);
        }
    }
    simulation_run(simulation, 8 * SECOND);
    assert_int_equal(settle(simulation, &player), LAPS * COUNT_OF(LAP));
    assert_int_equal(world_checker_match(&player)->quest.refusals, 0);
    simulation_destroy(simulation);
}

TEST(no_move_is_played_after_one_that_a_broken_link_lost) {
    Simulation *simulation = start();
    WorldChecker player = {0};
    world_checker_join(&player, simulation, for_quest("first-steps"));
    assert_int_equal(press(simulation, &player, "S"), 1);
    simulation->clients[0].link.loss_percent = 100;
    session_send_quest_command(player.session, (QuestCommand){QUEST_MOVE, {.side = SIDE_SOUTH}});
    simulation_run(simulation, 4 * SECOND);
    assert_int_equal(player.session->state, SESSION_CONNECTING);
    session_send_quest_command(player.session, (QuestCommand){QUEST_MOVE, {.side = SIDE_EAST}});
    simulation->clients[0].link.loss_percent = 0;
    simulation_run(simulation, 4 * SECOND);
    assert_int_equal(settle(simulation, &player), 1);
    assert_int_equal(press(simulation, &player, "SE"), 3);
    simulation_destroy(simulation);
}

// This returns the path of second-thoughts in a record.
static Text path_in_record(const Simulation *simulation, const char *ending) {
    const Rotation *quests = &simulation->server->rooms.catalog.rotations[MODE_QUEST];
    return text_of("quests.%d%s", rotation_place_of(quests, "second-thoughts"), ending);
}

TEST(the_fewest_moves_are_kept_and_par_is_an_achievement) {
    static const char *const ENDINGS[] = {"NESEEE", TO_THE_GOAL, "NESEEE"};
    static const Saved TOLD[] = {
        {SAVED_QUEST, PAR + 2, 0}, {SAVED_QUEST, PAR, PAR + 2}, {SAVED_QUEST, PAR + 2, PAR}};
    Simulation *simulation = start();
    WorldChecker player = {0};
    world_checker_join(&player, simulation, for_quest("second-thoughts"));
    for (int i = 0; i < COUNT_OF(ENDINGS); i++) {
        command(simulation, &player, QUEST_RESTART);
        press(simulation, &player, TO_THE_FLAG);
        press(simulation, &player, ENDINGS[i]);
        assert_false(world_checker_match(&player)->playing);
        assert_memory_equal(&player.latest[SAVED_QUEST], &TOLD[i], sizeof(Saved));
        assert_int_equal(player.achievements, (i > 0) << ACHIEVEMENT_PAR);
    }
    json_t *record = world_checker_record(&player, simulation);
    assert_json(
        record, path_in_record(simulation, "").text,
        "{\"id\":\"second-thoughts\",\"name\":\"Second Thoughts\",\"chapter\":\"Paper "
        "folding\",\"par\":17,\"snakes\":1,\"moves\":17,\"checkpoint\":false,\"helped\":false}");
    assert_json(record, "quests.0.moves", "null");
    assert_json(record, "achievements", "[10]");
    assert_json(record, "leaderboards.quests", "[{\"name\":\"Client 1\",\"value\":1}]");
    json_decref(record);
    simulation_destroy(simulation);
}

TEST(a_player_comes_back_at_the_checkpoint_until_the_quest_is_won) {
    Simulation *simulation = start();
    WorldChecker player = {0};
    world_checker_join(&player, simulation, for_quest("second-thoughts"));
    press(simulation, &player, TO_THE_FLAG);
    press(simulation, &player, "E");
    simulation_leave(player.client);
    world_checker_join(&player, simulation, (Joiner){.options.browsing = true});
    assert_int_equal(simulation->server->rooms.count, 0);
    json_t *record = world_checker_record(&player, simulation);
    assert_json(record, path_in_record(simulation, ".checkpoint").text, "true");
    json_decref(record);
    simulation_leave(player.client);

    // With the code of an arena that has gone, as after the server's restart.
    Joiner returning = for_quest("second-thoughts");
    snprintf(returning.options.hello.code, CODE_CAPACITY, "BCDFGH");
    world_checker_join(&player, simulation, returning);
    assert_int_equal(settle(simulation, &player), FLAG_MOVES);
    assert_int_equal(world_checker_match(&player)->world.fold.to, TOPOLOGY_KLEIN);
    press(simulation, &player, TO_THE_GOAL);
    assert_int_equal(player.latest[SAVED_QUEST].value, PAR);
    simulation_leave(player.client);
    world_checker_join(&player, simulation, for_quest("second-thoughts"));
    assert_int_equal(settle(simulation, &player), 0);
    simulation_destroy(simulation);
}

static void assert_best(Simulation *simulation, WorldChecker *player, int moves, bool helped) {
    json_t *record = world_checker_record(player, simulation);
    assert_json(record, path_in_record(simulation, ".moves").text, text_of("%d", moves).text);
    assert_json(record, path_in_record(simulation, ".helped").text, helped ? "true" : "false");
    json_decref(record);
}

TEST(help_marks_the_next_win_whatever_comes_between_and_a_win_without_it_is_better) {
    Simulation *simulation = start();
    WorldChecker player = {0};
    world_checker_join(&player, simulation, for_quest("second-thoughts"));
    settle(simulation, &player);
    command(simulation, &player, QUEST_TAKE_HELP);
    simulation_leave(player.client);
    assert_int_equal(player.counts[SAVED_HELP], 1);
    player.counts[SAVED_HELP] = 0;
    world_checker_join(&player, simulation, for_quest("second-thoughts"));
    settle(simulation, &player);
    assert_int_equal(player.counts[SAVED_HELP], 1);
    command(simulation, &player, QUEST_RESTART);
    press(simulation, &player, TO_THE_FLAG);
    press(simulation, &player, TO_THE_GOAL);
    assert_best(simulation, &player, PAR, true);
    command(simulation, &player, QUEST_UNDO);
    press(simulation, &player, "E");
    assert_int_equal(player.counts[SAVED_QUEST], 2);
    assert_best(simulation, &player, PAR, true);

    command(simulation, &player, QUEST_RESTART);
    press(simulation, &player, TO_THE_FLAG);
    press(simulation, &player, "NESEEE");
    assert_best(simulation, &player, PAR + 2, false);

    command(simulation, &player, QUEST_RESTART);
    command(simulation, &player, QUEST_TAKE_HELP);
    press(simulation, &player, TO_THE_FLAG);
    press(simulation, &player, TO_THE_GOAL);
    assert_int_equal(player.latest[SAVED_QUEST].before, PAR + 2);
    assert_best(simulation, &player, PAR + 2, false);
    assert_int_equal(player.achievements, 0);
    simulation_destroy(simulation);
}

static void win_with_help(Simulation *simulation, WorldChecker *player) {
    world_checker_join(player, simulation, for_quest("second-thoughts"));
    settle(simulation, player);
    command(simulation, player, QUEST_TAKE_HELP);
    press(simulation, player, TO_THE_FLAG);
    press(simulation, player, TO_THE_GOAL);
}

TEST(a_checkpoint_that_was_reached_with_help_brings_the_mark_back) {
    Simulation *simulation = start();
    WorldChecker player = {0};
    win_with_help(simulation, &player);
    command(simulation, &player, QUEST_RESTART);
    assert_int_equal(command(simulation, &player, QUEST_CHECKPOINT), FLAG_MOVES);
    press(simulation, &player, TO_THE_GOAL);
    assert_best(simulation, &player, PAR, true);

    command(simulation, &player, QUEST_RESTART);
    press(simulation, &player, TO_THE_FLAG);
    assert_int_equal(player.achievements, 0);
    command(simulation, &player, QUEST_CHECKPOINT);
    press(simulation, &player, TO_THE_GOAL);
    assert_best(simulation, &player, PAR, false);
    simulation_destroy(simulation);
}

TEST(undoing_a_win_with_help_and_leaving_does_not_shed_the_mark) {
    Simulation *simulation = start();
    WorldChecker player = {0};
    win_with_help(simulation, &player);
    session_send_quest_command(player.session, (QuestCommand){QUEST_UNDO, .extra = 4});
    assert_int_equal(press(simulation, &player, "E"), FLAG_MOVES);
    simulation_leave(player.client);
    world_checker_join(&player, simulation, for_quest("second-thoughts"));
    assert_int_equal(settle(simulation, &player), FLAG_MOVES);
    press(simulation, &player, TO_THE_GOAL);
    assert_best(simulation, &player, PAR, true);
    simulation_destroy(simulation);
}

TEST(help_that_a_friend_took_elsewhere_marks_the_win_and_their_checkpoint_stays_theirs) {
    Simulation *simulation = start();
    WorldChecker host = {0};
    WorldChecker friend = {0};
    world_checker_join(&friend, simulation, for_quest("second-thoughts"));
    press(simulation, &friend, TO_THE_FLAG);
    command(simulation, &friend, QUEST_TAKE_HELP);
    simulation_leave(friend.client);
    world_checker_join(&host, simulation, for_quest("second-thoughts"));
    Joiner invited = {.link = {20 * MILLISECOND}};
    memcpy(invited.options.hello.code, session_arena_code(host.session), CODE_CAPACITY);
    world_checker_join(&friend, simulation, invited);
    assert_int_equal(settle(simulation, &host), 0);
    press(simulation, &friend, TO_THE_FLAG);
    press(simulation, &friend, TO_THE_GOAL);
    assert_int_equal(host.achievements | friend.achievements, 1 << ACHIEVEMENT_COMPANY);
    assert_best(simulation, &host, PAR, true);

    command(simulation, &host, QUEST_RESTART);
    press(simulation, &friend, TO_THE_FLAG);
    press(simulation, &friend, TO_THE_GOAL);
    assert_best(simulation, &friend, PAR, false);
    simulation_destroy(simulation);
}

TEST(one_command_undoes_many_moves_or_passes_over_quests) {
    Simulation *simulation = start();
    WorldChecker player = {0};
    world_checker_join(&player, simulation, for_quest("second-thoughts"));
    press(simulation, &player, TO_THE_FLAG);
    session_send_quest_command(player.session, (QuestCommand){QUEST_UNDO, .extra = 9});
    assert_int_equal(settle(simulation, &player), FLAG_MOVES - 10);
    session_send_quest_command(player.session,
                               (QuestCommand){QUEST_UNDO, .extra = QUEST_MOST_MOVES});
    assert_int_equal(settle(simulation, &player), 0);

    press(simulation, &player, TO_THE_FLAG);
    press(simulation, &player, TO_THE_GOAL);
    const Rotation *quests = &simulation->server->rooms.catalog.rotations[MODE_QUEST];
    int to_the_end = quests->count - 1 - rotation_place_of(quests, "second-thoughts");
    session_send_quest_command(player.session, (QuestCommand){QUEST_NEXT, .extra = to_the_end + 1});
    settle(simulation, &player);
    assert_string_equal(player.session->options.hello.quest, quests->maps[1]->id);
    simulation_destroy(simulation);
}

// Presses the keys for the solver's moves, which are sides on the map.
static void win(Simulation *simulation, const WorldChecker *player) {
    const Space *space = player->session->replica->space;
    Solution solution = solve_fully(space);
    Match dry_run;
    match_init(&dry_run, space, 0);
    for (int i = 0; i < solution.moves.count; i++) {
        Move move = solution.moves.items[i];
        Move key = {move.snake, 0, move.grab};
        while (board_side_on_screen(&dry_run.quest.board, &dry_run.world, key.snake, key.side) !=
               move.side) {
            key.side++;
        }
        assert_true(quest_move(&dry_run.quest, &dry_run.world, move));
        session_send_quest_command(player->session, (QuestCommand){QUEST_MOVE, key});
        simulation_run(simulation, TICK_NANOS / 2);
    }
    match_free(&dry_run);
    free(solution.moves.items);
    settle(simulation, player);
}

TEST(one_visit_plays_the_whole_campaign_on_a_bad_link) {
    Simulation *simulation = start();
    const Rotation *quests = &simulation->server->rooms.catalog.rotations[MODE_QUEST];
    WorldChecker player = {0};
    Joiner joiner = for_quest("");
    joiner.link = BAD_LINK;
    world_checker_join(&player, simulation, joiner);
    settle(simulation, &player);
    for (int i = 0; i < quests->count; i++) {
        assert_string_equal(player.session->options.hello.quest, quests->maps[i]->id);
        win(simulation, &player);
        assert_int_equal(player.counts[SAVED_QUEST], i + 1);
        assert_int_equal(player.latest[SAVED_QUEST].value, quests->maps[i]->space->map.par);
        assert_int_equal(command(simulation, &player, QUEST_NEXT), 0);
    }
    assert_int_equal(player.session->rejoins, 0);
    simulation_destroy(simulation);
}

TEST(a_friend_joins_by_code_takes_a_snake_and_can_undo) {
    Simulation *simulation = start();
    WorldChecker host = {0};
    WorldChecker friend = {0};
    WorldChecker third = {0};
    world_checker_join(&host, simulation, for_quest("after-you"));
    assert_int_equal(press(simulation, &host, "2W"), 1);
    Joiner invited = {.link = {20 * MILLISECOND}};
    memcpy(invited.options.hello.code, session_arena_code(host.session), CODE_CAPACITY);
    world_checker_join(&friend, simulation, invited);
    world_checker_join(&third, simulation, invited);
    assert_int_equal(third.session->refusal, DISCONNECT_FULL);
    assert_int_equal(press(simulation, &host, "E"), 2);
    assert_int_equal(command(simulation, &friend, QUEST_UNDO), 1);
    const ChatLog *heard = &simulation->clients[0].chat;
    assert_int_equal(heard->count, 2);
    assert_string_equal(heard->lines[1].chat.text, "Client 2 undid a move.");
    assert_int_equal(press(simulation, &host, "2W"), 1);
    assert_int_equal(press(simulation, &host, "EEE"), 4);
    assert_int_equal(press(simulation, &friend, "2WWWW"), 8);
    assert_int_equal(host.latest[SAVED_QUEST].value, 8);
    assert_int_equal(friend.latest[SAVED_QUEST].value, 8);
    assert_true((host.achievements & friend.achievements) >> ACHIEVEMENT_COMPANY & 1);
    assert_int_equal(command(simulation, &friend, QUEST_NEXT), 0);
    assert_string_equal(host.session->replica->space->map.name, "Hand Over");
    simulation_destroy(simulation);
}

TEST(an_unknown_quest_is_refused_with_a_reason) {
    Simulation *simulation = start();
    WorldChecker player = {0};
    world_checker_join(&player, simulation, for_quest("no-such-quest"));
    assert_int_equal(player.session->refusal, DISCONNECT_NO_ARENA);
    simulation_destroy(simulation);
}

RUN_TESTS(
    cmocka_unit_test(a_player_can_undo_return_to_the_flag_and_restart),
    cmocka_unit_test(a_move_counts_as_soon_as_the_board_can_be_seen),
    cmocka_unit_test(no_command_of_a_long_burst_is_dropped),
    cmocka_unit_test(no_move_is_played_after_one_that_a_broken_link_lost),
    cmocka_unit_test(the_fewest_moves_are_kept_and_par_is_an_achievement),
    cmocka_unit_test(a_player_comes_back_at_the_checkpoint_until_the_quest_is_won),
    cmocka_unit_test(help_marks_the_next_win_whatever_comes_between_and_a_win_without_it_is_better),
    cmocka_unit_test(a_checkpoint_that_was_reached_with_help_brings_the_mark_back),
    cmocka_unit_test(undoing_a_win_with_help_and_leaving_does_not_shed_the_mark),
    cmocka_unit_test(
        help_that_a_friend_took_elsewhere_marks_the_win_and_their_checkpoint_stays_theirs),
    cmocka_unit_test(one_command_undoes_many_moves_or_passes_over_quests),
    cmocka_unit_test(one_visit_plays_the_whole_campaign_on_a_bad_link),
    cmocka_unit_test(a_friend_joins_by_code_takes_a_snake_and_can_undo),
    cmocka_unit_test(an_unknown_quest_is_refused_with_a_reason))
