#include "scene/tearing.h"

#include "rules/cutting.h"
#include "scene/palette.h"
#include "scene/scene.h"

static const float HELD_STRENGTH = 0.55f;

static void mark_poses(const Tearing *tearing, Scene *scene, int steps) {
    const World *world = &scene->match->world;
    for (int id = 0; id < world->snake_capacity; id++) {
        const Snake *snake = &world->snakes[id];
        bool loses = tearing->strength > 0 && snake->alive &&
                     cutting_cells_at_risk(world, id, tearing->from, tearing->to, steps) > 0;
        scene->poses[id].cut_at =
            loses
                ? snake->head_number + 1 - cutting_cells_kept(world, id, tearing->from, tearing->to)
                : -1;
    }
}

void tearing_update(Tearing *tearing, Scene *scene, const Forecast *predicted) {
    const World *world = &scene->match->world;
    for (int id = 0; id < world->snake_capacity; id++) {
        scene->poses[id].held =
            predicted && id == predicted->snake ? predicted->held : world->snakes[id].held;
        scene->poses[id].held.present &= world->snakes[id].alive;
    }
    Fold fold = predicted ? predicted->fold : world->fold;
    Tick now = predicted ? predicted->tick : world->tick;
    Tick ticks_left = fold.started + FOLD_TICKS + 1 - world->tick;
    HeldFold held =
        scene->followed == SNAKE_NONE ? (HeldFold){0} : scene->poses[scene->followed].held;
    bool under_way = ticks_left > 0;
    tearing->strength =
        world->rules.cuts ? (under_way ? 1 : HELD_STRENGTH * (float)held.present) : 0;
    tearing->glow =
        tearing->strength *
        (under_way && !scene->reduced_motion ? 0.85f + 0.15f * (float)sin(14 * scene->clock) : 1);
    tearing->from = under_way ? fold.from : fold.to;
    tearing->to = under_way ? fold.to : held.to;
    tearing->can_fire =
        held.present && cutting_can_fire_on(fold, now + 1) && now + 1 >= world->first_step;
    if (held.present && tearing->weighed_on != world->tick / TICKS_PER_STEP) {
        tearing->weighed_on = world->tick / TICKS_PER_STEP;
        tearing->value = fold_value_of(world, scene->followed, held.to);
    }
    mark_poses(tearing, scene, (int)(under_way ? ticks_left : FOLD_TICKS) / TICKS_PER_STEP);
}

bool tearing_opens_side(const Tearing *tearing, const Map *map, Side side) {
    return tearing->strength > 0 && seam_changes(map, tearing->from, tearing->to, side);
}
