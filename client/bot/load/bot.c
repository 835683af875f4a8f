#include "load/bot.h"

#include "base/alloc.h"
#include "load/bad_link.h"
#include "net/dialling_transport.h"
#include "net/secure_transport.h"
#include "udp/discovery.h"

#include <stdio.h>
#include <stdlib.h>

// ENet's resends and the session's timeouts need an update even when nothing comes.
#define LONGEST_SLEEP (150 * MILLISECOND)
// These count ticks before a step. The first is the last moment for a built-in AI. The second is
// the latest at which a program is asked if the frame of the step before has still not come.
static const double LAST_MOMENT = 0.15;
static const double LATEST_QUESTION = 1.3;

static void note_timing(void *context, Timing timing) {
    BotGroup *group = ((Bot *)context)->group;
    percentiles_add(&group->round_trips, timing.round_trip);
    percentiles_add(&group->frame_delays, timing.frame_delay);
}

static void note_saved(void *bot, const Saved *saved) {
    if (saved->kind == SAVED_ROUND) {
        ((Bot *)bot)->group->saved_rounds++;
    }
}

static void note_snapshot(void *context, const Replica *replica, int seat) {
    Bot *bot = context;
    if (bot->records) {
        bot_recorder_note_snapshot(&bot->group->recorder, replica, seat);
    }
    if (bot->program) {
        if (!key_equals(&bot->briefed_map, &bot->session->map_hash)) {
            bot->program->briefing.knows_map = false;
        }
        bot->briefed_map = bot->session->map_hash;
    }
}

static void note_tick(void *context, const Replica *replica) {
    Bot *bot = context;
    if (bot->records) {
        bot_recorder_note_tick(&bot->group->recorder, replica);
    }
    if (bot->program && bot->session->seat != SNAKE_NONE) {
        program_note_tick(bot->program, &replica->match, bot->session->seat, false);
    }
}

static bool is_the_server(void *wanted, const Key *key, Error *error) {
    if (!key_equals(wanted, key)) {
        return FAIL(error, "The server's key is %s, which is not the one given.",
                    key_text(key).text);
    }
    return true;
}

Traffic bot_traffic(const Bot *bot) {
    Traffic traffic = bot->udp ? udp_transport_traffic(bot->udp) : (Traffic){0};
    if (bot->web) {
        websocket_transport_count_bytes(bot->web, &traffic.bytes_in, &traffic.bytes_out);
    }
    traffic.bytes_in += bot->earlier_traffic.bytes_in;
    traffic.bytes_out += bot->earlier_traffic.bytes_out;
    return traffic;
}

int bot_socket(const Bot *bot) {
    if (bot->web) {
        return websocket_transport_socket(bot->web);
    }
    // What a link passes on to its bot is read in the same update.
    return bot->link ? bad_link_socket(bot->link) : udp_transport_socket(bot->udp);
}

static Transport *open_websocket(Bot *bot, const ServerLink *other, uint64_t seed, Error *error) {
    const BotSettings *settings = &bot->group->settings;
    Transport *web =
        other ? websocket_transport_dial(other, error) : websocket_transport_to(settings->web);
    if (!web) {
        return NULL;
    }
    bot->earlier_traffic = bot_traffic(bot);
    bot->web = web;
    return link_faults_any(settings->faults) ? slow_stream(web, settings->faults, seed) : web;
}

static Transport *open_udp(Bot *bot, const ServerLink *other, uint64_t seed, Error *error) {
    const BotSettings *settings = &bot->group->settings;
    Address address = settings->server;
    if (other && !discovery_locate_link(other, &address, error)) {
        return NULL;
    }
    BadLink *link = NULL;
    if (link_faults_any(settings->faults)) {
        link = bad_link_open(&address, settings->faults, seed, error);
        if (!link) {
            return NULL;
        }
    }
    Transport *udp = udp_transport_dial(address, error);
    if (!udp) {
        bad_link_close(link);
        return NULL;
    }
    bad_link_close(bot->link);
    bot->earlier_traffic = bot_traffic(bot);
    bot->link = link;
    bot->udp = udp;
    return udp;
}

