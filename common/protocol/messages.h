// This is what clients and servers say to each other. docs/protocol.md gives every byte.
#pragma once

#include "base/bytes.h"
#include "protocol/command.h"
#include "protocol/limits.h"
#include "protocol/notice.h"
#include "rules/achievements.h"
#include "rules/intents.h"
#include "rules/match.h"
#include "system/date.h"

typedef enum {
    // The client sends these.
    MESSAGE_HELLO = 1,
    MESSAGE_WANT_MAP = 2,
    MESSAGE_WANT_SNAPSHOT = 3,
    MESSAGE_INPUT = 4,
    MESSAGE_SAY = 5,
    MESSAGE_QUEST_COMMAND = 6,
    MESSAGE_WANT_RECORD = 7,
    MESSAGE_PAUSE = 8,
    // Like any type that a server does not know, it only shows that the client is alive.
    MESSAGE_KEEP_ALIVE = 9,
    MESSAGE_WANT_ROOM = 10,
    MESSAGE_COMMAND = 11,
    MESSAGE_PASSWORD_PROOF = 12,
    MESSAGE_WANT_DAILY = 13,
    MESSAGE_HOST_MAP = 14,
    // The server sends these.
    MESSAGE_WELCOME = 64,
    MESSAGE_DISCONNECT = 65,
    MESSAGE_PIECE = 66,
    MESSAGE_FRAMES = 67,
    MESSAGE_ARENA = 68,
    MESSAGE_CHAT = 69,
    MESSAGE_NEW_MAP = 70,
    MESSAGE_SAVED = 71,
    MESSAGE_NOTICE = 72,
    MESSAGE_REDIRECT = 73,
    MESSAGE_OTHER_SERVERS = 74,
    MESSAGE_PASSWORD_ANSWER = 75,
} MessageType;

typedef enum {
    DOCUMENT_MAP,
    DOCUMENT_SNAPSHOT,
    DOCUMENT_RECORD,
    DOCUMENT_ROOM,
    DOCUMENT_DAILY
} DocumentKind;

typedef struct {
    // This is the protocol's version. If it is not this release's, the other fields are empty.
    int version;
    char name[NAME_CAPACITY];
    bool bot;
    bool spectator;
    bool opens_private_arena;
    // This is empty for a public arena.
    char code[CODE_CAPACITY];
    // The password is never sent. The session makes a share from it for each connection.
    char password[PASSWORD_CAPACITY];
    bool has_password_share;
    uint8_t password_share[PASSWORD_SHARE_BYTES];
    // This is the same on each connection of one run of the game. A new connection replaces the
    // old.
    uint64_t session_id;
    // This is a Mode plus one, or 0 for the server's own choice.
    int mode;
    // This is for MODE_QUEST, and is empty for the first quest.
    char quest[QUEST_ID_CAPACITY];
    int skin;
    // This is a colour plus one, or 0 for the one that is least used in the arena.
    int colour;
    // The private arena that it opens waits in a lobby, with this player as its host.
    bool wants_lobby;
    // It shares a screen with someone who speaks for it, so it is always ready and never the host.
    bool guest;
    // This is the name of a standing room, or empty.
    char room[ROOM_NAME_CAPACITY];
    // This is the id of a public arena that it would rather be in, or 0.
    uint32_t arena;
    // This is how many more seats to leave room for.
    int guests;
    // It can be sent on to another server, and has been this many times since it was last in an
    // arena.
    bool follows_redirects;
    int redirects;
    // It is a bot that keeps its key, and wants its rounds counted.
    bool on_ladder;
} Hello;

enum { ADDRESS_CAPACITY = 256, MOST_OTHER_SERVERS = 3, MOST_REDIRECTS = 8 };

// Each is HOST:PORT, or a link.
typedef struct {
    char addresses[MOST_OTHER_SERVERS][ADDRESS_CAPACITY];
    int count;
} OtherServers;

// This is what a player does in a quest. The three after a move are in the order of Rewind.
typedef enum {
    QUEST_MOVE,
    QUEST_UNDO,
    QUEST_CHECKPOINT,
    QUEST_RESTART,
    QUEST_NEXT,
    // The player has been shown help from the solver, so the next win is marked.
    QUEST_TAKE_HELP,
    // This is a move on a board that is always drawn with north at the top.
    QUEST_MOVE_ON_MAP
} QuestCommandKind;

typedef struct {
    QuestCommandKind kind;
    // For QUEST_MOVE, its side counts clockwise from the `up` that the snake has carried with it.
    Move move;
    // An undo takes back this many more moves than one, and the next quest is this many further on.
    int extra;
} QuestCommand;

