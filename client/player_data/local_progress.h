// This takes a player's quests, totals and bests out of the database of local play, and merges them
// into another.
#pragma once

#include "base/error.h"
#include "net/keys.h"

#include <jansson.h>

// `progress` is NULL if the player has none. The caller frees it.
bool local_progress_export(const Key *player, json_t **progress, Error *error);
// This gives four objects, or NULL: `quests` by their ids, `scores` by the keys of the table of
// bests, the ids that own `titles`, and the best scores in past `rounds`, by "MODE TITLE".
bool local_progress_read_bests(const Key *player, json_t **bests, Error *error);
// This adds whatever the player lacks, so a second import of the same progress changes nothing.
// It takes NULL too. After a failure nothing has changed.
bool local_progress_import(const Key *player, const char *name, const json_t *progress,
                           Error *error);
// This gives all that `from` has, and their names, to `to`.
bool local_progress_hand_over(const Key *from, const Key *to, const char *name, Error *error);
