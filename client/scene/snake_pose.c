#include "scene/snake_pose.h"

#include "base/numbers.h"

#include <string.h>

// The middle of the head trails the rules by this many cells, so that it is the nose that enters
// each cell on time. Other snakes trail further, so that their turns are known before they are due.
static const double OWN_TRAIL = 0.35;
static const double OTHER_TRAIL = 0.6;
static const double CRAWL_CELLS_PER_SECOND = 10;
static const float CATCH_UP_RATE = 12;
static const float CORRECTION_RATE = 22;
static const float GROWING_SECONDS = 0.25f;
static const float FADING_SECONDS = 1.1f;
// A longer jump is a portal, and is not to be smeared across the screen.
static const float LONGEST_CORRECTION = 4;

void snake_pose_begin_life(SnakePose *pose, const Snake *snake, vec3s colour) {
    *pose = (SnakePose){.life = pose->life + 1,
                        .alive = true,
                        .colour = colour,
                        .girth = 0.01f,
                        .head_at = snake->head_number + 0.3,
                        .length = (float)snake_length(snake),
                        .unsettled = {snake_head(snake)},
                        .first_unsettled = snake->head_number,
                        .unsettled_count = 1,
                        .head_segment = snake_head(snake),
                        .up = snake_head(snake).left_by};
    for (int i = 0; i < MEALS_SHOWN; i++) {
        pose->meals[i] = -10;
    }
}

void snake_pose_note_meal(SnakePose *pose, int number) {
    memmove(pose->meals + 1, pose->meals, (MEALS_SHOWN - 1) * sizeof pose->meals[0]);
    pose->meals[0] = number + 0.5;
}

Segment snake_pose_segment(const SnakePose *pose, const Snake *snake, double at) {
    int index = (int)floor(at) - pose->first_unsettled;
    return index >= 0 ? pose->unsettled[min_int(index, pose->unsettled_count - 1)]
                      : snake_segment(snake, max_int((int)floor(at), snake_oldest_number(snake)));
}

// The stance has no frame yet.
static Stance spot_along(const PoseMoment *moment, Segment segment, double at) {
    PathPoint path = piece_point(segment.entered_by, segment.left_by, (float)(at - floor(at)));
    vec2s corner = sub2(cell_centre(&moment->world->space->map, segment.cell), v2(0.5f, 0.5f));
    return (Stance){.point = add2(corner, path.offset), .direction = path.direction};
}

// Keeps the head where it was drawn, when the path under it changes, and lets the gap close.
static void absorb_jump(SnakePose *pose, const PoseMoment *moment, Segment segment, double at) {
    Stance before = spot_along(moment, pose->head_segment, pose->head_at);
    Stance after = spot_along(moment, segment, at);
    if (glms_vec2_eqv(before.point, after.point) &&
        glms_vec2_eqv(before.direction, after.direction)) {
        return;
    }
    mat4s was = stance_at(moment->shape, before.point, before.direction).frame;
    mat4s is = stance_at(moment->shape, after.point, after.direction).frame;
    vec3s jump = sub3(frame_position(was), frame_position(is));
    if (length3(jump) < LONGEST_CORRECTION * length3(frame_up(is))) {
        pose->correction = add3(pose->correction, jump);
        float clockwise =
            atan2f(dot3(cross3(frame_forward(is), frame_forward(was)), unit3(frame_up(is))),
                   dot3(frame_forward(is), frame_forward(was)));
        pose->turn_correction += clockwise;
        pose->turned += (double)(segment.mirrored ? -clockwise : clockwise);
    }
}

static double furthest_position(const SnakePose *pose, const Forecast *path) {
    return pose->first_unsettled + path->steps + (path->stopped ? 0.62 : 0.99);
}

static void take_path(SnakePose *pose, const PoseMoment *moment, const Forecast *path) {
    const Snake *snake = &moment->world->snakes[path->snake];
    pose->first_unsettled = snake->head_number;
    pose->unsettled_count = path->steps + 1;
    memcpy(pose->unsettled, path->path, (size_t)pose->unsettled_count * sizeof(Segment));
    double at = fmin(pose->head_at, furthest_position(pose, path));
    absorb_jump(pose, moment, snake_pose_segment(pose, snake, at), at);
    pose->head_at = at;
}

