#include "store/queries.h"

// docs/progress.md describes the result. Every part walks an index, and none a whole table.
// clang-format off
#define BOARD(name) \
    "'" name "', (SELECT json_group_array(json_object('name', name, 'value', wins, 'best', best))" \
    " FROM (SELECT name, boards.wins, best FROM boards JOIN players ON id = player_id" \
    "       WHERE board = '" name "' ORDER BY boards.wins DESC, best DESC LIMIT 10)),"

static const char RECORD[] =
    "WITH me AS (SELECT * FROM players WHERE key = ?1) "
    "SELECT json_object("
    " 'rating', me.rating,"
    " 'rank', iif(me.rating IS NULL, NULL,"
    "             1 + (SELECT ifnull(sum(players), 0) FROM ratings WHERE rating > me.rating)),"
    " 'ranked_rounds', ifnull(me.ranked_rounds, 0), 'rounds', ifnull(me.rounds, 0),"
    " 'wins', ifnull(me.wins, 0), 'score', ifnull(me.score, 0), 'kills', ifnull(me.kills, 0),"
    " 'deaths', ifnull(me.deaths, 0), 'longest', ifnull(me.longest, 0),"
    " 'achievements', (SELECT json_group_array(number) FROM achievements WHERE player_id = me.id),"
    " 'history', (SELECT json_group_array(json_object("
    "   'ended_at', ended_at, 'map', map, 'mode', mode, 'place', place, 'score', score,"
    "   'players', (SELECT max(place) FROM results WHERE round_id = own.round_id),"
    "   'rating_change', rating_change))"
    "  FROM (SELECT * FROM results JOIN rounds ON id = round_id WHERE player_id = me.id"
    "        ORDER BY round_id DESC LIMIT 20) AS own),"
    " 'bests', (SELECT json_group_array(json_object('map', map, 'score', score))"
    "  FROM (SELECT * FROM bests WHERE player_id = me.id ORDER BY score DESC LIMIT 50)),"
    " 'quests', (SELECT json_group_array(json_set(value, '$.moves', moves,"
    "                                  '$.checkpoint', json(iif(checkpoint IS NULL, 'false', 'true'))))"
    "  FROM json_each(?3) LEFT JOIN quests ON player_id = me.id AND quest = value ->> 'id'),"
    " 'map', ?2,"
    " 'leaderboards', json_object("
    "  'rating', (SELECT json_group_array(json_object('name', name, 'value', rating))"
    "   FROM (SELECT * FROM players WHERE rating IS NOT NULL ORDER BY rating DESC LIMIT 10)),"
    "  'score', (SELECT json_group_array(json_object('name', name, 'value', score))"
    "   FROM (SELECT * FROM players WHERE score > 0 ORDER BY score DESC LIMIT 10)),"
    "  'quests', (SELECT json_group_array(json_object('name', name, 'value', quests))"
    "   FROM (SELECT * FROM players WHERE quests > 0 ORDER BY quests DESC, quest_moves LIMIT 10)),"
    BOARD("territory") BOARD("trails") BOARD("cutting") BOARD("handed-fruit") BOARD("teams")
    "  'map', (SELECT json_group_array(json_object('name', name, 'value', best))"
    "   FROM (SELECT name, bests.score AS best FROM bests JOIN players ON id = player_id"
    "         WHERE map = " BESTS_KEY("?2", "?4") " ORDER BY bests.score DESC LIMIT 10))))"
    " FROM (SELECT 1) LEFT JOIN me";
// clang-format on

void query_read_record(Sql *sql, StoreRequest *request) {
    KeyText key = key_text(&request->key);
    sql_run(sql, RECORD, "tttt", key.text, request->record.map, request->record.campaign,
            request->record.map_id);
    sql_take_text(sql, &request->json);
}
