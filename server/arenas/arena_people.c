#include "arenas/arena_people.h"

#include "base/alloc.h"

#include <stdlib.h>
#include <string.h>

void arena_people_free(ArenaPeople *people) {
    free(people->lines);
    free(people->barred);
}

void arena_people_note_line(ArenaPeople *people, const SpokenLine *line) {
    if (people->line_count == MOST_REPORTED_LINES) {
        memmove(people->lines, people->lines + 1, (size_t)--people->line_count * sizeof *line);
    }
    people->lines =
        alloc_reserve(people->lines, &people->line_capacity, people->line_count + 1, sizeof *line);
    people->lines[people->line_count++] = *line;
}

void arena_people_forget_lines(ArenaPeople *people, const Key *key) {
    int kept = 0;
    for (int i = 0; i < people->line_count; i++) {
        if (!key_equals(&people->lines[i].key, key)) {
            people->lines[kept++] = people->lines[i];
        }
    }
    people->line_count = kept;
}

void arena_people_bar(ArenaPeople *people, Barred barred) {
    if (people->barred_count == MOST_BARRED) {
        memmove(people->barred, people->barred + 1, (size_t)--people->barred_count * sizeof barred);
    }
    people->barred = alloc_reserve(people->barred, &people->barred_capacity,
                                   people->barred_count + 1, sizeof barred);
    people->barred[people->barred_count++] = barred;
}

bool arena_people_bars(const ArenaPeople *people, const Key *key, Host address) {
    for (int i = 0; i < people->barred_count; i++) {
        const Barred *barred = &people->barred[i];
        if (key_equals(&barred->key, key) ||
            (barred->by_address &&
             host_equals(host_subscriber(barred->address), host_subscriber(address)))) {
            return true;
        }
    }
    return false;
}
