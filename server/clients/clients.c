#include "clients/clients.h"

#include "arenas/quest_runner.h"
#include "clients/client_messages.h"
#include "clients/drain.h"
#include "clients/room_description.h"
#include "clients/routing.h"
#include "clients/seating.h"
#include "clients/store_replies.h"
#include "clients/vote_commands.h"

#define HELLO_TIME (5 * SECOND)
enum { MOST_BACKLOG_BYTES = 128 << 10 };

static void handle_event(ClientTable *clients, const PeerEvent *event, Nanos now) {
    if (event->type == PEER_MESSAGE) {
        client_messages_receive(clients, event->peer, event->payload, now);
        return;
    }
    bool quit = event->type == PEER_LEFT;
    departure_note(clients, event->peer, quit ? "They quit." : "The connection was lost.", !quit,
                   now);
    if (event->type == PEER_CONNECTED) {
        clients->connected++;
        clients->service_times[event->peer] = now;
        clients->items[event->peer] =
            (Client){CLIENT_CONNECTED, event->address, event->key, now + HELLO_TIME};
    }
}

static bool has_stalled(const ClientTable *clients, int peer, Nanos now) {
    return now > clients->items[peer].deadline ||
           clients->transport->backlog(clients->transport, peer) > MOST_BACKLOG_BYTES;
}

static void drop_stalled(ClientTable *clients, Nanos now) {
    clients->has_stalled = false;
    for (int peer = 0; peer < clients->capacity; peer++) {
        if (clients->items[peer].state != CLIENT_NONE && has_stalled(clients, peer, now)) {
            departure_force(
                clients, peer,
                &(Disconnect){DISCONNECT_STALLED, "Your game stopped keeping up with the server."},
                now);
        }
    }
}

// Returns when to call again.
static Nanos serve(ClientTable *clients, int peer, Nanos now) {
    Client *client = &clients->items[peer];
    if (client->state == CLIENT_AWAITS_NAME && now > client->name_deadline) {
        client_messages_take_name_owner(clients, peer, &(Arrival){0}, now);
    }
    if (client->state == CLIENT_NONE) {
        return INT64_MAX;
    }
    clients->has_stalled |= has_stalled(clients, peer, now);
    store_replies_fetch_record(clients, client, now);
    room_description_send_if_due(clients, client, now);
    routing_tell_other_servers(clients, peer);
    Arena *arena = client->arena;
    if (arena && client->settled) {
        seating_follow_arena(clients, peer, now);
    }
    client_stream_send_pieces(&client->stream, client_sender(clients, peer));
    if (arena && client->settled && arena->ticked && !quest_runner_is_loading(arena)) {
        client_stream_send_tick(&client->stream, client_sender(clients, peer), arena, client->seat,
                                arena->due - arena_tick_nanos(arena));
    }
    return arena && client->settled && !client->stream.document ? arena->due : now;
}

void clients_receive(ClientTable *clients, Nanos now) {
    for (PeerEvent event; clients->transport->poll(clients->transport, now, &event);) {
        handle_event(clients, &event, now);
    }
    store_replies_deliver(clients, now);
    if (clients->has_stalled) {
        drop_stalled(clients, now);
    }
    if (clients->draining) {
        drain_send_away(clients, now);
    }
    reserved_seats_expire(&clients->reserved, now);
    votes_expire(clients, now);
}

void clients_send(ClientTable *clients, Nanos now) {
    for (int peer = 0; peer < clients->capacity; peer++) {
        if (clients->service_times[peer] <= now) {
            clients->service_times[peer] = serve(clients, peer, now);
        }
    }
    clients->transport->flush(clients->transport);
}
