#include "store/schema.h"

#include "base/alloc.h"
#include "store/store_request.h"
#include "system/name.h"
#include "system/text.h"

#include <time.h>

const char *const MIGRATIONS[] = {
    "CREATE TABLE rounds ("
    " id INTEGER PRIMARY KEY, ended_at TEXT NOT NULL, map TEXT NOT NULL, mode TEXT NOT NULL,"
    " seconds REAL NOT NULL, complete INTEGER NOT NULL);"
    "CREATE TABLE results ("
    " round_id INTEGER NOT NULL REFERENCES rounds, place INTEGER NOT NULL, name TEXT NOT NULL,"
    " bot INTEGER NOT NULL, score INTEGER NOT NULL, kills INTEGER NOT NULL,"
    " deaths INTEGER NOT NULL, longest INTEGER NOT NULL, PRIMARY KEY (round_id, place));",

    "CREATE TABLE names (id INTEGER PRIMARY KEY, name TEXT NOT NULL, key TEXT NOT NULL);"
    "CREATE TABLE bans (who TEXT NOT NULL PRIMARY KEY, reason TEXT NOT NULL DEFAULT '');",

    "CREATE TABLE players ("
    " id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, name TEXT NOT NULL,"
    " rounds INTEGER NOT NULL DEFAULT 0, wins INTEGER NOT NULL DEFAULT 0,"
    " score INTEGER NOT NULL DEFAULT 0, kills INTEGER NOT NULL DEFAULT 0,"
    " deaths INTEGER NOT NULL DEFAULT 0, longest INTEGER NOT NULL DEFAULT 0,"
    " ranked_rounds INTEGER NOT NULL DEFAULT 0, mu REAL, sigma REAL, rating INTEGER,"
    " quests INTEGER NOT NULL DEFAULT 0, quest_moves INTEGER NOT NULL DEFAULT 0);"
    "CREATE INDEX players_by_rating ON players (rating DESC) WHERE rating IS NOT NULL;"
    "CREATE INDEX players_by_score ON players (score DESC);"
    "CREATE INDEX players_by_quests ON players (quests DESC, quest_moves);"
    "ALTER TABLE rounds ADD COLUMN token INTEGER;"
    "CREATE UNIQUE INDEX rounds_by_token ON rounds (token);"
    "ALTER TABLE results ADD COLUMN player_id INTEGER REFERENCES players;"
    "ALTER TABLE results ADD COLUMN rating_change INTEGER;"
    "CREATE INDEX results_by_player ON results (player_id, round_id) WHERE player_id IS NOT NULL;"
    "CREATE TABLE bests ("
    " player_id INTEGER NOT NULL REFERENCES players, map TEXT NOT NULL, score INTEGER NOT NULL,"
    " PRIMARY KEY (player_id, map));"
    "CREATE INDEX bests_by_map ON bests (map, score DESC);"
    "CREATE TABLE quests ("
    " player_id INTEGER NOT NULL REFERENCES players, quest TEXT NOT NULL, moves INTEGER,"
    " checkpoint TEXT, PRIMARY KEY (player_id, quest));"
    "CREATE TABLE achievements ("
    " player_id INTEGER NOT NULL REFERENCES players, number INTEGER NOT NULL,"
    " earned_at TEXT NOT NULL, PRIMARY KEY (player_id, number));",

    "ALTER TABLE bans ADD COLUMN expires_at TEXT;"
    "CREATE TABLE mutes ("
    " who TEXT NOT NULL PRIMARY KEY, reason TEXT NOT NULL DEFAULT '', expires_at TEXT);",

    // Of names that look alike, the earliest has the skeleton, and so the owner.
    "ALTER TABLE names ADD COLUMN skeleton TEXT;"
    "UPDATE names SET skeleton = earliest.skeleton FROM"
    " (SELECT min(id) AS id, skeleton(name) AS skeleton FROM names"
    "  WHERE length(key) = 64 AND key NOT GLOB '*[^0-9a-fA-F]*' GROUP BY 2) AS earliest"
    " WHERE names.id = earliest.id;"
    "CREATE UNIQUE INDEX names_by_skeleton ON names (skeleton);"
    "CREATE INDEX names_by_key ON names (key);"
    "CREATE INDEX results_by_name ON results (name) WHERE player_id IS NULL AND bot = 0;"
    "CREATE TABLE map_titles (title TEXT NOT NULL PRIMARY KEY, map_id TEXT NOT NULL);"
    "ALTER TABLE bans ADD COLUMN name TEXT;"
    "ALTER TABLE bans ADD COLUMN given_at TEXT;"
    "ALTER TABLE bans ADD COLUMN given_by TEXT;"
    "ALTER TABLE bans ADD COLUMN given_by_key TEXT;"
    "CREATE INDEX bans_by_giver ON bans (given_by_key) WHERE given_by_key IS NOT NULL;"
    "CREATE INDEX bans_by_name ON bans (lower(name));"
    "CREATE INDEX bans_by_target ON bans (lower(trim(who)));"
    "CREATE INDEX bans_by_expiry ON bans (expires_at) WHERE expires_at IS NOT NULL;"
    "ALTER TABLE mutes ADD COLUMN name TEXT;"
    "ALTER TABLE mutes ADD COLUMN given_at TEXT;"
    "ALTER TABLE mutes ADD COLUMN given_by TEXT;"
    "ALTER TABLE mutes ADD COLUMN given_by_key TEXT;"
    "CREATE INDEX mutes_by_giver ON mutes (given_by_key) WHERE given_by_key IS NOT NULL;"
    "CREATE INDEX mutes_by_name ON mutes (lower(name));"
    "CREATE INDEX mutes_by_target ON mutes (lower(trim(who)));"
    "CREATE INDEX mutes_by_expiry ON mutes (expires_at) WHERE expires_at IS NOT NULL;"
    "ALTER TABLE rounds ADD COLUMN cutting INTEGER NOT NULL DEFAULT 0;"
    "ALTER TABLE rounds ADD COLUMN handed_fruit INTEGER NOT NULL DEFAULT 0;"
    "ALTER TABLE rounds ADD COLUMN teams INTEGER NOT NULL DEFAULT 0;"
    "ALTER TABLE results ADD COLUMN team INTEGER;"
    "CREATE TABLE boards ("
    " player_id INTEGER NOT NULL REFERENCES players, board TEXT NOT NULL, rounds INTEGER NOT NULL,"
    " wins INTEGER NOT NULL, best INTEGER NOT NULL, PRIMARY KEY (player_id, board));"
    "CREATE INDEX boards_by_wins ON boards (board, wins DESC, best DESC);"
    "CREATE TABLE bots (key TEXT NOT NULL PRIMARY KEY, name TEXT NOT NULL, rounds INTEGER NOT NULL,"
    " wins INTEGER NOT NULL, mu REAL NOT NULL, sigma REAL NOT NULL, rating INTEGER NOT NULL);"
    "CREATE INDEX bots_by_rating ON bots (rating DESC);"
    "CREATE TABLE reports ("
    " id INTEGER PRIMARY KEY, token INTEGER NOT NULL UNIQUE, made_at TEXT NOT NULL, name TEXT NOT "
    "NULL,"
    " key TEXT NOT NULL, about TEXT, about_key TEXT, text TEXT NOT NULL);"
    "CREATE TABLE report_lines ("
    " report_id INTEGER NOT NULL REFERENCES reports ON DELETE CASCADE, number INTEGER NOT NULL,"
    " name TEXT NOT NULL, key TEXT NOT NULL, text TEXT NOT NULL, PRIMARY KEY (report_id, number));"
    "CREATE INDEX reports_by_key ON reports (key);"
    "CREATE INDEX reports_by_subject ON reports (about_key);"
    "CREATE INDEX report_lines_by_key ON report_lines (key);"
    // A rank is a sum over a few thousand ratings, and not a count of players.
    "CREATE TABLE ratings (rating INTEGER PRIMARY KEY, players INTEGER NOT NULL);"
    "INSERT INTO ratings SELECT rating, count(*) FROM players WHERE rating IS NOT NULL GROUP BY 1;"
    "CREATE TRIGGER rating_added AFTER INSERT ON players WHEN NEW.rating IS NOT NULL BEGIN"
    " INSERT INTO ratings VALUES (NEW.rating, 1) ON CONFLICT DO UPDATE SET players = players + 1; "
    "END;"
    "CREATE TRIGGER rating_removed AFTER DELETE ON players BEGIN"
    " UPDATE ratings SET players = players - 1 WHERE rating = OLD.rating; END;"
    "CREATE TRIGGER rating_changed AFTER UPDATE OF rating ON players BEGIN"
    " UPDATE ratings SET players = players - 1 WHERE rating = OLD.rating;"
    " INSERT INTO ratings SELECT NEW.rating, 1 WHERE NEW.rating IS NOT NULL"
    " ON CONFLICT DO UPDATE SET players = players + 1; END;",

    // Counters are kept by name, so that a new statistic needs no migration.
    "CREATE TABLE counters ("
    " player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE, statistic TEXT NOT NULL,"
    " value INTEGER NOT NULL, PRIMARY KEY (player_id, statistic));"
    "CREATE INDEX counters_by_value ON counters (statistic, value DESC);"
    // The first is about the win that `moves` is from, and the second about the next win.
    "ALTER TABLE quests ADD COLUMN helped INTEGER NOT NULL DEFAULT 0;"
    "ALTER TABLE quests ADD COLUMN help_taken INTEGER NOT NULL DEFAULT 0;"
    // This has each player's best win of each daily puzzle. A day counts from 1970-01-01.
    "CREATE TABLE days ("
    " player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE, day INTEGER NOT NULL,"
    " moves INTEGER NOT NULL, helped INTEGER NOT NULL, won_at TEXT NOT NULL, par INTEGER NOT NULL,"
    " on_its_day INTEGER NOT NULL DEFAULT 0, solution TEXT, PRIMARY KEY (player_id, day));"
    "CREATE INDEX days_in_order ON days (day, moves, helped, won_at, player_id);"
    "CREATE TABLE rooms (code TEXT NOT NULL PRIMARY KEY, server_id INTEGER NOT NULL,"
    " description TEXT NOT NULL, awaited_since TEXT);"
    // More letters look alike than before. A name that now matches another is found by its
    // spelling.
    "UPDATE OR IGNORE names SET skeleton = skeleton(name) WHERE skeleton != skeleton(name);"
    "UPDATE OR IGNORE names SET skeleton = ' ' || name WHERE skeleton != skeleton(name);",
};
_Static_assert(COUNT_OF(MIGRATIONS) == SCHEMA_VERSION, "each version needs its migration");

