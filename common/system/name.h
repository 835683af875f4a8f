// This decides how players' names are shown, and when two would pass for each other.
#pragma once

#include "base/error.h"

#include <stddef.h>

enum { NAME_MOST_CHARACTERS = 32, NAME_SKELETON_CAPACITY = 256 };

// This composes accents, and drops blanks at the ends and repeated ones. It fails with a sentence.
bool name_tidy(const char *typed, char *name, size_t capacity, Error *error);

// This returns whether a line of up to 500 bytes has more marks on one letter than a name may.
bool name_piles_marks(const char *text);

// A skeleton is what is left of a tidy name without case, width, blanks, invisible characters and
// accents, and with letters that look Latin made so. Names with one skeleton are one name.
void name_skeleton(const char *name, char skeleton[NAME_SKELETON_CAPACITY]);
bool names_match(const char *first, const char *second);