static double steps_per_tick(const Forecast *forecast) {
    return forecast->boosting && forecast->length > BOOST_LENGTH_FLOOR ? 1 : 1.0 / TICKS_PER_STEP;
}

// Where the rules have the head at `time`, if it keeps its speed.
static double position_at(const Forecast *forecast, double time) {
    int number = forecast->world->snakes[forecast->snake].head_number + forecast->steps;
    return number + 1 - ((double)forecast_next_step(forecast) - time) * steps_per_tick(forecast);
}

int segment_bend(Segment segment) {
    if (segment.left_by == side_rotated(segment.entered_by, 1)) {
        return 1;
    }
    if (segment.left_by == side_rotated(segment.entered_by, -1)) {
        return -1;
    }
    return 0;
}

static float wanted_glance(const SnakePose *pose, const Snake *snake) {
    return 0.45f *
           (float)segment_bend(snake_pose_segment(pose, snake, pose->head_at + OWN_TRAIL + 0.1));
}

static void advance_head(SnakePose *pose, const Snake *snake, double to) {
    pose->head_at = fmax(pose->head_at, to - FORECAST_MOST_STEPS);
    while (pose->head_at < to) {
        double next = fmin(floor(pose->head_at) + 1, to);
        Segment segment = snake_pose_segment(pose, snake, pose->head_at);
        pose->turned +=
            (next - pose->head_at) * GLM_PI_2 * segment_bend(segment) * (segment.mirrored ? 1 : -1);
        pose->head_at = next;
        if (next == floor(next)) {
            Segment entered = snake_pose_segment(pose, snake, next);
            pose->up = side_carried(pose->up, segment.left_by, entered.entered_by,
                                    segment.mirrored != entered.mirrored);
        }
    }
    pose->head_at = to;
}

static void find_head(SnakePose *pose, const PoseMoment *moment, const Snake *snake) {
    float kept = 1 - ease_share(CORRECTION_RATE, moment->seconds);
    pose->correction = scale3(pose->correction, kept);
    pose->turn_correction *= kept;
    pose->head_at = fmax(pose->head_at, snake_oldest_number(snake));
    pose->tail_at = fmax(pose->head_at - (double)pose->length + 0.6, snake_oldest_number(snake));
    if (moment->world->rules.keeps_tails) {
        pose->tail_at = fmin(snake_tail_number(snake), pose->head_at);
    }
    pose->head_segment = snake_pose_segment(pose, snake, pose->head_at);
    pose->head = spot_along(moment, pose->head_segment, pose->head_at);
    pose->glance = glm_lerp(wanted_glance(pose, snake), pose->glance, kept);
}

void snake_pose_stand(SnakePose *pose, Shape shape) {
    if (snake_pose_is_visible(pose)) {
        pose->head = stance_at(shape, pose->head.point, pose->head.direction);
        pose->head.frame = glms_rotate_y(pose->head.frame, pose->turn_correction + pose->glance);
        pose->head.frame.col[3] =
            glms_vec4_add(pose->head.frame.col[3], glms_vec4(pose->correction, 0));
    }
    if (pose->ghost_strength > 0) {
        pose->ghost = stance_at(shape, pose->ghost.point, pose->ghost.direction);
    }
}

// Runs at the snake's speed and only leans towards `goal`, so that a change of speed or a late
// frame bends the motion and does not break it.
static void move(SnakePose *pose, const PoseMoment *moment, const Forecast *now, double goal,
                 double furthest) {
    float seconds = moment->seconds;
    double ahead = pose->head_at + steps_per_tick(now) * TICKS_PER_SECOND * (double)seconds;
    ahead += (goal - ahead) * (double)ease_share(CATCH_UP_RATE, seconds);
    advance_head(pose, &moment->world->snakes[now->snake],
                 fmin(fmax(ahead, pose->head_at), furthest));
    pose->length = glm_lerp(pose->length, (float)now->length, ease_share(7, seconds));
    pose->boost =
        glm_lerp(pose->boost, steps_per_tick(now) < 1 ? 0.0f : 1.0f, ease_share(10, seconds));
    pose->girth = fminf(pose->girth + seconds / GROWING_SECONDS, 1);
    find_head(pose, moment, &moment->world->snakes[now->snake]);
}

