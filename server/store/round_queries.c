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

static void add_to_totals(Sql *sql, const RoundResult *round, int index, int id) {
    const Tally *tally = &round->finishers[index].player.tally;
    bool won = index == 0 && round->complete && round->count > 1 && !round->finishers[0].quit &&
               !round_is_drawn(round);
    sql_run(sql,
            "UPDATE players SET rounds = rounds + 1, wins = wins + ?, score = score + ?, kills = "
            "kills + ?,"
            " deaths = deaths + ?, longest = max(longest, ?) WHERE id = ?",
            "iiiiii", won, tally->score, tally->kills, tally->deaths, tally->longest, id);
    if (MODE_RULES[round->mode]->keeps_best && tally->score > 0) {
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
            "INSERT INTO rounds (ended_at, map, mode, seconds, complete, token)"
            " VALUES (strftime('%Y-%m-%dT%H:%M:%SZ', ?, 'unixepoch'), ?, ?, ?, ?, ?)",
            "lttdil", round->ended_unix, round->map, MODE_NAMES[round->mode], round->seconds,
            round->complete, round->token);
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
                "player_id, rating_change)"
                " VALUES (?, ?, ?, ?, ?, ?, ?, ?, nullif(?, 0), iif(?, ?, NULL))",
                "litiiiiiiii", round_id, i + 1, player->profile.name, player->profile.bot,
                player->tally.score, player->tally.kills, player->tally.deaths,
                player->tally.longest, ids[i], rated && ids[i],
                finisher->rating - finisher->rating_before);
    }
    free(ids);
}
