#include "rooms/room.h"

#include "arenas/arena_play.h"
#include "arenas/quest_runner.h"
#include "base/alloc.h"
#include "system/name.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

// Longer than a client takes to notice, and then keeps trying.
#define SEAT_KEPT ((REJOIN_SECONDS + 10) * SECOND)
// Friends wait for each other, and a phone is cut off whenever another app is in front.
#define SEAT_KEPT_WITH_LOBBY (300 * SECOND)

Key member_name_hash(const char *name) {
    char skeleton[NAME_SKELETON_CAPACITY];
    name_skeleton(name, skeleton);
    return key_from_hash(skeleton, strlen(skeleton));
}

bool member_is_muted(const Member *member) {
    return time(NULL) < member->muted_until_unix;
}

void member_send(const Member *member, const Message *message) {
    message_encode(message, member->scratch);
    transport_send(member->transport, member->peer, message_is_reliable(message), member->scratch);
}

void member_tell(const Member *member, Notice notice) {
    member_send(member, &(Message){.type = MESSAGE_NOTICE, .notice = notice});
}

void member_tell_from_operator(const Member *member, const char *text) {
    Message message = {.type = MESSAGE_CHAT};
    text_copy_printable(message.chat.text, sizeof message.chat.text, text);
    member_send(member, &message);
}

Room *room_create(uint32_t id, Arena *arena) {
    Room *room = alloc_zeroed(1, sizeof *room);
    room->id = id;
    room->arena = arena;
    return room;
}

void room_destroy(Room *room) {
    lobby_destroy(room->lobby);
    vote_clear(&room->vote);
    loaded_map_release(room->voted_map);
    arena_destroy(room->arena);
    free(room->members);
    free(room->kept_seats);
    free(room->lines);
    free(room->barred);
    free(room->leavers);
    free(room);
}

void room_make_private(Room *room, const char *code) {
    text_copy_printable(room->code, sizeof room->code, code);
    room->arena->is_private = true;
}

static void add_round_to_tally(void *context, const RoundResult *round) {
    Room *room = context;
    lobby_note_round(room->lobby, round, room->arena->settings.first_to);
}

void room_add_lobby(Room *room, Lobby *lobby) {
    room->lobby = lobby;
    room->arena->has_host = true;
    room->arena->on_complete_round = add_round_to_tally;
    room->arena->context = room;
}

void room_change_map(Room *room, LoadedMap *loaded, Store *store) {
    arena_change_map(room->arena, loaded, store);
    if (room->lobby) {
        room->lobby->revision++;
    }
}

// Makes space for one more item, and returns the list. A list that has `most` loses its oldest.
static void *make_space(void *items, int *count, int *capacity, int most, size_t size) {
    if (*count == most) {
        (*count)--;
        memmove(items, (char *)items + size, (size_t)*count * size);
    }
    return alloc_reserve(items, capacity, *count + 1, size);
}

static void send_to_members(const Room *room, const Member *except, const Message *message) {
    for (int i = 0; i < room->member_count; i++) {
        if (room->members[i] != except) {
            member_send(room->members[i], message);
        }
    }
}

void room_tell(const Room *room, const Member *except, Notice notice) {
    send_to_members(room, except, &(Message){.type = MESSAGE_NOTICE, .notice = notice});
}

uint64_t speaker_number_of(const Key *key) {
    Key hash = key_from_hash(key, sizeof *key);
    Reader bits = reader_of(&hash, sizeof hash);
    return reader_fixed(&bits, 8) | 1;
}

static void remember_line(Room *room, const Key *key, const char *name, const char *text) {
    SpokenLine line = {.key = *key};
    text_copy_printable(line.name, sizeof line.name, name);
    text_copy_printable(line.text, sizeof line.text, text);
    room->lines = make_space(room->lines, &room->line_count, &room->line_capacity,
                             MOST_REPORTED_LINES, sizeof line);
    room->lines[room->line_count++] = line;
}

static void remember_words_of_map(Room *room, const char *label, const char *text) {
    const Key *sender = &room->lobby->host_map.sender.key;
    for (int i = 0; i < room->line_count; i++) {
        const SpokenLine *line = &room->lines[i];
        if (key_equals(&line->key, sender) && strcmp(line->name, label) == 0 &&
            strcmp(line->text, text) == 0) {
            return;
        }
    }
    if (text[0]) {
        remember_line(room, sender, label, text);
    }
}

