// This is what a server tells a player: a code and its arguments, which the player's game puts into
// words.
#pragma once

#include "base/bytes.h"
#include "protocol/limits.h"
#include "rules/frame.h"
#include "space/map.h"
#include "system/text.h"

// This is why a connection was ended. The numbers are part of the protocol.
typedef enum {
    DISCONNECT_NONE = 0,
    DISCONNECT_VERSION = 1,
    DISCONNECT_FULL = 2,
    DISCONNECT_NAME = 3,
    DISCONNECT_MISBEHAVED = 4,
    DISCONNECT_STOPPING = 5,
    DISCONNECT_PASSWORD = 6,
    DISCONNECT_BANNED = 7,
    DISCONNECT_NO_ARENA = 8,
    // This is the only reason after which a client may come straight back.
    DISCONNECT_STALLED = 9,
    DISCONNECT_KICKED = 10,
} DisconnectReason;

// Each row has a code, the reason that goes with it if it ends a connection, and its words. The
// code is sent by name, so rows can be added anywhere.
//
// {name}, {subject}, {text}, {number} and {total} stand for the arguments. {mode} and {time} show
// the number as a mode's title or a time. {reason} ends a sentence, with the text if there is any.
// clang-format off
#define EACH_NOTICE(ROW) \
    ROW(UNKNOWN, NONE, "The server said something that this game has no words for.") \
    /* Joining */ \
    ROW(GAME_TOO_OLD, VERSION, "Your version of the game is too old for this server, so please upgrade your game.") \
    ROW(SERVER_TOO_OLD, VERSION, "This server is too old for your version of the game, so its operator has to upgrade it.") \
    ROW(KEY_NOT_LISTED, BANNED, "This server is only for players whom its operator has listed. Your key is {text}") \
    ROW(PASSWORD_NEEDED, PASSWORD, "This server needs a password.") \
    ROW(PASSWORD_WRONG, PASSWORD, "That is not this server's password.") \
    ROW(TOO_MANY_GUESSES, PASSWORD, "Too many wrong passwords have come from your address. Try again in a minute.") \
    ROW(SERVER_FULL, FULL, "The server is full ({number} players).") \
    ROW(ADDRESS_FULL, FULL, "This server allows {number} players from one address.") \
    ROW(NO_MORE_NAMES, FULL, "This server has no space for new players or new names.") \
    ROW(TOO_MANY_NEW_NAMES, FULL, "Too many new names have come from your address. Try again in ten minutes.") \
    ROW(NAME_NOT_VALID, NAME, "That name cannot be used. Choose another.") \
    ROW(NAME_TAKEN, NAME, "Someone else here has the name \"{name}\", or one that looks like it. Choose another.") \
    ROW(NAME_NOT_CHECKED, NONE, "The server cannot check names just now, so you play as {name}. Your results still count.") \
    ROW(MUTED_CANNOT_TAKE_NAME, NONE, "You cannot take a new name while you are muted, so you play as {name}.") \
    ROW(NO_SUCH_ROOM, NO_ARENA, "This server has no room of that name.") \
    ROW(NO_SUCH_CODE, NO_ARENA, "No room has that code. It may have closed, since a room closes when everyone has left.") \
    ROW(QUEST_NOT_OFFERED, NO_ARENA, "This server does not offer that quest.") \
    ROW(MODE_NOT_OFFERED, NO_ARENA, "This server does not offer that mode.") \
    ROW(ROOM_FULL, FULL, "That room is full.") \
    ROW(TOO_MANY_ROOMS, FULL, "This server has as many private rooms as it allows.") \
    ROW(KEPT_OUT_OF_ROOM, KICKED, "You were removed from that room.") \
    /* The connection and the server */ \
    ROW(BAD_MESSAGE, MISBEHAVED, "The server could not understand your game.") \
    ROW(TOO_MANY_MESSAGES, MISBEHAVED, "Your game sent far too many messages.") \
    ROW(STALLED, STALLED, "Your game stopped keeping up with the server.") \
    ROW(CONNECTED_AGAIN, STALLED, "You have joined in another tab or window, and your seat is there now.") \
    ROW(SERVER_WILL_STOP, NONE, "The server will stop when the rounds under way have ended.") \
    ROW(SERVER_STOPPING, STOPPING, "The server is about to stop. Try again in a few minutes.") \
    ROW(SERVER_STOPPED, STOPPING, "The server has been stopped.") \
    ROW(MAP_RELOADED, NONE, "The map was reloaded.") \
    ROW(MAP_HAS_ERROR, NONE, "{text}") \
    /* The people in a room */ \
    ROW(JOINED, NONE, "{name} joined.") \
    ROW(IS_WATCHING, NONE, "{name} is watching.") \
    ROW(LEFT, NONE, "{name} left.") \
    ROW(IS_AWAY, NONE, "{name} is away. Their seat is kept.") \
    ROW(IS_BACK, NONE, "{name} is back.") \
    ROW(SEAT_WAS_KEPT, NONE, "You are back in your seat.") \
    ROW(NEW_HOST, NONE, "{name} is now the host.") \
    ROW(RENAMED, NONE, "{text} is now called {name}.") \
    ROW(YOU_ARE_RENAMED, NONE, "You are now called {name}.") \
    ROW(RENAMES_TOO_OFTEN, NONE, "You have changed your name too often. Try again in a minute.") \
    ROW(RENAME_NOT_CHECKED, NONE, "The server cannot check names just now, so yours has not changed.") \
    ROW(MUTED_CANNOT_RENAME, NONE, "You cannot change your name while you are muted.") \
    ROW(PARTNER_UNDID, NONE, "{name} undid a move.") \
    ROW(PARTNER_WENT_BACK, NONE, "{name} went back to the checkpoint.") \
    ROW(PARTNER_RESTARTED, NONE, "{name} restarted the quest.") \
    ROW(CHAT_TOO_FAST, NONE, "That was not sent. You are chatting too fast.") \
    ROW(COMMAND_IN_CHAT, NONE, "That was not sent. A line of chat cannot start with a slash.") \
    /* Any command */ \
    ROW(COMMANDS_TOO_FAST, NONE, "That was not done. You are giving commands too fast.") \
    ROW(ALLOWED_COMMANDS, NONE, "{text}") \
    ROW(MAP_LIST, NONE, "{text}") \
    ROW(NEEDS_LOBBY, NONE, "This room has no lobby.") \
    ROW(NEEDS_PERSON, NONE, "A bot cannot do that.") \
    ROW(NEEDS_HOST, NONE, "Only a room's host can do that.") \
    ROW(NEEDS_MODERATOR, NONE, "Only a moderator can do that.") \
    ROW(NEEDS_HOST_OR_MODERATOR, NONE, "Only a moderator or a room's host can do that.") \
    ROW(NO_PLAYER_NAMED, NONE, "Say whom you mean.") \
    ROW(NO_SUCH_PLAYER, NONE, "Nobody here is called {text}.") \
    ROW(PLAYER_GONE, NONE, "That player has left.") \
    ROW(NAME_AMBIGUOUS, NONE, "Two players have that name. Choose one under Players, in the menu.") \
    ROW(NO_SUCH_MAP, NONE, "No map here is called '{subject}'. /maps lists them.") \
    /* The lobby */ \
    ROW(MATCH_UNDER_WAY, NONE, "The match is under way.") \
    ROW(NEEDS_TWO_SNAKES, NONE, "{mode} takes two snakes. Add a bot, or wait for a friend.") \
    ROW(ROUND_STOPPED, NONE, "The host has stopped the round.") \
    ROW(ROUND_UNDER_WAY, NONE, "Settings change between rounds. /lobby stops this one.") \
    ROW(NO_SUCH_SETTING, NONE, "The settings are {text}.") \
    ROW(SETTING_OUT_OF_RANGE, NONE, "{subject} takes a whole number from {number} to {total}.") \
    ROW(SETTING_NOT_A_CHOICE, NONE, "{subject} takes one of {text}.") \
    ROW(NEEDS_MAP, NONE, "A room needs a map.") \
    ROW(TOO_MANY_MAPS, NONE, "A room has at most {number} maps.") \
    ROW(MAPS_DROPPED, NONE, "{mode} cannot be played on these maps, so they were dropped: {text}") \
    ROW(CANNOT_HOST, NONE, "{name} cannot be this room's host.") \
    /* A host's own map */ \
    ROW(HOST_MAP_CHOSEN, NONE, "{name} chose a map of their own. Rounds on it count only in this room.") \
    ROW(HOST_MAP_REMOVED, NONE, "The server has taken the host's own map out of this room.") \
    ROW(HOST_MAP_LOST, NONE, "The room has come back without the host's own map, which has to be sent again.") \
    ROW(NO_HOST_MAP, NONE, "This room has only the server's maps.") \
    /* Why such a map is refused. notice_refuses_map knows the first of these and the last. */ \
    ROW(HOST_MAPS_OFF, NONE, "This server does not take players' own maps.") \
    ROW(MUTED_CANNOT_SEND_MAP, NONE, "You cannot choose a map of your own while you are muted.") \
    ROW(MAPS_TOO_OFTEN, NONE, "You have sent maps too often. Try again in a few seconds.") \
    ROW(MAP_CHECKS_BUSY, NONE, "The server has too many maps to check. Try again in a few seconds.") \
    ROW(NO_SPACE_FOR_MAP, NONE, "This server already holds as many players' maps as it can.") \
    ROW(MAP_TOO_LONG, NONE, "The map has {number} bytes, and a room takes at most {total}.") \
    ROW(MAP_NOT_VALID, NONE, "The map has a mistake: {text}") \
    ROW(MAP_IS_QUEST, NONE, "The map is a quest, and a lobby plays only arenas.") \
    ROW(MAP_SIDE_TOO_LONG, NONE, "The map is {number} cells across, and a room takes at most {total}.") \
    ROW(MAP_TOO_MANY_CELLS, NONE, "The map has {number} cells, and a room takes at most {total}.") \
    ROW(MAP_TOO_MANY_PORTALS, NONE, "The map has {number} portals, and a room takes at most {total}.") \
    ROW(MAP_PORTALS_TOO_WIDE, NONE, "The portals' widths add up to {number}, and a room takes at most {total}.") \
    ROW(MAP_TOO_MUCH_FOOD, NONE, "The map has {number} pieces of food, and a room takes at most {total}.") \
    ROW(MAP_TOO_MANY_TRIGGERS, NONE, "The map has {number} triggers, and a room takes at most {total}.") \
    ROW(MAP_TOO_MUCH_SCENERY, NONE, "The map has {number} screens and arches, and a room takes at most {total}.") \
    ROW(MAP_FORMULA_TOO_LONG, NONE, "The cave's formula has {number} terms and operations, and a room takes at most {total}.") \
    ROW(MAP_ROCK_TOO_ROUGH, NONE, "The cave's rock is too finely broken up for every game to draw it quickly.") \
    ROW(MAP_TEXT_PILED, NONE, "The map's name, author or hint piles too many marks on one letter.") \
    ROW(MAP_TOO_CRAMPED, NONE, "The map has no room for {number} snakes to start.") \
    /* Votes */ \
    ROW(NO_VOTES_IN_ROOM, NONE, "There are no votes in a quest, or in a room with a host.") \
    ROW(NO_VOTES_ON_SERVER, NONE, "This server has votes turned off.") \
    ROW(ONLY_PLAYERS_VOTE, NONE, "Only people who are playing can vote.") \
    ROW(MUTED_CANNOT_START_VOTE, NONE, "You cannot start a vote while you are muted.") \
    ROW(VOTES_TOO_OFTEN, NONE, "You have started votes too often. Wait two minutes.") \
    ROW(CANNOT_VOTE_OUT, NONE, "{name} cannot be voted out of this room.") \
    ROW(VOTE_NEEDS_TWO_ADDRESSES, NONE, "That takes players at two addresses, since each address has one vote. You can /report them.") \
    ROW(NO_VOTE_OPEN, NONE, "No vote is open.") \
    ROW(CAME_AFTER_VOTE, NONE, "Only those who were here when it began have a vote.") \
    ROW(VOTE_COUNTED, NONE, "Counted. It has {number} of the {total} votes that it needs.") \
    ROW(MAP_VOTE_BEGAN, NONE, "Vote: play {subject} next? Say /yes or /no. {name} asks.") \
    ROW(MAP_VOTE_OPEN, NONE, "The vote to play {subject} next is still open. Say /yes or /no.") \
    ROW(MAP_VOTE_PASSED, NONE, "The vote to play {subject} next passed.") \
    ROW(MAP_VOTE_FAILED, NONE, "The vote to play {subject} next failed.") \
    ROW(KICK_VOTE_BEGAN, NONE, "Vote: remove {subject}? Say /yes or /no. {name} asks.") \
    ROW(KICK_VOTE_OPEN, NONE, "The vote to remove {subject} is still open. Say /yes or /no.") \
    ROW(KICK_VOTE_PASSED, NONE, "The vote to remove {subject} passed.") \
    ROW(KICK_VOTE_FAILED, NONE, "The vote to remove {subject} failed.") \
    /* The daily puzzle */ \
    ROW(NO_DAILY_BOARD, NONE, "This server has no board for the daily puzzle.") \
    ROW(DAILY_CLOSED, NONE, "That day's board is not open. On the server it is {text}.") \
    ROW(DAILY_NOT_WON, NONE, "Your moves do not win the server's puzzle for that day. It may have another version of the game.") \
    ROW(DAILY_TOO_OFTEN, NONE, "You have asked for the board too often. Try again in a few seconds.") \
    /* Reports */ \
    ROW(REPORT_EMPTY, NONE, "Say /report NAME and what they did.") \
    ROW(REPORTS_TOO_OFTEN, NONE, "That was not sent. You can make a report a minute.") \
    ROW(REPORT_SAVED, NONE, "Your report has been saved, with the latest chat. Only moderators and the operator see it.") \
    ROW(NEW_REPORT, NONE, "{name} reports in arena {number}: {text}") \
    ROW(EARLIER_REPORT, NONE, "{subject}, {name}: {text}") \
    ROW(NO_REPORTS, NONE, "There are no reports.") \
    ROW(REPORTS_UNREADABLE, NONE, "The reports cannot be read just now.") \
    /* For whoever removes, bans or mutes a player */ \
    ROW(TARGET_IS_YOU, NONE, "That is you.") \
    ROW(TARGET_IS_MODERATOR, NONE, "{name} is a moderator. Only the operator can do that.") \
    ROW(TARGET_HAS_LEFT, NONE, "{name} has left.") \
    ROW(TIME_NOT_VALID, NONE, "A time is one word straight after the name, such as 30m, 12h or 7d.") \
    ROW(TOO_MANY_SANCTIONS, NONE, "There are {number} of them already, which is the limit.") \
    ROW(TARGET_REMOVED, NONE, "Removed {name}.") \
    ROW(TARGET_BANNED, NONE, "Banned {name} for good.") \
    ROW(TARGET_BANNED_UNTIL, NONE, "Banned {name} until {time}.") \
    ROW(TARGET_MUTED, NONE, "Muted {name} for good.") \
    ROW(TARGET_MUTED_UNTIL, NONE, "Muted {name} until {time}.") \
    ROW(TARGET_UNBANNED, NONE, "Unbanned {name}.") \
    ROW(TARGET_UNMUTED, NONE, "Unmuted {name}.") \
    ROW(NO_BAN_TO_LIFT, NONE, "{name} has no ban that you can lift.") \
    ROW(NO_MUTE_TO_LIFT, NONE, "{name} has no mute that you can lift.") \
    /* For that player */ \
    ROW(REMOVED_BY_HOST, KICKED, "The host removed you from the room{reason}") \
    ROW(REMOVED_BY_MODERATOR, KICKED, "A moderator removed you from the game{reason}") \
    ROW(REMOVED_BY_OPERATOR, KICKED, "The operator removed you from the game{reason}") \
    ROW(REMOVED_BY_VOTE, KICKED, "The other players voted to remove you from that room.") \
    ROW(ROOM_CLOSED_BY_OPERATOR, KICKED, "The operator has closed the room{reason}") \
    ROW(ERASED, KICKED, "Your data on this server has been erased.") \
    ROW(BANNED, BANNED, "You are banned from this server{reason}") \
    ROW(BANNED_UNTIL, BANNED, "You are banned from this server until {time}{reason}") \
    ROW(MUTED, NONE, "You are muted on this server{reason}") \
    ROW(MUTED_UNTIL, NONE, "You are muted on this server until {time}{reason}")
