// Moderators, reports and votes, and clients that ask without the right.
#include "session/command_syntax.h"
#include "support/talking.h"

#include <string.h>

typedef struct {
    Simulation *simulation;
    KeyPair troll_keys;
    SimulatedClient *moderator;
    SimulatedClient *ada;
    SimulatedClient *troll;
} Community;

static Community start(void) {
    Simulation *simulation = simulation_create(
        stock_space("torus"), (ServerSettings){.votes = true, .game.round_seconds = 20});
    rotation_add(&simulation->server->rooms.catalog.rotations[ROTATION_OF_CHOICES],
                 loaded_map_create(stock_space("klein"), "klein"));
    KeyPair keys = key_pair_generate();
    Access access = {0};
    assert_true(key_list_load(&access.moderators, key_text(&keys.public).text, "", &(Error){0}));
    moderation_set_access(&simulation->server->moderation, &access, simulation->now);
    Community community = {simulation, key_pair_generate()};
    community.moderator = join_as(simulation, "Mod",
                                  (Joiner){.keys = &keys, .options.hello.mode = MODE_SURVIVAL + 1});
    community.ada = join_as(simulation, "Ada", (Joiner){0});
    community.troll =
        join_as(simulation, "Big Troll", (Joiner){.keys = &community.troll_keys, .address = 66});
    community.troll->chat.count = 0;
    return community;
}

TEST(no_command_is_passed_on_and_each_right_is_checked) {
    static const char *const MODERATORS_OWN[] = {"/kick Big Troll", "/mute Big Troll",
                                                 "/ban Big Troll",  "/unban Big Troll",
                                                 "/unmute Ada",     "/reports"};
    Community here = start();
    for (int i = 0; i < COUNT_OF(MODERATORS_OWN); i++) {
        // Ada's own game would take a /mute for itself, so each is sent past it.
        Command command;
        assert_true(command_syntax_parse(MODERATORS_OWN[i], &command, &(Text){0}));
        here.ada->chat.count = 0;
        assert_true(session_command(here.ada->session, &command));
        simulation_run(here.simulation, SECOND);
        assert_int_equal(times_heard(here.ada, "Only a moderator"), 1);
    }
    assert_answer(here.simulation, here.ada, " /BAN Big Troll", "Only a moderator");
    assert_answer(here.simulation, here.ada, "/reprot Big Troll", "no command /reprot");
    assert_answer(here.simulation, here.ada, "/", "no command");
    assert_answer(here.simulation, here.ada, "/ready", "no lobby");
    assert_answer(here.simulation, here.ada, "/help", "/report NAME");
    assert_int_equal(times_heard(here.ada, "/ban"), 0);
    assert_answer(here.simulation, here.moderator, "/help", "/ban NAME");
    assert_int_equal(here.troll->chat.count, 0);
    assert_int_equal(here.troll->session->state, SESSION_PLAYING);
    simulation_destroy(here.simulation);
}

TEST(chat_that_starts_with_a_slash_is_neither_passed_on_nor_obeyed) {
    static const char *const LINES[] = {"/report Big Troll is rude", "  /ban Big Troll", "/"};
    Community here = start();
    SimulatedClient *listener =
        join_as(here.simulation, "Listener", (Joiner){.options.hello.mode = MODE_SURVIVAL + 1});
    for (int i = 0; i < COUNT_OF(LINES); i++) {
        assert_true(session_say(here.moderator->session, LINES[i]));
    }
    simulation_run(here.simulation, SECOND);
    assert_int_equal(times_heard(here.moderator, "cannot start with a slash"), COUNT_OF(LINES));
    assert_int_equal(listener->chat.count, 0);
    assert_int_equal(here.troll->session->state, SESSION_PLAYING);
    say(here.simulation, here.moderator, "either/or");
    assert_int_equal(times_heard(listener, "either/or"), 1);
    simulation_destroy(here.simulation);
}

TEST(leaving_is_announced_only_for_those_who_are_not_muted_by_then) {
    Community here = start();
    SimulatedClient *bea = join_as(here.simulation, "Bea", (Joiner){0});
    say(here.simulation, here.moderator, "/mute Big Troll 1h");
    say(here.simulation, here.moderator, "/mute Bea");
    say(here.simulation, here.moderator, "/unmute Bea");
    simulation_leave(here.troll);
    simulation_leave(bea);
    simulation_run(here.simulation, SECOND);
    assert_int_equal(times_heard(here.ada, "Big Troll left."), 0);
    assert_int_equal(times_heard(here.ada, "Bea left."), 1);
    simulation_destroy(here.simulation);
}