void room_remember_host_map(Room *room) {
    const Map *map = &room->lobby->host_map.map->space->map;
    // Adding one line can push out another of the three, which the next pass then adds.
    for (int pass = 0; pass < 3; pass++) {
        remember_words_of_map(room, "(the map's name)", map->name);
        remember_words_of_map(room, "(the map's author)", map->author);
        remember_words_of_map(room, "(the map's hint)", map->hint);
    }
}

void room_pass_on_chat(Room *room, const Member *speaker, const char *text) {
    Message message = {.type = MESSAGE_CHAT, .chat.speaker = speaker_number_of(&speaker->key)};
    memcpy(message.chat.name, speaker->hello.name, sizeof message.chat.name);
    text_copy_printable(message.chat.text, sizeof message.chat.text, text);
    send_to_members(room, NULL, &message);
    remember_line(room, &speaker->key, message.chat.name, message.chat.text);
}

// `name` is the one that the tally has for them.
static void update_tally(Room *room, const Member *member, const char *name) {
    if (!room->lobby) {
        return;
    }
    room->lobby->revision++;
    if (member->seat != SNAKE_NONE) {
        lobby_change_profile(room->lobby, &member->key, name,
                             &room->arena->referee.match.players[member->seat].profile);
    }
}

static const Leaver *add_leaver(Room *room, const Member *member) {
    room->leavers = make_space(room->leavers, &room->leaver_count, &room->leaver_capacity,
                               MOST_REMEMBERED_LEAVERS, sizeof(Leaver));
    Leaver *leaver = &room->leavers[room->leaver_count++];
    leaver->key = member->key;
    memcpy(leaver->name, member->hello.name, sizeof leaver->name);
    return leaver;
}

void room_rename_member(Room *room, Member *member, const char *name) {
    const char *former_name = add_leaver(room, member)->name;
    text_copy_printable(member->hello.name, NAME_CAPACITY, name);
    member->name_hash = member_name_hash(name);
    if (member->seat != SNAKE_NONE) {
        arena_rename(room->arena, member->seat, name);
    }
    update_tally(room, member, former_name);
    TELL(member, NOTICE_YOU_ARE_RENAMED, .name = name);
    room_tell(room, member, NOTICE(NOTICE_RENAMED, .name = name, .text = former_name));
}

void room_change_look(Room *room, Member *member, int colour, int skin) {
    member->hello.colour = colour;
    member->hello.skin = skin;
    if (member->seat != SNAKE_NONE) {
        arena_change_look(room->arena, member->seat, colour, skin);
    }
    update_tally(room, member, member->hello.name);
}

void room_make_host(Room *room, const Member *member) {
    Lobby *lobby = room->lobby;
    bool is_first = key_equals(&lobby->host_key, &(Key){0});
    bool is_change = !is_first && !key_equals(&lobby->host_key, &member->key);
    lobby->host = member->id;
    lobby->host_key = member->key;
    lobby->revision++;
    if (is_change || room->member_count > 1) {
        room_tell(room, NULL, NOTICE(NOTICE_NEW_HOST, .name = member->hello.name));
    }
}

static bool is_seat_kept(const Room *room, int seat) {
    for (int i = 0; i < room->kept_seat_count; i++) {
        if (room->kept_seats[i].seating.seat == seat) {
            return true;
        }
    }
    return false;
}

// This steers a newcomer clear of the kept seats. It is SNAKE_NONE if any seat will do.
static int seat_for_newcomer(const Room *room) {
    if (room->kept_seat_count == 0) {
        return SNAKE_NONE;
    }
    for (int seat = 0; seat < arena_places(room->arena); seat++) {
        if (!room->arena->referee.match.players[seat].present && !is_seat_kept(room, seat)) {
            return seat;
        }
    }
    return SNAKE_NONE;
}

static Seating seating_of(const Room *room, const Member *member, const KeptSeat *kept) {
    const Hello *hello = &member->hello;
    Seating seating = {0};
    Profile *profile = &seating.player.profile;
    if (kept) {
        seating = kept->seating;
        if (kept->round != room->arena->referee.match.round) {
            seating.player.tally = (Tally){0};
        }
    } else {
        seating.seat = seat_for_newcomer(room);
        seating.wants_colour = hello->colour != 0;
        profile->colour = max_int(hello->colour - 1, 0);
    }
    memcpy(profile->name, hello->name, sizeof profile->name);
    profile->bot = hello->bot;
    // A skin is only a look, and may have been earned on another server.
    profile->skin = hello->skin;
    return seating;
}

