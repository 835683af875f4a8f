#include "store/queries.h"

// docs/progress.md describes the result. Every part walks an index, and none a whole table.
// clang-format off
#define BOARD(name) \
    "'" name "', (SELECT json_group_array(json_object('name', name, 'value', wins, 'best', best))" \
    " FROM (SELECT name, boards.wins, best FROM boards JOIN players ON id = player_id" \
    "       WHERE board = '" name "' ORDER BY boards.wins DESC, best DESC LIMIT 10) AS top),"

static const char RECORD[] =
    "WITH me AS (SELECT * FROM players WHERE key = ?1) "
    "SELECT json_object("
    " 'rating', me.rating,"
    " 'rank', CASE WHEN me.rating IS NOT NULL THEN"
    "             1 + (SELECT coalesce(sum(players), 0) FROM ratings WHERE rating > me.rating) END,"
    " 'ranked_rounds', coalesce(me.ranked_rounds, 0), 'rounds', coalesce(me.rounds, 0),"
    " 'wins', coalesce(me.wins, 0), 'score', coalesce(me.score, 0), 'kills', coalesce(me.kills, 0),"
    " 'deaths', coalesce(me.deaths, 0), 'longest', coalesce(me.longest, 0),"
    " 'achievements', (SELECT json_group_array(number) FROM achievements WHERE player_id = me.id),"
    " 'history', (SELECT json_group_array(json_object("
    "   'ended_at', ended_at, 'map', map, 'mode', mode, 'place', place, 'score', score,"
    "   'players', (SELECT max(place) FROM results WHERE round_id = own.round_id),"
    "   'rating_change', rating_change))"
    "  FROM (SELECT * FROM results JOIN rounds ON id = round_id WHERE player_id = me.id"
    "        ORDER BY round_id DESC LIMIT 20) AS own),"
    " 'bests', (SELECT json_group_array(json_object('map', map, 'score', score))"
    "  FROM (SELECT * FROM bests WHERE player_id = me.id ORDER BY score DESC LIMIT 50) AS top),"
    " 'quests', (SELECT json_group_array(json_object('id', quest, 'moves', moves,"
    "   'checkpoint', length(checkpoint))) FROM quests WHERE player_id = me.id),"
    " 'map', ?2,"
    " 'leaderboards', json_object("
    "  'rating', (SELECT json_group_array(json_object('name', name, 'value', rating))"
    "   FROM (SELECT * FROM players WHERE rating IS NOT NULL ORDER BY rating DESC LIMIT 10) AS top),"
    "  'score', (SELECT json_group_array(json_object('name', name, 'value', score))"
    "   FROM (SELECT * FROM players WHERE score > 0 ORDER BY score DESC LIMIT 10) AS top),"
    "  'quests', (SELECT json_group_array(json_object('name', name, 'value', quests))"
    "   FROM (SELECT * FROM players WHERE quests > 0 ORDER BY quests DESC, quest_moves LIMIT 10) AS top),"
    "  'bots', (SELECT json_group_array(json_object('name', name, 'value', rating))"
    "   FROM (SELECT * FROM bots ORDER BY rating DESC LIMIT 10) AS top),"
    BOARD("territory") BOARD("trails") BOARD("cutting") BOARD("handed-fruit") BOARD("teams")
    "  'map', (SELECT json_group_array(json_object('name', name, 'value', best))"
    "   FROM (SELECT name, bests.score AS best FROM bests JOIN players ON id = player_id"
    "         WHERE map = " BESTS_KEY("?2", "?3") " ORDER BY bests.score DESC LIMIT 10) AS top)))"
    " FROM (SELECT 1) AS one LEFT JOIN me ON true";
// clang-format on

// The player's rows become the whole campaign, in its order.
static void spread_over_campaign(json_t *record, const char *campaign) {
    json_t *quests = json_loads(campaign, 0, NULL);
    const json_t *rows = json_object_get(record, "quests");
    for (size_t i = 0; i < json_array_size(quests); i++) {
        json_t *quest = json_array_get(quests, i);
        const json_t *own = NULL;
        for (size_t row = 0; row < json_array_size(rows); row++) {
            own = json_equal(json_object_get(json_array_get(rows, row), "id"),
                             json_object_get(quest, "id"))
                      ? json_array_get(rows, row)
                      : own;
        }
        json_object_set(quest, "moves", own ? json_object_get(own, "moves") : json_null());
        json_object_set(quest, "checkpoint",
                        json_boolean(json_is_integer(json_object_get(own, "checkpoint"))));
    }
    json_object_set_new(record, "quests", quests);
}

void query_read_record(Sql *sql, StoreRequest *request) {
    sql_run(sql, RECORD, "ttt", key_text(&request->key).text, request->record.map,
            request->record.map_id);
    json_t *record = json_loads(sql_text(sql, 0), 0, NULL);
    spread_over_campaign(record, request->record.campaign);
    request->json = json_dumps(record, JSON_COMPACT);
    json_decref(record);
}
