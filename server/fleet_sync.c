#include "server/fleet_sync.h"

#include "arenas/arena_listing.h"
#include "arenas/room_transfer.h"
#include "clients/chat.h"
#include "clients/moderation.h"
#include "system/json_line.h"
#include "system/options.h"
#include "system/text.h"

#include <string.h>

#define INTERVAL (500 * MILLISECOND)
// A code must work at every server by the time that anyone has passed it on.
#define URGENT_INTERVAL (20 * MILLISECOND)

json_t *fleet_sync_describe(const FleetSync *sync) {
    const ClientTable *clients = sync->clients;
    const ServerSettings *settings = clients->settings;
    return json_pack("{sI ss ss ss ss si si si sb ss si so}", "id",
                     (json_int_t)clients->arenas->instance, "name", settings->name, "address",
                     settings->public_address, "socket", settings->public_socket, "version",
                     program_version(), "players", clients->welcomed, "max_players",
                     settings->max_players, "arenas", clients->arenas->count, "draining",
                     clients->draining, "key", sync->key.text, "opened", clients->arenas->opened,
                     "rooms", arena_listing_of_all(clients->arenas));
}

// It is never 0, and changes whenever the description does.
static int revision_of(const Arena *arena) {
    return 1 + arena->generation + (arena->lobby ? arena->lobby->revision : 0) + (arena->heir != 0);
}

static bool has_news(const Arena *arena) {
    return (arena->code[0] || arena->heir) && arena->saved_revision != revision_of(arena);
}

static void take_sanction(ClientTable *clients, const json_t *body, Nanos now) {
    SanctionKind kind = json_field_int(body, "kind") ? SANCTION_MUTE : SANCTION_BAN;
    Sanction sanction = {.expires_unix = json_integer_value(json_object_get(body, "expires"))};
    text_copy_printable(sanction.reason, sizeof sanction.reason, json_field_text(body, "reason"));
    if (target_parse(json_field_text(body, "lift"), &sanction.target)) {
        sanctions_lift(&clients->sanctions[kind], &sanction.target);
    } else if (target_parse(json_field_text(body, "impose"), &sanction.target)) {
        moderation_enforce(clients, kind, &sanction, now);
    }
}

static void take_event(FleetSync *sync, const json_t *event, Nanos now) {
    ClientTable *clients = sync->clients;
    const json_t *body = json_object_get(event, "body");
    uint32_t sender = (uint32_t)json_integer_value(json_object_get(event, "from"));
    sync->last_event = json_integer_value(json_object_get(event, "id"));
    if (sender == clients->fleet.id) {
        return;
    }
    take_sanction(clients, body, now);
    StoreRequest erasure = {.kind = SAVE_ERASURE};
    // This server may have saved something of theirs since.
    if (key_from_text(json_field_text(body, "erase"), &erasure.save_erasure.player) &&
        moderation_forget(clients, &erasure.save_erasure.player, now)) {
        store_add(clients->store, &erasure);
    }
    if (!json_field_is_true(event, "is_fresh")) {
        return;
    }
    if (json_field_text(body, "say")[0]) {
        chat_announce(clients, NULL, json_field_text(body, "say"));
    }
    player_search_take_event(&sync->searches, clients, sender, body, now);
}

static uint64_t membership_of(const json_t *servers) {
    uint64_t sum = 0;
    for (size_t i = 0; i < json_array_size(servers); i++) {
        const json_t *server = json_array_get(servers, i);
        sum += json_field_is_true(server, "draining") ? 0 : mix64(fleet_id_of(server));
    }
    return sum;
}

static void take_servers(FleetSync *sync, json_t *servers) {
    Fleet *fleet = &sync->clients->fleet;
    fleet->revision += membership_of(servers) != membership_of(fleet->servers);
    json_decref(fleet->servers);
    fleet->servers = json_incref(servers);
    for (size_t i = 0; i < json_array_size(servers) && !sync->has_warned_of_key; i++) {
        const json_t *server = json_array_get(servers, i);
        sync->has_warned_of_key = strcmp(json_field_text(server, "key"), sync->key.text) != 0;
        if (sync->has_warned_of_key) {
            log_line("warning: the server at %s has another key, so nobody is sent there; give "
                     "every server the same key-file",
                     json_field_text(server, "address"));
        }
    }
}

static void take_news(const StoreRequest *done) {
    FleetSync *sync = done->context;
    ClientTable *clients = sync->clients;
    const json_t *others = done->sync_fleet.result.fleet;
    bool is_current = others != NULL;
    if (is_current != clients->fleet.is_current) {
        log_line(is_current ? "in touch with the fleet"
                            : "error: the database does not answer, so this server is on its own");
    }
    clients->fleet.is_current = is_current;
    sync->is_waiting = false;
    for (int i = 0; i < clients->arenas->count; i++) {
        Arena *arena = clients->arenas->items[i];
        // A crash of the database may lose what it had taken, so all is said again afterwards.
        arena->saved_revision = is_current ? arena->sent_revision : 0;
        arena->is_handed_over |= is_current && arena->heir && !has_news(arena);
    }
    if (is_current) {
        take_servers(sync, json_object_get(others, "servers"));
    }
    const json_t *events = json_object_get(others, "events");
    for (size_t i = 0; i < json_array_size(events); i++) {
        take_event(sync, json_array_get(events, i), clock_now());
    }
}

static void send_news(FleetSync *sync) {
    ClientTable *clients = sync->clients;
    json_t *codes = json_array();
    json_t *changed = json_object();
    for (int i = 0; i < clients->arenas->count; i++) {
        Arena *arena = clients->arenas->items[i];
        if (arena->code[0]) {
            json_array_append_new(codes, json_string(arena->code));
        }
        if (has_news(arena)) {
            json_object_set_new(
                changed,
                arena->code[0] ? arena->code
                               : room_transfer_key(arena_manager_id(clients->arenas, arena)).text,
                room_transfer_describe(arena));
            arena->sent_revision = revision_of(arena);
        }
    }
    json_decref(clients->fleet.own);
    clients->fleet.own = fleet_sync_describe(sync);
    json_t *news = json_pack("{sO so so sI}", "state", clients->fleet.own, "codes", codes,
                             "changed_rooms", changed, "last_event", (json_int_t)sync->last_event);
    store_add(clients->store,
              &(StoreRequest){.kind = SYNC_FLEET,
                              .sync_fleet.heartbeat_json = json_dumps(news, JSON_COMPACT),
                              .reply = take_news,
                              .context = sync});
    json_decref(news);
}

void fleet_sync_update(FleetSync *sync, Nanos now) {
    const ClientTable *clients = sync->clients;
    if (!clients->fleet.id) {
        return;
    }
    player_search_expire(&sync->searches, now);
    bool is_urgent = clients->fleet.is_current &&
                     (sync->opened != clients->arenas->opened ||
                      clients->draining != json_field_is_true(clients->fleet.own, "draining"));
    if (!sync->is_waiting && now - sync->last_sent >= (is_urgent ? URGENT_INTERVAL : INTERVAL)) {
        sync->is_waiting = true;
        sync->last_sent = now;
        sync->opened = clients->arenas->opened;
        send_news(sync);
    }
}

void fleet_sync_leave(FleetSync *sync) {
    ClientTable *clients = sync->clients;
    if (clients->fleet.id) {
        store_add(clients->store, &(StoreRequest){.kind = LEAVE_FLEET});
        player_search_expire(&sync->searches, INT64_MAX);
        json_decref(clients->fleet.own);
        json_decref(clients->fleet.servers);
        clients->fleet = (Fleet){0};
    }
}