static inline bool quest_command_is_move(QuestCommand command) {
    return command.kind == QUEST_MOVE || command.kind == QUEST_MOVE_ON_MAP;
}

// This asks for the player's wins of daily puzzles, and for the board of one day.
typedef struct {
    // This is from 0 to LAST_DAY.
    Day day;
    bool helped;
    // This is entered on the board first, unless it is empty.
    char solution[SOLUTION_CAPACITY];
} WantDaily;

typedef struct {
    // This is empty for a public arena.
    char code[CODE_CAPACITY];
    // This is empty unless it is a quest.
    char quest[QUEST_ID_CAPACITY];
    // This is the same for everyone in the arena, and unlikely to be that of any other.
    uint32_t id;
} ArenaInfo;

// For each kind in order, `value` and `before` are: the place and how many played; the rating and
// the one before; moves so far; moves and the fewest without help until now, or 0; an Achievement;
// nothing.
typedef enum {
    SAVED_ROUND,
    SAVED_RATING,
    SAVED_CHECKPOINT,
    SAVED_QUEST,
    SAVED_ACHIEVEMENT,
    // Help counts towards the player's attempt at this quest.
    SAVED_HELP,
    SAVED_KINDS
} SavedKind;

// This is sent only once it is on disk.
typedef struct {
    // This is a SavedKind, or one that this release lacks.
    int kind;
    int value;
    int before;
} Saved;

typedef struct {
    // This is how much of the arena's stream of frames the client has.
    int64_t stream_position;
    // This is the client's clock in milliseconds, for the server to echo.
    uint16_t stamp;
    // Intents are numbered from 0. These are all that the server has not yet acknowledged.
    int first_intent;
    IntentQueue intents;
    // The client loses no packets, so a tick on which nothing moves may wait and go with the next.
    bool skips_quiet_ticks;
} Input;

typedef struct {
    uint8_t map_hash[MAP_HASH_BYTES];
} Welcome;

typedef struct {
    // This stays with the speaker's key, whatever their name. 0 is the server's operator.
    uint64_t speaker;
    char name[NAME_CAPACITY];
    char text[CHAT_CAPACITY];
} Chat;

typedef struct {
    // This is a DisconnectReason, or one that this release lacks.
    int reason;
    Notice notice;
} Disconnect;

typedef struct {
    DocumentKind kind;
    bool last;
    Payload payload;
} Piece;

// This is a part of the text of a map that a room's host has chosen.
typedef struct {
    int text_size;
    // A piece at 0 starts a new map.
    int offset;
    Payload payload;
} HostMapPiece;

typedef struct {
    // This is the tick that the server has just played.
    Tick tick;
    int intents_received;
    // This is how many of those it has not yet acted on.
    int intents_waiting;
    // This has the latest input's stamp, if one came since the last tick, and how long before this
    // tick.
    bool echoes;
    uint16_t stamp;
    int stamp_age_ms;
    int64_t stream_position;
    Payload payload;
} Frames;

typedef struct {
    MessageType type;
    union {
        Hello hello;
        Input input;
        // This is for NEW_MAP too.
        Welcome welcome;
        Disconnect disconnect;
        Piece piece;
        HostMapPiece host_map;
        Frames frames;
        char say[CHAT_CAPACITY];
        ArenaInfo arena;
        QuestCommand quest_command;
        WantDaily want_daily;
        Command command;
        Notice notice;
        Saved saved;
        // This is how many NEW_MAP messages the client has had, in WANT_SNAPSHOT.
        int maps_heard;
        bool pause;
        Chat chat;
        struct {
            char address[ADDRESS_CAPACITY];
            // This is for the next HELLO.
            uint32_t arena;
        } redirect;
        OtherServers others;
        struct {
            // Only PASSWORD_ANSWER has this.
            uint8_t share[PASSWORD_SHARE_BYTES];
            uint8_t proof[PASSWORD_PROOF_BYTES];
        } password;
    };
} Message;

// This replaces what `out` holds.
void message_encode(const Message *message, Bytes *out);

// A type that this release does not know decodes as just its number, and fields after the known
// ones are skipped, so that later releases can add both. Payloads borrow `data`.
bool message_decode(const uint8_t *data, size_t size, Message *message);

// What follows the # of a link is a private room's code, unless it is "play".
void hello_take_fragment(Hello *hello, const char *fragment);

// The others are sent again and again until what they hold is acknowledged.
static inline bool message_is_reliable(const Message *message) {
    return message->type != MESSAGE_INPUT && message->type != MESSAGE_FRAMES;
}
