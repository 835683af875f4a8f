// Flags, settings and maps all choose one of a list of words. A list ends with NULL, and "" in it
// stands for a number that cannot be chosen.
#pragma once

#include "system/text.h"

// This returns the word's index, or -1. Case does not matter.
int words_find(const char *const *words, const char *word);
// This puts commas between the words.
Text words_join(const char *const *words);
