#include "bot/flock.h"

#include "base/alloc.h"
#include "net/udp_transport.h"
#include "system/log.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_JOINING = 16 };

void flock_init(Flock *flock, Address server, int count, uint64_t seed) {
    *flock = (Flock){.bots = alloc_zeroed((size_t)count, sizeof(Bot)),
                     .count = count,
                     .server = server,
                     .mind = {.random = {seed}}};
}

void flock_free(Flock *flock) {
    for (int i = 0; i < flock->started; i++) {
        session_destroy(flock->bots[i].session);
    }
    mind_free(&flock->mind);
    free(flock->bots);
}

static void count_rounds(void *context, const Match *match) {
    Bot *bot = context;
    bot->rounds_finished += bot->saw_play && !match->playing;
    bot->saw_play = match->playing;
}

static bool start_bot(Flock *flock, Error *error) {
    Transport *transport = udp_transport_dial(flock->server, error);
    if (!transport) {
        return false;
    }
    Bot *bot = &flock->bots[flock->started++];
    SessionOptions options = {.bot = true, .on_tick = count_rounds, .context = bot};
    snprintf(options.name, sizeof options.name, "Bot %d", flock->started);
    bot->session = session_create(transport, &options, clock_now());
    return true;
}

static void update_bot(Flock *flock, Bot *bot) {
    Nanos now = clock_now();
    Session *session = bot->session;
    session_update(session, now);
    autopilot_steer(&bot->pilot, &flock->mind, session, now);
    if (session->state == SESSION_PLAYING && !bot->joined) {
        bot->joined = true;
        flock->joined++;
    }
    if (session->state == SESSION_ENDED) {
        bot->ended = true;
        flock->ended++;
        log_line("%s: %s", session->options.name, session->ending.text);
    }
}

bool flock_update(Flock *flock, Error *error) {
    while (flock->started < flock->count && flock->started - flock->joined < MOST_JOINING) {
        if (!start_bot(flock, error)) {
            return false;
        }
    }
    for (int i = 0; i < flock->started; i++) {
        if (!flock->bots[i].ended) {
            update_bot(flock, &flock->bots[i]);
        }
    }
    return true;
}

int flock_rounds_finished(const Flock *flock) {
    int fewest = INT32_MAX;
    for (int i = 0; i < flock->count; i++) {
        fewest = flock->bots[i].ended ? fewest : min_int(fewest, flock->bots[i].rounds_finished);
    }
    return fewest;
}

FlockTotals flock_totals(const Flock *flock) {
    FlockTotals totals = {.connected = flock->joined};
    for (const Bot *bot = flock->bots; bot < flock->bots + flock->started; bot++) {
        totals.dropped += bot->joined && bot->ended;
        totals.desyncs += bot->session->desyncs;
        totals.turns += bot->session->prediction.turns;
        totals.turns_on_cell += bot->session->prediction.turns_on_cell;
    }
    return totals;
}
