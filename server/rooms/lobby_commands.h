// What the people in a room with a lobby can do. Their rights have been checked. One that fails
// returns false, with what to tell the caller.
#pragma once

#include "rooms/command_call.h"

void lobby_command_ready(const CommandCall *call);
bool lobby_command_start(const CommandCall *call, Notice *refusal);
void lobby_command_return(const CommandCall *call);
bool lobby_command_set(const CommandCall *call, Notice *refusal);
bool lobby_command_set_maps(const CommandCall *call, Notice *refusal);
bool lobby_command_make_host(const CommandCall *call, Notice *refusal);

// Makes a map that the caller has sent the room's map. The call has no command.
void lobby_command_take_host_map(const CommandCall *call, LoadedMap *loaded);
// The room has such a map. This stops any round on it, and tells the room.
void lobby_remove_host_map(RoomManager *rooms, Room *room);
