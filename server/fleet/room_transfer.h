// A room between rounds as JSON, so that another server, or this one after a restart, can carry on
// with it.
#pragma once

#include "rooms/room_manager.h"

// What the fleet knows a public room by. A private one goes by its code.
Text room_transfer_key(uint32_t room_id);

json_t *room_transfer_describe(const Room *room);
// It stays open for a few seconds with nobody in it. NULL if this server cannot play it.
Room *room_transfer_open(RoomManager *rooms, const char *key, const json_t *description, Nanos now);
