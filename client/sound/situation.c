#include "sound/situation.h"

enum { URGENT_SECONDS = 30 };

static Mood mood_of(const Match *match, const SceneMoment *moment, bool is_starting) {
    if (match_rules(match)->goes_by_moves && !is_starting) {
        return match->playing ? MOOD_QUEST : MOOD_RESULTS;
    }
    // Before the first round there are no results.
    if (is_starting || match->round == 0) {
        return MOOD_LOBBY;
    }
    if (!match->playing) {
        return MOOD_RESULTS;
    }
    return moment->aside || moment->pace == 0 ? MOOD_PAUSE : MOOD_ROUND;
}

// A round ends by the clock, or sooner if the arena closes in.
static float urgency_of(const Match *match) {
    const World *world = &match->world;
    float seconds_left =
        (float)(match->phase_ends - world->tick) / (float)match_ticks_per_second(match);
    float closed = (float)zone_stage_on(&world->zone, world->tick) / ZONE_STAGES;
    return fminf(fmaxf(1 - seconds_left / URGENT_SECONDS, closed), 1);
}

Situation situation_of(const Scene *scene, const SceneMoment *moment, bool is_starting) {
    const Match *match = scene->match;
    Fold fold = match->world.fold;
    float ticks_per_second =
        moment->pace > 0 ? moment->pace * TICKS_PER_SECOND : (float)match_ticks_per_second(match);
    double ticks_until_folded = fmax((double)(fold.started + FOLD_TICKS) - moment->player_time, 0);
    Situation situation = {.mood = mood_of(match, moment, is_starting),
                           .surface = fold.to,
                           .seconds_until_folded = (float)ticks_until_folded / ticks_per_second,
                           .fold_seconds = FOLD_TICKS / ticks_per_second};
    if (match->playing && scene->followed != SNAKE_NONE) {
        const SnakePose *pose = &scene->poses[scene->followed];
        situation.mirrored = pose->alive && pose->head_segment.mirrored;
    }
    if (situation.mood == MOOD_ROUND) {
        situation.urgency = urgency_of(match);
    }
    return situation;
}
