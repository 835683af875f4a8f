// Kicks, bans and mutes, whether the operator gives them or a moderator.
#pragma once

#include "clients/client_table.h"

// Returns how many it reached. Without a reason to disconnect they are only told the sentence.
int moderation_reach(ClientTable *clients, const SanctionTarget *target, DisconnectReason reason,
                     const char *sentence, Nanos now);
// Ends their connections to the arena, and keeps them out of it.
void moderation_remove(ClientTable *clients, Arena *arena, Barred barred, const char *sentence,
                       Nanos now);

// It is neither logged nor saved. Returns false when the list is full.
bool moderation_enforce(ClientTable *clients, SanctionKind kind, const Sanction *sanction,
                        Nanos now);
// For an erasure. Returns whether they were connected.
bool moderation_forget(ClientTable *clients, const Key *key, Nanos now);

// `moderator` is NULL for the operator. Each logs the act, and fills in what the caller must give
// to the store. That should have the player's name already, if one is known.
bool moderation_impose(ClientTable *clients, const Client *moderator, SanctionKind kind,
                       const Sanction *sanction, Nanos now, SaveSanction *save, Error *error);
// Returns false if there was none.
bool moderation_lift(ClientTable *clients, const Client *moderator, SanctionKind kind,
                     const SanctionTarget *target, SanctionChange *save);

Path moderation_actor(const Client *moderator);
