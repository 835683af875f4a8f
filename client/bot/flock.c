#include "bot/flock.h"

#include "base/alloc.h"
#include "net/secure_transport.h"
#include "net/udp_transport.h"
#include "system/log.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_JOINING = 16 };

void flock_init(Flock *flock, const FlockPlan *plan, uint64_t seed) {
    *flock = (Flock){.plan = *plan,
                     .bots = alloc_zeroed((size_t)plan->count, sizeof(Bot)),
                     .mind = {.random = {seed}}};
}

void flock_free(Flock *flock) {
    for (int i = 0; i < flock->started; i++) {
        session_destroy(flock->bots[i].session);
        bad_link_close(flock->bots[i].link);
    }
    mind_free(&flock->mind);
    free(flock->bots);
}

static void count_rounds(void *context, const Replica *replica) {
    Bot *bot = context;
    bot->rounds_finished += bot->saw_play && !replica->match.playing;
    bot->saw_play = replica->match.playing;
}

static bool start_bot(Flock *flock, Error *error) {
    const FlockPlan *plan = &flock->plan;
    Bot *bot = &flock->bots[flock->started];
    Address address = plan->server;
    if (link_faults_any(plan->faults)) {
        bot->link = bad_link_open(&address, plan->faults, random_next(&flock->mind.random), error);
        if (!bot->link) {
            return false;
        }
    }
    Transport *udp = udp_transport_dial(address, error);
    if (!udp) {
        bad_link_close(bot->link);
        return false;
    }
    KeyPair keys = key_pair_generate();
    SessionOptions options = {plan->hello, .on_tick = count_rounds, .context = bot};
    snprintf(options.hello.name, sizeof options.hello.name, "%.80s %d", plan->hello.name,
             ++flock->started);
    bot->session = session_create(secure_transport_for_client(udp, &keys, (KeyCheck){0}), &options,
                                  clock_now());
    return true;
}

static void update_bot(Flock *flock, Bot *bot) {
    Nanos now = clock_now();
    Session *session = bot->session;
    bad_link_pump(bot->link, now);
    session_update(session, now);
    autopilot_steer(&bot->pilot, &flock->mind, session, now);
    bad_link_pump(bot->link, now);
    if (session->state == SESSION_PLAYING && !bot->joined) {
        bot->joined = true;
        flock->joined++;
    }
    // A person may own the name. A bot's hardly matters, so it tries one other.
    if (session->refusal == FAREWELL_NAME && !bot->renamed) {
        char name[NAME_CAPACITY];
        snprintf(name, sizeof name, "%.88s-%d", session->options.hello.name,
                 random_below(&flock->mind.random, 10000));
        session_rename(session, name, now);
        bot->renamed = true;
    }
    if (session->state == SESSION_ENDED) {
        bot->ended = true;
        flock->ended++;
        log_line("%s: %s", session->options.hello.name, session->ending.text);
    }
}

bool flock_update(Flock *flock, Error *error) {
    while (flock->started < flock->plan.count && flock->started - flock->joined < MOST_JOINING) {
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
    for (int i = 0; i < flock->plan.count; i++) {
        fewest = flock->bots[i].ended ? fewest : min_int(fewest, flock->bots[i].rounds_finished);
    }
    return fewest;
}

FlockTotals flock_totals(const Flock *flock) {
    FlockTotals totals = {.connected = flock->joined};
    Nanos round_trips = 0;
    for (const Bot *bot = flock->bots; bot < flock->bots + flock->started; bot++) {
        totals.dropped += bot->joined && (bot->ended || bot->session->rejoins > 0);
        round_trips += bot->session->clock.round_trip;
        totals.desyncs += bot->session->desyncs;
        totals.turns += bot->session->prediction.turns;
        totals.turns_on_cell += bot->session->prediction.turns_on_cell;
    }
    totals.ping_ms = (int)(round_trips / MILLISECOND / max_int(flock->joined, 1));
    return totals;
}
