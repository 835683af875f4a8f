#include "scene/slide_hint.h"

#include "scene/snake_pose.h"

static const float FADING_SECONDS = 0.1f;

// A snake that would hit another first has no corner, since an arrow would promise it a safe way.
static bool find_corner(Forecast path, Segment *corner) {
    int last_step = path.steps + SLIDE_HINT_STEPS;
    // Before a round starts the forecast waits, and there is no need to wait with it.
    while (path.steps < last_step && path.tick + 1 >= path.world->first_step) {
        int step = path.steps;
        forecast_tick(&path, TURN_NONE);
        if (path.stopped) {
            return false;
        }
        if (path.steps == step) {
            continue;
        }
        if (segment_bend(path.path[step]) != 0) {
            *corner = path.path[step];
            return true;
        }
        if (world_occupant(path.world, path.path[path.steps].cell) != SNAKE_NONE) {
            return false;
        }
    }
    return false;
}

void slide_hint_update(SlideHint *hint, const Forecast *path, float seconds) {
    Segment corner;
    if (!path || !find_corner(*path, &corner)) {
        hint->strength = fmaxf(hint->strength - seconds / FADING_SECONDS, 0);
        return;
    }
    if (corner.cell != hint->corner.cell) {
        hint->strength = 0;
    }
    hint->corner = corner;
    hint->strength = fminf(hint->strength + seconds / FADING_SECONDS, 1);
}