// With no other server, it goes to that of the settings. The bot is left as it was on failure.
static Transport *open_transport(Bot *bot, const ServerLink *other, Error *error) {
    uint64_t seed = random_next(&bot->group->ai.random);
    if (bot->group->settings.web) {
        return open_websocket(bot, other, seed, error);
    }
    return open_udp(bot, other, seed, error);
}

static Transport *dial(void *context, const char *address) {
    Bot *bot = context;
    Error error;
    if (!address[0]) {
        return open_transport(bot, NULL, &error);
    }
    ServerLink link;
    if (!server_link_parse(address, DEFAULT_PORT, &link, &error)) {
        return NULL;
    }
    link.must_be_public = dialling_transport_must_be_public(bot->session->options.dialler, address);
    return open_transport(bot, &link, &error);
}

bool bot_start(Bot *bot, BotGroup *group, int number, Error *error) {
    const BotSettings *settings = &group->settings;
    SessionOptions options = {settings->hello,        .on_snapshot = note_snapshot,
                              .on_tick = note_tick,   .context = bot,
                              .on_saved = note_saved, .on_timing = note_timing};
    snprintf(options.hello.name, sizeof options.hello.name, "%.80s %d", settings->hello.name,
             number);
    uint64_t seed = random_next(&group->ai.random);
    *bot = (Bot){.group = group, .records = number == 1 && group->recorder.path};
    bool good = true;
    if (settings->controller.kind == BOT_CONTROLLER_PROGRAM) {
        bot->program = alloc_zeroed(1, sizeof *bot->program);
        good = program_start(bot->program, settings->controller.command, options.hello.name,
                             (uint32_t)seed, error);
    }
    Transport *plain = good ? open_transport(bot, NULL, error) : NULL;
    if (!plain) {
        bot_stop(bot);
        return false;
    }
    // A shared copy of the match tells nobody of each tick.
    options.follower =
        bot->program || bot->records ? NULL : shared_follower_create(&group->sharing);
    options.dialler = dialling_transport(plain, dial, bot);
    KeyPair keys = settings->has_keys ? settings->keys : key_pair_generate();
    if (settings->has_keys && number > 1) {
        keys = key_pair_derive(&keys, number);
    }
    bot->session = session_create(
        secure_transport_for_client(
            options.dialler, &keys,
            (KeyCheck){settings->knows_server ? is_the_server : NULL, &group->settings.server_key}),
        &options, clock_now());
    return true;
}

void bot_stop(Bot *bot) {
    if (bot->session) {
        session_destroy(bot->session);
    }
    bad_link_close(bot->link);
    if (bot->program) {
        program_stop(bot->program);
    }
    free(bot->program);
    *bot = (Bot){0};
}

static Nanos nanos_until(const Session *session, double time) {
    return (Nanos)((time - sync_clock_player_time(&session->clock)) *
                   (double)tick_nanos(session->clock.speed));
}

static Decision decide(Bot *bot, BotGroup *group) {
    const Session *session = bot->session;
    group->ai.speed = session->replica->match.speed;
    Decision decision = bot_controller_decide(group->settings.controller.kind, &group->ai,
                                              &session->prediction.now, &bot->pilot.plan);
    if (group->settings.always_boosts) {
        decision.boost = true;
    }
    return decision;
}

// Waking a bot costs far more than a cheap one's thinking, and most steps need no key. So it
// decides as a cell begins, and wakes at its random moment only if it has a key to press.
static void steer_cheaply(Bot *bot, BotGroup *group, Nanos now) {
    Session *session = bot->session;
    Tick step_before = bot->pilot.step;
    bool is_due = autopilot_is_due(&bot->pilot, &group->ai.random, session, LAST_MOMENT);
    Decision *decision = &bot->early_decision;
    if (bot->pilot.step != step_before) {
        *decision = decide(bot, group);
        if (decision->turn == TURN_NONE && !decision->fire &&
            decision->boost == session->prediction.wants_boost) {
            bot->pilot.decided = true;
        }
    }
    if (is_due) {
        autopilot_obey(session, *decision, now);
    }
}