TEST(a_report_reaches_only_moderators_even_after_its_subject_has_gone) {
    Community here = start();
    say(here.simulation, here.troll, "something rude");
    here.troll->chat.count = 0;
    assert_answer(here.simulation, here.ada, "/report big troll is rude", "has been saved");
    assert_int_equal(times_heard(here.moderator, "Ada reports in arena 2: Big Troll is rude"), 1);
    assert_int_equal(here.troll->chat.count, 0);
    assert_answer(here.simulation, here.ada, "/report Nobody at all", "has been saved");
    assert_answer(here.simulation, here.ada, "/report third", "has been saved");
    assert_answer(here.simulation, here.ada, "/report fourth", "not sent");
    assert_answer(here.simulation, here.moderator, "/reports", "Ada: Nobody at all");
    assert_int_equal(here.moderator->chat.count, 3);
    simulation_destroy(here.simulation);
}

TEST(a_moderator_mutes_kicks_and_bans_in_any_arena_and_can_lift_them) {
    Community here = start();
    Simulation *simulation = here.simulation;
    Joiner again = {.keys = &here.troll_keys};
    assert_answer(simulation, here.moderator, "/ban Big Troll 2 hours", "A time is one word");
    assert_answer(simulation, here.moderator, "/mute Ada 2 hours", "A time is one word");
    assert_answer(simulation, here.moderator, "/ban Big Troll for 1h", "Nobody here is called");
    assert_answer(simulation, here.moderator, "/ban Mod", "That is you");
    assert_answer(simulation, here.moderator, "/mute Big Troll 1h spam",
                  "Muted Big Troll until 20");
    assert_answer(simulation, here.troll, "hello", "spam");
    assert_answer(simulation, here.troll, "/vote kick Ada", "muted");
    assert_int_equal(times_heard(here.ada, "hello"), 0);
    assert_answer(simulation, here.moderator, "/unmute Big Troll", "Unmuted Big Troll.");
    assert_answer(simulation, here.troll, "hello", "hello");
    say(simulation, here.moderator, "/kick Big Troll");
    assert_int_equal(here.troll->session->refusal, DISCONNECT_KICKED);
    SimulatedClient *back = join_as(simulation, "Big Troll", again);
    assert_answer(simulation, here.moderator, "/ban Big Troll 7d enough",
                  "Banned Big Troll until 20");
    assert_non_null(strstr(back->session->ending.text, "enough"));
    assert_int_equal(join_as(simulation, "Other", again)->session->refusal, DISCONNECT_BANNED);
    assert_answer(simulation, here.moderator, "/unban Ada", "has no ban");
    assert_answer(simulation, here.moderator, "/unban Big Troll", "Unbanned Big Troll.");
    assert_int_equal(join_as(simulation, "Big Troll", again)->session->state, SESSION_PLAYING);
    simulation_destroy(simulation);
}

TEST(throwaway_keys_from_one_address_win_no_vote) {
    Community here = start();
    Simulation *simulation = here.simulation;
    SimulatedClient *extras[5];
    for (int i = 0; i < COUNT_OF(extras); i++) {
        extras[i] = join_as(simulation, text_of("Extra %d", i + 2).text, (Joiner){.address = 66});
    }
    static const char *const QUESTIONS[] = {"/vote kick Ada", "/vote map klein"};
    for (int question = 0; question < COUNT_OF(QUESTIONS); question++) {
        say(simulation, extras[question], QUESTIONS[question]);
        for (int i = 0; i < COUNT_OF(extras); i++) {
            assert_answer(simulation, extras[i], "/yes", "1 of the 2 votes");
        }
        simulation_run(simulation, 30 * SECOND);
    }
    assert_int_equal(times_heard(here.ada, "failed"), 2);
    assert_answer(simulation, extras[2], "/vote kick Ada", "too often");
    assert_int_equal(here.ada->session->state, SESSION_PLAYING);
    simulation_destroy(simulation);
}

TEST(a_majority_of_addresses_removes_a_player_and_chooses_the_next_map) {
    Community here = start();
    Simulation *simulation = here.simulation;
    SimulatedClient *bea = join_as(simulation, "Bea", (Joiner){0});
    SimulatedClient *watcher =
        join_as(simulation, "Watcher", (Joiner){.options.hello.spectator = true});
    say(simulation, here.ada, "/vote kick Big Troll");
    assert_answer(simulation, watcher, "/yes", "who are playing");
    SimulatedClient *late = join_as(simulation, "Late", (Joiner){0});
    assert_answer(simulation, late, "/yes", "were here when it began");
    say(simulation, bea, "/yes");
    assert_int_equal(here.troll->session->refusal, DISCONNECT_KICKED);
    assert_int_not_equal(join_as(simulation, "New key", (Joiner){.address = 66})->session->arena,
                         bea->session->arena);
    say(simulation, here.ada, "/vote map klein");
    assert_answer(simulation, bea, "/yes", "passed");
    simulation_run(simulation, 18 * SECOND);
    assert_int_equal(bea->session->replica->space->map.topology, TOPOLOGY_KLEIN);
    simulation->server->settings.votes = false;
    assert_answer(simulation, bea, "/vote map klein", "turned off");
    simulation_destroy(simulation);
}

