// Messages from up to four clients, into the real server.
#include "harness/script.h"
#include "server/server.h"

#include <assert.h>
#include <sched.h>
#include <stdlib.h>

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
    ServerSettings settings = {
        .bots = 1,
        .arena_size = 2,
        .max_players = 3,
        .per_address = {2},
        .round_seconds = {2, 2, 0, 4, 4},
        // It is left to the input whether the server can be paused, and which options are on.
        .solo = size % 2,
        .one_room = size & 16,
        .votes = true,
        .rooms = {{"R", .bots = 1, .arena_size = 3, .round_seconds = 2}},
        .room_count = 1};
    for (int mode = 0; mode < MODE_COUNT; mode++) {
        settings.options[mode] = (MatchOptions){size & 2, size & 4, size & 8 ? 2 : 0};
    }
    Server *server = server_create(&settings, &catalog, &script.transport, &state);
    Access access = {0};
    key_list_load(&access.moderators, key_text(&(Key){{0}}).text, "", &error);
    server_set_access(server, &access, 0);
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
