// One command that a player has typed, or that a button has sent for them.
#pragma once

#include "clients/client_table.h"

typedef struct {
    ClientTable *clients;
    Client *client;
    Arena *arena;
    // What has not been read yet, with no blank before it.
    const char *rest;
    Nanos now;
    // What the player is told, if anything. A command that fails returns false with the cause here.
    Error answer;
} ChatCommand;

// Someone who is connected, or who has spoken lately in the arena and gone. Then `client` is NULL.
typedef struct {
    Client *client;
    Key key;
    char name[NAME_CAPACITY];
} NamedPlayer;

// Takes the next word, which is empty at the end.
Path chat_command_word(ChatCommand *command);
// Takes a player's id, or the most words that make a name. Only a moderator can name someone in
// another arena.
bool chat_command_player(ChatCommand *command, NamedPlayer *player);
// Takes a map that the arena can be moved to, and that everyone in it can read. NULL on failure.
LoadedMap *chat_command_map(ChatCommand *command, const char *typed);
// Fails if someone in the arena has a game that is too old for that version of the protocol.
bool chat_command_check_version(ChatCommand *command, int version);

void chat_command_tell(const ChatCommand *command, const char *text);
