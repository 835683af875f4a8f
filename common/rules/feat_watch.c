#include "rules/feat_watch.h"

enum { SEAMS_WANTED = 2, PORTALS_WANTED = 10, LENGTH_WANTED = 20 };

static FeatSet feat_if(Feat feat, bool earned) {
    return (FeatSet)earned << feat;
}

static bool bit_mirrored_part(const Snake *snake, Segment head) {
    for (int number = snake_tail_number(snake); number <= snake->head_number; number++) {
        Segment part = snake_segment(snake, number);
        if (part.cell == head.cell && part.mirrored != head.mirrored) {
            return true;
        }
    }
    return false;
}

FeatSet feat_watch_step(FeatWatch *watch, const World *world, const Step *step) {
    const Snake *snake = &world->snakes[step->snake];
    Segment head = step->head;
    if (step->death != DEATH_NONE) {
        *watch = (FeatWatch){.surfaces_seen = watch->surfaces_seen};
        return feat_if(FEAT_MIRRORED_TAIL,
                       step->death == DEATH_SELF && bit_mirrored_part(snake, head));
    }
    const Map *map = &world->space->map;
    Link back = world_link_on(world, world->tick, head.cell, head.entered_by);
    bool seam =
        !back.portal && back.cell != head.cell + world->space->neighbour_offset[head.entered_by];
    watch->seams_since_turn =
        (step->left_by == watch->heading ? watch->seams_since_turn : 0) + seam;
    watch->heading = head.left_by;
    watch->portals_this_life += back.portal && !map->room_size;
    watch->surfaces_seen |= 1 << fold_topology_on(world->fold, world->tick);
    Tile tile = map->tiles[head.cell];
    bool is_long = snake_length(snake) >= LENGTH_WANTED;
    return feat_if(FEAT_FOLD, world->fold.started == world->tick && tile_is_trigger(tile) &&
                                  trigger_topology(tile) == world->fold.to) |
           feat_if(FEAT_MIRRORED, head.mirrored) |
           feat_if(FEAT_ROUND_THE_WORLD, watch->seams_since_turn >= SEAMS_WANTED) |
           feat_if(FEAT_ALL_SURFACES, watch->surfaces_seen == (1 << TOPOLOGY_COUNT) - 1) |
           feat_if(FEAT_PORTALS, watch->portals_this_life >= PORTALS_WANTED) |
           feat_if(FEAT_CAVE, is_long && map->field[0]) |
           feat_if(FEAT_CURVED, is_long && map->room_size);
}

FeatSet feats_of_killer(const World *world, const Step *step) {
    return feat_if(FEAT_MIRRORED_CATCH, snake_head(&world->snakes[step->killer]).mirrored);
}
