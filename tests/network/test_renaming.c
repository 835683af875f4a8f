// Changing a name, colour or skin during a game.
#include "support/talking.h"

#include <string.h>

static const Joiner HOSTING = {.options.hello = {.opens_private_arena = true, .wants_lobby = true}};

static Simulation *start(void) {
    return simulation_create(
        stock_space("torus"),
        (ServerSettings){.votes = true, .game = {.bots = 8, .round_seconds = 60}, .seed = 3});
}

static const Profile *seen_by(const SimulatedClient *viewer, const SimulatedClient *player) {
    return &viewer->session->replica->match.players[player->session->seat].profile;
}

// A name that the tally lacks gets an empty line.
static RoomTallyLine tally_line(const SimulatedClient *viewer, const char *name) {
    const RoomDescription *room = viewer->session->room;
    for (int i = 0; i < room->tally_count; i++) {
        if (strcmp(room->tally[i].profile.name, name) == 0) {
            return room->tally[i];
        }
    }
    return (RoomTallyLine){0};
}

TEST(a_new_name_and_look_show_in_the_room_the_match_and_the_tally_and_keep_the_wins) {
    Simulation *simulation = start();
    SimulatedClient *ada = join_as(simulation, "Ada", HOSTING);
    Joiner watching = {.options.hello.spectator = true};
    memcpy(watching.options.hello.code, session_arena_code(ada->session), CODE_CAPACITY);
    SimulatedClient *bea = join_as(simulation, "Bea", watching);
    say(simulation, ada, "/set round-seconds 10");
    say(simulation, ada, "/set bots 0");
    say(simulation, ada, "/start");
    simulation_run(simulation, 14 * SECOND);
    assert_int_equal(tally_line(bea, "Ada").wins, 1);

    session_command(ada->session,
                    &(Command){COMMAND_SET_PROFILE, .name = " Lady  Ada", .colour = 6, .skin = 2});
    simulation_run(simulation, SECOND);
    assert_int_equal(times_heard(bea, "Ada is now called Lady Ada."), 1);
    assert_string_equal(bea->session->room->people[0].name, "Lady Ada");
    assert_string_equal(ada->session->options.hello.name, "Lady Ada");
    const Profile shown[] = {*seen_by(bea, ada), tally_line(bea, "Lady Ada").profile};
    for (int i = 0; i < COUNT_OF(shown); i++) {
        assert_string_equal(shown[i].name, "Lady Ada");
        assert_int_equal(shown[i].colour, 5);
        assert_int_equal(shown[i].skin, 2);
    }
    simulation_run(simulation, 20 * SECOND);
    assert_int_equal(bea->session->room->tally_count, 1);
    assert_int_equal(tally_line(bea, "Lady Ada").wins, 2);
    assert_answer(simulation, bea, "/name Beatrice", "You are now called Beatrice.");
    assert_int_equal(ada->session->desyncs + bea->session->desyncs, 0);
    simulation_destroy(simulation);
}

TEST(a_new_name_obeys_the_rules_for_joining_and_is_then_its_owners) {
    Simulation *simulation = start();
    simulation_leave(join_as(simulation, "Olive", (Joiner){0}));
    SimulatedClient *ada = join_as(simulation, "Ada", (Joiner){0});
    SimulatedClient *bea = join_as(simulation, "Bea", (Joiner){0});
    assert_answer(simulation, bea, "/name ADA", "Someone else here has the name");
    assert_answer(simulation, bea, "/name 0live", "Someone else here has the name");
    session_command(bea->session, &(Command){COMMAND_SET_PROFILE, .name = "  "});
    simulation_run(simulation, SECOND);
    assert_int_equal(times_heard(bea, "That name cannot be used"), 1);
    assert_string_equal(seen_by(ada, bea)->name, "Bea");

    assert_answer(simulation, bea, "/name Cleo", "You are now called Cleo.");
    assert_answer(simulation, bea, "/name Bea", "You are now called Bea.");
    assert_int_equal(join_as(simulation, "cleo", (Joiner){0})->session->refusal, DISCONNECT_NAME);
    assert_answer(simulation, bea, "/name Dot", "You are now called Dot.");
    assert_answer(simulation, bea, "/name Eve", "too often");
    assert_string_equal(seen_by(ada, bea)->name, "Dot");

    SimulatedClient *bot = join_as(simulation, "Robot", (Joiner){.options.hello.bot = true});
    assert_answer(simulation, bot, "/name Android", "A bot cannot");
    simulation_destroy(simulation);
}

TEST(of_two_who_ask_for_one_name_at_once_only_one_gets_it_and_both_stay) {
    Simulation *simulation = start();
    SimulatedClient *ada = join_as(simulation, "Ada", (Joiner){0});
    SimulatedClient *bea = join_as(simulation, "Bea", (Joiner){0});
    session_command(ada->session, &(Command){COMMAND_SET_PROFILE, .name = "Cleo"});
    say(simulation, bea, "/name Cleo");
    assert_int_equal(times_heard(ada, "You are now") + times_heard(bea, "You are now"), 1);
    assert_int_equal(times_heard(ada, "Someone else") + times_heard(bea, "Someone else"), 1);
    assert_true(ada->session->state == SESSION_PLAYING && bea->session->state == SESSION_PLAYING);
    simulation_destroy(simulation);
}

