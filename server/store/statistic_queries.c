// The SQL that is made from the table of statistics: adding a round to them, and reading them as a
// record, a leaderboard or an export. Every query walks an index, and none a whole table.
#include "store/queries.h"

#include "system/text.h"

#include <assert.h>

enum { RECORD_BOARD_LENGTH = 10 };

// PostgreSQL's json_build_object takes 50 fields, and an export has 15 that are not statistics.
_Static_assert(STATISTIC_COUNT <= 35, "a JSON object could have too many fields");

// This is the SQL for what a map's best scores are kept under: its title, and its id too if another
// map had the title first. The statement has the title as ?2, and the id as ?3.
#define BESTS_KEY                                                                                  \
    "(?2 || coalesce((SELECT ' (' || ?3 || ')' FROM map_titles WHERE title = ?2 AND map_id != "    \
    "?3), ''))"

static const char *terminated(Bytes *text) {
    bytes_put_fixed(text, 0, 1);
    return (const char *)text->data;
}

// Returns the SQL for a stored value after a round's count, which is a parameter, is added to it.
static Text updated_value(const Statistic *statistic, const char *stored, int parameter) {
    if (statistic->keeps_greatest) {
        return text_of("CASE WHEN %s > ?%d THEN %s ELSE ?%d END", stored, parameter, stored,
                       parameter);
    }
    return text_of("%s + ?%d", stored, parameter);
}

static void add_to_columns(Sql *sql, const StatisticCounts *counts, int player_id) {
    SqlValue values[1 + STATISTIC_COUNT] = {{.type = SQL_INTEGER, .integer = player_id}};
    int value_count = 1;
    Bytes text = {0};
    const char *separator = "UPDATE players SET ";
    for (int i = 0; i < STATISTIC_COUNT; i++) {
        const Statistic *statistic = &STATISTICS[i];
        if (statistic->source == SOURCE_COLUMN) {
            values[value_count++] = (SqlValue){.type = SQL_INTEGER, .integer = counts->of[i]};
            bytes_print(&text, "%s%s = %s", separator, statistic->name,
                        updated_value(statistic, statistic->name, value_count).text);
            separator = ", ";
        }
    }
    bytes_print(&text, " WHERE id = ?1");
    sql_run_values(sql, terminated(&text), values, value_count);
    bytes_free(&text);
}

void query_add_to_counter(Sql *sql, const Statistic *statistic, int player_id, int count) {
    if (count == 0) {
        return;
    }
    Text text = text_of("INSERT INTO counters VALUES (?1, ?2, ?3)"
                        " ON CONFLICT (player_id, statistic) DO UPDATE SET value = %s",
                        updated_value(statistic, "counters.value", 3).text);
    sql_run(sql, text.text, "iti", player_id, statistic->name, count);
}

static void add_to_wins(Sql *sql, const Statistic *statistic, int player_id,
                        const StatisticCounts *counts) {
    sql_run(sql,
            "INSERT INTO boards VALUES (?1, ?2, 1, ?3, ?4) ON CONFLICT (player_id, board)"
            " DO UPDATE SET rounds = boards.rounds + 1, wins = boards.wins + ?3,"
            " best = CASE WHEN boards.best > ?4 THEN boards.best ELSE ?4 END",
            "itii", player_id, statistic->name, counts->of[STATISTIC_WINS],
            counts->of[STATISTIC_SCORE]);
}

static void save_map_best(Sql *sql, const RoundResult *round, int player_id, int score) {
    if (!MODE_RULES[round->mode]->keeps_best || match_options_any(round->options) || score <= 0) {
        return;
    }
    sql_run(sql, "INSERT INTO map_titles VALUES (?, ?) ON CONFLICT DO NOTHING", "tt", round->map,
            round->map_id);
    sql_run(sql,
            "INSERT INTO bests VALUES (?1, " BESTS_KEY ", ?4)"
            " ON CONFLICT (player_id, map) DO UPDATE SET score = ?4 WHERE bests.score < ?4",
            "itti", player_id, round->map, round->map_id, score);
}

