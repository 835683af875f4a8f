// Takes in the maps that hosts send for their rooms, and checks them one at a time, off the tick.
#pragma once

#include "clients/client_table.h"
#include "system/task.h"

enum { MOST_MAP_CHECKS = 16, MOST_ROOMS_WITH_HOST_MAPS = 128 };

typedef struct {
    // The sender is known by both, since another client may have their place by the end.
    int peer;
    uint32_t member;
    // This is the lobby's, from when the last piece came.
    int choices_made;
    int snakes;
    Bytes text;
    // The check leaves one of these two.
    LoadedMap *map;
    Notice refusal;
} MapCheck;

// It starts as {clients}, which it borrows.
typedef struct {
    ClientTable *clients;
    // This has a MapCheck, or is NULL.
    Task *running;
    // The oldest is first.
    MapCheck waiting[MOST_MAP_CHECKS];
    int waiting_count;
    int64_t taken;
    int64_t refused;
} HostMaps;

static inline bool host_maps_is_at_work(const HostMaps *maps) {
    return maps->running && !task_result(maps->running);
}

void host_maps_free(HostMaps *maps);
// The client is in a room. Whatever can be refused without the text is refused at the first piece.
void host_maps_take_piece(HostMaps *maps, Client *client, const HostMapPiece *piece, Nanos now);
// Answers a check that has finished, and starts the next. Once the operator has turned such maps
// off, it also takes each out of its room at the end of the round.
void host_maps_update(HostMaps *maps, Nanos now);
