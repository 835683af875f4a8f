// What the operator asks of the database.
#include "store/queries.h"

#include "base/alloc.h"

// clang-format off
static const char EXPORT[] =
    "WITH me AS (SELECT * FROM players WHERE key = ?1) "
    "SELECT json_object('key', ?1, 'name', me.name,"
    " 'names', (SELECT json_group_array(name) FROM names WHERE key = ?1),"
    " 'rounds', me.rounds, 'wins', me.wins, 'score', me.score, 'kills', me.kills,"
    " 'deaths', me.deaths, 'longest', me.longest, 'ranked_rounds', me.ranked_rounds,"
    " 'rating', me.rating, 'mu', me.mu, 'sigma', me.sigma,"
    " 'results', (SELECT json_group_array(json_object("
    "   'ended_at', ended_at, 'map', map, 'mode', mode, 'name', name, 'place', place,"
    "   'score', score, 'kills', kills, 'deaths', deaths, 'longest', longest,"
    "   'rating_change', rating_change))"
    "  FROM results JOIN rounds ON id = round_id WHERE player_id = me.id),"
    " 'bests', (SELECT json_group_array(json_object('map', map, 'score', score))"
    "  FROM bests WHERE player_id = me.id),"
    " 'boards', (SELECT json_group_array(json_object("
    "   'board', board, 'rounds', rounds, 'wins', wins, 'best', best))"
    "  FROM boards WHERE player_id = me.id),"
    " 'quests', (SELECT json_group_array(json_object("
    "   'quest', quest, 'moves', moves, 'checkpoint', checkpoint))"
    "  FROM quests WHERE player_id = me.id),"
    " 'achievements', (SELECT json_group_array(json_object('number', number, 'earned_at', earned_at))"
    "  FROM achievements WHERE player_id = me.id),"
    " 'reports', (SELECT json_group_array(json_object('made_at', made_at, 'about', about, 'text', text))"
    "  FROM reports WHERE key = ?1),"
    " 'ladder', (SELECT json_group_array(json_object('name', name, 'rounds', rounds, 'wins', wins,"
    "   'rating', rating)) FROM bots WHERE key = ?1),"
    " 'reported_lines', (SELECT json_group_array(text) FROM report_lines WHERE key = ?1),"
    " 'sanctions', (SELECT json_group_array(json_object("
    "   'kind', kind, 'reason', reason, 'expires_at', expires_at, 'name', name))"
    "  FROM (SELECT 'ban' AS kind, * FROM bans UNION ALL SELECT 'mute', * FROM mutes) AS sanctions"
    "  WHERE who = ?1))"
    " FROM (SELECT 1) AS one LEFT JOIN me ON true";

#define LEADERBOARD(condition, order) \
    "SELECT json_group_array(json_object('rank', rank, 'name', name, 'score', score," \
    " 'rating', rating, 'quests', quests, 'rounds', rounds, 'wins', wins, 'key', key))" \
    " FROM (SELECT *, rank() OVER (ORDER BY " order ") AS rank" \
    "  FROM (SELECT * FROM players WHERE " condition " ORDER BY " order " LIMIT ?) AS top) AS ranked"

static const char BOARD[] =
    "SELECT json_group_array(json_object('rank', rank, 'name', name, 'wins', wins, 'best', best,"
    " 'rounds', rounds, 'key', key))"
    " FROM (SELECT *, rank() OVER (ORDER BY wins DESC, best DESC) AS rank"
    "  FROM (SELECT name, key, boards.* FROM boards JOIN players ON id = player_id WHERE board = ?"
    "        ORDER BY boards.wins DESC, best DESC LIMIT ?) AS top) AS ranked";

static const char *const LEADERBOARDS[] = {
    [RANKING_SCORE] = LEADERBOARD("rounds > 0", "score DESC"),
    [RANKING_RATING] = LEADERBOARD("rating IS NOT NULL", "rating DESC"),
    [RANKING_QUESTS] = LEADERBOARD("quests > 0", "quests DESC, quest_moves"),
    [RANKING_BOTS] =
        "SELECT json_group_array(json_object('rank', rank, 'name', name, 'rating', rating,"
        " 'rounds', rounds, 'wins', wins, 'key', key))"
        " FROM (SELECT *, rank() OVER (ORDER BY rating DESC) AS rank"
        "  FROM (SELECT * FROM bots ORDER BY rating DESC LIMIT ?) AS top) AS ranked",
};

