// Rooms as players are told of them. docs/protocol.md has the fields.
#pragma once

#include "rooms/room_manager.h"

// The room that the member is in, with its people and its lobby.
json_t *description_of_own_room(const RoomManager *rooms, const Member *member);

// This server's public rooms, with those that have a free seat first. Returns how many.
int description_list_public_rooms(const RoomManager *rooms, RoomListing listings[MOST_LISTINGS]);
// What a server's page shows: its own public rooms and `others`, which are on the rest of its
// fleet.
json_t *description_of_public_rooms(const RoomManager *rooms, const RoomListing *others,
                                    int other_count);
