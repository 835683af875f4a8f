// Prints how long a record, an export and an erasure take in the database that scale.py has made.
#include "base/alloc.h"
#include "maps/map_catalog.h"
#include "store/store.h"
#include "support/fixtures.h"
#include "system/clock.h"

enum { TRIES = 100 };

static StoreRequest make_request(StoreRequestKind kind, Key key, const Bytes *campaign) {
    if (kind == READ_RECORD) {
        return (StoreRequest){
            .kind = kind,
            .read_record = {.player = key,
                            .map = "Map 1",
                            .campaign_json = alloc_text((const char *)campaign->data)}};
    }
    if (kind == READ_EXPORT) {
        return (StoreRequest){.kind = kind, .read_export.player = key};
    }
    return (StoreRequest){.kind = SAVE_ERASURE, .save_erasure.player = key};
}

static bool found_player(const StoreRequest *done) {
    if (done->kind == SAVE_ERASURE) {
        return done->save_erasure.result.found;
    }
    JsonResult result =
        done->kind == READ_RECORD ? done->read_record.result : done->read_export.result;
    return !strstr(result.json, "\"rating\":null");
}

// Keys are their player's number in hex. Player 1 has the lowest rating.
static bool time_requests(Database *database, StoreRequestKind kind, const char *label,
                          const Bytes *campaign, Error *error) {
    Nanos total = 0;
    Nanos slowest = 0;
    for (int i = 0; i < TRIES; i++) {
        Key key = {0};
        for (int byte = 0; byte < 3; byte++) {
            key.bytes[KEY_BYTES - 1 - byte] = (uint8_t)((1 + 997 * i) >> 8 * byte);
        }
        StoreRequest request = make_request(kind, key, campaign);
        Nanos start = clock_now();
        bool good = store_request_run(&request, database, error);
        Nanos taken = clock_now() - start;
        if (good && !found_player(&request)) {
            good = FAIL(error, "a player was not found");
        }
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
