#include "server/joining.h"

#include "fleet/routing.h"
#include "rooms/placement.h"
#include "server/newcomers.h"
#include "system/name.h"

#include <string.h>

// A game in a room speaks at least three times a second.
#define CRASHED_SILENCE (600 * MILLISECOND)
// People can still join while the database does not answer, under a guest's name.
#define NAME_WAIT (2 * SECOND)
// The burst lets as many players arrive at once as an address may connect.
static const Rate GUESSES_PER_ADDRESS = {.interval = 60 * SECOND, .burst = 40};
// Joining may take longer by as much as the map takes on a slow line.
enum { SLOWEST_BYTES_PER_SECOND = 16 << 10 };

static bool check_version(const Hello *hello, Notice *refusal) {
    if (hello->version > PROTOCOL_VERSION) {
        return REFUSE(refusal, NOTICE_SERVER_TOO_OLD);
    }
    if (hello->version < PROTOCOL_VERSION) {
        return REFUSE(refusal, NOTICE_GAME_TOO_OLD);
    }
    return true;
}

static bool check_not_draining(const Server *server, const Member *member, Notice *refusal) {
    if (server->clients.draining && !placement_find_kept(&server->rooms, member)) {
        return REFUSE(refusal, NOTICE_SERVER_STOPPING);
    }
    return true;
}

static bool tidy_name(Member *member, Notice *refusal) {
    char name[NAME_CAPACITY];
    if (!name_tidy(member->hello.name, name, sizeof name, &(Error){0})) {
        return REFUSE(refusal, NOTICE_NAME_NOT_VALID);
    }
    memcpy(member->hello.name, name, strlen(name) + 1);
    member->name_hash = member_name_hash(name);
    return true;
}

// These checks need no database.
static bool check_hello(const Server *server, Member *member, Notice *refusal) {
    if (!check_version(&member->hello, refusal) ||
        !moderation_check_allowed(&server->moderation, member, refusal)) {
        return false;
    }
    // A server of a fleet that is draining can still send people on.
    if (!server->fleet.id && !check_not_draining(server, member, refusal)) {
        return false;
    }
    return tidy_name(member, refusal);
}

static int count_welcomed_at(const ClientTable *clients, Host address) {
    Host subscriber = host_subscriber(address);
    int count = 0;
    for (const Client *other = clients->items; other < clients->items + clients->capacity;
         other++) {
        if (other->state == CLIENT_WELCOMED &&
            host_equals(host_subscriber(other->member.address), subscriber)) {
            count++;
        }
    }
    return count;
}

// Only those who are here count, since kept seats make way for them.
static bool check_not_full(const Server *server, const Member *member, Notice *refusal) {
    const ServerSettings *settings = &server->settings;
    if (address_is_limited(settings->per_address, member->address) &&
        count_welcomed_at(&server->clients, member->address) >= settings->per_address.players) {
        return REFUSE(refusal, NOTICE_ADDRESS_FULL, .number = settings->per_address.players);
    }
    if (server->clients.welcomed >= settings->max_players) {
        return REFUSE(refusal, NOTICE_SERVER_FULL, .number = settings->max_players);
    }
    return true;
}

// With an address, this is only about that address's seats.
static void keep_at_most(RoomManager *rooms, const Host *address, int most) {
    int excess = room_manager_count_kept_seats(rooms, address) - most;
    while (excess > 0 && room_manager_drop_oldest_kept_seat(rooms, address)) {
        excess--;
    }
}

// Kept seats hold rooms open, so with the players they stay within the limits on players.
static void make_way_for(Server *server, const Member *member) {
    const ServerSettings *settings = &server->settings;
    if (address_is_limited(settings->per_address, member->address)) {
        keep_at_most(&server->rooms, &member->address,
                     settings->per_address.players -
                         count_welcomed_at(&server->clients, member->address));
    }
    keep_at_most(&server->rooms, NULL, settings->max_players - server->clients.welcomed);
}

