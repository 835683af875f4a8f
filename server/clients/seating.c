#include "clients/seating.h"

#include "arenas/quest_runner.h"
#include "clients/admission.h"
#include "clients/chat.h"
#include "clients/presence.h"
#include "clients/routing.h"
#include "clients/skins.h"

#include <sodium.h>
#include <string.h>

// A game in an arena speaks at least three times a second.
#define CRASHED_SILENCE (600 * MILLISECOND)
// People can still join while the database does not answer.
#define NAME_WAIT (2 * SECOND)
// Joining may take longer by as much as the map takes on a slow line.
enum { SLOWEST_BYTES_PER_SECOND = 16 << 10 };

// It can be loaded before the client has a seat.
static LoadedMap *likely_map(const ClientTable *clients, const Client *client) {
    const ReservedSeat *reserved = client_reserved_seat(clients, client);
    const Arena *arena =
        reserved ? reserved->arena : arena_choice_find(clients->arenas, client_applicant(client));
    LoadedMap *loaded =
        arena ? arena->map : arena_choice_first_map(clients->arenas, &client->hello);
    return loaded ? loaded : arena_choice_first_map(clients->arenas, &(Hello){0});
}

// The client often knows that its connection is dead before the server does, and a game that has
// crashed comes back as a new session. Two live games can share a key.
static void drop_earlier_connection(ClientTable *clients, const Client *client, Nanos now) {
    for (int peer = 0; peer < clients->capacity; peer++) {
        const Client *other = &clients->items[peer];
        bool superseded =
            other->hello.session_id == client->hello.session_id ||
            (other->arena && other->settled && now - other->last_heard > CRASHED_SILENCE);
        if (other->state == CLIENT_WELCOMED && superseded &&
            key_equals(&other->key, &client->key)) {
            departure_force(clients, peer,
                            &(Disconnect){DISCONNECT_STALLED, "The game has connected again."},
                            now);
        }
    }
}

static void announce_map(ClientTable *clients, int peer, MessageType type, LoadedMap *loaded,
                         Nanos now) {
    Client *client = &clients->items[peer];
    loaded_map_hold(loaded);
    loaded_map_release(client->map);
    client->map = loaded;
    client->settled = client->was_sent_map = false;
    client->maps_announced += type == MESSAGE_NEW_MAP;
    client->deadline =
        now + SILENCE_TIME + (Nanos)loaded->text.size * SECOND / SLOWEST_BYTES_PER_SECOND;
    Message message = {type,
                       .welcome = {min_int(client->hello.newest_version, PROTOCOL_NEWEST_VERSION)}};
    memcpy(message.welcome.map_hash, loaded->hash.bytes, MAP_HASH_BYTES);
    sender_send(client_sender(clients, peer), &message);
}

bool seating_take_hello(ClientTable *clients, int peer, const Hello *hello, Nanos now,
                        Disconnect *refusal) {
    Client *client = &clients->items[peer];
    client->hello = *hello;
    bool good = admission_check_hello(clients, client, refusal);
    sodium_memzero(client->hello.password, sizeof client->hello.password);
    if (!good || clients->settings->solo) {
        return good && seating_welcome(clients, peer, &(Arrival){0}, now, refusal);
    }
    client->state = CLIENT_AWAITS_NAME;
    client->name_deadline = now + NAME_WAIT;
    client->deadline += NAME_WAIT;
    StoreRequest request = {.kind = READ_ARRIVAL, .read_arrival.player = client_named_key(client)};
    routing_ask_for_room(clients, client, &request.read_arrival);
    store_add(clients->store, &request);
    return true;
}

bool seating_welcome(ClientTable *clients, int peer, const Arrival *found, Nanos now,
                     Disconnect *refusal) {
    Client *client = &clients->items[peer];
    const Key *owner = found->name_owner.found ? &found->name_owner.key : NULL;
    client->rating = found->rating;
    drop_earlier_connection(clients, client, now);
    if (routing_place(clients, peer, found->room, now)) {
        return true;
    }
    if (!admission_check_entry(clients, client, owner, refusal)) {
        return false;
    }
    client->state = CLIENT_WELCOMED;
    clients->welcomed++;
    clients->transport->admit(clients->transport, peer);
    announce_map(clients, peer, MESSAGE_WELCOME, likely_map(clients, client), now);
    // Bots come and go with throwaway keys, so they borrow free names and own none.
    if (client->hello.bot) {
        return true;
    }
    StoreRequest request = {.kind = READ_ACHIEVEMENTS, .read_achievements.player = client->key};
    store_add(clients->store, &request);
    if (!owner && !clients->settings->solo) {
        request = (StoreRequest){.kind = SAVE_NAME, .save_name.player = client_named_key(client)};
        store_add(clients->store, &request);
    }
    return true;
}

