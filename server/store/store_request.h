// One thing to write to the database, or to read from it, and its answer.
#pragma once

#include "net/keys.h"
#include "protocol/messages.h"
#include "store/database.h"

typedef struct {
    Player player;
    // Bots have no record. Nor has anyone the second time that their key is in one round.
    bool has_record;
    Key key;
    Mode mode;
    bool quit;
    // Set when a round is rated.
    int rating;
    int rating_before;
} Finisher;

typedef struct {
    Mode mode;
    // Random, so that a round which is tried again cannot be stored twice.
    int64_t token;
    int64_t ended_unix;
    int ticks;
    // False when the server was stopped, or everyone left, during the round.
    bool complete;
    // It moves ratings, if two or more have records.
    bool ranked;
    // Best first. Owned.
    Finisher *finishers;
    int count;
} RoundResult;

typedef enum { SANCTION_BAN, SANCTION_MUTE, SANCTION_KINDS } SanctionKind;
typedef enum { RANKING_SCORE, RANKING_RATING, RANKING_QUESTS } Ranking;

typedef enum {
    // `subject` is the map.
    SAVE_ROUND,
    SAVE_NAME,
    // `number` is the Achievement.
    SAVE_ACHIEVEMENT,
    // `subject` is the quest and `number` its moves. `text` is a checkpoint's moves. A quest's
    // `answer` is the fewest until now, or 0.
    SAVE_CHECKPOINT,
    SAVE_QUEST,
    // `number` is the SanctionKind and `subject` its target. A sanction's `text` is its reason.
    SAVE_SANCTION,
    SAVE_LIFT,
    // `text` gets the names that the key owned, as a JSON array. `answer` gets whether anything was
    // stored, and `number` whether another reader of the database has kept the old pages alive.
    SAVE_ERASURE,
    // `answer` gets a bit for each Achievement.
    READ_ACHIEVEMENTS,
    // `text` gets the moves for the quest in `subject`. `number` is the asker's own.
    READ_CHECKPOINT,
    // `text` holds the campaign as JSON, and gets the player's record. `subject` is the map to
    // rank.
    READ_RECORD,
    // `text` gets JSON. A leaderboard's `number` is its length, and `answer` holds its Ranking.
    READ_EXPORT,
    READ_LEADERBOARD,
} StoreRequestKind;

// Owns `text`, which has a terminator unless it is empty.
typedef struct {
    StoreRequestKind kind;
    Key key;
    char name[NAME_CAPACITY];
    char subject[MAP_NAME_CAPACITY];
    int number;
    int answer;
    Bytes text;
    RoundResult round;
    // For a sanction. 0 is never.
    int64_t expires_unix;
    // Which of the operator's requests it answers, or 0.
    int ticket;
} StoreRequest;

// Each write is one transaction, and it is safe to try one again.
bool store_request_run(StoreRequest *task, sqlite3 *database, Error *error);
void store_request_free(StoreRequest *task);

// For the parts of store_request_run. The first makes the player's row if need be, and returns its
// id.
int store_request_player_id(Sql *sql, const Key *key, const char *name);
void store_request_save_round(Sql *sql, StoreRequest *task);
void store_request_read_record(Sql *sql, StoreRequest *task);
void store_request_run_for_operator(Sql *sql, StoreRequest *task);
// Replaces `text` with the first column of the present row, and ends the statement.
void store_request_take_text(Sql *sql, StoreRequest *task);

static inline bool store_request_writes(const StoreRequest *task) {
    return task->kind < READ_ACHIEVEMENTS;
}

// For qsort: negative if the first did better.
static inline int finishers_compare(const void *first, const void *second) {
    const Finisher *a = first;
    const Finisher *b = second;
    return a->quit != b->quit ? a->quit - b->quit
                              : match_compare_tallies(a->mode, &a->player.tally, &b->player.tally);
}

static inline bool round_is_rated(const RoundResult *round) {
    int records = 0;
    for (int i = 0; i < round->count; i++) {
        records += round->finishers[i].has_record;
    }
    return round->ranked && records >= 2;
}
