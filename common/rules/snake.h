// A snake is a ring of segments, so that a step touches only its two ends.
#pragma once

#include "space/map.h"

typedef enum { TURN_NONE, TURN_LEFT, TURN_RIGHT } Turn;

// This is what a player does on one tick.
typedef struct {
    Turn turn;
    bool boost;
    bool fire;
} Decision;

// A boosting snake pays one segment for this many extra steps, and must be longer than this.
enum { BOOST_STEPS_PER_SEGMENT = 4, BOOST_LENGTH_FLOOR = 3 };

// Dropped segments stay readable this long, because a drawn tail trails the real one.
enum { SNAKE_REMEMBERED_SEGMENTS = 8 };

typedef struct {
    Cell cell;
    // Both are Sides. The head has not left yet, so its `left_by` is its heading.
    uint8_t entered_by;
    uint8_t left_by;
    bool mirrored;
} Segment;

// This is the fold that a snake carries, until it fires it.
typedef struct {
    bool present;
    Topology to;
} HeldFold;

typedef struct {
    bool alive;
    bool boosting;
    // This is the player's turn for the coming tick. The tick clears it.
    Turn turn;
    // This is the last turn that was not ignored, which decides the way to slide.
    Turn slide_side;
    // These are extra steps since the snake last paid for boosting.
    int boost_steps;
    // Segments are numbered from the first that the snake had. A number never moves to another.
    int first_number;
    int head_number;
    int cell_count;
    // This is how many more segments lie on the tail's cell.
    int doubled;
    Segment *ring;
    int ring_capacity;
    HeldFold held;
} Snake;

static inline int snake_length(const Snake *snake) {
    return snake->cell_count + snake->doubled;
}

static inline int snake_tail_number(const Snake *snake) {
    return snake->head_number - snake->cell_count + 1;
}

static inline int snake_oldest_number(const Snake *snake) {
    int remembered = snake_tail_number(snake) - SNAKE_REMEMBERED_SEGMENTS;
    return remembered > snake->first_number ? remembered : snake->first_number;
}

static inline Segment snake_segment(const Snake *snake, int number) {
    return snake->ring[number & (snake->ring_capacity - 1)];
}

static inline Segment snake_head(const Snake *snake) {
    return snake_segment(snake, snake->head_number);
}

// This returns the cell of the second segment. A coiled snake's neck lies under its head.
static inline Cell snake_neck(const Snake *snake) {
    int number = snake->cell_count > 1 ? snake->head_number - 1 : snake->head_number;
    return snake_segment(snake, number).cell;
}

static inline Side turned_heading(Segment head, Turn turn) {
    if (turn == TURN_NONE) {
        return head.left_by;
    }
    return side_rotated(head.left_by, (turn == TURN_RIGHT) != head.mirrored ? 1 : -1);
}

static inline Turn turn_opposite(Turn turn) {
    return turn == TURN_LEFT ? TURN_RIGHT : TURN_LEFT;
}