// Both return how long it is until they have something to do.
static Nanos steer_by_ai(Bot *bot, BotGroup *group, Nanos now) {
    Session *session = bot->session;
    const Autopilot *pilot = &bot->pilot;
    if (group->settings.controller.kind == BOT_CONTROLLER_CHEAP) {
        steer_cheaply(bot, group, now);
    } else if (autopilot_is_due(&bot->pilot, &group->ai.random, session, LAST_MOMENT)) {
        autopilot_obey(session, decide(bot, group), now);
    }
    // On a clean link, a frame wakes it early in the next cell.
    bool can_sleep = pilot->decided && !bot->link && !session->prediction.now.boosting;
    if (!session->prediction.alive || session->prediction.now.stopped || can_sleep) {
        return LONGEST_SLEEP;
    }
    if (pilot->decided) {
        return nanos_until(session, (double)pilot->step);
    }
    double last = (double)pilot->step - LAST_MOMENT;
    return nanos_until(session, pilot->moment < last ? pilot->moment : last);
}

static Nanos steer_by_program(Bot *bot, Nanos now) {
    Session *session = bot->session;
    BotProgram *program = bot->program;
    const Match *match = &session->replica->match;
    const Forecast *forecast = &session->prediction.now;
    bool steers =
        session->state == SESSION_PLAYING && session->prediction.alive && !forecast->stopped;
    if (session->state == SESSION_PLAYING) {
        program_brief(program, match, match->world.fold);
    }
    Tick step = steers ? forecast_next_step(forecast) : 0;
    if (program->asked && step > program->asked) {
        program_give_up(program);
        session_boost(session, false, now);
    }
    if (program->asked != step) {
        program->asked = 0;
    }
    Nanos left = steers ? nanos_until(session, (double)step) : 0;
    if (steers && step != bot->pilot.step && left < 3 * tick_nanos(match->speed) &&
        !autopilot_has_turned(session) &&
        (forecast->steps == 0 || nanos_until(session, (double)step - LATEST_QUESTION) < 0)) {
        bot->pilot.step = step;
        program_ask(program, match, forecast, (int)(left / MILLISECOND));
    }
    Decision decision = {TURN_NONE};
    if (program_poll(program, &decision) || program->ended) {
        autopilot_obey(session, decision, now);
    }
    if (program->refusal.text[0] && session->state != SESSION_ENDED) {
        session_end(session, program->refusal.text);
    }
    return program->ended ? LONGEST_SLEEP : 0;
}

// A person may own the name. A bot's hardly matters, so it tries one other.
static void rename_if_refused(Bot *bot, BotGroup *group, Nanos now) {
    if (bot->session->refusal == DISCONNECT_NAME && !bot->renamed) {
        char name[NAME_CAPACITY];
        snprintf(name, sizeof name, "%.88s-%d", bot->session->options.hello.name,
                 random_below(&group->ai.random, 10000));
        session_rename(bot->session, name, now);
        bot->renamed = true;
    }
}

static Nanos earlier(Nanos a, Nanos b) {
    return a < b ? a : b;
}

Nanos bot_update(Bot *bot, BotGroup *group, bool readable, Nanos now) {
    Session *session = bot->session;
    bad_link_pump(bot->link, now);
    // Nothing wakes it for a message that is being held back, or while TCP connects.
    bool polls = bot->web &&
                 (link_faults_any(group->settings.faults) || session->state == SESSION_CONNECTING);
    if (readable || bot->link || polls || now - bot->last_read >= LONGEST_SLEEP) {
        bot->last_read = now;
        session_update(session, now);
    } else {
        session_advance(session, now);
    }
    rename_if_refused(bot, group, now);
    Nanos wake = bot->last_read + (polls ? MILLISECOND : LONGEST_SLEEP);
    if (bot->program) {
        wake = earlier(wake, now + steer_by_program(bot, now));
    }
    if (session->state == SESSION_PLAYING) {
        if (!bot->program) {
            wake = earlier(wake, now + steer_by_ai(bot, group, now));
        }
        wake = earlier(wake, session->next_input);
        bool playing = session->replica->match.playing;
        if (bot->saw_play && !playing) {
            bot->rounds_finished++;
        }
        bot->saw_play = playing;
    }
    bad_link_pump(bot->link, now);
    return bot->link ? earlier(wake, bad_link_next_due(bot->link)) : wake;
}
