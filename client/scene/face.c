#include "scene/face.h"

enum { CELLS_TO_OPEN_FOR = 3, NECK_CELLS = 3 };
static const float GULP_SECONDS = 0.3f;
static const float FRIGHT_SECONDS = 0.7f;

bool step_was_a_near_miss(const World *world, const Step *step) {
    const Snake *snake = &world->snakes[step->snake];
    if (step->death != DEATH_NONE || snake->cell_count < 2) {
        return false;
    }
    Segment neck = snake_segment(snake, snake->head_number - 1);
    Link ahead = world_link_on(world, world->tick, neck.cell, side_opposite(neck.entered_by));
    if (ahead.cell == CELL_NONE) {
        return false;
    }
    int other = world_occupant(world, ahead.cell);
    return other != SNAKE_NONE && other != step->snake;
}

void face_note_step(Face *face, const World *world, const Step *step) {
    face->crashed = step->death != DEATH_NONE;
    if (step->ate) {
        face->gulp = 1;
    }
    if (step_was_a_near_miss(world, step)) {
        face->fright = 1;
    }
}

static bool faces_food(const World *world, Segment head) {
    for (int i = 0; i < CELLS_TO_OPEN_FOR; i++) {
        Link link = world_link_on(world, world->tick, head.cell, head.left_by);
        if (space_blocks(world->space, link)) {
            return false;
        }
        head = segment_through(link, head.mirrored);
        if (world_has_food(world, head.cell) &&
            item_suits(world_item_kind(world, head.cell), head.mirrored)) {
            return true;
        }
    }
    return false;
}

// The path is known only a cell or two ahead of the drawn head.
static int next_bend(const SnakePose *pose, const Snake *snake) {
    for (int ahead = 0; ahead <= 2; ahead++) {
        int bend = segment_bend(snake_pose_segment(pose, snake, pose->head_at + 0.2 + ahead));
        if (bend != 0) {
            return bend;
        }
    }
    return 0;
}

// A bend counts most where the hood is widest, so the hood closes and opens without a jump.
static float neck_bend(const SnakePose *pose, const Snake *snake) {
    float bend = 0;
    for (int back = 0; back <= NECK_CELLS; back++) {
        if (segment_bend(snake_pose_segment(pose, snake, pose->head_at - back)) != 0) {
            float behind_head = (float)back + snake_pose_head_along(pose);
            bend += glm_smoothstep(0, 0.7f, behind_head) *
                    (1 - glm_smoothstep(1.3f, NECK_CELLS, behind_head));
        }
    }
    return fminf(bend, 1);
}

void face_update(Face *face, const SnakePose *pose, const PoseMoment *moment, int seat) {
    if (!pose->alive) {
        return;
    }
    float seconds = moment->seconds;
    float bend = (float)next_bend(pose, &moment->world->snakes[seat]);
    // The eyes dart into a turn, and drift back.
    face->gaze = glm_lerp(face->gaze, bend, ease_share(bend != 0 ? 30 : 6, seconds));
    face->mouth = glm_lerp(face->mouth, faces_food(moment->world, pose->head_segment) ? 1 : 0,
                           ease_share(18, seconds));
    face->neck_bend = neck_bend(pose, &moment->world->snakes[seat]);
    face->gulp = fmaxf(face->gulp - seconds / GULP_SECONDS, 0);
    face->fright = fmaxf(face->fright - seconds / FRIGHT_SECONDS, 0);
}