bool joining_check_owner(const Client *client, const NameOwner *owner, Notice *refusal) {
    if (owner->found && !key_equals(&owner->key, &client->member.key)) {
        return REFUSE(refusal, NOTICE_NAME_TAKEN, .name = client->member.hello.name);
    }
    return true;
}

// Someone who is here as a guest has made no claim to that name.
NameOwner joining_owner_of_name(const Server *server, const Key *name_hash, NameOwner stored) {
    const ClientTable *clients = &server->clients;
    if (stored.found || server->settings.solo) {
        return stored;
    }
    for (const Client *other = clients->items; other < clients->items + clients->capacity;
         other++) {
        if (other->state == CLIENT_WELCOMED && !other->member.hello.bot &&
            key_equals(&other->member.name_hash, name_hash)) {
            return (NameOwner){.found = true, .key = other->member.key};
        }
    }
    return stored;
}

static bool check_entry(const Server *server, const Client *client, NameOwner stored,
                        Notice *refusal) {
    const Member *member = &client->member;
    NameOwner owner = joining_owner_of_name(server, &member->name_hash, stored);
    // The operator may have acted while the name was looked up, so the first two are checked again.
    return moderation_check_allowed(&server->moderation, member, refusal) &&
           check_not_draining(server, member, refusal) && check_not_full(server, member, refusal) &&
           joining_check_owner(client, &owner, refusal);
}

static bool look_up_name(Server *server, Client *client, Nanos now, Notice *refusal) {
    const Member *member = &client->member;
    if (server->settings.solo) {
        return joining_welcome(server, client, &(Arrival){.was_read = true}, now, refusal);
    }
    client->state = CLIENT_AWAITS_NAME;
    client->name_deadline = now + NAME_WAIT;
    client->deadline += NAME_WAIT;
    ReadArrival read = {.player = named_key_of(&member->key, member->hello.name),
                        .wants_ladder = member->hello.bot && member->hello.on_ladder,
                        .claims_room = !server->clients.draining};
    routing_room_key(&server->fleet, &member->hello, read.room_code);
    store_add(server->store, &(StoreRequest){.kind = READ_ARRIVAL, .read_arrival = read});
    return true;
}

// This returns NULL for an address that has no limits.
static Nanos *guesses_paid_until(Server *server, const Member *member) {
    if (!address_is_limited(server->settings.per_address, member->address)) {
        return NULL;
    }
    Host subscriber = host_subscriber(member->address);
    return rate_table_entry(&server->rooms.limits, &subscriber, sizeof subscriber);
}

// This costs less than the handshake before it. The answer tells the client whether it was right,
// so each counts as a wrong guess until the proof comes.
static bool answer_password_share(Server *server, Client *client, Nanos now, Notice *refusal) {
    const Hello *hello = &client->member.hello;
    const char *password = server->settings.password;
    if (!hello->has_password_share) {
        return REFUSE(refusal, NOTICE_PASSWORD_NEEDED);
    }
    Nanos *paid_until = guesses_paid_until(server, &client->member);
    if (paid_until && !rate_allows(GUESSES_PER_ADDRESS, paid_until, now)) {
        return REFUSE(refusal, NOTICE_TOO_MANY_GUESSES);
    }
    cpace_start(&client->cpace, false, password, &client->handshake_hash);
    if (!cpace_take_share(&client->cpace, hello->password_share)) {
        return REFUSE(refusal, NOTICE_PASSWORD_WRONG);
    }
    Message answer = {.type = MESSAGE_PASSWORD_ANSWER};
    memcpy(answer.password.share, client->cpace.share.bytes, PASSWORD_SHARE_BYTES);
    memcpy(answer.password.proof, client->cpace.proof.bytes, PASSWORD_PROOF_BYTES);
    member_send(&client->member, &answer);
    client->state = CLIENT_AWAITS_PROOF;
    return true;
}

