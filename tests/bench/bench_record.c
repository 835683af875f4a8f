// Prints how long a player's record, with every leaderboard, takes among a million results.
#include "base/alloc.h"
#include "maps/map_catalog.h"
#include "store/transaction.h"
#include "support/fixtures.h"
#include "system/clock.h"

#include <unistd.h>

enum { PLAYERS = 100000, READS = 200 };

// Keys are their player's number in hex. Player 1 is in every round, and has the lowest rating,
// which is the costliest to rank.
static const char FILL[] =
    "BEGIN; CREATE TEMP TABLE n AS WITH RECURSIVE r(i) AS"
    " (SELECT 0 UNION ALL SELECT i + 1 FROM r WHERE i < 999999) SELECT i FROM r;"
    "INSERT INTO players (id, key, name, score, mu, sigma, rating, quests, quest_moves)"
    " SELECT i + 1, printf('%064x', i + 1), 'Player ' || i, i * 31 % 9973, 25, 3,"
    " iif(i, 1 + i * 7919 % 2000, 0), i % 25, i % 997 FROM n WHERE i < 100000;"
    "INSERT INTO rounds SELECT i + 1, '2000-01-01T00:00:00Z', 'Map ' || (i % 5), 'survival', 90, 1,"
    " i FROM n WHERE i < 125000;"
    "INSERT INTO results SELECT i / 8 + 1, i % 8 + 1, 'Player', 0, i % 200, 1, 1, 20,"
    " iif(i % 8, i * 7919 % 100000 + 1, 1), 5 FROM n;"
    "INSERT INTO bests SELECT i / 5 + 1, 'Map ' || (i % 5), i * 31 % 499 FROM n WHERE i < 500000;"
    "INSERT INTO quests SELECT id, 'first-steps', 16, NULL FROM players;"
    "INSERT INTO achievements SELECT id, id % 12, '2000-01-01T00:00:00Z' FROM players; COMMIT";

static bool time_reads(sqlite3 *database, const Bytes *campaign, Error *error) {
    Nanos total = 0;
    Nanos slowest = 0;
    for (int i = 0; i < READS; i++) {
        StoreRequest request = {READ_RECORD,
                                .record = {"Map 1", alloc_text((const char *)campaign->data)}};
        int player = 1 + i * (PLAYERS / READS);
        for (int byte = 0; byte < 3; byte++) {
            request.key.bytes[sizeof request.key.bytes - 1 - (size_t)byte] =
                (uint8_t)(player >> 8 * byte);
        }

        Nanos start = clock_now();
        bool good = store_request_run(&request, database, error);
        Nanos taken = clock_now() - start;
        good = good && (!strstr(request.json, "\"rank\":null") ||
                        FAIL(error, "player %d was not found", player));
        store_request_free(&request);
        if (!good) {
            return false;
        }
        total += taken;
        slowest = taken > slowest ? taken : slowest;
    }
    printf("1,000,000 results of %d players: a record takes %.2f ms, and at most %.2f ms\n",
           PLAYERS, (double)total / READS / MILLISECOND, (double)slowest / MILLISECOND);
    return true;
}

static bool fill(const char *path, Error *error) {
    Sql sql = {database_open(path, error), error};
    if (!sql.database) {
        return false;
    }
    sql_script(&sql, FILL);
    bool good = sql_finish(&sql);
    sqlite3_close(sql.database);
    return good;
}

int main(void) {
    Path path = path_of("%s/snakefold-bench-XXXXXX", P_tmpdir);
    close(mkstemp(path.text));
    Error error;
    MapCatalog catalog = {0};
    bool good = keys_start(&error) && map_catalog_load_campaign(&catalog, &error) &&
                fill(path.text, &error);
    Nanos start = clock_now();
    sqlite3 *database = good ? database_open(path.text, &error) : NULL;
    printf("opening and checking the file: %.0f ms\n", (double)(clock_now() - start) / MILLISECOND);
    good = database && time_reads(database, &catalog.campaign, &error);
    if (!good) {
        fprintf(stderr, "%s\n", error.text);
    }
    sqlite3_close(database);
    map_catalog_free(&catalog);
    unlink(path.text);
    return good ? EXIT_SUCCESS : EXIT_FAILURE;
}
