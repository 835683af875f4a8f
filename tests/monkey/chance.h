// Random choices, words and settings.
#pragma once

#include "base/alloc.h"
#include "base/numbers.h"
#include "config/setting.h"
#include "system/text.h"

#define PICK(random, array) (array)[random_below((random), COUNT_OF(array))]

// The only name that leads to the monkey's server.
#define SERVER_HOST "orchard"
#define SERVER_PASSWORD "secret"

static inline bool one_in(Random *random, int times) {
    return random_below(random, times) == 0;
}

static inline float random_share(Random *random) {
    return (float)random_below(random, 1001) / 1000;
}

// The ends of the range come far more often than the numbers between them.
int random_number(Random *random, int low, int high);
const char *random_name(Random *random);
const char *random_map(Random *random);
// A line of chat, an address, or something that is hard to show.
Text random_words(Random *random);
// A command, which may well be wrong.
Text random_command(Random *random);
// Gives the setting a value by its kind, or leaves it.
void randomise_setting(Random *random, const Setting *setting);
