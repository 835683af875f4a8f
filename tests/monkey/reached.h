// How often each page and state was reached, over all the episodes of a run.
#pragma once

#include <stdbool.h>

enum { MOST_TALLIED = 256 };

typedef struct {
    char name[64];
    int visits;
    int episodes;
    int last_episode;
    long last_frame;
} Tallied;

typedef struct {
    Tallied all[MOST_TALLIED];
    int count;
    // The run counts these.
    int episode;
    long frame;
} Reached;

// Processes that are forked later share it.
Reached *reached_create(void);
// Frames that follow each other are one visit.
void reached_note(Reached *reached, const char *kind, const char *name);
// The name is as it is printed, such as "page: Title".
bool reached_has(const Reached *reached, const char *name);
void reached_print(Reached *reached);
