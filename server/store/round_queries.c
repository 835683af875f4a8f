// Saving a round: its results, and the ratings of the people and the bots who played it.
#include "store/queries.h"

#include "base/alloc.h"
#include "store/rating.h"
#include "system/text.h"

#include <stdlib.h>
#include <string.h>

// Among more people than this, one rival counts for too little to be worth looking up.
enum { MOST_WITH_MEETINGS = 32 };

// Finishers who are rated among themselves, as if the others had not been there.
typedef struct {
    int count;
    // Each has an index among the round's finishers, and a skill from before and after it.
    int *indexes;
    Rival *field;
    Skill *skills;
} RatedGroup;

static RatedGroup group_create(const RoundResult *round) {
    size_t most = (size_t)round->count;
    return (RatedGroup){.indexes = alloc_zeroed(most, sizeof(int)),
                        .field = alloc_zeroed(most, sizeof(Rival)),
                        .skills = alloc_zeroed(most, sizeof(Skill))};
}

static void group_free(RatedGroup *group) {
    free(group->indexes);
    free(group->field);
    free(group->skills);
}

static void group_add(RatedGroup *group, const RoundResult *round, int index, Skill skill) {
    group->indexes[group->count] = index;
    group->field[group->count] =
        (Rival){.skill = skill_loosened(skill), .place = round_place_of(round, index)};
    group->skills[group->count] = skill;
    group->count++;
}

// Keys are free to make, so nobody gains or loses against another at their own address.
static void weigh_by_address(RatedGroup *group, const RoundResult *round, int own) {
    const Finisher *finisher = &round->finishers[group->indexes[own]];
    for (int i = 0; i < group->count; i++) {
        bool is_housemate =
            i != own && finishers_share_address(finisher, &round->finishers[group->indexes[i]]);
        group->field[i].weight = is_housemate ? 0 : 1;
    }
}

// A rival counts for less the more often they were in the player's latest rated rounds of the day.
static void weigh_by_meetings(Sql *sql, RatedGroup *people, const RoundResult *round,
                              const int *ids, int own) {
    enum { DAY_SECONDS = 86400 };
    bool has_row = sql_run(
        sql,
        "SELECT other.player_id, count(*) FROM (SELECT round_id FROM results"
        "  WHERE player_id = ?1 AND rating_change IS NOT NULL ORDER BY round_id DESC LIMIT 20) AS "
        "own"
        " JOIN rounds ON id = own.round_id JOIN results AS other ON other.round_id = own.round_id"
        " WHERE ended_at > utc(?2) AND other.player_id != ?1 GROUP BY 1",
        "il", ids[people->indexes[own]], round->ended_unix - DAY_SECONDS);
    for (; has_row; has_row = sql_next_row(sql)) {
        int rival_id = sql_int(sql, 0);
        for (int i = 0; i < people->count; i++) {
            if (ids[people->indexes[i]] == rival_id) {
                people->field[i].weight *= weight_after_meetings(sql_int(sql, 1));
            }
        }
    }
}

// The last statement selected mu and sigma.
static Skill read_skill(const Sql *sql, bool has_row) {
    if (!has_row) {
        return NEW_SKILL;
    }
    return (Skill){.mu = sql_double(sql, 0), .sigma = sql_double(sql, 1)};
}

// The lock keeps other writers out until the transaction ends. SQLite has only one writer anyway.
static void lock_table(Sql *sql, const char *table) {
    if (!sql->database->sqlite) {
        sql_script(sql, text_of("LOCK %s IN SHARE ROW EXCLUSIVE MODE", table).text);
    }
}

// Sets the finishers' ratings, but does not save them.
static RatedGroup rate_people(Sql *sql, RoundResult *round, const int *ids) {
    RatedGroup people = group_create(round);
    for (int i = 0; i < round->count; i++) {
        if (ids[i]) {
            bool has_row = sql_run(
                sql, "SELECT mu, sigma FROM players WHERE id = ? AND mu IS NOT NULL", "i", ids[i]);
            Skill skill = read_skill(sql, has_row);
            round->finishers[i].rating_before = skill_rating(skill);
            group_add(&people, round, i, skill);
        }
    }
    for (int i = 0; i < people.count; i++) {
        weigh_by_address(&people, round, i);
        if (people.count <= MOST_WITH_MEETINGS) {
            weigh_by_meetings(sql, &people, round, ids, i);
        }
        people.skills[i] = skill_after_round(people.field, people.count, i);
        round->finishers[people.indexes[i]].rating = skill_rating(people.skills[i]);
    }
    return people;
}

