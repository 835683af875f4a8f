#include "harness/small_server.h"

#include "server/update.h"

#include <assert.h>
#include <stdlib.h>
#include <unistd.h>

// The variant chooses whether the server can be paused, and which options are on.
static ServerSettings settings_for(size_t variant) {
    ServerSettings settings = {
        .game = {.bots = 1, .seats = 2, .first_to = 3},
        .max_players = 3,
        .per_address = {.players = 2},
        .solo = variant % 2,
        .one_room = variant & 16,
        .votes = true,
        .host_maps = true,
        .standing_rooms = {{.name = "R",
                            .settings = {.bots = 1, .seats = 3, .round_seconds = 2, .first_to = 3},
                            .is_offered = true}},
        .standing_room_count = 1};
    if (variant % VARIANTS_PER_PASSWORD == VARIANTS_PER_PASSWORD - 1) {
        settings.password[0] = 'p';
    }
    static const int ROUND_SECONDS[MODE_COUNT] = {
        [MODE_ARENA] = 2, [MODE_SURVIVAL] = 2, [MODE_TERRITORY] = 4, [MODE_TRAILS] = 4};
    for (int mode = 0; mode < MODE_COUNT; mode++) {
        settings.modes[mode] = (RoomSettings){.round_seconds = ROUND_SECONDS[mode],
                                              .cutting = variant & 2,
                                              .handed_fruit = variant & 4,
                                              .teams = variant & 8 ? 2 : 0};
        settings.offers_mode[mode] = true;
    }
    return settings;
}

static MapCatalog small_catalog(void) {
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
    return catalog;
}

void small_server_start(SmallServer *small, Payload script, size_t variant) {
    Error error;
    if (!keys_start(&error)) {
        abort();
    }
    *small = (SmallServer){.script = script_transport(script.data, script.size, SCRIPT_PEERS),
                           .state = {.store = store_start(database_open(":memory:", &error), NULL)},
                           .now = SECOND};
    ServerSettings settings = settings_for(variant);
    MapCatalog catalog = small_catalog();
    small->server = server_create(&settings, &catalog, &small->script.transport, &small->state);
    Access access = {0};
    key_list_load(&access.moderators, key_text(&(Key){{0}}).text, "", &error);
    moderation_set_access(&small->server->moderation, &access, 0);
}

void small_server_update(SmallServer *small) {
    // An input must get its answers at the same point each time.
    Server *server = small->server;
    while (store_outstanding(small->state.store) > 0 || host_maps_is_at_work(&server->host_maps)) {
        usleep(50);
    }
    server_update(server, small->now);
    small->now += 3 * TICK_NANOS;
    assert(server->status.players >= 0 && server->status.players <= server->settings.max_players);
}

void small_server_stop(SmallServer *small) {
    server_disconnect_all(small->server);
    server_destroy(small->server);
    bool stored = server_state_close(&small->state, &(Error){0});
    assert(stored);
}
