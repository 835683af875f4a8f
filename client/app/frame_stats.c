#include "app/frame_stats.h"

#include "base/alloc.h"
#include "play/play_pause.h"
#include "system/json_line.h"

void frame_stats_note_picture(FrameStats *stats, Context *context, const Screen *game) {
    Nanos now = clock_now();
    if (stats->start) {
        stats->frames++;
    } else if (!game || game->started) {
        stats->start = now;
        stats->uploaded_at_start = context->gpu.uploaded_bytes;
    }
    if (!game || !game->started) {
        return;
    }
    if (game->play && !stats->first_steering && play_can_steer(game->play)) {
        stats->first_steering = now;
        context_trace(context, "picture", "steering");
    }
    if (stats->last_picture) {
        percentiles_add(&stats->intervals, now - stats->last_picture);
    }
    if (stats->last_picture || !game->play || play_pause_snake_is_moving(game->play)) {
        stats->last_picture = now;
    }
}

static json_t *sight_report(const SightCounts *sight) {
    int ahead = sight_fifth_percentile(sight->ahead, COUNT_OF(sight->ahead));
    int near = sight_fifth_percentile(sight->near, COUNT_OF(sight->near));
    int in_folds = sight_fifth_percentile(sight->ahead_in_folds, COUNT_OF(sight->ahead_in_folds));
    int contrast = sight_fifth_percentile(sight->contrast, COUNT_OF(sight->contrast));
    return json_pack("{so? so? so? so?}", "contrast_p5",
                     contrast < 0 ? NULL : json_real((double)contrast / CONTRAST_STEPS),
                     "cells_ahead_p5", ahead < 0 ? NULL : json_integer(ahead), "share_near_p5",
                     near < 0 ? NULL : json_real((double)near / SHARE_STEPS), "fold_cells_ahead_p5",
                     in_folds < 0 ? NULL : json_integer(in_folds));
}

void frame_stats_print(const FrameStats *stats, const Context *context, const Screen *game) {
    double seconds = (double)(clock_now() - stats->start) / SECOND;
    double uploaded = (double)(context->gpu.uploaded_bytes - stats->uploaded_at_start);
    double first_frame = (double)(stats->first_steering - stats->process_started) / SECOND;
    json_t *result =
        json_pack("{sf sf si si so?}", "fps", stats->frames / seconds, "upload_bytes_per_frame",
                  stats->frames > 0 ? uploaded / stats->frames : 0, "median_frame_ms",
                  percentiles_ms(&stats->intervals, 50), "worst_frame_ms",
                  percentiles_ms(&stats->intervals, 100), "first_frame_seconds",
                  stats->first_steering ? json_real(first_frame) : NULL);
    if (game) {
        game->report(game, result);
    }
    if (context->options.measures_sight) {
        const AheadCover *cover = &context->ahead_cover;
        json_object_update_new(result, sight_report(&context->sight));
        json_object_set_new(result, "ahead_covered",
                            cover->frames ? json_real((double)cover->covered_frames / cover->frames)
                                          : json_null());
    }
    json_line_print(result);
}
