// This is what a server has said of the player's room, or of its public rooms. All of it is safe to
// use.
#pragma once

#include "config/room_settings.h"
#include "net/keys.h"
#include "protocol/messages.h"
#include "protocol/room_listing.h"

enum { MOST_ROOM_PEOPLE = 96, MOST_ROOM_MAPS = 320, MOST_ROOM_LISTINGS = 96 };

typedef struct {
    // This is what commands call them.
    uint32_t id;
    // This is as in their Chat.
    uint64_t speaker;
    char name[NAME_CAPACITY];
    // This is as the server said it, and may be outside the match.
    int seat;
    bool bot;
    bool ready;
    bool host;
    bool moderator;
} RoomPerson;

typedef struct {
    struct {
        char id[QUEST_ID_CAPACITY];
        char name[MAP_NAME_CAPACITY];
    } items[MOST_ROOM_MAPS];
    int count;
} RoomMaps;

typedef struct {
    Profile profile;
    int wins;
    int points;
} RoomTallyLine;

// This is a map that one of the room's hosts sent.
typedef struct {
    bool is_there;
    Key hash;
    char sender[NAME_CAPACITY];
    uint64_t speaker;
} RoomHostMap;

typedef struct {
    char server_name[NAME_CAPACITY];
    RoomPerson people[MOST_ROOM_PEOPLE];
    int people_count;
    RoomPerson own;
    bool votes;
    // These are those that the player may give.
    CommandSet commands;
    RoomMaps choices;
    // This is the server's page: its address if the operator has given one, or else its port, which
    // is 0 if there is none.
    char page_url[256];
    int page_port;
    bool page_is_secure;

    // The rest of this group means nothing without a lobby.
    bool has_lobby;
    LobbyState state;
    RoomSettings settings;
    // This has a bit for each Mode that the host can choose.
    int modes;
    RoomMaps maps;
    // The host may send a map of their own.
    bool takes_maps;
    RoomHostMap host_map;
    // This is the hash of such a map that did not come back with the room, or else zeros.
    Key lost_map;
    RoomTallyLine tally[MOST_LOBBY_SEATS];
    int tally_count;

    RoomListing listings[MOST_ROOM_LISTINGS];
    int listing_count;
    // The server is one person's game, and every way in leads there.
    bool is_only_room;
} RoomDescription;

// What cannot be read is left empty.
void room_description_read(RoomDescription *room, const Bytes *json);
// This returns the place of the map that has this id, or -1.
int room_maps_find(const RoomMaps *maps, const char *id);

// Both take NULL too.
static inline bool room_has_lobby(const RoomDescription *room) {
    return room && room->has_lobby;
}

static inline bool room_allows(const RoomDescription *room, CommandKind kind) {
    return room && command_set_has(room->commands, kind);
}
