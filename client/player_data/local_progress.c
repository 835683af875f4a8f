#include "player_data/local_progress.h"

#include "player_data/local_totals.h"
#include "rules/achievement_watch.h"
#include "store/database.h"
#include "store/queries.h"
#include "system/files.h"
#include "system/translate.h"

#include <stdlib.h>

// clang-format off
// Each round goes along with all of its finishers. The limit on those keeps the file small enough to
// import, and takes over a thousand hours of play to reach.
static const char READ_LISTS[] =
    "SELECT json_object("
    " 'skill', (SELECT json_array(mu, sigma, rating) FROM players WHERE id = ?1),"
    " 'quests', (SELECT json_group_array(json_array(quest, moves, checkpoint, helped, help_taken))"
    "  FROM quests WHERE player_id = ?1),"
    " 'bests', (SELECT json_group_array(json_array(map, score)) FROM bests WHERE player_id = ?1),"
    " 'days', (SELECT json_group_array(json_array(day, moves, helped, won_at, par, on_its_day,"
    "  solution)) FROM days WHERE player_id = ?1),"
    " 'maps', (SELECT json_group_array(json_array(title, map_id)) FROM map_titles),"
    " 'achievements', (SELECT json_group_array(json_array(number, earned_at))"
    "  FROM achievements WHERE player_id = ?1),"
    " 'rounds', (SELECT json_group_array(json_array(token, ended_at, map, mode, seconds, complete,"
    "   cutting, handed_fruit, teams, (SELECT json_group_array(json_array(place, name, bot, score,"
    "    kills, deaths, longest, rating_change, team, player_id IS ?1))"
    "   FROM results WHERE round_id = latest.id)))"
    "  FROM (SELECT * FROM rounds WHERE id IN"
    "   (SELECT round_id FROM results WHERE player_id = ?1) AND id > coalesce("
    "    (SELECT round_id FROM results ORDER BY round_id DESC LIMIT 1 OFFSET 200000), 0)"
    "   ORDER BY id) AS latest))";

static const char READ_BESTS[] =
    "SELECT json_object("
    " 'quests', (SELECT json_group_object(quest, json_object('moves', moves, 'helped', helped,"
    "  'checkpoint', length(checkpoint))) FROM quests WHERE player_id = ?1),"
    " 'scores', (SELECT json_group_object(map, score) FROM bests WHERE player_id = ?1),"
    " 'titles', (SELECT json_group_object(title, map_id) FROM map_titles),"
    " 'rounds', (SELECT json_group_object(mode || ' ' || map, best) FROM"
    "  (SELECT mode, map, max(score) AS best FROM results JOIN rounds ON id = round_id"
    "   WHERE player_id = ?1 GROUP BY mode, map)))";

