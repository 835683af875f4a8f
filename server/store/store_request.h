// One thing to write to the database, or to read from it, and its reply. There is no SQL here.
#pragma once

#include "net/keys.h"
#include "protocol/messages.h"
#include "rules/achievement_watch.h"

#include <jansson.h>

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
    // From 1, or 0 without teams. Then its tally is all zeros.
    int team;
    Tally team_tally;
    // A bot whose key counts on the ladder of bots.
    bool on_ladder;
} Finisher;

typedef struct {
    Mode mode;
    char map[MAP_NAME_CAPACITY];
    // Random, so that a round which is tried again cannot be stored twice.
    int64_t token;
    int64_t ended_unix;
    double seconds;
    // False when the server was stopped, or everyone left, during the round.
    bool complete;
    // It moves ratings, if two or more have records.
    bool ranked;
    // Best first. Owned.
    Finisher *finishers;
    int count;
    // Tells maps of one title apart.
    char map_id[QUEST_ID_CAPACITY];
    MatchOptions options;
} RoundResult;

typedef enum { SANCTION_BAN, SANCTION_MUTE, SANCTION_KINDS } SanctionKind;
enum { RANKING_SCORE, RANKING_RATING, RANKING_QUESTS, RANKING_BOTS };
// Those four, and then the boards of modes and options. Ends with NULL.
extern const char *const RANKING_NAMES[];

enum { REASON_CAPACITY = 161, MOST_REPORTED_LINES = 20, MOST_REPORTS = 10000 };

typedef struct {
    Key key;
    char name[NAME_CAPACITY];
    char text[CHAT_CAPACITY];
} SpokenLine;

typedef struct {
    // Random, so that one which is tried again cannot be stored twice.
    int64_t token;
    int64_t made_unix;
    // Whom it is about, with no name if that was not clear, and what the player wrote.
    SpokenLine about;
    SpokenLine lines[MOST_REPORTED_LINES];
    int line_count;
} Report;

typedef struct {
    SanctionKind kind;
    KeyText target;
    char reason[REASON_CAPACITY];
    // 0 is never.
    int64_t expires_unix;
    // A moderator's name and key. Empty for the operator.
    char given_by[NAME_CAPACITY];
    KeyText given_by_key;
} SanctionChange;

// Each names its member of the request.
typedef enum {
    SAVE_ROUND,        // round
    SAVE_NAME,         // owner, which is someone else if they came first
    SAVE_ACHIEVEMENT,  // achievement
    SAVE_CHECKPOINT,   // checkpoint
    SAVE_QUEST,        // win
    SAVE_SANCTION,     // sanction
    SAVE_LIFT,         // sanction
    SAVE_ERASURE,      // erasure; `json` gets the names that the key owned
    SAVE_REPORT,       // report
    SAVE_EVENT,        // `json`, for the rest of the fleet
    READ_ACHIEVEMENTS, // achievements
    READ_CHECKPOINT,   // checkpoint
    READ_RECORD,       // record, and `json`
    READ_EXPORT,       // `json`
    READ_LEADERBOARD,  // leaderboard, and `json`
    READ_SANCTIONS,    // sanction.kind, and `json`
    READ_REPORTS,      // report_limit, and `json`; none that are about `key`
    READ_ARRIVAL,      // owner; `news` gets the room, if the fleet has it
    READ_NAMED_KEY,    // owner, for the operator
    // These two write, but only what the next would replace, so they are never tried again.
    SYNC_FLEET, // `json` is this server's news, and `news` gets the others'
    LEAVE_FLEET,
} StoreRequestKind;

typedef struct StoreRequest StoreRequest;
struct StoreRequest {
    StoreRequestKind kind;
    // The player that it is about, if any.
    Key key;
    char name[NAME_CAPACITY];
    // The store sets what is marked as a reply. The request owns each text that it points to.
    union {
        RoundResult round;
        struct {
            int earned;
            bool is_new; // reply
        } achievement;
        struct {
            char quest[QUEST_ID_CAPACITY];
            char *moves; // reply, when reading
            int move_count;
            // The number of the arena that asks.
            int arena;
        } checkpoint;
        struct {
            char quest[QUEST_ID_CAPACITY];
            int moves;
            int fewest_before; // reply; 0 for a first win
        } win;
        SanctionChange sanction;
        Report *report;
        int report_limit;
        struct {
            bool found;            // reply
            bool old_pages_remain; // reply; another reader of the database holds them
        } erasure;
        struct {
            // Someone who was given a ban or mute of this kind under the name comes before its
            // owner.
            bool lifts;
            SanctionKind kind;
            bool found; // reply
            Key key;    // reply
            int rating; // reply
            // A room to look for, and whether to take it over if its server is gone.
            char code[CODE_CAPACITY];
            bool claims_room;
        } owner;
        AchievementSet achievements; // reply
        struct {
            // The one to rank.
            char map[MAP_NAME_CAPACITY];
            // The stock quests, as JSON.
            char *campaign;
            char map_id[QUEST_ID_CAPACITY];
        } record;
        struct {
            int ranking;
            int length;
        } leaderboard;
    };
    char *json;   // reply; NULL if it could not be read
    json_t *news; // reply
                  // Where the reply goes, if not to the players that it is about.
    void (*reply)(const StoreRequest *request);
    void *context;
    int ticket;
    // Set when a write fails in a way that trying again would not mend.
    bool failure_is_permanent;
};

void store_request_free(StoreRequest *request);
// For a write that is given up, so that an operator can still put it right.
void store_request_log_unsaved(const StoreRequest *request);

static inline bool store_request_writes(const StoreRequest *request) {
    return request->kind < READ_ACHIEVEMENTS;
}

// For qsort: negative if the first did better.
static inline int finishers_compare(const void *first, const void *second) {
    const Finisher *a = first;
    const Finisher *b = second;
    int order = a->quit - b->quit;
    order = order ? order : match_compare_tallies(a->mode, &a->team_tally, &b->team_tally);
    order = order ? order : a->team - b->team;
    return order ? order : match_compare_tallies(a->mode, &a->player.tally, &b->player.tally);
}

// From 0. Those who are level share one.
static inline int round_place_of(const RoundResult *round, int index) {
    while (index > 0 &&
           finishers_compare(&round->finishers[index - 1], &round->finishers[index]) == 0) {
        index--;
    }
    return index;
}

// Nobody wins a round whose first two players, or teams, are level.
static inline bool round_is_drawn(const RoundResult *round) {
    const Finisher *first = round->finishers;
    const Finisher *next = first + 1;
    while (next < first + round->count && first->team && next->team == first->team) {
        next++;
    }
    return next < first + round->count && next->quit == first->quit &&
           (first->team ? match_compare_tallies(first->mode, &first->team_tally, &next->team_tally)
                        : finishers_compare(first, next)) == 0;
}

static inline bool round_is_won_by(const RoundResult *round, int index) {
    const Finisher *own = &round->finishers[index];
    return (index == 0 || (own->team && own->team == round->finishers[0].team)) &&
           round->complete && round->count > 1 && !own->quit && !round_is_drawn(round);
}

static inline bool round_is_rated(const RoundResult *round) {
    int records = 0;
    for (int i = 0; i < round->count; i++) {
        records += round->finishers[i].has_record;
    }
    return round->ranked && records >= 2;
}