void snake_pose_predict(SnakePose *pose, const PoseMoment *moment, const Forecast *now,
                        const Forecast *next) {
    take_path(pose, moment, next);
    move(pose, moment, now, position_at(now, moment->player_time) - OWN_TRAIL,
         furthest_position(pose, next));
    pose->ghost_strength = 0;
}

void snake_pose_crawl(SnakePose *pose, const PoseMoment *moment, int id) {
    const Snake *snake = &moment->world->snakes[id];
    Forecast path;
    forecast_start(&path, moment->world, id);
    take_path(pose, moment, &path);
    double rest = snake->head_number + 0.5;
    double speed = fmax(CRAWL_CELLS_PER_SECOND, CRAWL_CELLS_PER_SECOND * (rest - pose->head_at));
    advance_head(pose, snake, fmin(pose->head_at + speed * (double)moment->seconds, rest));
    double tail_was = pose->tail_at;
    find_head(pose, moment, snake);
    // The tail keeps step with the head, and never goes back. So it waits while the snake grows or
    // uncoils, and what is cut off is gone at once.
    double tail_rest = snake_tail_number(snake) + 0.5 - CRAWLING_TAIL_OVERHANG;
    double earliest = snake_oldest_number(snake) + 0.5 - CRAWLING_TAIL_OVERHANG;
    pose->tail_at = fmax(fmax(tail_was, earliest), tail_rest - (rest - pose->head_at));
    pose->length = (float)snake_length(snake);
}

int snake_pose_facing(const SnakePose *pose, const Forecast *path) {
    const Snake *snake = &path->world->snakes[path->snake];
    Segment drawn = pose->head_segment;
    int quarters =
        ((int)side_opposite(drawn.entered_by) - (int)pose->up) * (drawn.mirrored ? -1 : 1);
    for (int number = max_int((int)pose->head_at, snake_oldest_number(snake));
         number <= snake->head_number + path->steps; number++) {
        Segment segment = number < snake->head_number ? snake_segment(snake, number)
                                                      : path->path[number - snake->head_number];
        quarters += segment_bend(segment) * (segment.mirrored ? 1 : -1);
    }
    return quarters & 3;
}

static void fade(SnakePose *pose, const PoseMoment *moment, const Snake *snake) {
    pose->girth = fmaxf(pose->girth - moment->seconds / FADING_SECONDS, 0);
    pose->ghost_strength = 0;
    find_head(pose, moment, snake);
}

void snake_pose_follow(SnakePose *pose, const PoseMoment *moment, int id) {
    const Snake *snake = &moment->world->snakes[id];
    if (!pose->alive) {
        if (snake_pose_is_visible(pose)) {
            fade(pose, moment, snake);
        }
        return;
    }
    Forecast now;
    forecast_start(&now, moment->world, id);
    Forecast path = now;
    double ghost_at = position_at(&now, moment->player_time) - OWN_TRAIL;
    while (!path.stopped && (path.steps == 0 || snake->head_number + path.steps + 1 <= ghost_at)) {
        forecast_tick(&path, TURN_NONE);
    }
    take_path(pose, moment, &path);
    double furthest = furthest_position(pose, &path);
    move(pose, moment, &now, position_at(&now, moment->confirmed_time) - OTHER_TRAIL,
         fmin(furthest, snake->head_number + 1.5));
    ghost_at = fmax(fmin(ghost_at, furthest), pose->head_at);
    pose->ghost = spot_along(moment, snake_pose_segment(pose, snake, ghost_at), ghost_at);
    // On a good link the ghost would sit inside the head, and only blur it.
    float lead = (float)(moment->player_time - moment->confirmed_time) / TICKS_PER_STEP;
    pose->ghost_strength = glm_smoothstep(0.9f, 1.4f, lead);
}
