#include "reached.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

Reached *reached_create(void) {
    Reached *reached =
        mmap(NULL, sizeof *reached, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (reached == MAP_FAILED) {
        abort();
    }
    return reached;
}

// Returns `count` for a new name.
static int place_of(const Reached *reached, const char *name) {
    int place = 0;
    while (place < reached->count && strcmp(reached->all[place].name, name) != 0) {
        place++;
    }
    return place;
}

void reached_note(Reached *reached, const char *kind, const char *name) {
    Tallied fresh = {.last_episode = -1};
    snprintf(fresh.name, sizeof fresh.name, "%s: %s", kind, name);
    int place = place_of(reached, fresh.name);
    if (place == MOST_TALLIED) {
        return;
    }
    if (place == reached->count) {
        reached->all[reached->count++] = fresh;
    }
    Tallied *tallied = &reached->all[place];
    if (tallied->last_episode != reached->episode) {
        tallied->episodes++;
        tallied->visits++;
    } else if (tallied->last_frame < reached->frame - 1) {
        tallied->visits++;
    }
    tallied->last_episode = reached->episode;
    tallied->last_frame = reached->frame;
}

bool reached_has(const Reached *reached, const char *name) {
    return place_of(reached, name) < reached->count;
}

static int compare_names(const void *first, const void *second) {
    return strcmp(((const Tallied *)first)->name, ((const Tallied *)second)->name);
}

void reached_print(Reached *reached) {
    qsort(reached->all, (size_t)reached->count, sizeof *reached->all, compare_names);
    printf("\n%8s %8s\n", "Episodes", "Visits");
    for (const Tallied *row = reached->all; row < reached->all + reached->count; row++) {
        printf("%8d %8d  %s\n", row->episodes, row->visits, row->name);
    }
}