TEST(a_new_name_sheds_no_hiding_vote_or_mute) {
    Simulation *simulation = start();
    KeyPair keys = key_pair_generate();
    SimulatedClient *ada = join_as(simulation, "Ada", (Joiner){0});
    SimulatedClient *bea = join_as(simulation, "Bea", (Joiner){0});
    SimulatedClient *troll = join_as(simulation, "Troll", (Joiner){.keys = &keys});
    say(simulation, troll, "boo");
    say(simulation, ada, "/mute Troll");
    say(simulation, troll, "/name Angel");
    say(simulation, troll, "boo");
    assert_int_equal(times_heard(ada, "boo"), 0);

    Sanction mute = {.target = {.is_key = true, .key = keys.public}};
    say(simulation, ada, "/vote kick Troll");
    assert_answer(simulation, troll, "/name Saint", "You are now called Saint.");
    moderation_enforce(&simulation->server->moderation, SANCTION_MUTE, &mute, simulation->now);
    assert_answer(simulation, troll, "/name Read This", "while you are muted");
    assert_string_equal(seen_by(ada, troll)->name, "Saint");
    say(simulation, bea, "/yes");
    assert_int_equal(troll->session->refusal, DISCONNECT_KICKED);
    simulation_destroy(simulation);
}

TEST(a_server_cannot_give_a_name_that_was_not_asked_for) {
    Simulation *simulation = start();
    SimulatedClient *ada = join_as(simulation, "Ada", (Joiner){0});
    const Member *member = simulation->server->rooms.items[0]->members[0];
    TELL(member, NOTICE_YOU_ARE_RENAMED, .name = "Fool");
    simulation_run(simulation, SECOND);
    assert_string_equal(ada->session->options.hello.name, "Ada");

    session_command(ada->session, &(Command){COMMAND_SET_PROFILE, .name = "  "});
    TELL(member, NOTICE_YOU_ARE_RENAMED, .name = "  ");
    TELL(member, NOTICE_YOU_ARE_RENAMED, .name = "");
    simulation_run(simulation, SECOND);
    assert_string_equal(ada->session->options.hello.name, "Ada");
    assert_int_equal(times_heard(ada, "You are now"), 0);
    simulation_destroy(simulation);
}

TEST(an_old_name_still_means_its_player_after_more_names_or_leaving) {
    for (int leaves = 0; leaves <= 1; leaves++) {
        Simulation *simulation = start();
        SimulatedClient *ada = join_as(simulation, "Ada", HOSTING);
        Joiner invited = {0};
        memcpy(invited.options.hello.code, session_arena_code(ada->session), CODE_CAPACITY);
        SimulatedClient *bea = join_as(simulation, "Bea", invited);
        KeyPair keys = key_pair_generate();
        invited.keys = &keys;
        SimulatedClient *troll = join_as(simulation, "Bea Two", invited);
        assert_answer(simulation, troll, "/name Angel", "You are now called Angel.");
        if (leaves) {
            simulation_leave(troll);
            simulation_run(simulation, SECOND);
        } else {
            assert_answer(simulation, troll, "/name Saint", "You are now called Saint.");
        }
        say(simulation, ada, "/kick Bea Two");
        assert_int_equal(bea->session->state, SESSION_PLAYING);
        if (leaves) {
            troll = join_as(simulation, "Angel", invited);
        }
        assert_int_equal(troll->session->refusal, DISCONNECT_KICKED);
        simulation_destroy(simulation);
    }
}

TEST(a_bot_gives_up_a_colour_and_colours_cannot_flash) {
    Simulation *simulation = start();
    SimulatedClient *ada = join_as(simulation, "Ada", (Joiner){0});
    for (int colour = 1; colour <= COLOUR_COUNT; colour++) {
        session_command(ada->session, &(Command){COMMAND_SET_PROFILE, .colour = colour});
    }
    simulation_run(simulation, SECOND);
    assert_int_equal(seen_by(ada, ada)->colour, 3);
    assert_int_equal(times_heard(ada, "too fast"), COLOUR_COUNT - 4);
    simulation_destroy(simulation);
}

RUN_TESTS(cmocka_unit_test(
              a_new_name_and_look_show_in_the_room_the_match_and_the_tally_and_keep_the_wins),
          cmocka_unit_test(a_new_name_obeys_the_rules_for_joining_and_is_then_its_owners),
          cmocka_unit_test(of_two_who_ask_for_one_name_at_once_only_one_gets_it_and_both_stay),
          cmocka_unit_test(a_new_name_sheds_no_hiding_vote_or_mute),
          cmocka_unit_test(a_server_cannot_give_a_name_that_was_not_asked_for),
          cmocka_unit_test(an_old_name_still_means_its_player_after_more_names_or_leaving),
          cmocka_unit_test(a_bot_gives_up_a_colour_and_colours_cannot_flash))
