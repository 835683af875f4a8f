// A snake as it is drawn: between cells, at the picture's own time.
#pragma once

#include "rules/forecast.h"
#include "scene/geometry.h"

enum { MEALS_SHOWN = 4 };

// Positions along a snake are segment numbers with a fraction: n is where it enters segment n.
typedef struct {
    // Counts the snake's lives, so that a mesh knows when to start again.
    int life;
    bool alive;
    vec3s colour;
    int pattern;
    // From 0 to 1. It grows when the snake appears and shrinks when it dies.
    float girth;
    float boost;
    double head_at;
    double tail_at;
    // All the turning that the head has done, in radians to the player's right.
    double turned;
    float length;
    double meals[MEALS_SHOWN];
    HeldFold held;
    // All before this position is about to be cut off. Negative if nothing is.
    double cut_at;

    // The segments that may yet change: the real head, numbered `first_unsettled`, and a forecast.
    Segment unsettled[FORECAST_MOST_STEPS + 1];
    int first_unsettled;
    int unsettled_count;

    // The segment that the drawn head is in.
    Segment head_segment;
    // The side of its cell that a steady camera has at the top, carried through every link.
    Side up;
    Stance head;
    // What is left of a jump, from the path having changed under the head. Already in `head`.
    vec3s correction;
    float turn_correction;
    // The head looks into a turn before it gets there, so that a key shows at once.
    float glance;
    // Where the head would be by the player's own time, if that is noticeably further on.
    Stance ghost;
    float ghost_strength;
} SnakePose;

typedef struct {
    const World *world;
    Shape shape;
    // In ticks.
    double player_time;
    double confirmed_time;
    float seconds;
} PoseMoment;

void snake_pose_begin_life(SnakePose *pose, const Snake *snake, vec3s colour);
void snake_pose_note_meal(SnakePose *pose, int number);

// For the player's own snake: `now` is its forecast to the player's time, and `next` one step more.
void snake_pose_predict(SnakePose *pose, const PoseMoment *moment, const Forecast *now,
                        const Forecast *next);
// For every other snake, living or fading away.
void snake_pose_follow(SnakePose *pose, const PoseMoment *moment, int id);

// For a snake in a quest, which comes to rest in the middle of each cell.
void snake_pose_crawl(SnakePose *pose, const PoseMoment *moment, int id);

// After any of those: gives the head and the ghost their frames.
void snake_pose_stand(SnakePose *pose, Shape shape);

// Which way the snake faces at the end of the path, in quarters clockwise from a steady camera's
// up.
int snake_pose_facing(const SnakePose *pose, const Forecast *path);

// The segment at this position along the snake, as it is drawn.
Segment snake_pose_segment(const SnakePose *pose, const Snake *snake, double at);

static inline bool snake_pose_is_visible(const SnakePose *pose) {
    return pose->girth > 0;
}

// How far through its segment the drawn head is.
static inline float snake_pose_head_along(const SnakePose *pose) {
    return (float)(pose->head_at - floor(pose->head_at));
}
