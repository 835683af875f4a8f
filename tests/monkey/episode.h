// One run of the game by a new player, from its start until it quits.
#pragma once

#include "reached.h"

typedef struct {
    int seed;
    // This many follow each errand.
    int actions;
    // Otherwise Mesa checks each call, but draws nothing, which is many times quicker.
    bool draws;
    bool is_verbose;
    // This is where to save the picture that has a fault, or NULL.
    const char *screenshot;
} Episode;

// Call it in a process of its own, in the sandbox. It exits at the first fault.
void episode_run(const Episode *episode, Reached *reached);
