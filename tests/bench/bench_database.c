// Makes one kind of request of PostgreSQL over and over, among 100,000 players. database.py runs
// it.
#include "base/alloc.h"
#include "postgres/postgres.h"
#include "store/store.h"
#include "system/files.h"
#include "system/text.h"
#include "system/words.h"

#include <err.h>
#include <sodium.h>
#include <stdio.h>

enum { PLAYERS = 100000, ROUND_SIZE = 16 };
typedef enum { RESULTS, RATED_RESULTS, JOINS, RECORDS, HEARTBEATS } Work;
static const char *const WORKS[] = {"results", "rated-results", "joins",
                                    "records", "heartbeats",    NULL};

static Key key_of(uint32_t number) {
    Key key = {0};
    key_from_text(path_of("%064x", number % PLAYERS + 1).text, &key);
    return key;
}

static StoreRequest make_round(Mode mode) {
    StoreRequest request = {.kind = SAVE_ROUND,
                            .save_round = {.mode = mode,
                                           .map = "Shift",
                                           .complete = true,
                                           .ranked = mode == MODE_SURVIVAL,
                                           .finishers = alloc_zeroed(ROUND_SIZE, sizeof(Finisher)),
                                           .count = ROUND_SIZE}};
    randombytes_buf(&request.save_round.token, sizeof request.save_round.token);
    uint32_t first = randombytes_uniform(PLAYERS);
    for (int i = 0; i < ROUND_SIZE; i++) {
        request.save_round.finishers[i] =
            (Finisher){{.profile.name = "Someone", .tally.score = 500 - i},
                       true,
                       key_of(first + 997 * i),
                       mode};
    }
    return request;
}

static StoreRequest make_request(Work work, int number) {
    Key key = key_of(randombytes_uniform(PLAYERS));
    switch (work) {
    case JOINS:
        if (number % 2) {
            return (StoreRequest){.kind = READ_ACHIEVEMENTS, .read_achievements.player = key};
        }
        return (StoreRequest){.kind = READ_ARRIVAL,
                              .read_arrival.player = {.key = key, .name = "Someone"}};
    case RECORDS:
        return (StoreRequest){
            .kind = READ_RECORD,
            .read_record = {.player = key, .map = "Shift", .campaign_json = alloc_text("[]")}};
    case HEARTBEATS:
        // It is as large as a list of two dozen arenas.
        return (StoreRequest){.kind = SYNC_FLEET,
                              .sync_fleet.heartbeat_json =
                                  alloc_text(path_of("{\"state\": \"%03900d\", \"codes\": [], "
                                                     "\"changed_rooms\": {}, \"last_event\": 0}",
                                                     number)
                                                 .text)};
    default:
        return make_round(work == RESULTS ? MODE_ARENA : MODE_SURVIVAL);
    }
}

int main(int argc, char **argv) {
    int work = argc == 4 ? words_find(WORKS, argv[2]) : -1;
    int count = 0;
    if (work < 0 || !text_to_int(argv[3], 0, INT32_MAX / 2, &count)) {
        errx(2, "usage: bench_database URL WORK COUNT");
    }
    Error error;
    Database *database = postgres_open(argv[1], &error);
    int requests = work <= RATED_RESULTS ? count / ROUND_SIZE : count * (1 + (work == JOINS));
    bool good = database;
    for (int i = 0; good && i < requests; i++) {
        StoreRequest request = make_request((Work)work, i);
        good = store_request_run(&request, database, &error);
        store_request_free(&request);
    }
    if (!good) {
        errx(1, "%s", error.text);
    }
    database_close(database);
    return 0;
}
