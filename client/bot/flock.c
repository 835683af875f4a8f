#include "bot/flock.h"

#include "base/alloc.h"
#include "system/log.h"

#include <stdlib.h>
#include <sys/epoll.h>
#include <unistd.h>

// A server spends about half a millisecond on each handshake.
enum { MOST_JOINING = 64, STARTS_PER_SECOND = 400, EVENTS_AT_ONCE = 256, ENDINGS_LOGGED = 20 };

Flock *flock_create(const FlockPlan *plan, uint64_t seed) {
    Flock *flock = alloc_zeroed(1, sizeof *flock);
    flock->plan = *plan;
    flock->roost.plan = plan->bot;
    flock->roost.mind.random.state = seed;
    flock->events = epoll_create1(EPOLL_CLOEXEC);
    flock->bots = alloc_zeroed((size_t)plan->count, sizeof(Bot));
    flock->wakes = alloc_zeroed((size_t)plan->count, sizeof(Nanos));
    flock->created = clock_now();
    return flock;
}

void flock_destroy(Flock *flock) {
    // So that the programs take their time to exit all together.
    for (int i = 0; i < flock->plan.count; i++) {
        if (flock->bots[i].program) {
            child_close_input(&flock->bots[i].program->child);
        }
    }
    for (int i = 0; i < flock->plan.count; i++) {
        bot_stop(&flock->bots[i]);
    }
    mind_free(&flock->roost.mind);
    close(flock->events);
    free(flock->wakes);
    free(flock->bots);
    free(flock);
}

static void add_to_totals(FlockTotals *totals, const Bot *bot) {
    const Session *session = bot->session;
    Traffic traffic = udp_transport_traffic(bot->udp);
    totals->dropped += bot->ended ? bot->joined || bot->is_newcomer : session->rejoins > 0;
    totals->desyncs += session->desyncs;
    totals->turns += session->prediction.turns;
    totals->turns_on_cell += session->prediction.turns_on_cell;
    totals->bytes_in += traffic.bytes_in;
    totals->bytes_out += traffic.bytes_out;
    faults_add(&totals->faults, bot->program ? bot->program->faults : (Faults){0});
}

static bool start_bot(Flock *flock, int place, Error *error) {
    Bot *bot = &flock->bots[place];
    if (!bot_start(bot, &flock->roost, flock->started + 1, error)) {
        return false;
    }
    flock->started++;
    flock->wakes[place] = 0;
    // What a link passes on to its bot is read in the same update.
    int socket = bot->link ? bad_link_socket(bot->link) : udp_transport_socket(bot->udp);
    epoll_ctl(flock->events, EPOLL_CTL_ADD, socket,
              &(struct epoll_event){EPOLLIN | EPOLLET, {.u32 = (uint32_t)place}});
    return true;
}

static bool ramp_up(Flock *flock, Nanos now, Error *error) {
    const FlockPlan *plan = &flock->plan;
    Nanos interval =
        plan->ramp_seconds ? plan->ramp_seconds * SECOND / plan->count : SECOND / STARTS_PER_SECOND;
    for (int burst = 0; burst < 4 && flock->started < plan->count &&
                        flock->started - flock->joined < MOST_JOINING &&
                        now - flock->created >= flock->started * interval;
         burst++) {
        if (!start_bot(flock, flock->started, error)) {
            return false;
        }
    }
    if (flock->joined == plan->count) {
        flock->complete_since = now;
        flock->at_completion = flock_totals(flock);
        flock->roost.round_trips = flock->roost.frame_delays = (Percentiles){0};
    }
    return true;
}

static bool churn(Flock *flock, Nanos now, Error *error) {
    const FlockPlan *plan = &flock->plan;
    Nanos replaced = flock->started - plan->count;
    int place = random_below(&flock->roost.mind.random, plan->count);
    Bot *bot = &flock->bots[place];
    if (!plan->churn ||
        now - flock->complete_since < (replaced + 1) * (60 * SECOND / plan->churn) ||
        !bot->joined || bot->ended) {
        return true;
    }
    add_to_totals(&flock->retired, bot);
    int rounds_finished = bot->rounds_finished;
    bot_stop(bot);
    bool started = start_bot(flock, place, error);
    bot->rounds_finished = rounds_finished;
    bot->is_newcomer = true;
    return started;
}

static void update_bot(Flock *flock, int place, bool readable) {
    Bot *bot = &flock->bots[place];
    if (!bot->session || bot->ended) {
        return;
    }
    flock->wakes[place] = bot_update(bot, &flock->roost, readable, clock_now());
    const Session *session = bot->session;
    flock->joined += session->state == SESSION_PLAYING && !bot->joined;
    bot->joined |= session->state == SESSION_PLAYING;
    if (session->state == SESSION_ENDED) {
        bot->ended = true;
        flock->wakes[place] = INT64_MAX;
        if (++flock->ended <= ENDINGS_LOGGED) {
            log_line("%s: %s", session->options.hello.name, session->ending.text);
        }
    }
}

bool flock_update(Flock *flock, Error *error) {
    struct epoll_event ready[EVENTS_AT_ONCE];
    for (int count = EVENTS_AT_ONCE, taken = 0;
         count == EVENTS_AT_ONCE && taken < flock->plan.count; taken += count) {
        count = epoll_wait(flock->events, ready, EVENTS_AT_ONCE, 0);
        for (int i = 0; i < count; i++) {
            update_bot(flock, (int)ready[i].data.u32, true);
        }
    }
    Nanos now = clock_now();
    for (int place = 0; place < min_int(flock->started, flock->plan.count); place++) {
        if (flock->wakes[place] <= now) {
            update_bot(flock, place, false);
        }
    }
    return (flock->complete_since ? churn : ramp_up)(flock, now, error);
}

int flock_rounds_finished(const Flock *flock) {
    int fewest = INT32_MAX;
    for (int i = 0; i < flock->plan.count && fewest > 0; i++) {
        fewest = flock->bots[i].ended ? fewest : min_int(fewest, flock->bots[i].rounds_finished);
    }
    return fewest;
}

FlockTotals flock_totals(const Flock *flock) {
    FlockTotals totals = flock->retired;
    for (const Bot *bot = flock->bots; bot < flock->bots + flock->plan.count; bot++) {
        if (bot->session) {
            add_to_totals(&totals, bot);
        }
    }
    return totals;
}
