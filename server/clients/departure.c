#include "clients/departure.h"

#include "arenas/quest_runner.h"
#include "clients/presence.h"
#include "clients/skins.h"

static void leave_arena(ClientTable *clients, Client *client, bool keep_seat, Nanos now) {
    Arena *arena = client->arena;
    const Match *match = &arena->referee.match;
    if (client->seat == SNAKE_NONE) {
        arena->spectators--;
        return;
    }
    if (arena_is_quest(arena)) {
        quest_runner_save_checkpoint(arena, clients->store);
    }
    arena->paused = false;
    Player player = arena_unseat_client(arena, client->seat);
    if (keep_seat) {
        reserved_seats_add(
            &clients->reserved,
            (ReservedSeat){client->key, client->address, arena, match->round, player}, now);
    }
}

void departure_note(ClientTable *clients, int peer, const char *cause, bool keep_seat, Nanos now) {
    Client *client = &clients->items[peer];
    if (client->arena) {
        client_log(clients, client, "arena %d: %s left: %s", client->arena->number,
                   client->hello.name, cause);
        Arena *arena = client->arena;
        skins_note_departure(clients, client);
        leave_arena(clients, client, keep_seat, now);
        client->arena = NULL;
        presence_note_departure(clients, client, arena, now);
    }
    clients->connected -= client->state != CLIENT_NONE;
    clients->welcomed -= client->state == CLIENT_WELCOMED;
    client_stream_free(&client->stream);
    bytes_free(&client->early_messages);
    loaded_map_release(client->map);
    *client = (Client){0};
}

void departure_force(ClientTable *clients, int peer, const Disconnect *disconnect, Nanos now) {
    sender_send(client_sender(clients, peer),
                &(Message){MESSAGE_DISCONNECT, .disconnect = *disconnect});
    clients->transport->close(clients->transport, peer);
    clients->counters.disconnects[disconnect->reason]++;
    if (!clients->items[peer].arena) {
        client_log(clients, &clients->items[peer], "refused %s: %s",
                   host_text(clients->items[peer].address).text, disconnect->sentence);
    }
    departure_note(clients, peer, disconnect->sentence, disconnect->reason == DISCONNECT_STALLED,
                   now);
}
