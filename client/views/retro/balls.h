// The retro view's snakes: strings of balls, filed under each cell that they may reach into.
#pragma once

#include "scene/scene.h"

typedef struct {
    vec2s centre;
    vec2s direction;
    float radius;
    bool head;
    // It belongs to the followed snake.
    bool own;
    bool banded;
    // Of the balls that a fold would cut off, every second one is dark.
    bool dark;
    // This is the next ball in the same cell, or -1.
    int next;
} Ball;

// Starts as {0}.
typedef struct {
    Ball *items;
    int count;
    int capacity;
    CellSet filled;
    int *first_of_cell;
} Balls;

// It is always given the same map.
void balls_gather(Balls *balls, const Scene *scene);
void balls_free(Balls *balls);

static inline int balls_first_in(const Balls *balls, Cell cell) {
    return cell_set_has(&balls->filled, cell) ? balls->first_of_cell[cell] : -1;
}
