// What a server has said of the player's room, or of its public rooms. All of it is safe to use.
#pragma once

#include "protocol/messages.h"

enum {
    MOST_ROOM_PEOPLE = 96,
    MOST_ROOM_MAPS = 320,
    MOST_ROOM_LISTINGS = 96,
    MOST_TALLY_LINES = 64
};

typedef struct {
    // What commands call them.
    char id[16];
    char name[NAME_CAPACITY];
    // As the server said it, which may be outside the match.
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

typedef enum { ROOM_WITHOUT_LOBBY, ROOM_WAITING, ROOM_PLAYING, ROOM_FINISHED } RoomState;

typedef struct {
    // What a hello needs to get there.
    uint32_t arena;
    char room[ROOM_NAME_CAPACITY];
    Mode mode;
    char map[MAP_NAME_CAPACITY];
    int players;
    int places;
    // With commas between them.
    char people[CHAT_CAPACITY];
} RoomListing;

typedef struct {
    RoomPerson people[MOST_ROOM_PEOPLE];
    int people_count;
    RoomPerson own;
    bool votes;
    RoomMaps choices;
    // The server's page: its address if the operator has given one, or else its port, which is 0 if
    // there is none.
    char page_url[256];
    int page_port;
    bool page_is_secure;

    RoomState state;
    int first_to;
    int bots;
    int bot_skill;
    int round_seconds;
    int seats;
    // A bit for each Mode that the host can choose.
    int modes;
    RoomMaps maps;
    RoomTallyLine tally[MOST_TALLY_LINES];
    int tally_count;

    RoomListing listings[MOST_ROOM_LISTINGS];
    int listing_count;
    // The server is one person's game, and every way in leads there.
    bool is_only_room;
} Room;

// What cannot be read is left empty.
void room_read(Room *room, const Bytes *json);
// The place of the map that has this id, or -1.
int room_maps_find(const RoomMaps *maps, const char *id);

// Takes NULL too.
static inline bool room_has_lobby(const Room *room) {
    return room && room->state != ROOM_WITHOUT_LOBBY;
}
