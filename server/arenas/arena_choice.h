// Which arena a player goes to, and opening one if need be.
#pragma once

#include "arenas/arena_manager.h"

enum { MOST_PRIVATE_ARENAS = 64 };

typedef struct {
    const Hello *hello;
    const Key *key;
    Host address;
    int rating;
} Applicant;

Mode arena_choice_mode(const ArenaManager *arenas, const Hello *hello);
// Case, blanks and dashes in what was typed do not matter.
void arena_choice_tidy_code(const char *typed, char code[CODE_CAPACITY]);
// How well a public arena with a free seat would do: the higher the better, and negative for not at
// all.
int arena_choice_appeal(Mode mode, int players, int their_rating, int own_rating);
// The map that a new arena for the hello would start on, or NULL.
LoadedMap *arena_choice_first_map(const ArenaManager *arenas, const Hello *hello);
// Whether it is of the kind that the hello asks for, full or not.
bool arena_choice_suits(const ArenaManager *arenas, const Arena *arena, const Hello *hello);
// The open arena that they would go to, or NULL.
Arena *arena_choice_find(const ArenaManager *arenas, Applicant applicant);
// Finds or opens an arena that has room, and that the client can follow. Otherwise returns NULL,
// with what to tell it.
Arena *arena_choice_make(ArenaManager *arenas, Applicant applicant, Nanos now, Disconnect *refusal);
