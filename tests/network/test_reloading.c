// What a reload changes in the rooms that are open.
#include "support/talking.h"

#include <string.h>

// The map's text is that of a stock map, and it passes for the contents of `file`.
static LoadedMap *map_in_file(const char *stock, const char *file) {
    LoadedMap *loaded = loaded_map_create(stock_space(stock), file);
    loaded->source = key_from_hash(file, strlen(file));
    return loaded;
}

static void reload(Simulation *simulation, RoomSettings standing, const char *stock,
                   const char *file) {
    ServerSettings settings = simulation->server->settings;
    settings.standing_room_count = 1;
    settings.standing_rooms[0] =
        (RoomTemplate){.name = "Hall", .settings = standing, .is_offered = true};
    MapCatalog catalog = {0};
    rotation_add(&catalog.rotations[MODE_ARENA], map_in_file(stock, file));
    rotation_add(&catalog.rotations[FIRST_ROOM_ROTATION], map_in_file(stock, file));
    server_reconfigure(simulation->server, &settings, &catalog);
}

static const RoomSettings HALL = {.seats = 8, .bots = 2, .round_seconds = 5};

TEST(a_standing_room_takes_its_new_mode_options_and_map_together_at_its_next_round) {
    Simulation *simulation = simulation_create(stock_space("torus"), (ServerSettings){0});
    reload(simulation, HALL, "torus", "old");
    const Session *ada =
        join_as(simulation, "Ada", (Joiner){.options.hello.room = "Hall"})->session;
    RoomSettings changed = {.mode = MODE_TERRITORY,
                            .teams = 2,
                            .speed = SPEED_FAST,
                            .seats = 8,
                            .bots = 2,
                            .round_seconds = 60};
    reload(simulation, changed, "klein", "new");
    simulation_run(simulation, SECOND);
    assert_true(ada->replica->match.playing && ada->replica->match.mode == MODE_ARENA);
    simulation_run(simulation, 20 * SECOND);
    const Match *match = &ada->replica->match;
    assert_true(match->playing && match->round == 2);
    assert_int_equal(match->mode, MODE_TERRITORY);
    assert_true(match->options.teams == 2 && match->speed == SPEED_FAST);
    assert_int_equal(ada->replica->space->map.topology, TOPOLOGY_KLEIN);
    assert_int_equal(ada->desyncs + ada->rejoins, 0);
    simulation_destroy(simulation);
}

TEST(an_edited_map_reaches_a_waiting_lobby_and_stays_for_its_later_rounds) {
    Simulation *simulation =
        simulation_create(stock_space("torus"), (ServerSettings){.game.round_seconds = 5});
    reload(simulation, HALL, "torus", "mine");
    SimulatedClient *ada =
        join_as(simulation, "Ada",
                (Joiner){.options.hello = {.opens_private_arena = true, .wants_lobby = true}});
    reload(simulation, HALL, "klein", "mine");
    simulation_run(simulation, SECOND);
    assert_int_equal(ada->session->replica->space->map.topology, TOPOLOGY_KLEIN);
    say(simulation, ada, "/start");
    simulation_run(simulation, 20 * SECOND);
    assert_int_equal(ada->session->replica->match.round, 2);
    assert_int_equal(ada->session->replica->space->map.topology, TOPOLOGY_KLEIN);
    simulation_destroy(simulation);
}

RUN_TESTS(
    cmocka_unit_test(a_standing_room_takes_its_new_mode_options_and_map_together_at_its_next_round),
    cmocka_unit_test(an_edited_map_reaches_a_waiting_lobby_and_stays_for_its_later_rounds))
