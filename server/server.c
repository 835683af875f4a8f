#include "server/server.h"

#include "arenas/arena_manager.h"
#include "base/alloc.h"
#include "clients/chat.h"
#include "clients/clients.h"
#include "clients/store_replies.h"
#include "server/drain.h"
#include "system/log.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

// After a longer stall an arena carries on from where it was, since nobody could steer meanwhile.
#define MOST_CATCH_UP (4 * TICK_NANOS)

Server *server_create(const ServerSettings *settings, const MapCatalog *catalog,
                      Transport *transport, Store *store, NameOwners owners) {
    Server *server = alloc_zeroed(1, sizeof *server);

    server->transport = transport;
    server->store = store;
    server->clients = alloc_zeroed((size_t)transport->peer_capacity, sizeof(Client));
    server->service_times = alloc_zeroed((size_t)transport->peer_capacity, sizeof(Nanos));
    server->ai.random.state = settings->seed;
    server->owners = owners;
    rate_table_init(&server->chat_limits);
    server->status =
        (ServerStatus){randombytes_random(), PROTOCOL_OLDEST_VERSION, PROTOCOL_NEWEST_VERSION};
    server_reconfigure(server, settings, catalog);
    return server;
}

void server_reconfigure(Server *server, const ServerSettings *settings, const MapCatalog *catalog) {
    server->settings = *settings;
    map_catalog_free(&server->catalog);
    server->catalog = *catalog;
    ServerStatus *status = &server->status;
    status->max_players = settings->max_players;
    status->needs_password = settings->password[0];
    memcpy(status->name, settings->name, sizeof status->name);
    memcpy(status->map, arena_manager_first_map(server, &(Hello){0})->space->map.name,
           sizeof status->map);
    for (int i = 0; i < server->arena_count; i++) {
        arena_apply_settings(server->arenas[i], settings);
    }
}

void server_destroy(Server *server) {
    for (int peer = 0; peer < server->transport->peer_capacity; peer++) {
        client_stream_free(&server->clients[peer].stream);
        loaded_map_release(server->clients[peer].map);
    }
    arena_manager_close_all(server);
    name_owners_free(&server->owners);
    rate_table_free(&server->chat_limits);
    bot_ai_free(&server->ai);
    map_catalog_free(&server->catalog);
    bytes_free(&server->scratch);
    free(server->arenas);
    free(server->reserved_seats);
    free(server->service_times);
    free(server->clients);
    free(server);
}

// Clients are still fed during a pause. That needs a stream, and a match with no events that are
// not yet in it, or a snapshot and a later frame would both hold them.
static bool stands_still(const Arena *arena) {
    return arena->paused && arena->stream.size > 0 && arena->referee.frame.count == 0;
}

static void play_due_ticks(Server *server, Arena *arena, Nanos now) {
    if (now - arena->due > MOST_CATCH_UP) {
        log_line("warning: arena %d stalled for %lld ms", arena->number,
                 (long long)((now - arena->due) / MILLISECOND));
        int64_t skipped = (now - arena->due) / TICK_NANOS;
        server->counters.skipped_ticks += skipped;
        arena->due += skipped * TICK_NANOS;
    }
    arena->ticked = arena->due <= now;
    for (; arena->due <= now; arena->due += TICK_NANOS) {
        if (!stands_still(arena)) {
            server->counters.ticks++;
            server->counters.late_ticks += now - arena->due > PHASE_NANOS;
            arena_tick(arena, &server->ai, server->store);
            if (server->settings.record || arena->recorder.recording) {
                recorder_note_tick(&arena->recorder, arena->number, &arena->referee.match,
                                   &arena->last_frame, server->store);
            }
            arena_manager_rotate(server, arena);
        }
    }
}

Nanos server_update(Server *server, Nanos now) {
    Transport *transport = server->transport;
    for (PeerEvent event; transport->poll(transport, now, &event);) {
        clients_handle_event(server, &event, now);
    }
    store_replies_deliver(server);
    // Before the ticks: a snapshot must not show a departure that is in no frame yet.
    if (server->has_stalled_clients) {
        clients_drop_stalled(server, now);
    }
    if (server->draining) {
        drain_send_away(server, now);
    }
    arena_manager_tidy(server, now);
    for (int i = 0; i < server->arena_count; i++) {
        play_due_ticks(server, server->arenas[i], now);
    }
    for (int peer = 0; peer < transport->peer_capacity; peer++) {
        if (server->service_times[peer] <= now) {
            server->service_times[peer] = clients_serve(server, peer, now);
        }
    }
    transport->flush(transport);
    Nanos interval = transport->flooded ? PHASE_NANOS / 8 : PHASE_NANOS;
    return (now / interval + 1) * interval;
}

bool server_is_idle(const Server *server) {
    return server->arena_count == 0 && server->client_count == 0;
}

void server_disconnect_all(Server *server) {
    for (int i = 0; i < server->arena_count; i++) {
        arena_finish(server->arenas[i], server->store, ROUND_STOPPED);
        // So that those who are sent away now do not count as leaving it.
        server->arenas[i]->referee.match.playing = false;
    }
    for (int peer = 0; peer < server->transport->peer_capacity; peer++) {
        if (server->clients[peer].state != CLIENT_NONE) {
            clients_disconnect(server, peer,
                               &(Disconnect){DISCONNECT_STOPPING, "The server has been stopped."},
                               0);
        }
    }
}

void server_announce(Server *server, const Arena *arena, const char *text) {
    for (int peer = 0; peer < server->transport->peer_capacity; peer++) {
        const Arena *own = server->clients[peer].arena;
        if (own && (!arena || own == arena)) {
            chat_tell(server, peer, text);
        }
    }
}
