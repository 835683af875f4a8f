// One thing to write to the database, or to read from it. There is no SQL here.
//
// Each kind of request has a type, with its arguments and the `result` that the store fills in. A
// request owns all the memory that it points to. A result that could not be read is zero or NULL.
#pragma once

#include "rules/achievement_watch.h"
#include "store/round_result.h"
#include "system/date.h"

#include <jansson.h>

typedef struct {
    Key key;
    char name[NAME_CAPACITY];
} NamedKey;

typedef struct {
    bool found;
    Key key;
} NameOwner;

// Names and arrivals

typedef struct {
    NamedKey player;
    // The owner is someone else if they came first.
    NameOwner result;
} SaveName;

// What a server needs to know before it welcomes a player.
typedef struct {
    // This is false if the database did not answer.
    bool was_read;
    NameOwner name_owner;
    bool is_on_ladder;
    // For a new name this counts the names that have been taken, and for a bot that is new to the
    // ladder, the bots on it.
    int64_t earlier_newcomers;
    int rating;
    // This is NULL unless the database has the room that was asked for.
    json_t *room;
} Arrival;

typedef struct {
    NamedKey player;
    // With a code, the store looks for that room.
    char room_code[CODE_CAPACITY];
    // This server takes the room over if the room's server is gone.
    bool claims_room;
    bool wants_ladder;
    Arrival result;
} ReadArrival;

// A player's progress

typedef struct {
    NamedKey player;
    int achievement;
    struct {
        bool is_new;
    } result;
} SaveAchievement;

typedef struct {
    Key player;
    AchievementSet result;
} ReadAchievements;

typedef struct {
    NamedKey player;
    char quest[QUEST_ID_CAPACITY];
    char *moves;
    int move_count;
} SaveCheckpoint;

typedef struct {
    Key player;
    char quest[QUEST_ID_CAPACITY];
    // This is the number of the arena that asks.
    int arena;
    // Without this, only the help is wanted.
    bool resumes;
    struct {
        char *moves;
        bool help_taken;
    } result;
} ReadCheckpoint;

typedef struct {
    NamedKey player;
    char quest[QUEST_ID_CAPACITY];
} SaveHelp;

typedef struct {
    NamedKey player;
    char quest[QUEST_ID_CAPACITY];
    int moves;
    bool helped;
    struct {
        // This is 0 until there has been a win without help.
        int fewest_before;
        // Help counts too if the player took it in another room.
        bool helped;
    } result;
} SaveQuest;

enum { DAILY_BOARD_KEPT_DAYS = 30 };

// This is a win of a daily puzzle, in the player's own game or sent from there to a server's board.
typedef struct {
    NamedKey player;
    Day day;
    int moves;
    int par;
    bool helped;
    int64_t won_unix;
    // Only the player's own game knows this.
    bool is_on_its_day;
    // Their game keeps this to send it. It is NULL for a board, and if it is too long to send.
    char *solution;
    // Their game keeps any help under this id, and until the win any checkpoint.
    char quest[QUEST_ID_CAPACITY];
    // A board drops its old days, and has its own idea of which win is best.
    bool is_for_board;
    struct {
        // This is 0 until there has been a win without help.
        int fewest_before;
    } result;
} SaveDaily;

// The database writes these results as JSON, which goes as it is to a game or to the operator.
typedef struct {
    char *json;
} JsonResult;

typedef struct {
    Key player;
    // The record has the best scores on this map.
    char map[MAP_NAME_CAPACITY];
    char map_id[QUEST_ID_CAPACITY];
    // This lists the stock quests.
    char *campaign_json;
    JsonResult result;
} ReadRecord;

typedef struct {
    // The request borrows this.
    const Statistic *statistic;
    int limit;
    JsonResult result;
} ReadLeaderboard;

typedef struct {
    Key player;
    Day day;
    JsonResult result;
} ReadDaily;

// This is for the operator.
typedef struct {
    Day day;
    int limit;
    JsonResult result;
} ReadDailyBoard;

typedef struct {
    Key player;
    JsonResult result;
} ReadExport;

typedef struct {
    Key player;
    // With this, the server's own copies of the database are changed too.
    char *backup_folder;
    struct {
        bool found;
        // This lists the names that the key owned.
        char *names_json;
        // Another reader of the database still holds the pages as they were.
        bool old_pages_remain;
        bool copies_remain;
    } result;
} SaveErasure;

// Moderation

typedef enum { SANCTION_BAN, SANCTION_MUTE, SANCTION_KINDS } SanctionKind;
enum { REASON_CAPACITY = 161, MOST_REPORTED_LINES = 20, MOST_REPORTS = 10000 };

