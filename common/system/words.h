// Choosing one of a list of words, as flags, settings and maps all do. A list ends with NULL, and
// "" in it stands for a number that cannot be chosen.
#pragma once

#include "system/text.h"

// Its index, or -1. Case does not matter.
int words_find(const char *const *words, const char *word);
// With commas between them.
Text words_join(const char *const *words);
