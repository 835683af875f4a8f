// A command that is sent twice, as by a double click, leaves things as sending it once does.
#include "fleet/room_transfer.h"
#include "session/command_syntax.h"
#include "support/talking.h"

typedef struct {
    Simulation *simulation;
    // These four share a room. The first is its host, if it has a lobby.
    SimulatedClient *first;
    SimulatedClient *ada;
    SimulatedClient *second_ada;
    SimulatedClient *bea;
    // The moderator is in another room.
    SimulatedClient *moderator;
} Gathering;

static Gathering start(bool has_lobby) {
    Simulation *simulation =
        simulation_create(stock_space("torus"), (ServerSettings){.votes = true, .seed = 1});
    rotation_add(&simulation->server->rooms.catalog.rotations[ROTATION_OF_CHOICES],
                 loaded_map_create(stock_space("klein"), "klein"));
    KeyPair keys = key_pair_generate();
    Access access = {0};
    assert_true(key_list_load(&access.moderators, key_text(&keys.public).text, "", &(Error){0}));
    moderation_set_access(&simulation->server->moderation, &access, simulation->now);
    Gathering here = {.simulation = simulation};
    here.first = join_as(
        simulation, "First",
        (Joiner){.options.hello = {.opens_private_arena = has_lobby, .wants_lobby = has_lobby}});
    Joiner friend = {0};
    memcpy(friend.options.hello.code, session_arena_code(here.first->session), CODE_CAPACITY);
    here.ada = join_as(simulation, "Ada", friend);
    here.second_ada = join_as(simulation, "Ada 2", friend);
    here.bea = join_as(simulation, "Bea", friend);
    here.moderator = join_as(simulation, "Mod",
                             (Joiner){.keys = &keys, .options.hello.mode = MODE_SURVIVAL + 1});
    return here;
}

static const Room *first_room(const Gathering *here) {
    return here->simulation->server->rooms.items[0];
}

// All that a command can change. The caller frees it.
static char *describe(const Gathering *here) {
    const Room *room = first_room(here);
    const Sanctions *sanctions = here->simulation->state.sanctions;
    json_t *members = json_array();
    for (int i = 0; i < room->member_count; i++) {
        const Member *member = room->members[i];
        json_array_append_new(members, json_pack("[s b b]", member->hello.name, member->ready,
                                                 member_is_host(member)));
    }
    json_t *choices = json_array();
    for (int i = 0; i < room->vote.count; i++) {
        json_array_append_new(choices, json_integer(room->vote.voters[i].choice));
    }
    json_t *all =
        json_pack("[o o o I s? i i]", room_transfer_describe(room), members, choices,
                  (json_int_t)room->vote.ends, room->voted_map ? room->voted_map->id : NULL,
                  sanctions[SANCTION_MUTE].count, sanctions[SANCTION_BAN].count);
    char *text = json_dumps(all, JSON_COMPACT);
    json_decref(all);
    return text;
}

static char *send_and_describe(const Gathering *here, SimulatedClient *sender,
                               const Command *command) {
    assert_true(session_command(sender->session, command));
    simulation_run(here->simulation, SECOND / 2);
    return describe(here);
}

static void assert_command_acts_once(const Gathering *here, SimulatedClient *sender,
                                     const Command *command) {
    char *before = describe(here);
    char *once = send_and_describe(here, sender, command);
    char *twice = send_and_describe(here, sender, command);
    assert_string_not_equal(once, before);
    assert_string_equal(twice, once);
    free(before);
    free(once);
    free(twice);
}

static void assert_acts_once(const Gathering *here, SimulatedClient *sender, const char *line) {
    Command command;
    assert_true(command_syntax_parse(line, &command, &(Text){0}));
    assert_command_acts_once(here, sender, &command);
}

TEST(ready_and_the_hosts_choices) {
    Gathering here = start(true);
    assert_command_acts_once(&here, here.ada, &(Command){.kind = COMMAND_READY, .value = 1});
    assert_command_acts_once(&here, here.ada, &(Command){.kind = COMMAND_READY, .value = 0});
    assert_acts_once(&here, here.first, "/set mode territory");
    assert_acts_once(&here, here.first, "/set cutting yes");
    assert_acts_once(&here, here.first, "/set bots 2");
    assert_acts_once(&here, here.first, "/set maps klein, test");
    assert_acts_once(&here, here.first, "/host Bea");
    assert_true(here.bea->session->room->own.host);
    simulation_destroy(here.simulation);
}

TEST(start_and_lobby) {
    Gathering here = start(true);
    const Match *match = simulation_match(here.simulation);
    assert_acts_once(&here, here.first, "/start");
    Tick round_begins = match->phase_ends;
    say(here.simulation, here.first, "/start");
    assert_int_equal(match->phase_ends, round_begins);
    simulation_run(here.simulation, 2 * SECOND);
    assert_true(match->playing);
    assert_acts_once(&here, here.first, "/lobby");
    assert_int_equal(times_heard(here.ada, "has stopped the round"), 1);
    simulation_destroy(here.simulation);
}

TEST(a_hosts_kick_by_id_and_by_a_name_that_starts_with_another) {
    Gathering here = start(true);
    assert_command_acts_once(
        &here, here.first,
        &(Command){.kind = COMMAND_KICK, .player = here.bea->session->room->own.id});
    assert_int_equal(here.bea->session->refusal, DISCONNECT_KICKED);
    assert_acts_once(&here, here.first, "/kick Ada 2");
    assert_int_equal(here.second_ada->session->refusal, DISCONNECT_KICKED);
    assert_int_equal(here.ada->session->state, SESSION_PLAYING);
    simulation_destroy(here.simulation);
}

TEST(a_moderators_commands_from_another_room) {
    Gathering here = start(false);
    assert_acts_once(&here, here.moderator, "/mute Bea 1h");
    assert_acts_once(&here, here.moderator, "/unmute Bea");
    assert_acts_once(&here, here.moderator, "/ban Bea 1h");
    assert_acts_once(&here, here.moderator, "/unban Bea");
    assert_acts_once(&here, here.moderator, "/kick Ada 2");
    assert_int_equal(here.second_ada->session->refusal, DISCONNECT_KICKED);
    assert_int_equal(here.ada->session->state, SESSION_PLAYING);
    simulation_destroy(here.simulation);
}

TEST(votes) {
    Gathering here = start(false);
    assert_acts_once(&here, here.first, "/vote map klein");
    assert_acts_once(&here, here.ada, "/yes");
    assert_acts_once(&here, here.second_ada, "/no");
    assert_acts_once(&here, here.bea, "/yes");
    assert_string_equal(first_room(&here)->voted_map->id, "klein");
    assert_acts_once(&here, here.bea, "/vote kick Ada 2");
    assert_acts_once(&here, here.ada, "/yes");
    assert_acts_once(&here, here.first, "/yes");
    assert_int_equal(here.second_ada->session->refusal, DISCONNECT_KICKED);
    simulation_destroy(here.simulation);
}

RUN_TESTS(cmocka_unit_test(ready_and_the_hosts_choices), cmocka_unit_test(start_and_lobby),
          cmocka_unit_test(a_hosts_kick_by_id_and_by_a_name_that_starts_with_another),
          cmocka_unit_test(a_moderators_commands_from_another_room), cmocka_unit_test(votes))
