#include "tool/commands.h"

#include "bot_io/bot_messages.h"
#include "bot_io/briefing.h"
#include "replay/playback.h"
#include "system/log.h"
#include "system/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int find_seat(const Playback *playback, const char *typed) {
    const Match *match = &playback->replica.match;
    int seat = playback->seat == SNAKE_NONE ? 0 : playback->seat;
    if (!typed || text_to_int(typed, 0, match->world.snake_capacity - 1, &seat)) {
        return seat;
    }
    for (seat = match->world.snake_capacity - 1;
         seat >= 0 && strcmp(match->players[seat].profile.name, typed) != 0;) {
        seat--;
    }
    return seat;
}

static void add_answer(Bytes *out, const Replica *replica, int seat) {
    Decision decision = {.boost = replica->match.world.snakes[seat].boosting};
    for (const Event *event = replica->frame.events;
         event < replica->frame.events + replica->frame.count; event++) {
        decision.turn =
            event->type == EVENT_TURN && event->snake == seat ? event->turn : decision.turn;
        decision.fire |= event->type == EVENT_FIRE && event->snake == seat;
    }
    bot_messages_add_line(out, json_pack("{ss sI ss sb sb}", "type", "answer", "tick",
                                         (json_int_t)replica->match.world.tick, "move",
                                         MOVE_NAMES[decision.turn], "boost", decision.boost, "fire",
                                         decision.fire));
}

static bool print_messages(Playback *playback, int seat) {
    const Match *match = &playback->replica.match;
    const World *world = &match->world;
    Briefing briefing = {0};
    Bytes out = {0};
    briefing_add_map(&briefing, &out, match, world->fold);
    // A later snapshot can have fewer seats.
    for (bool more = true; more && seat < world->snake_capacity && !ferror(stdout); out.size = 0) {
        briefing_add_news(&briefing, &out, match, seat);
        bool steps = playback->position < playback->length && world_steps_next(world, seat);
        if (steps) {
            Forecast forecast;
            forecast_start(&forecast, world, seat);
            briefing_add_map(&briefing, &out, match, world->fold);
            bot_messages_add_step(&out, match, &forecast, 0, 0);
        }
        more = playback_step(playback);
        if (steps && seat < world->snake_capacity) {
            add_answer(&out, &playback->replica, seat);
        }
        fwrite(out.data, 1, out.size, stdout);
    }
    bytes_free(&out);
    return fflush(stdout) == 0 && !ferror(stdout);
}

int command_export(const char *replay, const char *snake) {
    Playback playback;
    Error error;
    bool good = playback_load(&playback, replay, &error) &&
                (!match_is_quest(&playback.replica.match) ||
                 FAIL(&error, "%s is of a quest, which bots do not play", replay));
    int seat = good ? find_seat(&playback, snake) : 0;
    good = good &&
           (seat >= 0 || FAIL(&error, "no snake at the start of %s has the name or the id '%s'",
                              replay, snake)) &&
           (print_messages(&playback, seat) || FAIL(&error, "the result could not be written")) &&
           (playback.ending != REPLAY_DIFFERS ||
            FAIL(&error, "%s is damaged after tick %lld", replay, (long long)playback.last_tick));
    if (!good) {
        log_line("%s", error.text);
    }
    playback_free(&playback);
    return good ? EXIT_SUCCESS : EXIT_FAILURE;
}