// A total that has a leaderboard keeps what private rounds add in a counter of this name.
Text statistic_private_counter(const Statistic *statistic) {
    return text_of("private_%s", statistic->name);
}

bool statistic_counts_private_rounds_apart(const Statistic *statistic) {
    bool is_total = statistic->source == SOURCE_COLUMN || statistic->source == SOURCE_COUNTER;
    return is_total && statistic->board.title;
}

// This takes the counts that would reach a leaderboard, and keeps them apart.
static void add_to_private_counters(Sql *sql, StatisticCounts *counts, int player_id) {
    for (int i = 0; i < STATISTIC_COUNT; i++) {
        if (statistic_counts_private_rounds_apart(&STATISTICS[i])) {
            Text name = statistic_private_counter(&STATISTICS[i]);
            Statistic counter = {.name = name.text, .keeps_greatest = STATISTICS[i].keeps_greatest};
            query_add_to_counter(sql, &counter, player_id, counts->of[i]);
            counts->of[i] = 0;
        }
    }
}

// Ratings depend on all the finishers at once, so round_queries.c saves those.
void query_add_to_statistics(Sql *sql, const RoundResult *round, int index, int player_id) {
    StatisticCounts counts = round_counts_of(round, index);
    RoundKind kind = {.mode = round->mode, .options = round->options};
    if (round->is_private) {
        add_to_private_counters(sql, &counts, player_id);
    }
    add_to_columns(sql, &counts, player_id);
    for (int i = 0; i < STATISTIC_COUNT; i++) {
        const Statistic *statistic = &STATISTICS[i];
        if (statistic->source == SOURCE_COUNTER) {
            query_add_to_counter(sql, statistic, player_id, counts.of[i]);
        } else if (round->is_private) {
            continue;
        } else if (statistic->source == SOURCE_WINS && statistic->includes_round(kind)) {
            add_to_wins(sql, statistic, player_id, &counts);
        } else if (statistic->source == SOURCE_MAP_BEST) {
            save_map_best(sql, round, player_id, counts.of[STATISTIC_SCORE]);
        }
    }
}

// The parts of a leaderboard's query.
typedef struct {
    // This selects everyone on the board, with at least their `name` and `value`.
    Text rows;
    const char *order;
    // These are arguments of json_object, for a line of a record and for one of the operator's.
    const char *record_fields;
    Text operator_fields;
} BoardQuery;

static BoardQuery board_query(const Statistic *statistic, bool is_for_operator) {
    const char *name = statistic->name;
    BoardQuery query = {
        .order = "value DESC",
        .record_fields = "'value', value",
        .operator_fields = {
            "'score', score, 'rating', rating, 'quests', quests, 'rounds', rounds, 'wins', wins"}};
    switch (statistic->source) {
    case SOURCE_COLUMN:
        // The operator also sees those who have played and are still at zero.
        query.rows = text_of("SELECT *, %s AS value FROM players WHERE %s > 0", name,
                             is_for_operator ? "rounds" : name);
        break;
    case SOURCE_RATING:
        query.rows = text_of("SELECT *, rating AS value FROM players WHERE rating IS NOT NULL");
        break;
    case SOURCE_QUESTS:
        query.rows = text_of("SELECT *, quests AS value FROM players WHERE quests > 0");
        query.order = "value DESC, quest_moves";
        break;
    case SOURCE_LADDER:
        query.rows = text_of("SELECT *, rating AS value FROM bots");
        query.operator_fields = text_of("'rating', rating, 'rounds', rounds, 'wins', wins");
        break;
    case SOURCE_MAP_BEST:
        query.rows = text_of("SELECT name, bests.score AS value FROM bests"
                             " JOIN players ON id = player_id WHERE map = " BESTS_KEY);
        break;
    case SOURCE_WINS:
        query.rows = text_of("SELECT name, key, boards.wins AS value, best, boards.rounds"
                             " FROM boards JOIN players ON id = player_id WHERE board = '%s'",
                             name);
        query.order = "value DESC, best DESC";
        query.record_fields = "'value', value, 'best', best";
        query.operator_fields = text_of("'wins', value, 'best', best, 'rounds', rounds");
        break;
    case SOURCE_COUNTER:
        query.rows = text_of("SELECT name, key, value FROM counters"
                             " JOIN players ON id = player_id WHERE statistic = '%s'",
                             name);
        query.operator_fields = text_of("'%s', value", name);
        break;
    case SOURCE_RANK:
    case SOURCE_COUNT:
        break;
    }
    assert(query.rows.text[0]);
    return query;
}

