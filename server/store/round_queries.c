#include "store/queries.h"

#include "base/alloc.h"
#include "store/rating.h"
#include "system/files.h"

#include <stdlib.h>
#include <string.h>

#define GREATER(a, b) "CASE WHEN " a " > " b " THEN " a " ELSE " b " END"

void query_lock_table(Sql *sql, const char *table) {
    if (!sql->database->sqlite) {
        sql_script(sql, path_of("LOCK %s IN SHARE ROW EXCLUSIVE MODE", table).text);
    }
}

// People are ranked among themselves, as if the bots had not been there.
// Returns the new skills of those with ids, in order.
static Skill *rate(Sql *sql, RoundResult *round, const int *ids) {
    Skill *skills = alloc_zeroed((size_t)round->count, sizeof *skills);
    int *places = alloc_zeroed((size_t)round->count, sizeof *places);
    int rated = 0;
    for (int i = 0; i < round->count; i++) {
        if (ids[i]) {
            Skill skill = NEW_SKILL;
            if (sql_run(sql, "SELECT mu, sigma FROM players WHERE id = ? AND mu IS NOT NULL", "i",
                        ids[i])) {
                skill = (Skill){sql_double(sql, 0), sql_double(sql, 1)};
            }
            round->finishers[i].rating_before = skill_rating(skill);
            skills[rated] = skill_loosened(skill);
            places[rated++] = round_place_of(round, i);
        }
    }
    skills_update(skills, places, rated);
    for (int i = round->count - 1; i >= 0; i--) {
        round->finishers[i].rating = ids[i] ? skill_rating(skills[--rated]) : 0;
    }
    free(places);
    return skills;
}

static void save_ratings(Sql *sql, const RoundResult *round, const int *ids, const Skill *skill) {
    // The triggers would lock the counts of ratings in any order. This is held only for the last
    // few statements of a round.
    query_lock_table(sql, "ratings");
    for (int i = 0; i < round->count; i++) {
        if (ids[i]) {
            sql_run(sql,
                    "UPDATE players SET mu = ?, sigma = ?, rating = ?, ranked_rounds = "
                    "ranked_rounds + 1 WHERE id = ?",
                    "ddii", skill->mu, skill->sigma, round->finishers[i].rating, ids[i]);
            skill++;
        }
    }
}

// Territory and trails each have a leaderboard, and so has each option that the mode lacks by
// itself.
static void add_to_boards(Sql *sql, const RoundResult *round, int id, bool won, int score) {
    const ModeRules *rules = MODE_RULES[round->mode];
    const char *const boards[] = {
        rules->version > 1 ? MODE_NAMES[round->mode] : NULL,
        round->options.cutting && !rules->options.cutting ? "cutting" : NULL,
        round->options.handed_fruit ? "handed-fruit" : NULL, round->options.teams ? "teams" : NULL};
    for (int i = 0; i < COUNT_OF(boards); i++) {
        if (boards[i]) {
            sql_run(sql,
                    "INSERT INTO boards VALUES (?1, ?2, 1, ?3, ?4) ON CONFLICT (player_id, board) "
                    "DO UPDATE"
                    " SET rounds = boards.rounds + 1, wins = boards.wins + ?3, best = " GREATER(
                        "boards.best", "?4"),
                    "itii", id, boards[i], won, score);
        }
    }
}

// clang-format off
static const char SAVE_BEST[] =
    "INSERT INTO bests VALUES (?1, " BESTS_KEY("?2", "?4") ", ?3)"
    " ON CONFLICT (player_id, map) DO UPDATE SET score = ?3 WHERE bests.score < ?3";
// clang-format on

static void add_to_totals(Sql *sql, const RoundResult *round, int index, int id) {
    const Tally *tally = &round->finishers[index].player.tally;
    bool won = round_is_won_by(round, index);
    sql_run(sql,
            "UPDATE players SET rounds = rounds + 1, wins = wins + ?1, score = score + ?2,"
            " kills = kills + ?3, deaths = deaths + ?4, longest = " GREATER("longest",
                                                                            "?5") " WHERE id = ?6",
            "iiiiii", won, tally->score, tally->kills, tally->deaths, tally->longest, id);
    add_to_boards(sql, round, id, won, tally->score);
    if (MODE_RULES[round->mode]->keeps_best && !match_options_any(round->options) &&
        tally->score > 0) {
        sql_run(sql, "INSERT INTO map_titles VALUES (?, ?) ON CONFLICT DO NOTHING", "tt",
                round->map, round->map_id);
        sql_run(sql, SAVE_BEST, "itit", id, round->map, tally->score, round->map_id);
    }
}

static int compare_keys(const void *first, const void *second) {
    return memcmp(&(*(const Finisher *const *)first)->key, &(*(const Finisher *const *)second)->key,
                  sizeof(Key));
}

// Returns each finisher's id, or 0. Every server locks in one order, so none waits in a circle.
static int *lock_players(Sql *sql, const RoundResult *round) {
    size_t count = (size_t)round->count;
    int *ids = alloc_zeroed(count, sizeof *ids);
    const Finisher **order = alloc_zeroed(count, sizeof(Finisher *));
    for (size_t i = 0; i < count; i++) {
        order[i] = &round->finishers[i];
    }
    qsort(order, count, sizeof(Finisher *), compare_keys);
    for (size_t i = 0; i < count; i++) {
        if (order[i]->has_record) {
            ids[order[i] - round->finishers] =
                query_player_id(sql, &order[i]->key, order[i]->player.profile.name);
        }
    }
    free(order);
    return ids;
}

void query_save_round(Sql *sql, StoreRequest *request) {
    RoundResult *round = &request->round;

    sql_run(sql,
            "INSERT INTO rounds (ended_at, map, mode, seconds, complete, token, cutting, "
            "handed_fruit, teams)"
            " VALUES (utc(?), ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING RETURNING id",
            "lttdiliii", round->ended_unix, round->map, MODE_NAMES[round->mode], round->seconds,
            round->complete, round->token, round->options.cutting, round->options.handed_fruit,
            round->options.teams);
    int64_t round_id = sql_int64(sql, 0);
    if (round_id == 0) {
        return;
    }
    int *ids = lock_players(sql, round);
    for (int i = 0; i < round->count; i++) {
        if (ids[i]) {
            add_to_totals(sql, round, i, ids[i]);
        }
    }
    bool rated = round_is_rated(round);
    Skill *skills = rated ? rate(sql, round, ids) : NULL;
    for (int i = 0; i < round->count; i++) {
        const Finisher *finisher = &round->finishers[i];
        const Player *player = &finisher->player;
        sql_run(sql,
                "INSERT INTO results (round_id, place, name, bot, score, kills, deaths, longest, "
                "player_id, rating_change, team)"
                " VALUES (?, ?, ?, ?, ?, ?, ?, ?, nullif(?, 0), CASE WHEN ? = 1 THEN ? END, "
                "nullif(?, 0))",
                "litiiiiiiiii", round_id, i + 1, player->profile.name, player->profile.bot,
                player->tally.score, player->tally.kills, player->tally.deaths,
                player->tally.longest, ids[i], rated && ids[i],
                finisher->rating - finisher->rating_before, finisher->team);
    }
    query_climb_ladder(sql, round);
    if (rated) {
        save_ratings(sql, round, ids, skills);
    }
    free(skills);
    free(ids);
}
