// What an arena remembers of its people: what they said lately, and who was sent away.
#pragma once

#include "net/host.h"
#include "store/store_request.h"

enum { MOST_BARRED = 256 };

typedef struct {
    Key key;
    bool by_address;
    Host address;
} Barred;

// Starts as {0}. Each list is oldest first, and drops its oldest when it is full.
typedef struct {
    SpokenLine *lines;
    int line_count;
    int line_capacity;
    Barred *barred;
    int barred_count;
    int barred_capacity;
    Nanos announcements_paid_until;
} ArenaPeople;

void arena_people_free(ArenaPeople *people);

void arena_people_note_line(ArenaPeople *people, const SpokenLine *line);
void arena_people_forget_lines(ArenaPeople *people, const Key *key);

void arena_people_bar(ArenaPeople *people, Barred barred);
bool arena_people_bars(const ArenaPeople *people, const Key *key, Host address);
