// The player's key, and taking it to another machine.
#pragma once

#include "net/keys.h"
#include "player_data/preferences.h"

bool identity_load(KeyPair *keys, Error *error);
// A name belongs to the first key that uses it, so no two players can share a default.
void identity_name(const KeyPair *keys, const Preferences *preferences, char name[NAME_CAPACITY]);

// Writes the key and the name, for the owner's eyes only. Refuses to overwrite a file.
bool identity_export(const char *path, const KeyPair *keys, const Preferences *preferences,
                     Error *error);
// The key that it replaces is kept beside the new one. Saves the preferences too.
bool identity_import(const char *path, KeyPair *keys, Preferences *preferences, Error *error);
// Where an import keeps the identity that had this public key.
Path identity_replaced_path(const Key *key);