TEST(a_list_of_keys_sends_others_away_and_keeps_them_out) {
    Community here = start();
    Access access = {.is_limited = true};
    assert_true(
        key_list_load(&access.allowed, key_text(&here.troll_keys.public).text, "", &(Error){0}));
    moderation_set_access(&here.simulation->server->moderation, &access, here.simulation->now);
    KeyPair keys = key_pair_generate();
    SimulatedClient *stranger = join_as(here.simulation, "Stranger", (Joiner){.keys = &keys});
    assert_non_null(strstr(stranger->session->ending.text, key_text(&keys.public).text));
    assert_int_equal(here.ada->session->refusal, DISCONNECT_BANNED);
    assert_int_equal(here.troll->session->state, SESSION_PLAYING);
    simulation_destroy(here.simulation);
}

TEST(a_term_that_is_not_one_word_is_refused_and_a_ban_for_good_says_so) {
    static const char *const UNCLEAR[] = {"/ban Ada for an hour", "/ban Ada spam, two days",
                                          "/mute Ada until tomorrow", "/ban Ada spam 1.5h"};
    Community here = start();
    for (int i = 0; i < COUNT_OF(UNCLEAR); i++) {
        assert_answer(here.simulation, here.moderator, UNCLEAR[i], "A time is one word");
    }
    assert_answer(here.simulation, here.moderator, "/ban Ada spam", "Banned Ada for good.");
    simulation_destroy(here.simulation);
}

TEST(nothing_that_a_muted_player_types_is_shown) {
    Community here = start();
    Simulation *simulation = here.simulation;
    say(simulation, here.moderator, "/mute Big Troll");
    say(simulation, here.troll, "/report Ada rude words");
    assert_int_equal(times_heard(here.moderator, "Big Troll reports in arena 2: Ada"), 1);
    assert_answer(simulation, here.troll, "/report rude words", "Nobody here is called");
    assert_int_equal(times_heard(here.moderator, "rude"), 0);
    simulation_leave(here.troll);

    Joiner hosting = {.keys = &here.troll_keys,
                      .options.hello = {.opens_private_arena = true, .wants_lobby = true}};
    SimulatedClient *host = join_as(simulation, "Rude words", hosting);
    Joiner invited = {0};
    memcpy(invited.options.hello.code, session_arena_code(host->session), CODE_CAPACITY);
    SimulatedClient *bea = join_as(simulation, "Bea", invited);
    assert_memory_equal(bea->session->room->people[0].name, "Guest ", 6);
    assert_int_equal(times_heard(host, "cannot take a new name"), 1);
    say(simulation, host, "/kick Bea rude words");
    assert_string_equal(bea->session->ending.text, "The host removed you from the room.");
    simulation_destroy(simulation);
}

TEST(those_who_are_still_here_decide_a_vote) {
    Community here = start();
    SimulatedClient *bea = join_as(here.simulation, "Bea", (Joiner){0});
    SimulatedClient *cy = join_as(here.simulation, "Cy", (Joiner){0});
    say(here.simulation, here.ada, "/vote kick Big Troll");
    assert_answer(here.simulation, bea, "/yes", "2 of the 3 votes");
    simulation_leave(cy);
    simulation_run(here.simulation, SECOND);
    assert_int_equal(here.troll->session->refusal, DISCONNECT_KICKED);
    simulation_destroy(here.simulation);
}

RUN_TESTS(cmocka_unit_test(a_term_that_is_not_one_word_is_refused_and_a_ban_for_good_says_so),
          cmocka_unit_test(nothing_that_a_muted_player_types_is_shown),
          cmocka_unit_test(those_who_are_still_here_decide_a_vote),
          cmocka_unit_test(no_command_is_passed_on_and_each_right_is_checked),
          cmocka_unit_test(chat_that_starts_with_a_slash_is_neither_passed_on_nor_obeyed),
          cmocka_unit_test(leaving_is_announced_only_for_those_who_are_not_muted_by_then),
          cmocka_unit_test(a_report_reaches_only_moderators_even_after_its_subject_has_gone),
          cmocka_unit_test(a_moderator_mutes_kicks_and_bans_in_any_arena_and_can_lift_them),
          cmocka_unit_test(throwaway_keys_from_one_address_win_no_vote),
          cmocka_unit_test(a_majority_of_addresses_removes_a_player_and_chooses_the_next_map),
          cmocka_unit_test(a_list_of_keys_sends_others_away_and_keeps_them_out))
