#include "screens/lessons.h"

#include "ai/bot_ai.h"

#include <stdlib.h>

// Long enough to read a line, and for a fold to end.
enum { PAUSE_TICKS = FOLD_TICKS + 10 };

const char *const LESSON_NAMES[LESSON_COUNT] = {"steer", "eat",    "boost", "fold",
                                                "seam",  "mirror", "view"};

// Going through all the views leaves the player in the one that they know.
static const int PROGRESS_NEEDED[LESSON_COUNT] = {[LESSON_STEER] = 2,
                                                  [LESSON_EAT] = LESSON_BITES,
                                                  [LESSON_BOOST] = BOOST_STEPS_PER_SEGMENT,
                                                  [LESSON_FOLD] = 1,
                                                  [LESSON_SEAM] = 1,
                                                  [LESSON_MIRROR] = 1,
                                                  [LESSON_VIEW] = VIEW_COUNT};

PlayRequest lessons_request(void) {
    return (PlayRequest){.map = path_beside_program("../share/snakefold/maps/first-game.map"),
                         .snakes = 4,
                         .skill = SKILL_GENTLE,
                         .speed = SPEED_RELAXED,
                         .teaches = true};
}

static bool came_over_an_edge(const Map *map, Segment head) {
    int x = map_x(map, head.cell) + side_dx(head.entered_by);
    int y = map_y(map, head.cell) + side_dy(head.entered_by);
    return x < 0 || y < 0 || x >= map->width || y >= map->height;
}

static bool has_turn(const Frame *frame, int seat) {
    bool found = false;
    for (const Event *event = frame->events; event < frame->events + frame->count; event++) {
        found |= event->type == EVENT_TURN && event->snake == seat;
    }
    return found;
}

static bool step_counts(Lesson lesson, const Replica *replica, const Step *step) {
    const World *world = &replica->match.world;
    switch (lesson) {
    case LESSON_STEER:
        return has_turn(&replica->frame, step->snake);
    case LESSON_EAT:
        return step->ate;
    case LESSON_BOOST:
        return !tick_is_ordinary_step(world->tick);
    case LESSON_FOLD:
        // The bots never fold it, and the player may have before being asked.
        return world->fold.to != TOPOLOGY_PLANE;
    case LESSON_SEAM:
        return came_over_an_edge(&world->space->map, step->head);
    case LESSON_MIRROR:
        return step->head.mirrored;
    default:
        return false;
    }
}

bool lessons_note_tick(Lessons *lessons, const Replica *replica, int seat) {
    const World *world = &replica->match.world;
    lessons->pause_ticks -= lessons->pause_ticks > 0;
    if (lessons->current == LESSON_NONE) {
        return false;
    }
    lessons->too_short = lessons->current == LESSON_BOOST &&
                         snake_length(&world->snakes[seat]) <= BOOST_LENGTH_FLOOR;
    for (const Step *step = world->steps; step < world->steps + world->step_count; step++) {
        lessons->progress += lessons->pause_ticks == 0 && step->snake == seat &&
                             step->death == DEATH_NONE &&
                             step_counts(lessons->current, replica, step);
    }
    if (lessons->progress < PROGRESS_NEEDED[lessons->current]) {
        return false;
    }
    *lessons = (Lessons){lessons->current + 1, .pause_ticks = PAUSE_TICKS};
    return true;
}

void lessons_note_next_view(Lessons *lessons) {
    lessons->progress += lessons->current == LESSON_VIEW && lessons->pause_ticks == 0;
}

static bool is_target(const Lessons *lessons, const World *world, const Bearing *head,
                      const Bearing *place) {
    const Map *map = &world->space->map;
    if (lessons->current == LESSON_EAT || lessons->too_short) {
        return world_has_food(world, place->cell);
    }
    if (lessons->current == LESSON_FOLD) {
        return tile_is_trigger(map->tiles[place->cell]);
    }
    // Only a seam makes a way shorter than it is on the flat map. The mirrored ones come next.
    if (lessons->current == LESSON_SEAM) {
        return place->mirrored == head->mirrored &&
               place->steps < abs(map_y(map, place->cell) - map_y(map, head->cell));
    }
    return lessons->current == LESSON_MIRROR && place->mirrored;
}

const Bearing *lessons_target(const Lessons *lessons, const World *world,
                              const Surroundings *surroundings) {
    for (int i = 1; i < surroundings->count && lessons->pause_ticks == 0; i++) {
        if (is_target(lessons, world, surroundings->bearings, &surroundings->bearings[i])) {
            return &surroundings->bearings[i];
        }
    }
    return NULL;
}
