// Reports, and what moderators do about them. The caller's rights have been checked. A command that
// fails returns false, with what to tell them.
#pragma once

#include "moderation/moderation.h"
#include "rooms/command_call.h"

bool moderator_command_report(Moderation *moderation, const CommandCall *call, Notice *refusal);
bool moderator_command_report_map(Moderation *moderation, const CommandCall *call, Notice *refusal);
void moderator_command_list_reports(Moderation *moderation, const CommandCall *call);
// A host's kick keeps the player out of the room. A moderator's is from the server, and they can
// come back.
bool moderator_command_kick(Moderation *moderation, const CommandCall *call, Notice *refusal);
bool moderator_command_impose(Moderation *moderation, const CommandCall *call, SanctionKind kind,
                              Notice *refusal);
bool moderator_command_lift(Moderation *moderation, const CommandCall *call, SanctionKind kind,
                            Notice *refusal);

// For what the database has answered to those commands, if the request is one of theirs.
void moderator_commands_take_reply(Moderation *moderation, const Member *caller,
                                   const StoreRequest *done);