bool joining_take_hello(Server *server, Client *client, const Hello *hello, Nanos now,
                        Notice *refusal) {
    client->member.hello = *hello;
    if (!check_hello(server, &client->member, refusal)) {
        return false;
    }
    if (server->settings.password[0]) {
        return answer_password_share(server, client, now, refusal);
    }
    return look_up_name(server, client, now, refusal);
}

bool joining_take_proof(Server *server, Client *client, const uint8_t proof[PASSWORD_PROOF_BYTES],
                        Nanos now, Notice *refusal) {
    if (!cpace_accepts(&client->cpace, proof)) {
        return REFUSE(refusal, NOTICE_PASSWORD_WRONG);
    }
    Nanos *paid_until = guesses_paid_until(server, &client->member);
    if (paid_until) {
        *paid_until -= GUESSES_PER_ADDRESS.interval;
    }
    return look_up_name(server, client, now, refusal);
}

// The client often knows that its connection is dead before the server does, and a game that has
// crashed comes back as a new session. Two live games can share a key.
static void drop_earlier_connections(ClientTable *clients, const Member *member, Nanos now) {
    Client *next = client_table_next_with_key(clients, &member->key, NULL);
    while (next) {
        Client *other = next;
        next = client_table_next_with_key(clients, &member->key, other);
        bool is_same_game = other->member.hello.session_id == member->hello.session_id;
        bool has_crashed =
            other->member.room && other->settled && now - other->last_heard > CRASHED_SILENCE;
        if (other->state == CLIENT_WELCOMED && (is_same_game || has_crashed)) {
            client_table_disconnect(clients, other,
                                    NOTICE(is_same_game ? NOTICE_CONNECTED_AGAIN : NOTICE_STALLED),
                                    now);
        }
    }
}

// It can be loaded before the client has a seat.
static LoadedMap *likely_map(const RoomManager *rooms, const Member *member) {
    const Room *room = placement_find_kept(rooms, member);
    if (!room) {
        room = placement_find(rooms, member);
    }
    if (room) {
        return room->arena->map;
    }
    LoadedMap *first = placement_first_map(rooms, &member->hello);
    return first ? first : placement_first_map(rooms, &(Hello){0});
}

static void announce_map(Client *client, MessageType type, LoadedMap *loaded, Nanos now) {
    loaded_map_hold(loaded);
    loaded_map_release(client->map);
    client->map = loaded;
    client->settled = false;
    client->was_sent_map = false;
    client->deadline =
        now + SILENCE_TIME + (Nanos)loaded->text.size * SECOND / SLOWEST_BYTES_PER_SECOND;
    Message message = {.type = type};
    memcpy(message.welcome.map_hash, loaded->hash.bytes, MAP_HASH_BYTES);
    member_send(&client->member, &message);
}

// They were let in under this name a moment ago.
static bool has_kept_seat_under_name(const RoomManager *rooms, const Member *member) {
    const Room *room = placement_find_kept(rooms, member);
    return room && strcmp(room_find_kept_seat(room, &member->key)->seating.player.profile.name,
                          member->hello.name) == 0;
}

// A name that could not be checked may be someone else's, and a new one can carry a message.
static void give_guest_name_if_needed(const Server *server, Client *client, const Arrival *found) {
    Member *member = &client->member;
    if (found->name_owner.found || has_kept_seat_under_name(&server->rooms, member)) {
        return;
    }
    if (!found->was_read) {
        client->name_notice = NOTICE_NAME_NOT_CHECKED;
    } else if (member_is_muted(member)) {
        client->name_notice = NOTICE_MUTED_CANNOT_TAKE_NAME;
    } else {
        return;
    }
    memcpy(member->hello.name, guest_with_key(&member->key).name, NAME_CAPACITY);
    member->name_hash = member_name_hash(member->hello.name);
}

