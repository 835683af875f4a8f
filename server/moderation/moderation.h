// Carrying out kicks, bans and mutes, whether the operator gives them or a moderator.
#pragma once

#include "clients/client_table.h"
#include "moderation/access.h"
#include "moderation/sanctions.h"

typedef struct {
    // These are borrowed. There are sanctions of each SanctionKind.
    ClientTable *clients;
    Store *store;
    Sanctions *sanctions;
    // Owned.
    Access access;
} Moderation;

// Takes over the lists, and sends away whoever they no longer allow.
void moderation_set_access(Moderation *moderation, Access *access, Nanos now);
// Checks the bans, and the list of keys that may join.
bool moderation_check_allowed(const Moderation *moderation, const Member *member, Notice *refusal);
// The one in force, or NULL.
const Sanction *moderation_find_mute(const Moderation *moderation, const Member *member);

// Brings the member's `muted_until_unix` up to date.
void moderation_note_mute(const Moderation *moderation, Member *member);
// Passes a member's line on to their room, unless they are muted or too fast.
void moderation_take_chat(Moderation *moderation, Member *member, const char *text, Nanos now);

// Frees their kept seats too. Returns how many players and seats that came to.
int moderation_disconnect(Moderation *moderation, const SanctionTarget *target, Notice notice,
                          Nanos now);
// Ends their connections to the room, and keeps them out of it.
void moderation_remove_from_room(Moderation *moderation, Room *room, Barred barred, Notice notice,
                                 Nanos now);
// Stops its round, sends its members away and closes it.
void moderation_close_room(Moderation *moderation, Room *room, Notice notice, Nanos now);
// For an erasure. Returns whether they were connected.
bool moderation_forget(Moderation *moderation, const Key *key, Nanos now);

// These two neither log nor save. The first returns false when the list is full, and the second if
// there was nothing to lift.
bool moderation_enforce(Moderation *moderation, SanctionKind kind, const Sanction *sanction,
                        Nanos now);
bool moderation_stop_enforcing(Moderation *moderation, SanctionKind kind,
                               const SanctionTarget *target);
// `moderator` is NULL for the operator. Each logs the act, and fills in what the caller
// must give to the store. The first returns false when the list is full, and the second if there
// was nothing to lift.
bool moderation_impose(Moderation *moderation, const Member *moderator, SanctionKind kind,
                       const Sanction *sanction, Nanos now, SaveSanction *save);
bool moderation_lift(Moderation *moderation, const Member *moderator, SanctionKind kind,
                     const SanctionTarget *target, SanctionChange *change);
// Who acted, for the log.
Text moderation_actor(const Member *moderator);
