// An arena between rounds as JSON, so that another server can carry on with it.
#pragma once

#include "arenas/arena_manager.h"

typedef struct {
    char text[CODE_CAPACITY];
} RoomKey;

// What the fleet knows a public arena by. A private one goes by its code.
RoomKey room_transfer_key(uint32_t arena_id);

json_t *room_transfer_describe(const Arena *arena);
// It stays open for a few seconds with nobody in it. NULL if this server cannot play it.
Arena *room_transfer_open(ArenaManager *arenas, const char *key, const json_t *description,
                          Nanos now);
