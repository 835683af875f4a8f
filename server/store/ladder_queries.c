// The ladder of bots, which are rated against each other and never against people.
#include "store/queries.h"

#include "base/alloc.h"
#include "store/rating.h"

#include <stdlib.h>

void query_climb_ladder(Sql *sql, const RoundResult *round) {
    Skill *skills = alloc_zeroed((size_t)round->count, sizeof *skills);
    int *places = alloc_zeroed((size_t)round->count, sizeof *places);
    int count = 0;
    for (int i = 0; round->complete && i < round->count; i++) {
        const Finisher *finisher = &round->finishers[i];
        if (!finisher->on_ladder) {
            continue;
        }
        if (count == 0) {
            query_lock_table(sql, "bots");
        }
        bool is_known = sql_run(sql, "SELECT mu, sigma FROM bots WHERE key = ?", "t",
                                key_text(&finisher->key).text);
        skills[count] = is_known ? (Skill){sql_double(sql, 0), sql_double(sql, 1)} : NEW_SKILL;
        places[count++] = round_place_of(round, i);
    }
    for (int i = 0; count > 1 && i < count; i++) {
        skills[i] = skill_loosened(skills[i]);
    }
    if (count > 1) {
        skills_update(skills, places, count);
    }
    for (int i = round->count - 1; count > 0; i--) {
        const Finisher *finisher = &round->finishers[i];
        if (finisher->on_ladder) {
            Skill skill = skills[--count];
            sql_run(
                sql,
                "INSERT INTO bots VALUES (?1, ?2, 1, ?3, ?4, ?5, ?6) ON CONFLICT (key) DO UPDATE"
                " SET name = ?2, rounds = bots.rounds + 1, wins = bots.wins + ?3, mu = ?4, sigma = "
                "?5, rating = ?6",
                "ttiddi", key_text(&finisher->key).text, finisher->player.profile.name,
                round_is_won_by(round, i), skill.mu, skill.sigma, skill_rating(skill));
        }
    }
    free(skills);
    free(places);
}