// Each has the player's id as ?1, and the progress as ?2.
static const char *const MERGE_LISTS[] = {
    "UPDATE players SET mu = ?2 ->> '$.skill[0]', sigma = ?2 ->> '$.skill[1]',"
    " rating = ?2 ->> '$.skill[2]' WHERE id = ?1 AND rating IS NULL"
    " AND ?2 ->> '$.skill[0]' BETWEEN -1000 AND 1000 AND ?2 ->> '$.skill[1]' BETWEEN 0.001 AND 1000"
    " AND ?2 ->> '$.skill[2]' BETWEEN 0 AND 100000",

    "INSERT INTO quests (player_id, quest, checkpoint, help_taken)"
    " SELECT ?1, value ->> 0, value ->> 2, value ->> 4 IS 1 FROM json_each(?2, '$.quests')"
    " WHERE coalesce(value ->> 1, 1) BETWEEN 1 AND 1000000"
    " ON CONFLICT DO UPDATE SET checkpoint = coalesce(checkpoint, excluded.checkpoint),"
    " help_taken = max(help_taken, excluded.help_taken)",

    // A win without help is better than any with it.
    "INSERT INTO quests (player_id, quest, moves, helped)"
    " SELECT ?1, value ->> 0, value ->> 1, value ->> 3 IS 1 FROM json_each(?2, '$.quests')"
    " WHERE value ->> 1 BETWEEN 1 AND 1000000"
    " ON CONFLICT DO UPDATE SET moves = excluded.moves, helped = excluded.helped"
    " WHERE moves IS NULL OR (excluded.helped, excluded.moves) < (helped, moves)",

    "UPDATE players SET (quests, quest_moves) = (SELECT count(moves), coalesce(sum(moves), 0)"
    " FROM quests WHERE player_id = ?1) WHERE id = ?1",

    "INSERT INTO days (player_id, day, moves, helped, won_at, par, solution)"
    " SELECT ?1, value ->> 0, value ->> 1, value ->> 2, value ->> 3, value ->> 4, value ->> 6"
    " FROM json_each(?2, '$.days') WHERE typeof(value ->> 0) = 'integer'"
    " AND value ->> 0 BETWEEN -3000000 AND 3000000 AND value ->> 1 BETWEEN 1 AND 1000000"
    " AND value ->> 2 IN (0, 1) AND value ->> 4 BETWEEN 0 AND 1000000"
    " AND coalesce(length(value ->> 6), 0) <= 1000"
    " ON CONFLICT DO UPDATE SET (moves, helped, won_at, par, solution) ="
    " (excluded.moves, excluded.helped, excluded.won_at, excluded.par, excluded.solution)"
    " WHERE (excluded.helped, excluded.moves) < (helped, moves)",

    "UPDATE days SET on_its_day = 1 WHERE player_id = ?1"
    " AND day IN (SELECT value ->> 0 FROM json_each(?2, '$.days') WHERE value ->> 5 = 1)",

    "INSERT INTO bests (player_id, map, score)"
    " SELECT ?1, value ->> 0, value ->> 1 FROM json_each(?2, '$.bests')"
    " WHERE value ->> 1 BETWEEN 1 AND 1000000000"
    " ON CONFLICT DO UPDATE SET score = max(score, excluded.score)",

    "INSERT OR IGNORE INTO map_titles (title, map_id)"
    " SELECT value ->> 0, value ->> 1 FROM json_each(?2, '$.maps')",

    "INSERT OR IGNORE INTO achievements (player_id, number, earned_at)"
    " SELECT ?1, value ->> 0, value ->> 1 FROM json_each(?2, '$.achievements')"
    " WHERE value ->> 0 BETWEEN 0 AND ?3 - 1",

    "INSERT OR IGNORE INTO rounds"
    " (token, ended_at, map, mode, seconds, complete, cutting, handed_fruit, teams)"
    " SELECT value ->> 0, value ->> 1, value ->> 2, value ->> 3, value ->> 4, value ->> 5,"
    "  value ->> 6, value ->> 7, value ->> 8"
    " FROM json_each(?2, '$.rounds') WHERE value ->> 0 IS NOT NULL",

    "INSERT OR IGNORE INTO results (round_id, place, name, bot, score, kills, deaths, longest,"
    "  rating_change, team, player_id)"
    " SELECT rounds.id, line.value ->> 0, line.value ->> 1, line.value ->> 2, line.value ->> 3,"
    "  line.value ->> 4, line.value ->> 5, line.value ->> 6, line.value ->> 7, line.value ->> 8,"
    "  CASE WHEN line.value ->> 9 THEN ?1 END"
    " FROM json_each(?2, '$.rounds') AS played JOIN rounds ON token = played.value ->> 0,"
    "  json_each(played.value, '$[9]') AS line",
};

// A history is listed by its rounds' numbers, so after a merge those follow the time again. They are
// negative in between, where they cannot clash.
#define NEW_NUMBERS "(SELECT id AS old, row_number() OVER (ORDER BY ended_at, id) AS new FROM rounds)"
static const char SORT_ROUNDS[] =
    "PRAGMA defer_foreign_keys = ON;"
    "UPDATE results SET round_id = -new FROM " NEW_NUMBERS " WHERE round_id = old AND new != old;"
    "UPDATE rounds SET id = -new FROM " NEW_NUMBERS " WHERE id = old AND new != old;"
    "UPDATE rounds SET id = -id WHERE id < 0;"
    "UPDATE results SET round_id = -round_id WHERE round_id < 0;";