static void save_ratings(Sql *sql, const RatedGroup *people, const int *ids) {
    // Without this, the triggers would lock the counts of ratings in any order.
    lock_table(sql, "ratings");
    for (int i = 0; i < people->count; i++) {
        Skill skill = people->skills[i];
        sql_run(sql, "UPDATE players SET mu = ?, sigma = ?, rating = ? WHERE id = ?", "ddii",
                skill.mu, skill.sigma, skill_rating(skill), ids[people->indexes[i]]);
    }
}

// Bots are rated against each other, and never against people.
static void save_ladder(Sql *sql, const RoundResult *round) {
    RatedGroup bots = group_create(round);
    for (int i = 0; i < round->count; i++) {
        if (!round->finishers[i].on_ladder) {
            continue;
        }
        if (bots.count == 0) {
            lock_table(sql, "bots");
        }
        bool has_row = sql_run(sql, "SELECT mu, sigma FROM bots WHERE key = ?", "t",
                               key_text(&round->finishers[i].key).text);
        group_add(&bots, round, i, read_skill(sql, has_row));
    }
    for (int i = bots.count - 1; i >= 0; i--) {
        if (bots.count > 1) {
            weigh_by_address(&bots, round, i);
            bots.skills[i] = skill_after_round(bots.field, bots.count, i);
        }
        const Finisher *bot = &round->finishers[bots.indexes[i]];
        Skill skill = bots.skills[i];
        sql_run(sql,
                "INSERT INTO bots VALUES (?1, ?2, 1, ?3, ?4, ?5, ?6) ON CONFLICT (key) DO UPDATE"
                " SET name = ?2, rounds = bots.rounds + 1, wins = bots.wins + ?3,"
                " mu = ?4, sigma = ?5, rating = ?6",
                "ttiddi", key_text(&bot->key).text, bot->player.profile.name,
                round_is_won_by(round, bots.indexes[i]), skill.mu, skill.sigma,
                skill_rating(skill));
    }
    group_free(&bots);
}

static int compare_keys(const void *first, const void *second) {
    const Finisher *a = *(const Finisher *const *)first;
    const Finisher *b = *(const Finisher *const *)second;
    return memcmp(&a->key, &b->key, sizeof(Key));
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

// Returns the round's id, or 0 if an earlier try has saved it.
static int64_t insert_round(Sql *sql, const RoundResult *round) {
    sql_run(sql,
            "INSERT INTO rounds"
            " (ended_at, map, mode, seconds, complete, token, cutting, handed_fruit, teams)"
            " VALUES (utc(?), ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING RETURNING id",
            "lttdiliii", round->ended_unix, round->map, MODE_NAMES[round->mode], round->seconds,
            round->complete, round->token, round->options.cutting, round->options.handed_fruit,
            round->options.teams);
    return sql_int64(sql, 0);
}

static void insert_results(Sql *sql, const RoundResult *round, int64_t round_id, const int *ids) {
    bool is_rated = round_is_rated(round);
    for (int i = 0; i < round->count; i++) {
        const Finisher *finisher = &round->finishers[i];
        const Player *player = &finisher->player;
        bool has_rating = is_rated && ids[i] != 0;
        sql_run(sql,
                "INSERT INTO results (round_id, place, name, bot, score, kills, deaths, longest,"
                " player_id, rating_change, team) VALUES (?, ?, ?, ?, ?, ?, ?, ?,"
                " nullif(?, 0), CASE WHEN ? = 1 THEN ? END, nullif(?, 0))",
                "litiiiiiiiii", round_id, i + 1, player->profile.name, player->profile.bot,
                player->tally.score, player->tally.kills, player->tally.deaths,
                player->tally.longest, ids[i], has_rating,
                finisher->rating - finisher->rating_before, finisher->team);
    }
}

void query_save_round(Sql *sql, RoundResult *round) {
    int64_t round_id = insert_round(sql, round);
    if (round_id == 0) {
        return;
    }
    int *ids = lock_players(sql, round);
    for (int i = 0; i < round->count; i++) {
        if (ids[i]) {
            query_add_to_statistics(sql, round, i, ids[i]);
        }
    }
    RatedGroup people = {0};
    if (round_is_rated(round)) {
        people = rate_people(sql, round, ids);
    }
    insert_results(sql, round, round_id, ids);
    if (round->complete) {
        save_ladder(sql, round);
    }
    // Ratings come last, so that the lock which every server needs is held briefly.
    if (people.count > 0) {
        save_ratings(sql, &people, ids);
    }
    group_free(&people);
    free(ids);
}
