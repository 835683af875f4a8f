#include "scene/inside_camera.h"

const char *const LENS_NAMES[] = {"flat", "hyperbolic", "elliptic", NULL};

// Curvatures are per square cell.
static const float CURVATURES[LENS_COUNT] = {0, -1.0f / 130, 1.0f / 220};
static const float LONGEST_STEP = 1.0f / 240;
static const float OPENING_SECONDS = 0.3f;
// A board that moves more cells than this between two pictures has jumped.
static const float LEAST_JUMP = 2;
static const float IDLE_TURN_RATE = 0.2f;

InsideCamera inside_camera_start(const Map *map) {
    vec2s middle = v2((float)map->width / 2, (float)map->height / 2);
    InsideCamera inside_camera = {.zoom = 1, .opening = 1};
    float nearest = INFINITY;
    for (Cell cell = 0; cell < map_cell_count(map); cell++) {
        float distance = length2(sub2(cell_centre(map, cell), middle));
        if (distance < nearest && !tile_is_solid(map->tiles[cell])) {
            nearest = distance;
            inside_camera.cell = cell;
        }
    }
    inside_camera.head = map_pose_facing(cell_centre(map, inside_camera.cell), v2(0, -1), false);
    return inside_camera;
}

static void move_to_head(InsideCamera *inside_camera, const Map *map, const SnakePose *pose) {
    const float inset = 0.002f;
    Segment segment = pose->head_segment;
    PathPoint path = piece_point(segment.entered_by, segment.left_by, snake_pose_head_along(pose));
    vec2s offset = glms_vec2_clamp(sub2(path.offset, v2(0.5f, 0.5f)), inset - 0.5f, 0.5f - inset);
    inside_camera->cell = segment.cell;
    inside_camera->head = map_pose_facing(add2(cell_centre(map, segment.cell), offset),
                                          path.direction, segment.mirrored);
    vec2s correction = v2(pose->correction.x, pose->correction.z);
    inside_camera->correction = v2(dot2(correction, inside_camera->head.right),
                                   dot2(correction, inside_camera->head.forward));
}

static void fall_behind(InsideCamera *inside_camera, float turned, float moved,
                        const InsideCameraMoment *moment) {
    float turn_rate = moment->view == VIEW_UNFOLDED ? 7.5f : 20;
    int steps = (int)(moment->seconds / LONGEST_STEP) + 1;
    float seconds = moment->seconds / (float)steps;
    float turn = turned / (float)steps;
    for (int i = 0; i < steps; i++) {
        inside_camera->middle_yaw =
            (inside_camera->middle_yaw - turn) * (1 - ease_share(turn_rate, seconds));
        inside_camera->yaw = glm_lerp(inside_camera->yaw - turn, inside_camera->middle_yaw,
                                      ease_share(turn_rate, seconds));
        inside_camera->lag =
            sub2(glms_vec2_rotate(inside_camera->lag, turn), v2(0, moved / (float)steps));
        inside_camera->lag = scale2(inside_camera->lag, 1 - ease_share(8, seconds));
    }
}

// Call once the head has moved. The board keeps still, unless the head has gone through a link to
// another image of it, or another room. Then the camera glides there.
static void look_at_board(InsideCamera *inside_camera, const Framing *board, float turned,
                          float seconds) {
    const MapPose *head = &inside_camera->head;
    vec2s way = sub2(board->centre, head->origin);
    vec2s wanted = v2(dot2(way, head->right), dot2(way, head->forward));
    vec2s glide = glms_vec2_rotate(inside_camera->glide, turned);
    vec2s jump = sub2(glms_vec2_rotate(inside_camera->to_board, turned), wanted);
    if (length2(jump) > LEAST_JUMP) {
        glide = add2(glide, jump);
    }
    inside_camera->glide = scale2(glide, 1 - ease_share(6, seconds));
    inside_camera->to_board = wanted;
    inside_camera->lag = add2(wanted, inside_camera->glide);
}

static void follow(InsideCamera *inside_camera, const Map *map, const InsideCameraMoment *moment) {
    const SnakePose *pose = moment->pose;
    bool same = pose == inside_camera->pose && pose->life == inside_camera->life;
    float turned = (float)(pose->turned - inside_camera->turned);

    if (same) {
        fall_behind(inside_camera, turned, (float)(pose->head_at - inside_camera->head_at), moment);
    } else {
        // A new snapshot of the same snake is no move.
        bool near = pose == inside_camera->pose &&
                    fabs(pose->head_at - inside_camera->head_at) < 3 && pose->girth >= 1;
        if (!near && !moment->board) {
            inside_camera->opening = 0;
        }
        inside_camera->yaw = 0;
        inside_camera->middle_yaw = 0;
    }
    inside_camera->pose = pose;
    inside_camera->life = pose->life;
    inside_camera->head_at = pose->head_at;
    inside_camera->turned = pose->turned;
    move_to_head(inside_camera, map, pose);
    if (moment->board) {
        // An undo, or a change of snake, is no way through a link.
        look_at_board(inside_camera, moment->board, turned, same ? moment->seconds : INFINITY);
    }
    if (moment->steady) {
        vec2s up = add2(inside_camera->head.origin, side_vector((int)pose->up));
        inside_camera->yaw = map_pose_angle_to(&inside_camera->head, up);
        inside_camera->middle_yaw = inside_camera->yaw;
    }
}

void inside_camera_update(InsideCamera *inside_camera, const Map *map,
                          const InsideCameraMoment *moment) {
    if (moment->pose) {
        follow(inside_camera, map, moment);
    } else {
        inside_camera->pose = NULL;
        inside_camera->yaw = remainderf(inside_camera->yaw + IDLE_TURN_RATE * moment->seconds, TAU);
    }
    inside_camera->opening = fminf(inside_camera->opening + moment->seconds / OPENING_SECONDS, 1);
    inside_camera->zoom =
        glm_lerp(inside_camera->zoom, moment->zoom, ease_share(4, moment->seconds));
    inside_camera->steadiness =
        glm_lerp(inside_camera->steadiness, moment->steady, ease_share(4, moment->seconds));
    // The curvature reaches its goal, so that flat space is exactly flat again.
    float left = CURVATURES[moment->lens] - inside_camera->curvature;
    float step = fabsf(left) * ease_share(3, moment->seconds) + 4e-4f * moment->seconds;
    if (fabsf(left) <= step) {
        inside_camera->curvature = CURVATURES[moment->lens];
    } else {
        inside_camera->curvature += copysignf(step, left);
    }
}
