// This is a public room as a server describes it to players, and to the other servers of its fleet.
#pragma once

#include "protocol/limits.h"
#include "rules/mode.h"
#include "space/map.h"

#include <jansson.h>

enum { MOST_LISTINGS = 64, NAMES_PER_LISTING = 8 };

typedef struct {
    // This is for a hello. It is 0 for a standing room that nobody is in.
    uint32_t id;
    // This is empty unless it is a standing room.
    char name[ROOM_NAME_CAPACITY];
    Mode mode;
    char map[MAP_NAME_CAPACITY];
    int players;
    int places;
    // This is the mean of its people's in ranked play, or else 0.
    int rating;
    char people[NAMES_PER_LISTING][NAME_CAPACITY];
    int people_count;
} RoomListing;

json_t *room_listing_to_json(const RoomListing *listing);
// What cannot be read is left empty, and the rest is safe to use.
RoomListing room_listing_from_json(const json_t *json);

// A room with a host is in one of these.
typedef enum { LOBBY_WAITING, LOBBY_PLAYING, LOBBY_FINISHED } LobbyState;
// This ends with NULL.
extern const char *const LOBBY_STATE_NAMES[];
