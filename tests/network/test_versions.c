// Each client is seated only where it can follow, and files take the lowest version that holds
// them.
#include "mapfile/map_parser.h"
#include "protocol/player_codec.h"
#include "replay/playback.h"
#include "replay/recording.h"
#include "support/simulation.h"

// `folds` came with version 2.
static Space *newer_space(void) {
    return open_space(TOPOLOGY_TORUS, 24, 24, "folds = no\n");
}

static Session *join(Simulation *simulation, int version, Mode mode) {
    Session *session =
        simulation_join(simulation, (Joiner){{{1, version, .mode = (int)mode + 1}}})->session;
    simulation_run(simulation, SECOND);
    return session;
}

static void assert_told_to_upgrade(const Session *session) {
    assert_int_equal(session->state, SESSION_ENDED);
    assert_int_equal(session->refusal, DISCONNECT_VERSION);
    assert_non_null(strstr(session->ending.text, "upgrade"));
}

TEST(an_old_client_is_kept_out_of_a_rotation_with_a_newer_map_and_plays_elsewhere) {
    Simulation *simulation = simulation_create(stock_space("torus"), (ServerSettings){0});
    rotation_add(&simulation->server->arenas.catalog.rotations[MODE_SURVIVAL],
                 loaded_map_create(newer_space(), "newer"));
    assert_told_to_upgrade(join(simulation, 1, MODE_SURVIVAL));
    assert_int_equal(simulation->server->arenas.opened, 0);
    assert_int_equal(join(simulation, 2, MODE_SURVIVAL)->state, SESSION_PLAYING);
    assert_told_to_upgrade(join(simulation, 1, MODE_SURVIVAL));
    assert_int_equal(join(simulation, 1, MODE_ARENA)->state, SESSION_PLAYING);
    simulation_destroy(simulation);
}

TEST(an_old_client_is_never_sent_a_map_that_it_cannot_read) {
    Simulation *simulation = simulation_create(stock_space("torus"), (ServerSettings){0});
    Session *old = join(simulation, 1, MODE_ARENA);
    Session *current = join(simulation, 2, MODE_ARENA);
    assert_int_equal(old->state, SESSION_PLAYING);
    LoadedMap *newer = loaded_map_create(newer_space(), "newer");
    arena_change_map(simulation->server->arenas.items[0], newer, simulation->state.store);
    loaded_map_release(newer);
    simulation_run(simulation, SECOND);
    assert_told_to_upgrade(old);
    assert_true(old->replica->space->map.folds);
    assert_told_to_upgrade(join(simulation, 1, MODE_ARENA));
    assert_int_equal(current->state, SESSION_PLAYING);
    assert_false(current->replica->space->map.folds);
    assert_int_equal(current->desyncs, 0);
    simulation_destroy(simulation);
}

static void assert_versions(Space *space, int version) {
    Arena *arena = lone_arena(space, &(ServerSettings){.arena_size = 2});
    char line[32];
    snprintf(line, sizeof line, "version = %d\n", version);
    assert_non_null(memmem(arena->map->text.data, arena->map->text.size, line, strlen(line)));
    Bytes replay = {0};
    recording_add_header(&replay, &arena->referee.match);
    assert_int_equal(replay.data[strlen(REPLAY_MARK)], version);
    bytes_free(&replay);
    arena_destroy(arena);
}

TEST(maps_and_replays_take_the_lowest_version_that_holds_them) {
    for (int i = 0; i < COUNT_OF(STOCK_ARENAS); i++) {
        assert_versions(stock_space(STOCK_ARENAS[i]), 1);
    }
    assert_versions(open_space(TOPOLOGY_TORUS, 24, 24, "version = 2\nfolds = yes\n"), 1);
    assert_versions(newer_space(), 2);
}

TEST(a_skin_from_a_later_release_shows_as_plain) {
    for (int skin = PROTOCOL_1_SKINS - 1; skin <= PROTOCOL_1_SKINS; skin++) {
        Bytes bytes = {0};
        player_encode(&(Profile){"Ada", .skin = skin}, &(Tally){0}, &bytes);
        Reader reader = reader_of(bytes.data, bytes.size);
        Player player;
        player_decode(&reader, &player.profile, &player.tally);
        assert_false(reader.failed);
        assert_int_equal(player.profile.skin, skin < PROTOCOL_1_SKINS ? skin : 0);
        bytes_free(&bytes);
    }
}

TEST(the_status_tells_which_modes_are_offered) {
    Simulation *simulation =
        simulation_create(stock_space("torus"), (ServerSettings){.withheld[MODE_SURVIVAL] = true});
    ServerStatus status = simulation->server->status;
    for (int version = 2; version >= 1; version--) {
        Bytes answer = {0};
        uint32_t token = 0;
        status.newest_version = version;
        status_encode_answer(1, &status, &answer);
        ServerStatus heard;
        // An answer of version 1 ends before the modes.
        assert_true(status_decode_answer((Payload){answer.data, answer.size - (version == 1)},
                                         &token, &heard));
        assert_int_equal(heard.modes >> MODE_SURVIVAL & 1, version == 1);
        assert_true(heard.modes >> MODE_QUEST & 1);
        bytes_free(&answer);
    }
    simulation_destroy(simulation);
}

RUN_TESTS(
    cmocka_unit_test(an_old_client_is_kept_out_of_a_rotation_with_a_newer_map_and_plays_elsewhere),
    cmocka_unit_test(an_old_client_is_never_sent_a_map_that_it_cannot_read),
    cmocka_unit_test(maps_and_replays_take_the_lowest_version_that_holds_them),
    cmocka_unit_test(a_skin_from_a_later_release_shows_as_plain),
    cmocka_unit_test(the_status_tells_which_modes_are_offered))