// A ban or a mute, and who gives or lifts it.
typedef struct {
    SanctionKind kind;
    KeyText target;
    // This is empty if the target's name is not known.
    char target_name[NAME_CAPACITY];
    // This is all zeros for the operator.
    NamedKey moderator;
} SanctionChange;

typedef struct {
    SanctionChange change;
    char reason[REASON_CAPACITY];
    // With 0, it never expires.
    int64_t expires_unix;
} SaveSanction;

typedef struct {
    SanctionKind kind;
    JsonResult result;
} ReadSanctions;

typedef struct {
    char name[NAME_CAPACITY];
    // This is all zeros for the operator.
    Key moderator;
    // Someone who was given a sanction of this kind under the name comes before the name's owner.
    bool prefers_sanctioned;
    SanctionKind kind;
    NameOwner result;
} ReadNamedKey;

typedef struct {
    Key key;
    char name[NAME_CAPACITY];
    char text[CHAT_CAPACITY];
} SpokenLine;

typedef struct {
    NamedKey reporter;
    // The token is random, so that a report which is tried again cannot be stored twice.
    int64_t token;
    int64_t made_unix;
    // The name is empty if it was not clear whom the report is about.
    NamedKey about;
    char text[CHAT_CAPACITY];
    // This is the chat that led up to it.
    SpokenLine *lines;
    int line_count;
} SaveReport;

typedef struct {
    // A moderator is not shown reports about themselves. This is all zeros for the operator.
    Key moderator;
    int limit;
    JsonResult result;
} ReadReports;

// The fleet

typedef struct {
    char *json;
} SaveEvent;

typedef struct {
    // This has the server's state, its rooms, and the last event that it has seen.
    char *heartbeat_json;
    struct {
        // This has the other servers, and the events since that one.
        json_t *fleet;
    } result;
} SyncFleet;

typedef enum {
    SAVE_ROUND,
    SAVE_NAME,
    SAVE_ACHIEVEMENT,
    SAVE_CHECKPOINT,
    SAVE_HELP,
    SAVE_QUEST,
    SAVE_DAILY,
    SAVE_SANCTION,
    SAVE_LIFT,
    SAVE_ERASURE,
    SAVE_REPORT,
    SAVE_EVENT,
    // The kinds from here on are never tried again.
    READ_ACHIEVEMENTS,
    READ_CHECKPOINT,
    READ_RECORD,
    READ_EXPORT,
    READ_LEADERBOARD,
    READ_DAILY,
    READ_DAILY_BOARD,
    READ_SANCTIONS,
    READ_REPORTS,
    READ_ARRIVAL,
    READ_NAMED_KEY,
    // These two write, but only what the next heartbeat would replace, so they count as reads.
    SYNC_FLEET,
    LEAVE_FLEET,
} StoreRequestKind;

typedef struct StoreRequest StoreRequest;
struct StoreRequest {
    StoreRequestKind kind;
    // Each kind uses the member of its own name. LEAVE_FLEET needs none.
    union {
        RoundResult save_round;
        SaveName save_name;
        SaveAchievement save_achievement;
        SaveCheckpoint save_checkpoint;
        SaveHelp save_help;
        SaveQuest save_quest;
        SaveDaily save_daily;
        SaveSanction save_sanction;
        SanctionChange save_lift;
        SaveErasure save_erasure;
        SaveReport save_report;
        SaveEvent save_event;
        ReadAchievements read_achievements;
        ReadCheckpoint read_checkpoint;
        ReadRecord read_record;
        ReadExport read_export;
        ReadLeaderboard read_leaderboard;
        ReadDaily read_daily;
        ReadDailyBoard read_daily_board;
        ReadSanctions read_sanctions;
        ReadReports read_reports;
        ReadArrival read_arrival;
        ReadNamedKey read_named_key;
        SyncFleet sync_fleet;
    };
    // Without this function, the finished request goes to the player who asked for it.
    void (*reply)(const StoreRequest *done);
    void *context;
    int ticket;
    // The store sets this when a write fails in a way that trying again would not mend.
    bool failure_is_permanent;
};

NamedKey named_key_of(const Key *key, const char *name);

// Returns the key with the name that it plays under when it cannot have its own.
NamedKey guest_with_key(const Key *key);
void store_request_free(StoreRequest *request);
bool store_request_writes(const StoreRequest *request);
// Returns the key of the player who asked, or NULL for a kind that no one player asks for.
const Key *store_request_asker(const StoreRequest *request);
// Logs a write that is given up, so that an operator can still put it right.
void store_request_log_unsaved(const StoreRequest *request);