// A round keeps its line for the player, so that the others' places stay true.
static const char *const ERASURES[] = {
    // This takes the lock that a round of theirs on another server would need.
    "UPDATE players SET name = name WHERE key = ?",
    ("UPDATE results SET name = '(erased)', player_id = NULL, rating_change = NULL"
     " WHERE player_id = (SELECT id FROM players WHERE key = ?)"),
    ("UPDATE results INDEXED BY results_by_name SET name = '(erased)'"
     " WHERE player_id IS NULL AND bot = 0 AND name IN (SELECT name FROM names WHERE key = ?)"),
    "UPDATE bans SET name = NULL WHERE who = ? AND name IS NOT NULL",
    "UPDATE mutes SET name = NULL WHERE who = ? AND name IS NOT NULL",
    "UPDATE bans SET given_by = '(erased)', given_by_key = NULL WHERE given_by_key = ?",
    "UPDATE mutes SET given_by = '(erased)', given_by_key = NULL WHERE given_by_key = ?",
    "DELETE FROM reports WHERE key = ?1 OR about_key = ?1",
    "DELETE FROM report_lines WHERE key = ?",
    "DELETE FROM bests WHERE player_id = (SELECT id FROM players WHERE key = ?)",
    "DELETE FROM boards WHERE player_id = (SELECT id FROM players WHERE key = ?)",
    "DELETE FROM quests WHERE player_id = (SELECT id FROM players WHERE key = ?)",
    "DELETE FROM achievements WHERE player_id = (SELECT id FROM players WHERE key = ?)",
    "DELETE FROM players WHERE key = ?",
    "DELETE FROM names WHERE key = ?",
    "DELETE FROM bots WHERE key = ?",
    NULL,
};

#define IN_FORCE " coalesce(unixepoch(expires_at) > unixepoch(), true)"
#define SANCTION_QUERIES(table) { \
    "DELETE FROM " table " WHERE lower(trim(who)) = ?", \
    "DELETE FROM " table " WHERE expires_at <= utc(unixepoch()) AND NOT" IN_FORCE, \
    "INSERT INTO " table " (who, reason, expires_at, name, given_at, given_by, given_by_key)" \
    " VALUES (?, ?, utc(nullif(?, 0)), nullif(?, ''), utc(unixepoch())," \
    " coalesce(nullif(?, ''), 'the operator'), nullif(?, ''))", \
    "SELECT json_group_array(json_object('who', printable(lower(trim(who)))," \
    " 'expires_at', utc(unixepoch(expires_at)), 'reason', printable(reason)," \
    " 'name', printable(name), 'given_at', printable(given_at), 'given_by', printable(given_by)," \
    " 'given_by_key', printable(given_by_key))) FROM " table " WHERE" IN_FORCE, \
    "SELECT who FROM " table " WHERE lower(name) = lower(?) AND" IN_FORCE " ORDER BY given_at DESC"}

static const struct {
    const char *lift;
    const char *drop_expired;
    const char *impose;
    const char *list;
    const char *find_by_name;
} SANCTIONS[] = {[SANCTION_BAN] = SANCTION_QUERIES("bans"), [SANCTION_MUTE] = SANCTION_QUERIES("mutes")};
// clang-format on

void query_read_export(Sql *sql, StoreRequest *request) {
    sql_run(sql, EXPORT, "t", key_text(&request->key).text);
    sql_take_text(sql, &request->json);
}

void query_read_leaderboard(Sql *sql, StoreRequest *request) {
    int ranking = request->leaderboard.ranking;
    if (ranking < COUNT_OF(LEADERBOARDS)) {
        sql_run(sql, LEADERBOARDS[ranking], "i", request->leaderboard.length);
    } else {
        sql_run(sql, BOARD, "ti", RANKING_NAMES[ranking], request->leaderboard.length);
    }
    sql_take_text(sql, &request->json);
}

void query_save_erasure(Sql *sql, StoreRequest *request) {
    KeyText key = key_text(&request->key);
    sql_run(sql, "SELECT json_group_array(name) FROM names WHERE key = ?", "t", key.text);
    sql_take_text(sql, &request->json);
    for (const char *const *erasure = ERASURES; *erasure; erasure++) {
        sql_run(sql, *erasure, "t", key.text);
        request->erasure.found |= sql->changes > 0;
    }
    query_announce(sql, json_pack("{ss}", "erase", key.text), BRIEF_EVENT_SECONDS);
}

void query_save_lift(Sql *sql, StoreRequest *request) {
    const SanctionChange *change = &request->sanction;
    // First, since its lock also keeps two servers' changes apart.
    query_announce(sql,
                   json_pack("{ss si ss sI}", request->kind == SAVE_LIFT ? "lift" : "impose",
                             change->target.text, "kind", change->kind, "reason", change->reason,
                             "expires", (json_int_t)change->expires_unix),
                   SANCTION_EVENT_SECONDS);
    sql_run(sql, SANCTIONS[request->sanction.kind].lift, "t", request->sanction.target.text);
    sql_run(sql, SANCTIONS[request->sanction.kind].drop_expired, "");
}

void query_save_sanction(Sql *sql, StoreRequest *request) {
    query_save_lift(sql, request);
    sql_run(sql, SANCTIONS[request->sanction.kind].impose, "ttlttt", request->sanction.target.text,
            request->sanction.reason, request->sanction.expires_unix, request->name,
            request->sanction.given_by, request->sanction.given_by_key.text);
}

void query_read_sanctions(Sql *sql, StoreRequest *request) {
    sql_run(sql, SANCTIONS[request->sanction.kind].list, "");
    sql_take_text(sql, &request->json);
}

void query_read_named_key(Sql *sql, StoreRequest *request) {
    request->owner.found =
        request->owner.lifts &&
        sql_run(sql, SANCTIONS[request->owner.kind].find_by_name, "t", request->name) &&
        key_from_text(sql_text(sql, 0), &request->owner.key);
    if (!request->owner.found) {
        query_read_name_owner(sql, request);
    }
}
