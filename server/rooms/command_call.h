// A command that a member has given: who has the right to each, and finding what it names.
#pragma once

#include "rooms/room_manager.h"

typedef struct {
    RoomManager *rooms;
    Member *caller;
    Room *room;
    const Command *command;
    Nanos now;
} CommandCall;

// The player whom a command is about.
typedef struct {
    // NULL for someone who spoke in the room or left it lately, and has gone.
    Member *member;
    Key key;
    char name[NAME_CAPACITY];
    // The command's text, without their name. It is borrowed from the command.
    const char *reason;
} NamedPlayer;

// The commands that a member may give just now. Menus and /help offer only these.
CommandSet command_call_allowed(const ServerSettings *settings, const Member *member);
bool command_call_check_right(const CommandCall *call, Notice *refusal);

// Only a moderator can name someone in another room.
bool command_call_find_player(const CommandCall *call, NamedPlayer *player, Notice *refusal);
// One that the room can be moved to, by its id or its title. NULL on failure.
LoadedMap *command_call_find_map(const CommandCall *call, const char *typed, Notice *refusal);
