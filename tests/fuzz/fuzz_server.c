// Messages from up to four clients, into the real server.
#include "harness/script.h"
#include "server/update.h"

#include <assert.h>
#include <sched.h>
#include <stdlib.h>

// The size of the input chooses whether the server can be paused, and which options are on.
static ServerSettings settings_for(size_t size) {
    ServerSettings settings = {
        .game = {.bots = 1, .seats = 2, .first_to = 3},
        .max_players = 3,
        .per_address = {.players = 2},
        .solo = size % 2,
        .one_room = size & 16,
        .votes = true,
        .standing_rooms = {{.name = "R",
                            .settings = {.bots = 1, .seats = 3, .round_seconds = 2, .first_to = 3},
                            .is_offered = true}},
        .standing_room_count = 1};
    static const int ROUND_SECONDS[MODE_COUNT] = {
        [MODE_ARENA] = 2, [MODE_SURVIVAL] = 2, [MODE_TERRITORY] = 4, [MODE_TRAILS] = 4};
    for (int mode = 0; mode < MODE_COUNT; mode++) {
        settings.modes[mode] = (RoomSettings){.round_seconds = ROUND_SECONDS[mode],
                                              .cutting = size & 2,
                                              .handed_fruit = size & 4,
                                              .teams = size & 8 ? 2 : 0};
        settings.offers_mode[mode] = true;
    }
    return settings;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Error error;
    if (!keys_start(&error)) {
        abort();
    }
    MapCatalog catalog = {0};
    LoadedMap *loaded = loaded_map_create(script_space(SCRIPT_MAP), "test");
    rotation_add(&catalog.rotations[MODE_ARENA], loaded);
    rotation_add(&catalog.rotations[MODE_SURVIVAL], loaded_map_hold(loaded));
    rotation_add(&catalog.rotations[MODE_TERRITORY], loaded_map_hold(loaded));
    rotation_add(&catalog.rotations[MODE_TRAILS], loaded_map_hold(loaded));
    Space *renamed = script_space(SCRIPT_MAP);
    renamed->map.name[0]++;
    rotation_add(&catalog.rotations[MODE_SURVIVAL], loaded_map_create(renamed, "again"));
    rotation_add(&catalog.rotations[ROTATION_OF_CHOICES],
                 loaded_map_hold(catalog.rotations[MODE_SURVIVAL].maps[1]));
    rotation_add(&catalog.rotations[FIRST_ROOM_ROTATION], loaded_map_hold(loaded));
    rotation_add(&catalog.rotations[MODE_QUEST],
                 loaded_map_create(script_space(SCRIPT_QUEST), "first"));
    rotation_add(&catalog.rotations[MODE_QUEST],
                 loaded_map_create(script_space(SCRIPT_QUEST), "next"));
    static const char CAMPAIGN[] = "[{\"id\":\"first\"}]";
    bytes_append(&catalog.campaign, CAMPAIGN, sizeof CAMPAIGN);
    ScriptTransport script = script_transport(data, size, SCRIPT_PEERS);
    ServerState state = {.store = store_start(database_open(":memory:", &error), NULL)};
    ServerSettings settings = settings_for(size);
    Server *server = server_create(&settings, &catalog, &script.transport, &state);
    Access access = {0};
    key_list_load(&access.moderators, key_text(&(Key){{0}}).text, "", &error);
    moderation_set_access(&server->moderation, &access, 0);
    for (Nanos now = SECOND; !script_is_over(&script); now += 3 * TICK_NANOS) {
        // So that an input gets its answers at the same point each time.
        while (store_outstanding(state.store) > 0) {
            sched_yield();
        }
        server_update(server, now);
        assert(server->status.players >= 0 && server->status.players <= settings.max_players);
    }
    server_disconnect_all(server);
    server_destroy(server);
    bool stored = server_state_close(&state, &error);
    assert(stored);
    return 0;
}
