// This is what a player asks the server to do, by a button or by typing a line that starts with a
// slash. Each says what should be so, and never toggles, so one that is sent twice does no harm.
#pragma once

#include "base/bytes.h"
#include "protocol/limits.h"
#include "rules/frame.h"

// The numbers are part of the protocol. /help lists them in this order.
typedef enum {
    COMMAND_HELP,
    COMMAND_REPORT,
    COMMAND_LIST_MAPS,
    COMMAND_VOTE_KICK,
    COMMAND_VOTE_MAP,
    COMMAND_VOTE_YES,
    COMMAND_VOTE_NO,
    COMMAND_READY,
    COMMAND_START,
    COMMAND_RETURN_TO_LOBBY,
    COMMAND_SET,
    COMMAND_SET_MAPS,
    COMMAND_MAKE_HOST,
    COMMAND_KICK,
    COMMAND_MUTE,
    COMMAND_BAN,
    COMMAND_UNMUTE,
    COMMAND_UNBAN,
    COMMAND_LIST_REPORTS,
    COMMAND_SET_PROFILE,
    COMMAND_REPORT_MAP,
} CommandKind;
enum { COMMAND_COUNT = COMMAND_REPORT_MAP + 1 };

// This has a bit for each CommandKind.
typedef uint32_t CommandSet;

// This says which of a command's fields it uses.
typedef enum {
    ARGUMENTS_NONE,
    // It uses `player`, `name`, `text` and `seconds`.
    ARGUMENTS_PLAYER,
    // It uses `text`.
    ARGUMENTS_REASON,
    // It uses `maps` and `map_count`.
    ARGUMENTS_MAPS,
    // It uses `name` and `value`.
    ARGUMENTS_SETTING,
    // It uses `value`, which is 1 or 0.
    ARGUMENTS_SWITCH,
    // It uses `colour`, `skin` and `name`, which is empty to leave the name as it is.
    ARGUMENTS_PROFILE
} CommandArguments;

// Its texts are printable.
typedef struct {
    CommandKind kind;
    // A player is given by their id, or else by `name`. With neither, `text` starts with their
    // name, since only the server can tell where a name of several words ends.
    uint32_t player;
    char name[NAME_CAPACITY];
    // This is the reason.
    char text[CHAT_CAPACITY];
    // This is how long a ban or a mute lasts, or 0 for ever.
    int seconds;
    int value;
    // These two are as in a Hello.
    int colour;
    int skin;
    // Each is an id or a title.
    char maps[MOST_LOBBY_MAPS][QUEST_ID_CAPACITY];
    int map_count;
} Command;

CommandArguments command_arguments(CommandKind kind);
// This returns false if the command has all the maps that it can hold.
bool command_add_map(Command *command, const char *map);

void command_encode(const Command *command, Bytes *out);
void command_decode(Reader *reader, Command *command);

static inline bool command_set_has(CommandSet set, CommandKind kind) {
    return set >> kind & 1;
}
