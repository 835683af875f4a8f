#include "rules/achievement_watch.h"

enum { SEAMS_WANTED = 2, PORTALS_WANTED = 10, LENGTH_WANTED = 20 };

static AchievementSet achievement_if(Achievement achievement, bool earned) {
    return (AchievementSet)earned << achievement;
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

AchievementSet achievement_watch_step(AchievementWatch *watch, const World *world,
                                      const Step *step) {
    const Snake *snake = &world->snakes[step->snake];
    Segment head = step->head;
    if (step->death != DEATH_NONE) {
        *watch = (AchievementWatch){.surfaces_seen = watch->surfaces_seen};
        return achievement_if(ACHIEVEMENT_MIRRORED_TAIL,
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
    return achievement_if(ACHIEVEMENT_FOLD, world->fold.started == world->tick &&
                                                tile_is_trigger(tile) &&
                                                trigger_topology(tile) == world->fold.to) |
           achievement_if(ACHIEVEMENT_MIRRORED, head.mirrored) |
           achievement_if(ACHIEVEMENT_ROUND_THE_WORLD, watch->seams_since_turn >= SEAMS_WANTED) |
           achievement_if(ACHIEVEMENT_ALL_SURFACES,
                          watch->surfaces_seen == (1 << TOPOLOGY_COUNT) - 1) |
           achievement_if(ACHIEVEMENT_PORTALS, watch->portals_this_life >= PORTALS_WANTED) |
           achievement_if(ACHIEVEMENT_CAVE, is_long && map->field[0]) |
           achievement_if(ACHIEVEMENT_CURVED, is_long && map->room_size);
}

AchievementSet achievements_of_killer(const World *world, const Step *step) {
    return achievement_if(ACHIEVEMENT_MIRRORED_CATCH,
                          snake_head(&world->snakes[step->killer]).mirrored);
}
