// A snake as it is drawn: between cells, at the picture's own time.
#pragma once

#include "rules/forecast.h"
#include "scene/geometry.h"

enum { MEALS_SHOWN = 4 };
// A tail that is at rest ends this far beyond the middle of its cell.
static const double CRAWLING_TAIL_OVERHANG = 0.4;

// Positions along a snake are segment numbers with a fraction: n is where it enters segment n.
typedef struct {
    // The snake's lives are counted, so that a mesh knows when to start again.
    int life;
    bool alive;
    vec3s colour;
    int pattern;
    // Girth grows from 0 to 1 when the snake appears, and shrinks when it dies.
    float girth;
    float boost;
    double head_at;
    double tail_at;
    // The head has turned this far in all, in radians to the player's right.
    double turned;
    float length;
    double meals[MEALS_SHOWN];
    HeldFold held;
    // All before this position is about to be cut off. It is negative if nothing is.
    double cut_at;

    // These segments may yet change: the real head, numbered `first_unsettled`, and a forecast.
    Segment unsettled[FORECAST_MOST_STEPS + 1];
    int first_unsettled;
    int unsettled_count;

    // The drawn head is in this segment.
    Segment head_segment;
    // A steady camera has this side of the cell at the top. It is carried through every link.
    Side up;
    Stance head;
    // This much is left of a jump, where the path changed under the head. `head` includes it.
    vec3s correction;
    float turn_correction;
    // The head looks into a turn before it gets there, so that a key shows at once.
    float glance;
    // The ghost is where the head would be by the player's own time, if that is noticeably further
    // on.
    Stance ghost;
    float ghost_strength;
} SnakePose;

typedef struct {
    const World *world;
    Shape shape;
    // These two are in ticks.
    double player_time;
    double confirmed_time;
    float seconds;
} PoseMoment;

void snake_pose_begin_life(SnakePose *pose, const Snake *snake, vec3s colour);
void snake_pose_note_meal(SnakePose *pose, int number);

// Poses the player's own snake. `now` is its forecast to the player's time, and `next` one step
// more.
void snake_pose_predict(SnakePose *pose, const PoseMoment *moment, const Forecast *now,
                        const Forecast *next);
// Poses any other snake, living or fading away.
void snake_pose_follow(SnakePose *pose, const PoseMoment *moment, int id);

// Poses a snake that goes by moves, and so comes to rest in the middle of each cell.
void snake_pose_crawl(SnakePose *pose, const PoseMoment *moment, int id);

// Gives the head and the ghost their frames, once the snake has been posed.
void snake_pose_stand(SnakePose *pose, Shape shape);

// Which way the snake faces at the end of the path, in quarters clockwise from a steady camera's
// up.
int snake_pose_facing(const SnakePose *pose, const Forecast *path);

// The segment at this position along the snake, as it is drawn.
Segment snake_pose_segment(const SnakePose *pose, const Snake *snake, double at);

// Returns 1 where the segment bends anticlockwise on the map, and -1 where it bends clockwise.
int segment_bend(Segment segment);

// A dead body is harmless, so it goes sooner than its head.
static inline float snake_pose_body_girth(const SnakePose *pose) {
    return pose->alive ? pose->girth : fmaxf(3 * pose->girth - 2, 0);
}

static inline bool snake_pose_is_visible(const SnakePose *pose) {
    return pose->girth > 0;
}

// How far through its segment the drawn head is.
static inline float snake_pose_head_along(const SnakePose *pose) {
    return (float)(pose->head_at - floor(pose->head_at));
}