static void remove_kept_seat(Room *room, KeptSeat *seat) {
    *seat = room->kept_seats[--room->kept_seat_count];
}

static void take_seat(Room *room, Member *member, KeptSeat *kept) {
    member->seat = arena_seat_client(room->arena, seating_of(room, member, kept), &member->key);
    Seat *seat = &room->arena->seats[member->seat];
    seat->rating = member->rating;
    seat->address_tag = member->address_tag;
    seat->on_ladder = member->hello.on_ladder;
    if (kept) {
        seat->watch = kept->watch;
        member->ready = kept->ready;
        remove_kept_seat(room, kept);
    }
    vote_set_presence(&room->vote, &member->key, true);
}

void room_add_member(Room *room, Member *member, KeptSeat *kept) {
    Arena *arena = room->arena;
    member->room = room;
    member->id = randombytes_random() | 1;
    member->seat = SNAKE_NONE;
    if (!member->hello.spectator) {
        take_seat(room, member, kept);
    }
    room->members = alloc_reserve(room->members, &room->member_capacity, room->member_count + 1,
                                  sizeof(Member *));
    room->members[room->member_count++] = member;
    arena->paused = false;
}

void room_keep_seat(Room *room, KeptSeat seat, Nanos now) {
    seat.since = now;
    seat.expires = now + (room->lobby ? SEAT_KEPT_WITH_LOBBY : SEAT_KEPT);
    room->kept_seats = alloc_reserve(room->kept_seats, &room->kept_seat_capacity,
                                     room->kept_seat_count + 1, sizeof(KeptSeat));
    room->kept_seats[room->kept_seat_count++] = seat;
}

static void unseat(Room *room, const Member *member, bool keeps_seat, Store *store, Nanos now) {
    Arena *arena = room->arena;
    quest_runner_save_checkpoint(arena, store);
    arena->paused = false;
    AchievementWatch watch = arena->seats[member->seat].watch;
    Seating seating = arena_unseat_client(arena, member->seat);
    if (keeps_seat) {
        room_keep_seat(room,
                       (KeptSeat){.key = member->key,
                                  .address = member->address,
                                  .round = arena->referee.match.round,
                                  .seating = seating,
                                  .watch = watch,
                                  .ready = member->ready},
                       now);
    }
}

void room_remove_member(Room *room, Member *member, bool keeps_seat, Store *store, Nanos now) {
    if (member->seat != SNAKE_NONE) {
        unseat(room, member, keeps_seat, store, now);
    }
    int staying = 0;
    bool key_plays_on = false;
    for (int i = 0; i < room->member_count; i++) {
        Member *other = room->members[i];
        if (other == member) {
            continue;
        }
        room->members[staying++] = other;
        if (other->seat != SNAKE_NONE && key_equals(&other->key, &member->key)) {
            key_plays_on = true;
        }
    }
    room->member_count = staying;
    vote_set_presence(&room->vote, &member->key, key_plays_on);
    member->room = NULL;
    add_leaver(room, member);
}

void room_update_host_on_arrival(Room *room, const Member *member) {
    Lobby *lobby = room->lobby;
    if (!lobby) {
        return;
    }
    lobby->revision++;
    if (!member_can_host(member)) {
        return;
    }
    if (key_equals(&lobby->awaited_host, &member->key)) {
        lobby->awaited_host = (Key){0};
        room_make_host(room, member);
    } else if (!lobby->host) {
        room_make_host(room, member);
    }
}

// Players come before spectators, and then whoever has been there longest.
static const Member *next_host(const Room *room) {
    const Member *spectator = NULL;
    for (int i = 0; i < room->member_count; i++) {
        const Member *member = room->members[i];
        if (!member_can_host(member)) {
            continue;
        }
        if (!member->hello.spectator) {
            return member;
        }
        if (!spectator) {
            spectator = member;
        }
    }
    return spectator;
}