static void give_skeleton(sqlite3_context *call, int count, sqlite3_value **arguments) {
    (void)count;
    const char *name = (const char *)sqlite3_value_text(arguments[0]);
    char skeleton[NAME_SKELETON_CAPACITY];
    name_skeleton(name ? name : "", skeleton);
    sqlite3_result_text(call, skeleton, -1, SQLITE_TRANSIENT);
}

static void give_printable(sqlite3_context *call, int count, sqlite3_value **arguments) {
    (void)count;
    const char *text = (const char *)sqlite3_value_text(arguments[0]);
    if (text) {
        char printable[REASON_CAPACITY];
        text_copy_printable(printable, sizeof printable, text);
        sqlite3_result_text(call, printable, -1, SQLITE_TRANSIENT);
    }
}

static void give_utc(sqlite3_context *call, int count, sqlite3_value **arguments) {
    (void)count;
    if (sqlite3_value_type(arguments[0]) == SQLITE_NULL) {
        return;
    }
    time_t seconds = (time_t)sqlite3_value_int64(arguments[0]);
    struct tm utc;
    if (!gmtime_r(&seconds, &utc)) {
        return;
    }
    char text[32];
    if (strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%SZ", &utc) > 0) {
        sqlite3_result_text(call, text, -1, SQLITE_TRANSIENT);
    }
}

void schema_add_functions(sqlite3 *database) {
    int flags = SQLITE_UTF8 | SQLITE_DETERMINISTIC;
    sqlite3_create_function(database, "skeleton", 1, flags, NULL, give_skeleton, NULL, NULL);
    sqlite3_create_function(database, "printable", 1, flags, NULL, give_printable, NULL, NULL);
    sqlite3_create_function(database, "utc", 1, flags, NULL, give_utc, NULL, NULL);
}
