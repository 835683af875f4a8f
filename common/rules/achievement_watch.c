#include "rules/achievement_watch.h"

enum {
    SEAMS_WANTED = 2,
    PORTALS_WANTED = 10,
    LENGTH_WANTED = 20,
    FRUIT_WANTED = 10,
    CUT_WANTED = 100,
    TRAILS_RIVALS_WANTED = 3,
    TEAM_WANTED = 3
};

static AchievementSet achievement_if(Achievement achievement, bool earned) {
    return earned ? (AchievementSet)1 << achievement : 0;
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
    if (step->left_by != watch->heading) {
        watch->seams_since_turn = 0;
    }
    if (seam) {
        watch->seams_since_turn++;
    }
    watch->heading = head.left_by;
    if (back.portal && !map->room_size) {
        watch->portals_this_life++;
    }
    watch->surfaces_seen |= 1 << fold_topology_on(world->fold, world->tick);
    if (step->ate) {
        watch->eaten_this_life[step->eaten]++;
    }
    bool is_long = snake_length(snake) >= LENGTH_WANTED;
    return achievement_if(ACHIEVEMENT_FOLD,
                          world->fold_maker == step->snake &&
                              world->tick - world->fold.started < TICKS_PER_STEP) |
           achievement_if(ACHIEVEMENT_BOTH_HANDS,
                          watch->eaten_this_life[ITEM_LEFT_FRUIT] >= FRUIT_WANTED &&
                              watch->eaten_this_life[ITEM_RIGHT_FRUIT] >= FRUIT_WANTED) |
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

AchievementSet achievements_of_capture(const World *world, const Capture *capture) {
    int floor = world->space->floor.count;
    return achievement_if(ACHIEVEMENT_LAND_GRAB,
                          capture->kind == CAPTURE_BY_LOOP && 3 * capture->cells >= floor) |
           achievement_if(ACHIEVEMENT_FOLD_CLAIM, capture->kind == CAPTURE_BY_FOLD &&
                                                      capture->snake == world->fold_maker &&
                                                      5 * capture->cells >= floor);
}

AchievementSet achievements_of_cuts(const Match *match) {
    const World *world = &match->world;
    int cells = 0;
    bool cut_itself = false;
    for (const Cut *cut = world->cuts; cut < world->cuts + world->cut_count; cut++) {
        if (match_rewards_cut(match, cut)) {
            cells += cut->cells;
        }
        if (cut->snake == world->fold_maker) {
            cut_itself = true;
        }
    }
    return achievement_if(ACHIEVEMENT_CUT, cells >= CUT_WANTED && !cut_itself);
}

AchievementSet achievements_of_round(const Match *match, int seat) {
    const Tally *tally = &match->players[seat].tally;
    int rivals = 0;
    int team = 0;
    bool side_leads = true;
    bool outscores_all = true;
    for (int other = 0; other < match->world.snake_capacity; other++) {
        if (!match->players[other].present) {
            continue;
        }
        if (world_are_allies(&match->world, seat, other)) {
            team++;
        } else {
            rivals++;
            if (match_side_score(match, other) >= match_side_score(match, seat)) {
                side_leads = false;
            }
        }
        if (other != seat && match->players[other].tally.score >= tally->score) {
            outscores_all = false;
        }
    }
    return achievement_if(ACHIEVEMENT_SURVIVOR,
                          match->mode == MODE_SURVIVAL && tally->lasted > 0 && tally->deaths == 0) |
           achievement_if(ACHIEVEMENT_TRAILS, match->mode == MODE_TRAILS && side_leads &&
                                                  rivals >= TRAILS_RIVALS_WANTED) |
           achievement_if(ACHIEVEMENT_CAPTAIN,
                          side_leads && outscores_all && team >= TEAM_WANTED && rivals > 0);
}