bool joining_welcome(Server *server, Client *client, const Arrival *found, Nanos now,
                     Notice *refusal) {
    ClientTable *clients = &server->clients;
    Member *member = &client->member;
    member->rating = found->rating;
    drop_earlier_connections(clients, member, now);
    if (routing_place(&server->fleet, client, found->room, now)) {
        return true;
    }
    moderation_note_mute(&server->moderation, member);
    give_guest_name_if_needed(server, client, found);
    if (!check_entry(server, client, found->name_owner, refusal) ||
        !newcomers_admit(server, member, found, now, refusal)) {
        return false;
    }
    client->state = CLIENT_WELCOMED;
    member->is_moderator = key_list_has(&server->moderation.access.moderators, &member->key);
    clients->welcomed++;
    clients->transport->admit(clients->transport, member->peer);
    announce_map(client, MESSAGE_WELCOME, likely_map(&server->rooms, member), now);
    // Bots come and go with throwaway keys, so they borrow free names and own none.
    if (member->hello.bot) {
        return true;
    }
    store_add(server->store,
              &(StoreRequest){.kind = READ_ACHIEVEMENTS, .read_achievements.player = member->key});
    if (found->was_read && !found->name_owner.found && !client->name_notice &&
        !server->settings.solo) {
        store_add(server->store, &(StoreRequest){.kind = SAVE_NAME,
                                                 .save_name.player = named_key_of(
                                                     &member->key, member->hello.name)});
    }
    return true;
}

static void send_arena_info(const Member *member, const Room *room) {
    Message message = {.type = MESSAGE_ARENA, .arena.id = room->id};
    memcpy(message.arena.code, room->code, CODE_CAPACITY);
    if (loaded_map_is_quest(room->arena->map)) {
        memcpy(message.arena.quest, room->arena->map->id, QUEST_ID_CAPACITY);
    }
    member_send(member, &message);
}

static Text describe_arrival(const ServerSettings *settings, const Member *member,
                             const char *action) {
    if (!settings->logs_people) {
        return text_of("a player %s", action);
    }
    return text_of("%s %s from %s with key %s", member->hello.name, action,
                   host_text(member->address).text, key_text(&member->key).text);
}

bool joining_enter_room(Server *server, Client *client, Nanos now, Notice *refusal) {
    Member *member = &client->member;
    Room *room = placement_find_kept(&server->rooms, member);
    KeptSeat *kept = room ? room_find_kept_seat(room, &member->key) : NULL;
    if (!room) {
        room = placement_make(&server->rooms, member, now, refusal);
    }
    if (!room) {
        return false;
    }
    const char *action = member->hello.spectator ? "is watching" : "joined";
    send_arena_info(member, room);
    if (kept) {
        action = "rejoined";
    } else if (server->settings.greeting[0]) {
        member_tell_from_operator(member, server->settings.greeting);
    }
    if (client->name_notice) {
        TELL(member, client->name_notice, .name = member->hello.name);
    }
    room_manager_enter(&server->rooms, room, member, kept, now);
    make_way_for(server, member);
    client->generation = room->arena->generation;
    // A moderator's game has to know their rights before it reads a /mute.
    if (member->is_moderator) {
        client->wants_room = true;
    }
    server->clients.counters.joins++;
    client_log(&server->clients, client, "arena %d: %s", room->arena->number,
               describe_arrival(&server->settings, member, action).text);
    return true;
}

void joining_follow_arena(Client *client, Nanos now) {
    const Room *room = client->member.room;
    if (client->map != room->arena->map) {
        client_stream_interrupt(&client->stream);
        client->maps_announced++;
        announce_map(client, MESSAGE_NEW_MAP, room->arena->map, now);
        send_arena_info(&client->member, room);
    } else if (client->generation != room->arena->generation) {
        client_stream_restart(&client->stream);
    }
    client->generation = room->arena->generation;
}