// Each has the id of the player who goes as ?1, and of the one who stays as ?2.
static const char *const HAND_OVER[] = {
    "UPDATE results SET player_id = ?2 WHERE player_id = ?1",
    "DELETE FROM bests WHERE player_id = ?1",
    "DELETE FROM boards WHERE player_id = ?1",
    "DELETE FROM quests WHERE player_id = ?1",
    "DELETE FROM achievements WHERE player_id = ?1",
    "DELETE FROM players WHERE id = ?1",
};
// clang-format on

static Path database_path(void) {
    return path_for_user(USER_DATA, "solo/snakefold.db");
}

static bool begin(Sql *sql, Error *error) {
    if (!directory_create(path_for_user(USER_DATA, "solo").text, error)) {
        return false;
    }
    *sql = (Sql){.database = database_open(database_path().text, error), .error = error};
    if (sql->database) {
        sql_begin(sql, true);
    }
    return sql->database != NULL;
}

static bool finish(Sql *sql) {
    bool good = sql_finish(sql);
    database_close(sql->database);
    return good;
}

// This returns 0 for a player who has no progress.
static int find_player(Sql *sql, const Key *player) {
    sql_run(sql, "SELECT id FROM players WHERE key = ?", "t", key_text(player).text);
    return sql_int(sql, 0);
}

static json_t *read_progress(Sql *sql, int id) {
    sql_run(sql, READ_LISTS, "i", id);
    json_t *progress = json_loads(sql_text(sql, 0), 0, NULL);
    if (!progress) {
        sql_fail(sql, "the local progress is damaged", true);
    }
    json_object_set_new(progress, "totals", local_totals_read(sql, id));
    return progress;
}

static void merge_progress(Sql *sql, int id, const json_t *progress) {
    char *text = json_dumps(progress, JSON_COMPACT);
    for (int i = 0; i < COUNT_OF(MERGE_LISTS); i++) {
        sql_run(sql, MERGE_LISTS[i], "iti", id, text, ACHIEVEMENT_COUNT);
    }
    free(text);
    sql_script(sql, SORT_ROUNDS);
    local_totals_merge(sql, id, json_object_get(progress, "totals"));
}

bool local_progress_export(const Key *player, json_t **progress, Error *error) {
    *progress = NULL;
    if (file_size(database_path().text) < 0) {
        return true;
    }
    Sql sql;
    if (!begin(&sql, error)) {
        return false;
    }
    int id = find_player(&sql, player);
    if (id) {
        *progress = read_progress(&sql, id);
    }
    return finish(&sql);
}

bool local_progress_read_bests(const Key *player, json_t **bests, Error *error) {
    *bests = NULL;
    if (file_size(database_path().text) < 0) {
        return true;
    }
    Sql sql;
    if (!begin(&sql, error)) {
        return false;
    }
    sql_run(&sql, READ_BESTS, "i", find_player(&sql, player));
    *bests = json_loads(sql_text(&sql, 0), 0, NULL);
    return finish(&sql);
}

bool local_progress_import(const Key *player, const char *name, const json_t *progress,
                           Error *error) {
    if (!progress) {
        return true;
    }
    Sql sql;
    if (!begin(&sql, error)) {
        return false;
    }
    merge_progress(&sql, query_player_id(&sql, player, name), progress);
    if (!finish(&sql)) {
        return FAIL(error, _("the progress cannot be imported: %s"), error->text);
    }
    return true;
}

bool local_progress_hand_over(const Key *from, const Key *to, const char *name, Error *error) {
    if (key_equals(from, to) || file_size(database_path().text) < 0) {
        return true;
    }
    Sql sql;
    if (!begin(&sql, error)) {
        return false;
    }
    int from_id = find_player(&sql, from);
    if (from_id) {
        int to_id = query_player_id(&sql, to, name);
        json_t *progress = read_progress(&sql, from_id);
        merge_progress(&sql, to_id, progress);
        json_decref(progress);
        for (int i = 0; i < COUNT_OF(HAND_OVER); i++) {
            sql_run(&sql, HAND_OVER[i], "ii", from_id, to_id);
        }
    }
    sql_run(&sql, "UPDATE names SET key = ?2 WHERE key = ?1", "tt", key_text(from).text,
            key_text(to).text);
    return finish(&sql);
}
