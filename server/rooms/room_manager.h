// All of a server's rooms: opening and closing them, when each ticks, which map comes next, and
// their members' coming and going.
#pragma once

#include "net/rate_limit.h"
#include "rooms/room.h"

// Arenas tick in this many groups, to spread the work over a tick. Each wake costs a walk over all
// of ENet's peers, so more groups would cost more than they save.
enum { TICK_PHASES = 4 };

// Summed over the arenas. A late tick began over a quarter of a tick after it was due.
typedef struct {
    int64_t played;
    int64_t late;
    int64_t skipped;
} TickCounts;

// What members may do only so often.
typedef enum {
    LIMIT_CHAT,
    LIMIT_ANNOUNCEMENTS,
    LIMIT_COMMANDS,
    LIMIT_NAMES,
    LIMIT_LOOKS,
    LIMIT_DAILY,
    LIMIT_MAPS,
    LIMIT_REPORTS,
    LIMIT_VOTES
} MemberLimit;

typedef struct {
    // These two are borrowed.
    const ServerSettings *settings;
    Store *store;
    // Random for each run of a server. Its rooms' ids count up from it.
    uint32_t instance;
    MapCatalog catalog;
    BotAi ai;
    RateTable limits;
    Room **items;
    int count;
    int capacity;
    int opened;
    int private_rooms_closed;
    TickCounts ticks;
} RoomManager;

// It has no maps until the caller gives it a catalog.
void room_manager_init(RoomManager *rooms, const ServerSettings *settings, Store *store,
                       uint32_t instance);
void room_manager_free(RoomManager *rooms);

Room *room_manager_open(RoomManager *rooms, const RoomTemplate *template, LoadedMap *first,
                        Nanos now);
// The room has no members.
void room_manager_close(RoomManager *rooms, Room *room);
// Closes the rooms that nobody needs, and plays the ticks that are due.
void room_manager_update(RoomManager *rooms, Nanos now);
// When the next tick is due, or `latest` if that is sooner.
Nanos room_manager_next_due(const RoomManager *rooms, Nanos latest);
// Passes a change of the server's settings or maps on to the rooms, for their next rounds. A room
// that has a host keeps the host's settings.
void room_manager_follow_reload(RoomManager *rooms);

// `kept` is the seat that the room has kept for them, or NULL.
void room_manager_enter(RoomManager *rooms, Room *room, Member *member, KeptSeat *kept, Nanos now);
// A key keeps only the seat that it left last.
void room_manager_leave(RoomManager *rooms, Member *member, bool keeps_seat, Nanos now);
// With an address, these two are only about that address's seats. The second returns false if no
// seat is kept.
int room_manager_count_kept_seats(const RoomManager *rooms, const Host *address);
bool room_manager_drop_oldest_kept_seat(RoomManager *rooms, const Host *address);

// Tells the members of every room.
void room_manager_tell(const RoomManager *rooms, Notice notice);
// Says the operator's line in that room, or in every room if it is NULL.
void room_manager_tell_from_operator(const RoomManager *rooms, const Room *only, const char *text);
// Counts one use, or returns false if it is too soon. These limits go with the key and the address,
// so reconnecting does not lift them.
bool room_manager_allows(RoomManager *rooms, const Member *member, MemberLimit limit, Nanos now);

// The maps of the standing room that has this name, or else those of the mode.
const Rotation *room_manager_rotation(const RoomManager *rooms, const char *name, Mode mode);
// The server's maps that the people of such a room can choose from. The list only borrows them.
Rotation room_manager_choices(const RoomManager *rooms, const char *name, Mode mode);
// The same for this room, followed by any map from its host.
Rotation room_manager_choices_in(const RoomManager *rooms, const Room *room);
int room_manager_count_host_maps(const RoomManager *rooms);