static void send_arena_info(ClientTable *clients, int peer) {
    const Arena *arena = clients->items[peer].arena;
    Message message = {.type = MESSAGE_ARENA};
    message.arena.id = arena_manager_id(clients->arenas, arena);
    memcpy(message.arena.code, arena->code, CODE_CAPACITY);
    if (arena_is_quest(arena)) {
        memcpy(message.arena.quest, arena->map->id, QUEST_ID_CAPACITY);
    }
    sender_send(client_sender(clients, peer), &message);
}

bool seating_enter(ClientTable *clients, int peer, Nanos now, Disconnect *refusal) {
    Client *client = &clients->items[peer];
    ReservedSeat *reserved = client_reserved_seat(clients, client);
    // The host may have changed the rules meanwhile.
    if (reserved && !hello_can_follow(&client->hello,
                                      match_version(&reserved->arena->referee.match), refusal)) {
        return false;
    }
    Arena *arena = reserved
                       ? reserved->arena
                       : arena_choice_make(clients->arenas, client_applicant(client), now, refusal);
    if (!arena) {
        return false;
    }
    const Match *match = &arena->referee.match;
    int colour = client->hello.colour ? client->hello.colour - 1 : arena_least_used_colour(arena);
    Player player = {.profile = {.colour = colour}};
    bool rejoins = reserved != NULL;
    if (rejoins) {
        player = reserved->player;
        player.tally = reserved->round == match->round ? player.tally : (Tally){0};
        reserved_seats_drop(&clients->reserved, reserved);
    }
    memcpy(player.profile.name, client->hello.name, sizeof player.profile.name);
    player.profile.bot = client->hello.bot;
    // A skin is only a look, and may have been earned on another server.
    player.profile.skin = client->hello.skin < PROTOCOL_1_SKINS ? client->hello.skin : 0;
    client->id = randombytes_random() | 1;
    client->wants_room |= client_knows_rooms(client) && client_is_moderator(clients, client);
    client->arena = arena;
    client->seat =
        client->hello.spectator ? SNAKE_NONE : arena_seat_client(arena, &player, &client->key);
    if (client->seat != SNAKE_NONE) {
        arena->seats[client->seat].rating = client->rating;
        arena->seats[client->seat].on_ladder = client->hello.on_ladder;
    }
    arena->paused = false;
    if (match->world.tick == 0 || (arena->awaited_until && arena->clients == 1)) {
        quest_runner_request_checkpoint(arena, clients->store);
    }
    arena->spectators += client->hello.spectator;
    client->arrival = clients->counters.joins++;
    client_log(clients, client, "arena %d: %s %s from %s with key %s", arena->number,
               client->hello.name,
               rejoins ? "rejoined" : (client->hello.spectator ? "is watching" : "joined"),
               host_text(client->address).text, key_text(&client->key).text);
    client->generation = arena->generation;
    send_arena_info(clients, peer);
    if (!rejoins && clients->settings->greeting[0]) {
        chat_tell(clients, peer, clients->settings->greeting);
    }
    skins_note_arrival(clients, peer);
    presence_note_arrival(clients, client, now);
    return true;
}

void seating_follow_arena(ClientTable *clients, int peer, Nanos now) {
    Client *client = &clients->items[peer];
    Arena *arena = client->arena;
    if (client->map != arena->map) {
        client_stream_interrupt(&client->stream);
        announce_map(clients, peer, MESSAGE_NEW_MAP, arena->map, now);
        send_arena_info(clients, peer);
    } else if (client->generation != arena->generation) {
        client->stream.streaming = false;
        client->stream.wants_snapshot = true;
        client->stream.next_snapshot_allowed = 0;
    }
    client->generation = arena->generation;
}
