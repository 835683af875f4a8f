#include "tool/commands.h"

#include "replay/playback.h"
#include "system/json_line.h"
#include "system/log.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static void report(const Playback *playback, bool json) {
    bool differs = playback->ending == REPLAY_DIFFERS;
    bool cut = playback->ending == REPLAY_CUT_SHORT;
    Tick first = playback->replica.match.world.tick;
    if (json) {
        json_line_print(json_pack("{sb si sI sI sb so}", "ok", !differs, "frames", playback->length,
                                  "first_tick", (json_int_t)first, "last_tick",
                                  (json_int_t)playback->last_tick, "cut_short", cut, "differs_at",
                                  differs ? json_integer(playback->last_tick + 1) : json_null()));
    } else if (differs) {
        printf("tick %" PRId64 " differs; the %d frames before it agree\n", playback->last_tick + 1,
               playback->length);
    } else {
        printf("ok: %d frames agree, from tick %" PRId64 " to %" PRId64 "%s\n", playback->length,
               first, playback->last_tick, cut ? ", where the file is cut short" : "");
    }
}

int command_verify(const char *replay, bool json) {
    Playback playback;
    Error error;
    bool loaded = playback_load(&playback, replay, &error);
    if (loaded) {
        report(&playback, json);
    } else {
        log_line("%s", error.text);
    }
    bool good = loaded && playback.ending != REPLAY_DIFFERS;
    playback_free(&playback);
    return good ? EXIT_SUCCESS : EXIT_FAILURE;
}
