// A player's identity is their key, with what goes with it: the achievements that they have earned,
// and whether they are new. It can be taken to another machine.
#pragma once

#include "base/bytes.h"
#include "base/error.h"
#include "net/keys.h"
#include "player_data/preferences.h"
#include "rules/achievement_watch.h"

// Achievements earned on any server unlock skins on all of them. There are none if the file is
// missing.
bool earned_load(AchievementSet *earned, Error *error);
// The file only grows, so that two windows lose nothing of each other's.
bool earned_add(AchievementSet fresh, Error *error);

// This reads that file, or an exported identity. It takes every line of achievements in the text.
AchievementSet earned_parse(const char *text);

// A newcomer has the first game still to play. The mark is a file that is made along with the
// player's key, so someone who brought their key with them has none.
bool newcomer_is_marked(void);
// It is no fault if there is no mark.
bool newcomer_clear(Error *error);

bool identity_load(KeyPair *keys, Error *error);
// A name belongs to the first key that uses it, so no two players can share a default.
void identity_name(const KeyPair *keys, const Preferences *preferences, char name[NAME_CAPACITY]);

enum { IDENTITY_MOST_BYTES = 64 << 20 };

// This writes the key, the name, the achievements, the settings, the local progress and the maps,
// for the owner's eyes only. It refuses to overwrite a file. If the local progress cannot be read,
// it writes the rest, and fails.
bool identity_export(const char *path, const KeyPair *keys, const Preferences *preferences,
                     Error *error);
// This takes the file's key and name, and merges the rest with what is here. The identity that it
// replaces is kept beside the new one. It saves the preferences too.
bool identity_import(const char *path, KeyPair *keys, Preferences *preferences, Error *error);
// This returns where an import keeps the identity that had this public key.
Path identity_replaced_path(const Key *key);
