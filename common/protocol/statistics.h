// This is the table of statistics and leaderboards. The database's queries, a player's record and
// export, the operator's `leaderboard` command, and the Profile and Leaderboards pages all come
// from it.
#pragma once

#include "base/marks.h"
#include "rules/mode.h"

// To add a statistic, add a row with SOURCE_COUNTER, and have the server add to its number in a
// seat's `counts`. The database needs no migration, since it keeps counters by name.
//
// ROW(X, "x", ...) defines STATISTIC_X and the fields of its Statistic. The pages show the rows in
// this order. A released name never changes, since databases and scripts have it.
// clang-format off
#define EACH_STATISTIC(ROW) \
    ROW(RATING, "rating", SOURCE_RATING, .label = NC_("statistic", "Rating"), \
        .board = {N_("Survival rating"), N_("Two people in a public round of survival are both rated."), \
                  .shows_zero = true}) \
    ROW(RANK, "rank", SOURCE_RANK, .label = NC_("statistic", "Rank")) \
    ROW(RANKED_ROUNDS, "ranked_rounds", SOURCE_COLUMN, .label = NC_("statistic", "Ranked rounds")) \
    ROW(ROUNDS, "rounds", SOURCE_COLUMN, .label = NC_("statistic", "Rounds")) \
    ROW(WINS, "wins", SOURCE_COLUMN, .label = NC_("statistic", "Wins")) \
    ROW(SCORE, "score", SOURCE_COLUMN, .label = NC_("statistic", "Points"), \
        .board = {N_("All points"), N_("Finish a round to be the first.")}) \
    ROW(KILLS, "kills", SOURCE_COLUMN, .label = NC_("statistic", "Snakes caught")) \
    ROW(DEATHS, "deaths", SOURCE_COLUMN, .label = NC_("statistic", "Deaths")) \
    ROW(LONGEST, "longest", SOURCE_COLUMN, .label = NC_("statistic", "Longest"), .keeps_greatest = true) \
    ROW(MAP_BEST, "map", SOURCE_MAP_BEST, \
        /* The page makes this title from the map's name. */ \
        .board = {"", N_("Finish a round on this map to be the first.")}) \
    ROW(QUESTS, "quests", SOURCE_QUESTS, \
        .board = {N_("Quests solved"), N_("Solve a quest to be the first.")}) \
    ROW(TERRITORY_WINS, "territory", SOURCE_WINS, .includes_round = is_territory, \
        .board = {N_("Territory wins"), N_("Win a round of territory to be the first.")}) \
    ROW(TRAILS_WINS, "trails", SOURCE_WINS, .includes_round = is_trails, \
        .board = {N_("Trails wins"), N_("Win a round of trails to be the first.")}) \
    ROW(CUTTING_WINS, "cutting", SOURCE_WINS, .includes_round = adds_cutting, \
        .board = {N_("Wins with cutting"), N_("Win a round with cutting on to be the first.")}) \
    ROW(HANDED_FRUIT_WINS, "handed-fruit", SOURCE_WINS, .includes_round = has_handed_fruit, \
        .board = {N_("Wins with fruit"), N_("Win a round with handed fruit to be the first.")}) \
    ROW(TEAM_WINS, "teams", SOURCE_WINS, .includes_round = has_teams, \
        .board = {N_("Team wins"), N_("Win a round in a team to be the first.")}) \
    ROW(BOTS, "bots", SOURCE_LADDER, \
        .board = {N_("Ladder of bots"), N_("Bots that keep a key are rated here.")})
// clang-format on

#define STATISTIC_CONSTANT(id, ...) STATISTIC_##id,
enum { EACH_STATISTIC(STATISTIC_CONSTANT) STATISTIC_COUNT };

// This is where the database keeps a statistic.
typedef enum {
    // A column of `players` holds the count. Only `score` has the index that a leaderboard needs.
    SOURCE_COLUMN,
    SOURCE_RATING,
    // This is worked out from the rating, and has no leaderboard.
    SOURCE_RANK,
    // Solved quests are counted, and fewer moves break a tie.
    SOURCE_QUESTS,
    // This is the rating of a bot.
    SOURCE_LADDER,
    // This is the best score on the map that the client is on.
    SOURCE_MAP_BEST,
    // Wins in some kind of round are counted, and the best score breaks a tie.
    SOURCE_WINS,
    // A row of `counters` holds the count, and all of them are indexed.
    SOURCE_COUNTER,
    SOURCE_COUNT
} StatisticSource;

typedef struct {
    Mode mode;
    MatchOptions options;
} RoundKind;

typedef struct {
    // This is its key in JSON, in the database and for `--by`. It goes into SQL unescaped.
    const char *name;
    StatisticSource source;
    // The label and the board's words are marked for translation.
    // With a label, it is a field of the record and a line of the Profile page. Only a column, a
    // counter, the rating and the rank can have one.
    const char *label;
    // A column or a counter keeps the greatest count of any round, instead of their sum.
    bool keeps_greatest;
    // SOURCE_WINS needs this.
    bool (*includes_round)(RoundKind round);
    // It has a leaderboard if this has a title.
    struct {
        const char *title;
        const char *when_empty;
        bool shows_zero;
    } board;
} Statistic;

extern const Statistic STATISTICS[STATISTIC_COUNT];

// This is what one player did in one round.
typedef struct {
    int of[STATISTIC_COUNT];
} StatisticCounts;

// These are the leaderboards that the operator can ask for. The first is the default, and NULL ends
// them.
typedef struct {
    const char *names[STATISTIC_COUNT + 1];
} LeaderboardNames;

LeaderboardNames leaderboard_names(void);
// This returns one of those, or NULL. Case does not matter, and "" gives the default.
const Statistic *leaderboard_find(const char *name);
