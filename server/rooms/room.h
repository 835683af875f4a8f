// A room: an arena, the people in it, and what it remembers of them. It can send its members
// messages, but knows nothing else of their connections.
#pragma once

#include "arenas/arena.h"
#include "net/host.h"
#include "net/transport.h"
#include "rooms/lobby.h"
#include "rooms/server_settings.h"
#include "rooms/vote.h"

enum { MOST_BARRED = 256, MOST_REMEMBERED_LEAVERS = 20 };

typedef struct Room Room;

// Someone who is in a room, or on their way into one.
typedef struct {
    // Where their messages go. Both pointers are borrowed.
    Transport *transport;
    int peer;
    Bytes *scratch;

    Key key;
    Host address;
    // With the name tidied.
    Hello hello;
    Key name_hash;

    int rating;
    // This is as in a Finisher.
    int address_tag;
    bool is_moderator;
    // Until then nothing that they type is shown, and their coming and going is not announced.
    int64_t muted_until_unix;

    // NULL until they have entered one, and the rest means nothing until then.
    Room *room;
    // Random and not 0. Commands can name a player by it, since names need not differ.
    uint32_t id;
    // SNAKE_NONE for a spectator.
    int seat;
    bool ready;
} Member;

// A seat that is kept for a player who was cut off.
typedef struct {
    Key key;
    Host address;
    int round;
    Seating seating;
    AchievementWatch watch;
    bool ready;
    // The room has been told that they are away.
    bool was_announced;
    Nanos since;
    Nanos expires;
} KeptSeat;

// Every seat is at a NULL address.
static inline bool kept_seat_is_at(const KeptSeat *seat, const Host *address) {
    return !address || host_equals(host_subscriber(seat->address), host_subscriber(*address));
}

// Someone who is kept out of a room.
typedef struct {
    Key key;
    bool by_address;
    Host address;
} Barred;

// A name that has left the room, with its player or because they took another.
typedef struct {
    Key key;
    char name[NAME_CAPACITY];
} Leaver;

// How far a room is with moving between the servers of a fleet.
typedef struct {
    // The server that it is moving to, or 0, and whether the database has that.
    uint32_t destination;
    bool is_handed_over;
    // Of its description in the database.
    int sent_revision;
    int saved_revision;
    // For one that has moved here: its id before, and until when it waits for its players, or 0.
    uint32_t former_id;
    Nanos awaited_until;
} RoomMove;

struct Room {
    // As clients know it.
    uint32_t id;
    // Empty unless it is private.
    char code[CODE_CAPACITY];
    // Empty unless it is a standing room.
    char name[ROOM_NAME_CAPACITY];
    // Owned. It has the room's settings.
    Arena *arena;
    // Owned. NULL unless it has a host.
    Lobby *lobby;
    Vote vote;
    RoomMove move;
    // Everyone is being sent away at once, so nobody has left and nobody takes over as the host.
    bool is_emptying;

    // Borrowed, in the order in which they came.
    Member **members;
    int member_count;
    int member_capacity;
    KeptSeat *kept_seats;
    int kept_seat_count;
    int kept_seat_capacity;
    Nanos announcements_paid_until;

    // The map's place in the rotation.
    int map_number;
    // By the operator or the host, for the coming round.
    bool map_was_chosen;
    // The server's settings or maps have changed since its last round began.
    bool is_outdated;
    // Held, for the next round, or NULL.
    LoadedMap *voted_map;

    // Each of these three lists is oldest first, and drops its oldest when it is full.
    SpokenLine *lines;
    int line_count;
    int line_capacity;
    Barred *barred;
    int barred_count;
    int barred_capacity;
    Leaver *leavers;
    int leaver_count;
    int leaver_capacity;
};

// The same for tidy names that would pass for each other.
Key member_name_hash(const char *name);
// It stays with the key without giving that away, and is never 0.
uint64_t speaker_number_of(const Key *key);
bool member_is_muted(const Member *member);
void member_send(const Member *member, const Message *message);
void member_tell(const Member *member, Notice notice);
// For example, TELL(member, NOTICE_JOINED, .name = "Ada").
#define TELL(member, ...) member_tell((member), NOTICE(__VA_ARGS__))
// A line of chat with no name.
void member_tell_from_operator(const Member *member, const char *text);

static inline bool member_is_host(const Member *member) {
    return member->room && member->room->lobby && member->room->lobby->host == member->id;
}

static inline bool member_can_host(const Member *member) {
    return !member->hello.bot && !member->hello.guest;
}

// Takes over the arena.
Room *room_create(uint32_t id, Arena *arena);
void room_destroy(Room *room);
void room_make_private(Room *room, const char *code);
// Takes over the lobby.
void room_add_lobby(Room *room, Lobby *lobby);
void room_change_map(Room *room, LoadedMap *loaded, Store *store);

// Tells every member but `except`, which may be NULL.
void room_tell(const Room *room, const Member *except, Notice notice);
// Passes a printable line to every member, and remembers it.
void room_pass_on_chat(Room *room, const Member *speaker, const char *text);
// Adds the name, author and hint of its host's map to the lines that go with a report, unless they
// are still there.
void room_remember_host_map(Room *room);
// Each shows in the match and the tally at once. The name is tidy, and theirs to take.
void room_rename_member(Room *room, Member *member, const char *name);
void room_change_look(Room *room, Member *member, int colour, int skin);
void room_make_host(Room *room, const Member *member);

// Gives them a seat unless they only watch, which is the kept one if that is not NULL.
void room_add_member(Room *room, Member *member, KeptSeat *kept);
void room_remove_member(Room *room, Member *member, bool keeps_seat, Store *store, Nanos now);
// Call these after the two above. They see to it that a lobby has a host.
void room_update_host_on_arrival(Room *room, const Member *member);
void room_update_host_on_departure(Room *room, const Member *member);

// This fills in the seat's two times.
void room_keep_seat(Room *room, KeptSeat seat, Nanos now);
// NULL if it keeps none for that key.
KeptSeat *room_find_kept_seat(const Room *room, const Key *key);
// This moves the room's last kept seat into its place.
void room_drop_kept_seat(Room *room, KeptSeat *seat);
// The one that has been kept longest, or NULL. With an address, only that address's seats count.
KeptSeat *room_oldest_kept_seat(const Room *room, const Host *address);
void room_drop_kept_seats_of(Room *room, const Key *key);
void room_expire_kept_seats(Room *room, Nanos now);

void room_bar(Room *room, Barred barred);
bool room_bars(const Room *room, const Member *member);
// For an erasure.
void room_forget_player(Room *room, const Key *key);

static inline bool room_is_known_as(const Room *room, uint32_t id) {
    return id && (id == room->id || id == room->move.former_id);
}

static inline int room_spectators(const Room *room) {
    return room->member_count - room->arena->clients;
}

static inline const ModeRules *room_rules(const Room *room) {
    return match_rules(&room->arena->referee.match);
}
