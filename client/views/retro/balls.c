#include "retro/balls.h"

#include "base/alloc.h"
#include "base/numbers.h"

#include <stdlib.h>

static const double SPACING = 0.5;
static const double OVERHANG = 0.5;

static void add_ball(Balls *balls, Cell cell, Ball ball) {
    ball.next = balls_first_in(balls, cell);
    cell_set_add(&balls->filled, cell);
    balls->first_of_cell[cell] = balls->count;
    balls->items = alloc_reserve(balls->items, &balls->capacity, balls->count + 1, sizeof ball);
    balls->items[balls->count++] = ball;
}

// A ball that overhangs a link is placed on both sides of it, so it is whole from either.
static void add_segment(Balls *balls, const Scene *scene, int id, int number) {
    const SnakePose *pose = &scene->poses[id];
    Segment segment = snake_pose_segment(pose, &scene->match->world.snakes[id], number);
    vec2s corner = sub2(cell_centre(scene_map(scene), segment.cell), v2(0.5f, 0.5f));
    int first = max_int(0, (int)ceil((pose->head_at - (number + 1 + OVERHANG)) / SPACING));
    for (int i = first; pose->head_at - i * SPACING > fmax(number - OVERHANG, pose->tail_at); i++) {
        double at = pose->head_at - i * SPACING;
        float along = (float)(at - number);
        PathPoint path = piece_point(segment.entered_by, segment.left_by, glm_clamp_zo(along));
        vec2s beyond = scale2(path.direction, along - glm_clamp_zo(along));
        float radius = i == 0 ? 0.48f : fminf(0.2f + 0.1f * (float)(at - pose->tail_at), 0.4f);
        Ball ball = {
            .centre = add2(corner, add2(path.offset, beyond)),
            .direction = path.direction,
            .radius = radius * pose->girth,
            .head = i == 0,
            .own = id == scene->followed,
            .banded = i % 3 == 2,
            .dark = at < pose->cut_at && i % 2 == 1,
        };
        add_ball(balls, segment.cell, ball);
    }
}

void balls_gather(Balls *balls, const Scene *scene) {
    const Map *map = scene_map(scene);
    if (!balls->first_of_cell) {
        balls->first_of_cell = alloc_zeroed((size_t)map_cell_count(map), sizeof(int));
    }
    cell_set_reset(&balls->filled, map);
    balls->count = 0;
    for (int i = 0; i < scene->things.all.count; i++) {
        const Thing *snake = &scene->things.all.items[i];
        if (snake->kind != THING_SNAKE) {
            continue;
        }
        const SnakePose *pose = &scene->poses[snake->which];
        int last =
            min_int((int)pose->head_at + 1, pose->first_unsettled + pose->unsettled_count - 1);
        for (int number = (int)pose->tail_at; number <= last; number++) {
            add_segment(balls, scene, snake->which, number);
        }
    }
}

void balls_free(Balls *balls) {
    free(balls->items);
    free(balls->first_of_cell);
    cell_set_free(&balls->filled);
}
