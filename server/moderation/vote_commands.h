// Votes to remove a player or choose the next map. The voter's rights have been checked. Each
// command returns false with what to tell them.
#pragma once

#include "moderation/moderation.h"
#include "rooms/command_call.h"

bool vote_command_start(Moderation *moderation, const CommandCall *call, Notice *refusal);
bool vote_command_cast(Moderation *moderation, const CommandCall *call, VoteChoice choice,
                       Notice *refusal);
// Ends those that have run out of time, or that someone's leaving has decided.
void votes_finish_due(Moderation *moderation, Nanos now);
