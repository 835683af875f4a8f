#include "scene/lookout.h"

const char *const LENS_NAMES[] = {"flat", "hyperbolic", "elliptic", NULL};

// Per square cell.
static const float CURVATURES[LENS_COUNT] = {0, -1.0f / 130, 1.0f / 220};
static const float LONGEST_STEP = 1.0f / 240;
static const float OPENING_SECONDS = 0.45f;
static const float IDLE_TURN_RATE = 0.2f;

Lookout lookout_start(const Map *map) {
    vec2s middle = v2((float)map->width / 2, (float)map->height / 2);
    Lookout lookout = {.zoom = 1, .opening = 1};
    float nearest = INFINITY;
    for (Cell cell = 0; cell < map_cell_count(map); cell++) {
        float distance = length2(sub2(cell_centre(map, cell), middle));
        if (distance < nearest && !tile_is_solid(map->tiles[cell])) {
            nearest = distance;
            lookout.cell = cell;
        }
    }
    lookout.head = outlook_facing(cell_centre(map, lookout.cell), v2(0, -1), false);
    return lookout;
}

static void move_to_head(Lookout *lookout, const Map *map, const SnakePose *pose) {
    const float inset = 0.002f;
    Segment segment = pose->head_segment;
    PathPoint path = piece_point(segment.entered_by, segment.left_by, snake_pose_head_along(pose));
    vec2s offset = glms_vec2_clamp(sub2(path.offset, v2(0.5f, 0.5f)), inset - 0.5f, 0.5f - inset);
    lookout->cell = segment.cell;
    lookout->head = outlook_facing(add2(cell_centre(map, segment.cell), offset), path.direction,
                                   segment.mirrored);
    vec2s correction = v2(pose->correction.x, pose->correction.z);
    lookout->correction =
        v2(dot2(correction, lookout->head.right), dot2(correction, lookout->head.forward));
}

static void fall_behind(Lookout *lookout, float turned, float moved, const LookoutMoment *moment) {
    float turn_rate = moment->view == VIEW_UNFOLDED ? 7.5f : 20;
    int steps = (int)(moment->seconds / LONGEST_STEP) + 1;
    float seconds = moment->seconds / (float)steps;
    float turn = turned / (float)steps;
    for (int i = 0; i < steps; i++) {
        lookout->middle_yaw = (lookout->middle_yaw - turn) * (1 - ease_share(turn_rate, seconds));
        lookout->yaw =
            glm_lerp(lookout->yaw - turn, lookout->middle_yaw, ease_share(turn_rate, seconds));
        lookout->lag = sub2(glms_vec2_rotate(lookout->lag, turn), v2(0, moved / (float)steps));
        lookout->lag = scale2(lookout->lag, 1 - ease_share(8, seconds));
    }
    lookout->bearing = remainderf(lookout->bearing + turned, TAU);
}

static void follow(Lookout *lookout, const Map *map, const LookoutMoment *moment) {
    const SnakePose *pose = moment->pose;
    if (pose == lookout->pose && pose->life == lookout->life) {
        fall_behind(lookout, (float)(pose->turned - lookout->turned),
                    (float)(pose->head_at - lookout->head_at), moment);
    } else {
        // A new snapshot of the same snake is no move.
        bool near =
            pose == lookout->pose && fabs(pose->head_at - lookout->head_at) < 3 && pose->girth >= 1;
        lookout->opening = near ? lookout->opening : 0;
        lookout->yaw = 0;
        lookout->middle_yaw = 0;
    }
    lookout->pose = pose;
    lookout->life = pose->life;
    lookout->head_at = pose->head_at;
    lookout->turned = pose->turned;
    move_to_head(lookout, map, pose);
    if (moment->steady) {
        lookout->yaw = lookout->middle_yaw = outlook_angle_to(
            &lookout->head, add2(lookout->head.origin, side_vector((int)pose->up)));
    }
}

void lookout_update(Lookout *lookout, const Map *map, const LookoutMoment *moment) {
    if (moment->pose) {
        follow(lookout, map, moment);
    } else {
        lookout->pose = NULL;
        lookout->yaw = remainderf(lookout->yaw + IDLE_TURN_RATE * moment->seconds, TAU);
    }
    lookout->opening = fminf(lookout->opening + moment->seconds / OPENING_SECONDS, 1);
    lookout->zoom = glm_lerp(lookout->zoom, moment->zoom, ease_share(4, moment->seconds));
    lookout->steadiness =
        glm_lerp(lookout->steadiness, moment->steady, ease_share(4, moment->seconds));
    // It arrives, so that flat space is exactly flat again.
    float left = CURVATURES[moment->lens] - lookout->curvature;
    float step = fabsf(left) * ease_share(3, moment->seconds) + 4e-4f * moment->seconds;
    lookout->curvature =
        fabsf(left) <= step ? CURVATURES[moment->lens] : lookout->curvature + copysignf(step, left);
}