void query_read_leaderboard(Sql *sql, ReadLeaderboard *request) {
    BoardQuery board = board_query(request->statistic, true);
    Bytes text = {0};
    bytes_print(&text,
                "SELECT json_group_array(json_object('rank', rank, 'name', name, %s, 'key', key))"
                " FROM (SELECT *, rank() OVER (ORDER BY %s) AS rank"
                "  FROM (%s ORDER BY %s LIMIT ?) AS top) AS ranked",
                board.operator_fields.text, board.order, board.rows.text, board.order);
    sql_run(sql, terminated(&text), "i", request->limit);
    sql_take_text(sql, &request->result.json);
    bytes_free(&text);
}

static Text own_counter(const char *name) {
    return text_of("(SELECT coalesce(max(value), 0) FROM counters"
                   " WHERE player_id = me.id AND statistic = '%s')",
                   name);
}

// Returns the SQL for the value that the player `me` has.
static Text own_value(const Statistic *statistic) {
    if (statistic->source == SOURCE_RANK) {
        return text_of("CASE WHEN me.rating IS NOT NULL THEN 1 + (SELECT coalesce(sum(players), 0)"
                       " FROM ratings WHERE rating > me.rating) END");
    }
    Text stored = statistic->source == SOURCE_COUNTER ? own_counter(statistic->name)
                                                      : text_of("me.%s", statistic->name);
    if (!statistic_counts_private_rounds_apart(statistic)) {
        return stored;
    }
    Text apart = own_counter(statistic_private_counter(statistic).text);
    if (statistic->keeps_greatest) {
        return text_of("(SELECT max(part) FROM (SELECT %s AS part UNION SELECT %s) AS parts)",
                       stored.text, apart.text);
    }
    return text_of("%s + %s", stored.text, apart.text);
}

// A query that starts and ends with these gives one object, even for a key that has no row.
static const char OWN_OBJECT_START[] =
    "WITH me AS (SELECT * FROM players WHERE key = ?1) SELECT json_object(";
static const char OWN_OBJECT_END[] = ") FROM (SELECT 1) AS one LEFT JOIN me ON true";

// clang-format off
// docs/progress.md describes the record.
static const char RECORD_LISTS[] =
    " 'achievements', (SELECT json_group_array(number) FROM achievements WHERE player_id = me.id),"
    " 'history', (SELECT json_group_array(json_object("
    "   'ended_at', ended_at, 'map', map, 'mode', mode, 'place', place, 'score', score,"
    "   'players', (SELECT max(place) FROM results WHERE round_id = own.round_id),"
    "   'rating_change', rating_change))"
    "  FROM (SELECT * FROM results JOIN rounds ON id = round_id WHERE player_id = me.id"
    "        ORDER BY round_id DESC LIMIT 20) AS own),"
    " 'bests', (SELECT json_group_array(json_object('map', map, 'score', score))"
    "  FROM (SELECT * FROM bests WHERE player_id = me.id ORDER BY score DESC LIMIT 50) AS top),"
    " 'quests', (SELECT json_group_array(json_object('id', quest, 'moves', moves, 'helped', helped,"
    "   'checkpoint', length(checkpoint))) FROM quests WHERE player_id = me.id),"
    " 'map', ?2";

static const char EXPORT_LISTS[] =
    " 'mu', me.mu, 'sigma', me.sigma,"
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
    "   'quest', quest, 'moves', moves, 'checkpoint', checkpoint,"
    "   'helped', helped, 'help_taken', help_taken))"
    "  FROM quests WHERE player_id = me.id),"
    " 'days', (SELECT json_group_array(json_object('date', substr(utc(day * 86400), 1, 10),"
    "   'moves', moves, 'helped', helped, 'won_at', won_at)) FROM days WHERE player_id = me.id),"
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
    "  WHERE who = ?1)";
