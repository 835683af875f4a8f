// Which room a player goes to, and opening one if need be.
#pragma once

#include "rooms/room_manager.h"

// The one that the hello asks for, or else the server's own.
Mode placement_mode(const RoomManager *rooms, const Hello *hello);
// The map that a new room for the hello would start on, or NULL.
LoadedMap *placement_first_map(const RoomManager *rooms, const Hello *hello);
// Case, blanks and dashes in what was typed do not matter.
void placement_tidy_code(const char *typed, char code[CODE_CAPACITY]);
// Whether a room could have what was typed as its code.
bool placement_is_code(const char *typed);

// How well a public room would do for them, here or on another server of the fleet: the higher the
// better, and negative for not at all.
int placement_score(const RoomManager *rooms, const RoomListing *listing, const Member *member);
// With the numbers and the name that the score needs, but no map or people.
RoomListing placement_brief_listing(const Room *room);

// The room that has kept a seat for them, or NULL.
Room *placement_find_kept(const RoomManager *rooms, const Member *member);
// The open room that they would go to otherwise, or NULL.
Room *placement_find(const RoomManager *rooms, const Member *member);
// Finds or opens a room that will take them. Kept seats and empty rooms make way for them.
// Otherwise it returns NULL, with what to tell them.
Room *placement_make(RoomManager *rooms, const Member *member, Nanos now, Notice *refusal);