static void replace_host(Room *room) {
    Lobby *lobby = room->lobby;
    const Member *next = next_host(room);
    if (next) {
        room_make_host(room, next);
    } else if (room->arena->clients > 0 && !room_find_kept_seat(room, &lobby->awaited_host)) {
        // The bots and guests who are left could never start a round.
        lobby->state = LOBBY_PLAYING;
        room->arena->settings.first_to = 0;
    }
}

void room_update_host_on_departure(Room *room, const Member *member) {
    Lobby *lobby = room->lobby;
    // Those who are moving with the room have not left it.
    if (!lobby || room->move.destination || room->is_emptying) {
        return;
    }
    lobby->revision++;
    if (lobby->host != member->id) {
        return;
    }
    lobby->host = 0;
    // Someone who only stood in for the host does not take their claim.
    bool stood_in = room_find_kept_seat(room, &lobby->awaited_host) ||
                    (room->move.awaited_until && lobby_awaits_host(lobby));
    if (!stood_in && room_find_kept_seat(room, &member->key)) {
        lobby->awaited_host = member->key;
    }
    replace_host(room);
}

void room_drop_kept_seat(Room *room, KeptSeat *seat) {
    Lobby *lobby = room->lobby;
    bool was_hosts = lobby && key_equals(&lobby->awaited_host, &seat->key);
    remove_kept_seat(room, seat);
    if (!was_hosts) {
        return;
    }
    lobby->awaited_host = (Key){0};
    lobby->revision++;
    if (!lobby->host) {
        replace_host(room);
    }
}

KeptSeat *room_oldest_kept_seat(const Room *room, const Host *address) {
    KeptSeat *oldest = NULL;
    for (int i = 0; i < room->kept_seat_count; i++) {
        KeptSeat *seat = &room->kept_seats[i];
        if (kept_seat_is_at(seat, address) && (!oldest || seat->since < oldest->since)) {
            oldest = seat;
        }
    }
    return oldest;
}

KeptSeat *room_find_kept_seat(const Room *room, const Key *key) {
    for (int i = 0; i < room->kept_seat_count; i++) {
        if (key_equals(&room->kept_seats[i].key, key)) {
            return &room->kept_seats[i];
        }
    }
    return NULL;
}

void room_drop_kept_seats_of(Room *room, const Key *key) {
    for (int i = room->kept_seat_count - 1; i >= 0; i--) {
        if (key_equals(&room->kept_seats[i].key, key)) {
            room_drop_kept_seat(room, &room->kept_seats[i]);
        }
    }
}

void room_expire_kept_seats(Room *room, Nanos now) {
    for (int i = room->kept_seat_count - 1; i >= 0; i--) {
        if (now > room->kept_seats[i].expires) {
            room_drop_kept_seat(room, &room->kept_seats[i]);
        }
    }
}

void room_bar(Room *room, Barred barred) {
    for (int i = 0; i < room->barred_count; i++) {
        // A command that is repeated must not push others off the list.
        if (key_equals(&room->barred[i].key, &barred.key) && !barred.by_address) {
            return;
        }
    }
    room->barred = make_space(room->barred, &room->barred_count, &room->barred_capacity,
                              MOST_BARRED, sizeof barred);
    room->barred[room->barred_count++] = barred;
    if (room->lobby) {
        room->lobby->revision++;
    }
}

bool room_bars(const Room *room, const Member *member) {
    for (int i = 0; i < room->barred_count; i++) {
        const Barred *barred = &room->barred[i];
        if (key_equals(&barred->key, &member->key)) {
            return true;
        }
        if (barred->by_address &&
            host_equals(host_subscriber(barred->address), host_subscriber(member->address))) {
            return true;
        }
    }
    return false;
}

void room_forget_player(Room *room, const Key *key) {
    arena_forget_player(room->arena, key);
    if (room->lobby) {
        lobby_forget_player(room->lobby, key);
    }
    int lines = 0;
    for (int i = 0; i < room->line_count; i++) {
        if (!key_equals(&room->lines[i].key, key)) {
            room->lines[lines++] = room->lines[i];
        }
    }
    room->line_count = lines;
    int leavers = 0;
    for (int i = 0; i < room->leaver_count; i++) {
        if (!key_equals(&room->leavers[i].key, key)) {
            room->leavers[leavers++] = room->leavers[i];
        }
    }
    room->leaver_count = leavers;
}