// clang-format on

#define NOTICE_CODE(code, reason, words) NOTICE_##code,
typedef enum { EACH_NOTICE(NOTICE_CODE) NOTICE_COUNT } NoticeCode;

// Its texts are printable.
typedef struct {
    NoticeCode code;
    // This is a player's name.
    char name[NAME_CAPACITY];
    // This is what it is about, such as a map or another player.
    char subject[MAP_NAME_CAPACITY];
    // This is what someone typed, or a list of names.
    char text[CHAT_CAPACITY];
    int64_t number;
    int64_t total;
} Notice;

// This is the same, with texts that are borrowed and may be NULL.
typedef struct {
    NoticeCode code;
    const char *name;
    const char *subject;
    const char *text;
    int64_t number;
    int64_t total;
} NoticeParts;

Notice notice_of(NoticeParts parts);
// An example is NOTICE(NOTICE_JOINED, .name = "Ada").
#define NOTICE(...) notice_of((NoticeParts){__VA_ARGS__})
// This is for `return REFUSE(refusal, ...)`, which fills in the notice and gives false.
#define REFUSE(refusal, ...) (*(refusal) = NOTICE(__VA_ARGS__), false)

static inline bool notice_refuses_map(NoticeCode code) {
    return code >= NOTICE_HOST_MAPS_OFF && code <= NOTICE_MAP_TOO_CRAMPED;
}

DisconnectReason notice_reason(NoticeCode code);
// The words are in English. A game shows them, and a server writes them only in its own log.
Text notice_words(const Notice *notice);

void notice_encode(const Notice *notice, Bytes *out);
// A code that this release lacks becomes NOTICE_UNKNOWN.
void notice_decode(Reader *reader, Notice *notice);
