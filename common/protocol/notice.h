// This is what a server tells a player: a code and its arguments, which the player's game puts into
// words.
#pragma once

#include "base/bytes.h"
#include "base/marks.h"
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
// the number as a mode's title or a time, and {map} shows the subject as a map's title.
// Words in NN_ agree with the number. `with_reason` is used if there is a text.
// clang-format off
#define EACH_NOTICE(ROW) \
    ROW(UNKNOWN, NONE, N_("The server said something that this game has no words for.")) \
    /* Joining */ \
    ROW(GAME_TOO_OLD, VERSION, N_("Your version of the game is too old for this server, so please upgrade your game.")) \
    ROW(SERVER_TOO_OLD, VERSION, N_("This server is too old for your version of the game, so its operator has to upgrade it.")) \
    /* Translators: {text} is a long row of letters and digits. */ \
    ROW(KEY_NOT_LISTED, BANNED, N_("This server is only for players whom its operator has listed. Your key is {text}")) \
    ROW(PASSWORD_NEEDED, PASSWORD, N_("This server needs a password.")) \
    ROW(PASSWORD_WRONG, PASSWORD, N_("That is not this server's password.")) \
    ROW(TOO_MANY_GUESSES, PASSWORD, N_("Too many wrong passwords have come from your address. Try again in a minute.")) \
    ROW(SERVER_FULL, FULL, NN_("The server is full ({number} player).", \
        "The server is full ({number} players).")) \
    ROW(ADDRESS_FULL, FULL, NN_("This server allows {number} player from one address.", \
        "This server allows {number} players from one address.")) \
    ROW(NO_MORE_NAMES, FULL, N_("This server has no space for new players or new names.")) \
    ROW(TOO_MANY_NEW_NAMES, FULL, N_("Too many new names have come from your address. Try again in ten minutes.")) \
    ROW(NAME_NOT_VALID, NAME, N_("That name cannot be used. Choose another.")) \
    ROW(NAME_TAKEN, NAME, N_("Someone else here has the name \"{name}\", or one that looks like it. Choose another.")) \
    ROW(NAME_NOT_CHECKED, NONE, N_("The server cannot check names just now, so you play as {name}. Your results still count.")) \
    ROW(MUTED_CANNOT_TAKE_NAME, NONE, N_("You cannot take a new name while you are muted, so you play as {name}.")) \
    ROW(NO_SUCH_ROOM, NO_ARENA, N_("This server has no room of that name.")) \
    ROW(NO_SUCH_CODE, NO_ARENA, N_("No room has that code. It may have closed, since a room closes when everyone has left.")) \
    ROW(QUEST_NOT_OFFERED, NO_ARENA, N_("This server does not offer that quest.")) \
    ROW(MODE_NOT_OFFERED, NO_ARENA, N_("This server does not offer that mode.")) \
    ROW(ROOM_FULL, FULL, N_("That room is full.")) \
    ROW(TOO_MANY_ROOMS, FULL, N_("This server has as many private rooms as it allows.")) \
    ROW(KEPT_OUT_OF_ROOM, KICKED, N_("You were removed from that room.")) \
    /* The connection and the server */ \
    ROW(BAD_MESSAGE, MISBEHAVED, N_("The server could not understand your game.")) \
    ROW(TOO_MANY_MESSAGES, MISBEHAVED, N_("Your game sent far too many messages.")) \
    ROW(STALLED, STALLED, N_("Your game stopped keeping up with the server.")) \
    ROW(CONNECTED_AGAIN, STALLED, N_("You have joined in another tab or window, and your seat is there now.")) \
    ROW(SERVER_WILL_STOP, NONE, N_("The server will stop when the rounds under way have ended.")) \
    ROW(SERVER_STOPPING, STOPPING, N_("The server is about to stop. Try again in a few minutes.")) \
    ROW(SERVER_STOPPED, STOPPING, N_("The server has been stopped.")) \
    ROW(MAP_RELOADED, NONE, N_("The map was reloaded.")) \
    ROW(MAP_HAS_ERROR, NONE, "{text}") \
    /* The people in a room */ \
    ROW(JOINED, NONE, N_("{name} joined.")) \
    ROW(IS_WATCHING, NONE, N_("{name} is watching.")) \
    ROW(LEFT, NONE, N_("{name} left.")) \
    ROW(IS_AWAY, NONE, N_("{name} is away. Their seat is kept.")) \
    ROW(IS_BACK, NONE, N_("{name} is back.")) \
    ROW(SEAT_WAS_KEPT, NONE, N_("You are back in your seat.")) \
    ROW(NEW_HOST, NONE, N_("{name} is now the host.")) \
    /* Translators: {text} is the old name, and {name} is the new one. */ \
    ROW(RENAMED, NONE, N_("{text} is now called {name}.")) \
    ROW(YOU_ARE_RENAMED, NONE, N_("You are now called {name}.")) \
    ROW(RENAMES_TOO_OFTEN, NONE, N_("You have changed your name too often. Try again in a minute.")) \
    ROW(RENAME_NOT_CHECKED, NONE, N_("The server cannot check names just now, so yours has not changed.")) \
    ROW(MUTED_CANNOT_RENAME, NONE, N_("You cannot change your name while you are muted.")) \
    ROW(PARTNER_UNDID, NONE, N_("{name} undid a move.")) \
    ROW(PARTNER_WENT_BACK, NONE, N_("{name} went back to the checkpoint.")) \
    ROW(PARTNER_RESTARTED, NONE, N_("{name} restarted the quest.")) \
    ROW(CHAT_TOO_FAST, NONE, N_("That was not sent. You are chatting too fast.")) \
    ROW(COMMAND_IN_CHAT, NONE, N_("That was not sent. A line of chat cannot start with a slash.")) \
    /* Any command */ \
    ROW(COMMANDS_TOO_FAST, NONE, N_("That was not done. You are giving commands too fast.")) \
    ROW(ALLOWED_COMMANDS, NONE, "{text}") \
    ROW(MAP_LIST, NONE, "{text}") \
    ROW(NEEDS_LOBBY, NONE, N_("This room has no lobby.")) \
    ROW(NEEDS_PERSON, NONE, N_("A bot cannot do that.")) \
    /* Translators: A host is the player who runs a room. */ \
    ROW(NEEDS_HOST, NONE, N_("Only a room's host can do that.")) \
    ROW(NEEDS_MODERATOR, NONE, N_("Only a moderator can do that.")) \
    ROW(NEEDS_HOST_OR_MODERATOR, NONE, N_("Only a moderator or a room's host can do that.")) \
    ROW(NO_PLAYER_NAMED, NONE, N_("Say whom you mean.")) \
    ROW(NO_SUCH_PLAYER, NONE, N_("Nobody here is called {text}.")) \
    ROW(PLAYER_GONE, NONE, N_("That player has left.")) \
    ROW(NAME_AMBIGUOUS, NONE, N_("Two players have that name. Choose one under Players, in the menu.")) \
    ROW(NO_SUCH_MAP, NONE, N_("No map here is called '{subject}'. /maps lists them.")) \
    /* The lobby */ \
    ROW(MATCH_UNDER_WAY, NONE, N_("The match is under way.")) \
    ROW(NEEDS_TWO_SNAKES, NONE, N_("{mode} takes two snakes. Add a bot, or wait for a friend.")) \
    ROW(ROUND_STOPPED, NONE, N_("The host has stopped the round.")) \
    ROW(ROUND_UNDER_WAY, NONE, N_("Settings change between rounds. /lobby stops this one.")) \
    /* Translators: {text} is a list of English words that /set takes. */ \
    ROW(NO_SUCH_SETTING, NONE, N_("The settings are {text}.")) \
    /* Translators: {subject} is the English word for a setting, as it is typed. */ \
    ROW(SETTING_OUT_OF_RANGE, NONE, N_("{subject} takes a whole number from {number} to {total}.")) \
    /* Translators: {subject} is a setting, and {text} lists the words that can be typed for it. */ \
    ROW(SETTING_NOT_A_CHOICE, NONE, N_("{subject} takes one of {text}.")) \
    ROW(NEEDS_MAP, NONE, N_("A room needs a map.")) \
    ROW(TOO_MANY_MAPS, NONE, NN_("A room has at most {number} map.", \
        "A room has at most {number} maps.")) \
    ROW(MAPS_DROPPED, NONE, N_("{mode} cannot be played on these maps, so they were dropped: {text}")) \
    ROW(CANNOT_HOST, NONE, N_("{name} cannot be this room's host.")) \
    /* A host's own map */ \
    ROW(HOST_MAP_CHOSEN, NONE, N_("{name} chose a map of their own. Rounds on it count only in this room.")) \
    ROW(HOST_MAP_REMOVED, NONE, N_("The server has taken the host's own map out of this room.")) \
    ROW(HOST_MAP_LOST, NONE, N_("The room has come back without the host's own map, which has to be sent again.")) \
    ROW(NO_HOST_MAP, NONE, N_("This room has only the server's maps.")) \
    /* Why such a map is refused. notice_refuses_map knows the first of these and the last. */ \
    ROW(HOST_MAPS_OFF, NONE, N_("This server does not take players' own maps.")) \
    ROW(MUTED_CANNOT_SEND_MAP, NONE, N_("You cannot choose a map of your own while you are muted.")) \
    ROW(MAPS_TOO_OFTEN, NONE, N_("You have sent maps too often. Try again in a few seconds.")) \
    ROW(MAP_CHECKS_BUSY, NONE, N_("The server has too many maps to check. Try again in a few seconds.")) \
    ROW(NO_SPACE_FOR_MAP, NONE, N_("This server already holds as many players' maps as it can.")) \
    ROW(MAP_TOO_LONG, NONE, NN_("The map has {number} byte, and a room takes at most {total}.", \
        "The map has {number} bytes, and a room takes at most {total}.")) \
    ROW(MAP_NOT_VALID, NONE, N_("The map has a mistake: {text}")) \
    ROW(MAP_IS_QUEST, NONE, N_("The map is a quest, and a lobby plays only arenas.")) \
    ROW(MAP_SIDE_TOO_LONG, NONE, NN_("The map is {number} cell across, and a room takes at most {total}.", \
        "The map is {number} cells across, and a room takes at most {total}.")) \
    ROW(MAP_TOO_MANY_CELLS, NONE, NN_("The map has {number} cell, and a room takes at most {total}.", \
        "The map has {number} cells, and a room takes at most {total}.")) \
    ROW(MAP_TOO_MANY_PORTALS, NONE, NN_("The map has {number} portal, and a room takes at most {total}.", \
        "The map has {number} portals, and a room takes at most {total}.")) \
    ROW(MAP_PORTALS_TOO_WIDE, NONE, N_("The portals' widths add up to {number}, and a room takes at most {total}.")) \
    ROW(MAP_TOO_MUCH_FOOD, NONE, NN_("The map has {number} piece of food, and a room takes at most {total}.", \
        "The map has {number} pieces of food, and a room takes at most {total}.")) \
    ROW(MAP_TOO_MANY_TRIGGERS, NONE, NN_("The map has {number} trigger, and a room takes at most {total}.", \
        "The map has {number} triggers, and a room takes at most {total}.")) \
    ROW(MAP_TOO_MUCH_SCENERY, NONE, NN_("The map has {number} screen or arch, and a room takes at most {total}.", \
        "The map has {number} screens and arches, and a room takes at most {total}.")) \
    ROW(MAP_FORMULA_TOO_LONG, NONE, NN_("The cave's formula has {number} term or operation, and a room takes at most {total}.", \
        "The cave's formula has {number} terms and operations, and a room takes at most {total}.")) \
    ROW(MAP_ROCK_TOO_ROUGH, NONE, N_("The cave's rock is too finely broken up for every game to draw it quickly.")) \
    ROW(MAP_TEXT_PILED, NONE, N_("The map's name, author or hint piles too many marks on one letter.")) \
    ROW(MAP_TOO_CRAMPED, NONE, NN_("The map has no room for {number} snake to start.", \
        "The map has no room for {number} snakes to start.")) \
    /* Votes */ \
    ROW(NO_VOTES_IN_ROOM, NONE, N_("There are no votes in a quest, or in a room with a host.")) \
    ROW(NO_VOTES_ON_SERVER, NONE, N_("This server has votes turned off.")) \
    ROW(ONLY_PLAYERS_VOTE, NONE, N_("Only people who are playing can vote.")) \
    ROW(MUTED_CANNOT_START_VOTE, NONE, N_("You cannot start a vote while you are muted.")) \
    ROW(VOTES_TOO_OFTEN, NONE, N_("You have started votes too often. Wait two minutes.")) \
    ROW(CANNOT_VOTE_OUT, NONE, N_("{name} cannot be voted out of this room.")) \
    ROW(VOTE_NEEDS_TWO_ADDRESSES, NONE, N_("That takes players at two addresses, since each address has one vote. You can /report them.")) \
    ROW(NO_VOTE_OPEN, NONE, N_("No vote is open.")) \
    ROW(CAME_AFTER_VOTE, NONE, N_("Only those who were here when it began have a vote.")) \
    /* Translators: The player's vote was counted. "It" is the proposal. */ \
    ROW(VOTE_COUNTED, NONE, N_("Counted. It has {number} of the {total} votes that it needs.")) \
    /* Translators: Commands such as /yes stay in English. {name} started the vote. */ \
    ROW(MAP_VOTE_BEGAN, NONE, N_("Vote: play {map} next? Say /yes or /no. {name} asks.")) \
    ROW(MAP_VOTE_OPEN, NONE, N_("The vote to play {map} next is still open. Say /yes or /no.")) \
    ROW(MAP_VOTE_PASSED, NONE, N_("The vote to play {map} next passed.")) \
    ROW(MAP_VOTE_FAILED, NONE, N_("The vote to play {map} next failed.")) \
    /* Translators: {subject} is the player to remove, and {name} started the vote. */ \
    ROW(KICK_VOTE_BEGAN, NONE, N_("Vote: remove {subject}? Say /yes or /no. {name} asks.")) \
    ROW(KICK_VOTE_OPEN, NONE, N_("The vote to remove {subject} is still open. Say /yes or /no.")) \
    ROW(KICK_VOTE_PASSED, NONE, N_("The vote to remove {subject} passed.")) \
    ROW(KICK_VOTE_FAILED, NONE, N_("The vote to remove {subject} failed.")) \
    /* The daily puzzle */ \
    ROW(NO_DAILY_BOARD, NONE, N_("This server has no board for the daily puzzle.")) \
    /* Translators: {text} is a date, such as 2026-12-31. */ \
    ROW(DAILY_CLOSED, NONE, N_("That day's board is not open. On the server it is {text}.")) \
    ROW(DAILY_NOT_WON, NONE, N_("Your moves do not win the server's puzzle for that day. It may have another version of the game.")) \
    ROW(DAILY_TOO_OFTEN, NONE, N_("You have asked for the board too often. Try again in a few seconds.")) \
    /* Reports */ \
    /* Translators: /report stays in English. Translate NAME. */ \
    ROW(REPORT_EMPTY, NONE, N_("Say /report NAME and what they did.")) \
    ROW(REPORTS_TOO_OFTEN, NONE, N_("That was not sent. You can make a report a minute.")) \
    ROW(REPORT_SAVED, NONE, N_("Your report has been saved, with the latest chat. Only moderators and the operator see it.")) \
    /* Translators: {name} complains of another player. {number} is the arena's id. */ \
    ROW(NEW_REPORT, NONE, N_("{name} reports in arena {number}: {text}")) \
    ROW(EARLIER_REPORT, NONE, "{subject}, {name}: {text}") \
    ROW(NO_REPORTS, NONE, N_("There are no reports.")) \
    ROW(REPORTS_UNREADABLE, NONE, N_("The reports cannot be read just now.")) \
    /* For whoever removes, bans or mutes a player */ \
    ROW(TARGET_IS_YOU, NONE, N_("That is you.")) \
    ROW(TARGET_IS_MODERATOR, NONE, N_("{name} is a moderator. Only the operator can do that.")) \
    ROW(TARGET_HAS_LEFT, NONE, N_("{name} has left.")) \
    ROW(TIME_NOT_VALID, NONE, N_("A time is one word straight after the name, such as 30m, 12h or 7d.")) \
    /* Translators: "Them" is bans, or mutes. */ \
    ROW(TOO_MANY_SANCTIONS, NONE, NN_("There is {number} of them already, which is the limit.", \
        "There are {number} of them already, which is the limit.")) \
    ROW(TARGET_REMOVED, NONE, N_("Removed {name}.")) \
    /* Translators: "For good" means for ever. */ \
    ROW(TARGET_BANNED, NONE, N_("Banned {name} for good.")) \
    ROW(TARGET_BANNED_UNTIL, NONE, N_("Banned {name} until {time}.")) \
    ROW(TARGET_MUTED, NONE, N_("Muted {name} for good.")) \
    ROW(TARGET_MUTED_UNTIL, NONE, N_("Muted {name} until {time}.")) \
    ROW(TARGET_UNBANNED, NONE, N_("Unbanned {name}.")) \
    ROW(TARGET_UNMUTED, NONE, N_("Unmuted {name}.")) \
    ROW(NO_BAN_TO_LIFT, NONE, N_("{name} has no ban that you can lift.")) \
    ROW(NO_MUTE_TO_LIFT, NONE, N_("{name} has no mute that you can lift.")) \
    /* For that player */ \
    ROW(REMOVED_BY_HOST, KICKED, N_("The host removed you from the room."), \
        .with_reason = N_("The host removed you from the room: {text}")) \
    ROW(REMOVED_BY_MODERATOR, KICKED, N_("A moderator removed you from the game."), \
        .with_reason = N_("A moderator removed you from the game: {text}")) \
    ROW(REMOVED_BY_OPERATOR, KICKED, N_("The operator removed you from the game."), \
        .with_reason = N_("The operator removed you from the game: {text}")) \
    ROW(REMOVED_BY_VOTE, KICKED, N_("The other players voted to remove you from that room.")) \
    ROW(ROOM_CLOSED_BY_OPERATOR, KICKED, N_("The operator has closed the room."), \
        .with_reason = N_("The operator has closed the room: {text}")) \
    ROW(ERASED, KICKED, N_("Your data on this server has been erased.")) \
    ROW(BANNED, BANNED, N_("You are banned from this server."), \
        .with_reason = N_("You are banned from this server: {text}")) \
    ROW(BANNED_UNTIL, BANNED, N_("You are banned from this server until {time}."), \
        .with_reason = N_("You are banned from this server until {time}: {text}")) \
    ROW(MUTED, NONE, N_("You are muted on this server."), \
        .with_reason = N_("You are muted on this server: {text}")) \
    ROW(MUTED_UNTIL, NONE, N_("You are muted on this server until {time}."), \
        .with_reason = N_("You are muted on this server until {time}: {text}"))
// clang-format on

#define NOTICE_CODE(code, ...) NOTICE_##code,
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
// The first is in the player's language. The second is for logs, traces and other programs.
Text notice_words(const Notice *notice);
Text notice_in_english(const Notice *notice);

void notice_encode(const Notice *notice, Bytes *out);
// A code that this release lacks becomes NOTICE_UNKNOWN.
void notice_decode(Reader *reader, Notice *notice);
