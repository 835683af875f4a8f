// Prints how long a record, an export and an erasure take in the database that scale.py has made.
#include "base/alloc.h"
#include "maps/map_catalog.h"
#include "store/transaction.h"
#include "support/fixtures.h"
#include "system/clock.h"

enum { TRIES = 100 };

// Keys are their player's number in hex. Player 1 has the lowest rating.
static bool time_requests(Database *database, StoreRequestKind kind, const char *label,
                          const Bytes *campaign, Error *error) {
    Nanos total = 0;
    Nanos slowest = 0;
    for (int i = 0; i < TRIES; i++) {
        StoreRequest request = {kind};
        if (kind == READ_RECORD) {
            request =
                (StoreRequest){kind, .record = {"Map 1", alloc_text((const char *)campaign->data)}};
        }
        for (int byte = 0; byte < 3; byte++) {
            request.key.bytes[KEY_BYTES - 1 - byte] = (uint8_t)((1 + 997 * i) >> 8 * byte);
        }
        Nanos start = clock_now();
        bool good = store_request_run(&request, database, error);
        Nanos taken = clock_now() - start;
        good = good && ((kind == SAVE_ERASURE ? request.erasure.found
                                              : !strstr(request.json, "\"rating\":null")) ||
                        FAIL(error, "a player was not found"));
        store_request_free(&request);
        if (!good) {
            return false;
        }
        total += taken;
        slowest = taken > slowest ? taken : slowest;
    }
    printf("%s: %.2f ms, and at most %.2f ms\n", label, (double)total / TRIES / MILLISECOND,
           (double)slowest / MILLISECOND);
    return true;
}

int main(int argc, char **argv) {
    Error error = {"usage: bench_record DATABASE"};
    MapCatalog catalog = {0};
    bool good = argc == 2 && keys_start(&error) && map_catalog_load_campaign(&catalog, &error);
    Database *database = good ? database_open(argv[1], &error) : NULL;
    good = database &&
           time_requests(database, READ_RECORD, "a record", &catalog.campaign, &error) &&
           time_requests(database, READ_EXPORT, "an export", NULL, &error) &&
           time_requests(database, SAVE_ERASURE, "an erasure", NULL, &error);
    if (!good) {
        fprintf(stderr, "%s\n", error.text);
    }
    database_close(database);
    map_catalog_free(&catalog);
    return good ? EXIT_SUCCESS : EXIT_FAILURE;
}
