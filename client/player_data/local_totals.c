#include "player_data/local_totals.h"

#include "store/queries.h"
#include "system/text.h"

#include <string.h>

enum { MOST_TOTALS = 3 * STATISTIC_COUNT, GREATEST_TOTAL = 2000000000, LONGEST_ORIGIN = 20 };

// Both statements have the player's id as ?1. The second has the amount to add as ?2.
typedef struct {
    Text name;
    bool keeps_greatest;
    Text read;
    Text add;
} Total;

typedef struct {
    Total items[MOST_TOTALS];
    int count;
} Totals;

static Total column_total(const Statistic *statistic) {
    const char *name = statistic->name;
    return (Total){.name = text_of("%s", name),
                   .keeps_greatest = statistic->keeps_greatest,
                   .read = text_of("SELECT %s FROM players WHERE id = ?1", name),
                   .add = text_of("UPDATE players SET %s = %s + ?2 WHERE id = ?1", name, name)};
}

static Total counter_total(const Statistic *statistic, const char *name) {
    return (Total){
        .name = text_of("%s", name),
        .keeps_greatest = statistic->keeps_greatest,
        .read =
            text_of("SELECT value FROM counters WHERE player_id = ?1 AND statistic = '%s'", name),
        .add = text_of("INSERT INTO counters VALUES (?1, '%s', ?2)"
                       " ON CONFLICT DO UPDATE SET value = value + ?2",
                       name)};
}

// `row` is the rounds, wins and best of a row that is new.
static Total board_total(const char *board, const char *column, const char *row) {
    return (Total){.name = text_of("%s %s", board, column),
                   .keeps_greatest = strcmp(column, "best") == 0,
                   .read = text_of("SELECT %s FROM boards WHERE player_id = ?1 AND board = '%s'",
                                   column, board),
                   .add = text_of("INSERT INTO boards (player_id, board, rounds, wins, best)"
                                  " VALUES (?1, '%s', %s) ON CONFLICT DO UPDATE SET %s = %s + ?2",
                                  board, row, column, column)};
}

static void list_totals(Totals *totals) {
    totals->count = 0;
    for (int i = 0; i < STATISTIC_COUNT; i++) {
        const Statistic *statistic = &STATISTICS[i];
        if (statistic->source == SOURCE_COLUMN) {
            totals->items[totals->count++] = column_total(statistic);
        } else if (statistic->source == SOURCE_COUNTER) {
            totals->items[totals->count++] = counter_total(statistic, statistic->name);
        } else if (statistic->source == SOURCE_WINS) {
            totals->items[totals->count++] = board_total(statistic->name, "rounds", "?2, 0, 0");
            totals->items[totals->count++] = board_total(statistic->name, "wins", "0, ?2, 0");
            totals->items[totals->count++] = board_total(statistic->name, "best", "0, 0, ?2");
        }
        if (statistic_counts_private_rounds_apart(statistic)) {
            totals->items[totals->count++] =
                counter_total(statistic, statistic_private_counter(statistic).text);
        }
    }
}

// The origin is a counter of the player's, and so is each imported share, as "TOTAL from ORIGIN".
static Text own_origin(Sql *sql, int player_id) {
    sql_run(sql, "INSERT OR IGNORE INTO counters VALUES (?, 'origin', random())", "i", player_id);
    sql_run(sql, "SELECT value FROM counters WHERE player_id = ? AND statistic = 'origin'", "i",
            player_id);
    return text_of("%s", sql_text(sql, 0));
}

static int64_t value_of(Sql *sql, int player_id, const Total *total) {
    sql_run(sql, total->read.text, "i", player_id);
    return sql_int64(sql, 0);
}

// The player's own share is what the imported ones leave.
static json_t *shares_of(Sql *sql, int player_id, const Total *total, const Text *origin) {
    json_t *shares = json_object();
    int64_t own = value_of(sql, player_id, total);
    bool has_row = sql_run(sql,
                           "SELECT substr(statistic, length(?2) + 1), value FROM counters"
                           " WHERE player_id = ?1 AND instr(statistic, ?2) = 1",
                           "it", player_id, text_of("%s from ", total->name.text).text);
    for (; has_row; has_row = sql_next_row(sql)) {
        json_object_set_new(shares, sql_text(sql, 0), json_integer(sql_int64(sql, 1)));
        own -= sql_int64(sql, 1);
    }
    if (own > 0) {
        json_object_set_new(shares, origin->text, json_integer(own));
    }
    return shares;
}

json_t *local_totals_read(Sql *sql, int player_id) {
    Totals totals;
    list_totals(&totals);
    Text origin = own_origin(sql, player_id);
    json_t *result = json_object();
    for (const Total *total = totals.items; total < totals.items + totals.count; total++) {
        json_object_set_new(result, total->name.text,
                            total->keeps_greatest ? json_integer(value_of(sql, player_id, total))
                                                  : shares_of(sql, player_id, total, &origin));
    }
    return result;
}

// This returns whether `seen` is less than `wanted`, and so anything was added.
static bool add_unseen(Sql *sql, int player_id, const Total *total, int64_t seen, int64_t wanted) {
    if (wanted <= seen) {
        return false;
    }
    if (wanted - seen > GREATEST_TOTAL - value_of(sql, player_id, total)) {
        sql_fail(sql, text_of("a total is over the limit of %d", GREATEST_TOTAL).text, true);
    }
    sql_run(sql, total->add.text, "il", player_id, wanted - seen);
    return true;
}

static void merge_shares(Sql *sql, int player_id, const Total *total, json_t *shares) {
    Text own = own_origin(sql, player_id);
    json_t *known = shares_of(sql, player_id, total, &own);
    for (void *item = json_object_iter(shares); item; item = json_object_iter_next(shares, item)) {
        const char *origin = json_object_iter_key(item);
        int64_t share = json_integer_value(json_object_iter_value(item));
        int64_t seen = json_integer_value(json_object_get(known, origin));
        if (strlen(origin) > LONGEST_ORIGIN) {
            sql_fail(sql, "a total is damaged", true);
        }
        if (add_unseen(sql, player_id, total, seen, share) && strcmp(origin, own.text) != 0) {
            sql_run(sql, "REPLACE INTO counters VALUES (?, ? || ' from ' || ?, ?)", "ittl",
                    player_id, total->name.text, origin, share);
        }
    }
    json_decref(known);
}

void local_totals_merge(Sql *sql, int player_id, const json_t *totals) {
    Totals known;
    list_totals(&known);
    for (const Total *total = known.items; total < known.items + known.count; total++) {
        json_t *theirs = json_object_get(totals, total->name.text);
        if (total->keeps_greatest) {
            add_unseen(sql, player_id, total, value_of(sql, player_id, total),
                       json_integer_value(theirs));
        } else {
            merge_shares(sql, player_id, total, theirs);
        }
    }
}