// clang-format on

static void append_record_totals(Bytes *text) {
    for (int i = 0; i < STATISTIC_COUNT; i++) {
        const Statistic *statistic = &STATISTICS[i];
        if (!statistic->label) {
            continue;
        }
        if (statistic->source == SOURCE_COLUMN) {
            bytes_print(text, "'%s', coalesce(%s, 0), ", statistic->name,
                        own_value(statistic).text);
        } else {
            bytes_print(text, "'%s', %s, ", statistic->name, own_value(statistic).text);
        }
    }
}

static void append_record_boards(Bytes *text) {
    const char *separator = "";
    for (int i = 0; i < STATISTIC_COUNT; i++) {
        const Statistic *statistic = &STATISTICS[i];
        if (!statistic->board.title) {
            continue;
        }
        BoardQuery board = board_query(statistic, false);
        bytes_print(text,
                    "%s'%s', (SELECT json_group_array(json_object('name', name, %s))"
                    " FROM (%s ORDER BY %s LIMIT %d) AS top)",
                    separator, statistic->name, board.record_fields, board.rows.text, board.order,
                    RECORD_BOARD_LENGTH);
        separator = ", ";
    }
}

static const json_t *find_quest(const json_t *quests, const json_t *id) {
    for (size_t i = 0; i < json_array_size(quests); i++) {
        const json_t *quest = json_array_get(quests, i);
        if (json_equal(json_object_get(quest, "id"), id)) {
            return quest;
        }
    }
    return NULL;
}

// The database has only the quests that the player has begun, and a record lists them all in order.
static void list_whole_campaign(json_t *record, const char *campaign_json) {
    json_t *campaign = json_loads(campaign_json, 0, NULL);
    const json_t *begun = json_object_get(record, "quests");
    for (size_t i = 0; i < json_array_size(campaign); i++) {
        json_t *quest = json_array_get(campaign, i);
        const json_t *own = find_quest(begun, json_object_get(quest, "id"));
        json_object_set(quest, "moves", own ? json_object_get(own, "moves") : json_null());
        json_object_set(quest, "checkpoint",
                        json_boolean(json_is_integer(json_object_get(own, "checkpoint"))));
        json_object_set(quest, "helped",
                        json_boolean(json_integer_value(json_object_get(own, "helped"))));
    }
    json_object_set_new(record, "quests", campaign);
}

void query_read_record(Sql *sql, ReadRecord *request) {
    Bytes text = {0};
    bytes_print(&text, "%s", OWN_OBJECT_START);
    append_record_totals(&text);
    bytes_print(&text, "%s, 'leaderboards', json_object(", RECORD_LISTS);
    append_record_boards(&text);
    bytes_print(&text, ")%s", OWN_OBJECT_END);
    sql_run(sql, terminated(&text), "ttt", key_text(&request->player).text, request->map,
            request->map_id);
    bytes_free(&text);

    json_t *record = json_loads(sql_text(sql, 0), 0, NULL);
    list_whole_campaign(record, request->campaign_json);
    request->result.json = json_dumps(record, JSON_COMPACT);
    json_decref(record);
}

void query_read_export(Sql *sql, ReadExport *request) {
    Bytes text = {0};
    bytes_print(&text,
                "%s'key', ?1, 'name', me.name,"
                " 'names', (SELECT json_group_array(name) FROM names WHERE key = ?1), ",
                OWN_OBJECT_START);
    // What the other sources store is in the lists.
    for (int i = 0; i < STATISTIC_COUNT; i++) {
        StatisticSource source = STATISTICS[i].source;
        if (source == SOURCE_COLUMN || source == SOURCE_COUNTER || source == SOURCE_RATING) {
            bytes_print(&text, "'%s', %s, ", STATISTICS[i].name, own_value(&STATISTICS[i]).text);
        }
    }
    bytes_print(&text, "%s%s", EXPORT_LISTS, OWN_OBJECT_END);
    sql_run(sql, terminated(&text), "t", key_text(&request->player).text);
    sql_take_text(sql, &request->result.json);
    bytes_free(&text);
}
