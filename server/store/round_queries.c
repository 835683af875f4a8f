#include "store/queries.h"

#include "base/alloc.h"
#include "store/rating.h"

#include <stdlib.h>

// People are ranked among themselves, as if the bots had not been there.
static void rate(Sql *sql, RoundResult *round, const int *ids) {
    Skill *skills = alloc_zeroed((size_t)round->count, sizeof *skills);
    int *places = alloc_zeroed((size_t)round->count, sizeof *places);
    int rated = 0;
    for (int i = 0, place = 0; i < round->count; i++) {
        place = i > 0 && finishers_compare(&round->finishers[i - 1], &round->finishers[i]) == 0
                    ? place
                    : i;
        if (ids[i]) {
            Skill skill = NEW_SKILL;
            if (sql_run(sql, "SELECT mu, sigma FROM players WHERE id = ? AND mu IS NOT NULL", "i",
                        ids[i])) {
                skill = (Skill){sql_double(sql, 0), sql_double(sql, 1)};
            }
            round->finishers[i].rating_before = skill_rating(skill);
            skills[rated] = skill_loosened(skill);
            places[rated++] = place;
        }
    }
    skills_update(skills, places, rated);
    for (int i = round->count - 1; i >= 0; i--) {
        if (ids[i]) {
            Skill skill = skills[--rated];
            round->finishers[i].rating = skill_rating(skill);
            sql_run(sql,
                    "UPDATE players SET mu = ?, sigma = ?, rating = ?, ranked_rounds = "
                    "ranked_rounds + 1 WHERE id = ?",
                    "ddii", skill.mu, skill.sigma, round->finishers[i].rating, ids[i]);
        }
    }
    free(skills);
    free(places);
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
                    "INSERT INTO boards VALUES (?1, ?2, 1, ?3, ?4) ON CONFLICT DO UPDATE"
                    " SET rounds = rounds + 1, wins = wins + ?3, best = max(best, ?4)",
                    "itii", id, boards[i], won, score);
        }
    }
}

static void add_to_totals(Sql *sql, const RoundResult *round, int index, int id) {
    const Tally *tally = &round->finishers[index].player.tally;
    bool won = round_is_won_by(round, index);
    sql_run(sql,
            "UPDATE players SET rounds = rounds + 1, wins = wins + ?, score = score + ?, kills = "
            "kills + ?,"
            " deaths = deaths + ?, longest = max(longest, ?) WHERE id = ?",
            "iiiiii", won, tally->score, tally->kills, tally->deaths, tally->longest, id);
    add_to_boards(sql, round, id, won, tally->score);
    if (MODE_RULES[round->mode]->keeps_best && !match_options_any(round->options) &&
        tally->score > 0) {
        sql_run(sql, "INSERT INTO map_titles VALUES (?, ?) ON CONFLICT DO NOTHING", "tt",
                round->map, round->map_id);
        sql_run(sql,
                "INSERT INTO bests VALUES (?1, " BESTS_KEY(
                    "?2", "?4") ", ?3)"
                                " ON CONFLICT DO UPDATE SET score = max(score, ?3)",
                "itit", id, round->map, tally->score, round->map_id);
    }
}

void query_save_round(Sql *sql, StoreRequest *request) {
    RoundResult *round = &request->round;
    if (sql_run(sql, "SELECT 1 FROM rounds WHERE token = ?", "l", round->token)) {
        return;
    }
    sql_run(sql,
            "INSERT INTO rounds (ended_at, map, mode, seconds, complete, token, cutting, "
            "handed_fruit, teams)"
            " VALUES (strftime('%Y-%m-%dT%H:%M:%SZ', ?, 'unixepoch'), ?, ?, ?, ?, ?, ?, ?, ?)",
            "lttdiliii", round->ended_unix, round->map, MODE_NAMES[round->mode], round->seconds,
            round->complete, round->token, round->options.cutting, round->options.handed_fruit,
            round->options.teams);
    int64_t round_id = sqlite3_last_insert_rowid(sql->database);
    int *ids = alloc_zeroed((size_t)round->count, sizeof *ids);
    for (int i = 0; i < round->count; i++) {
        const Finisher *finisher = &round->finishers[i];
        if (finisher->has_record) {
            ids[i] = query_player_id(sql, &finisher->key, finisher->player.profile.name);
            add_to_totals(sql, round, i, ids[i]);
        }
    }
    bool rated = round_is_rated(round);
    if (rated) {
        rate(sql, round, ids);
    }
    for (int i = 0; i < round->count; i++) {
        const Finisher *finisher = &round->finishers[i];
        const Player *player = &finisher->player;
        sql_run(sql,
                "INSERT INTO results (round_id, place, name, bot, score, kills, deaths, longest, "
                "player_id, rating_change, team)"
                " VALUES (?, ?, ?, ?, ?, ?, ?, ?, nullif(?, 0), iif(?, ?, NULL), nullif(?, 0))",
                "litiiiiiiiii", round_id, i + 1, player->profile.name, player->profile.bot,
                player->tally.score, player->tally.kills, player->tally.deaths,
                player->tally.longest, ids[i], rated && ids[i],
                finisher->rating - finisher->rating_before, finisher->team);
    }
    free(ids);
}
