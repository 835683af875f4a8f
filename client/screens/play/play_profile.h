// Keeps the player's name, colour and skin in the room the same as in their settings.
#pragma once

#include "play/play_state.h"

// A server keeps every name that it is given for its owner, so none is sent while it is typed.
void play_profile_update(PlayScreen *play, bool is_typing_name, Nanos now);
// If the notice answers a change of name, the settings get the name that the player then has.
void play_profile_note_notice(PlayScreen *play, const Notice *notice);
// Whether the player has been invited to a friend's lobby, and has yet to choose a name.
bool play_profile_needs_name(const PlayScreen *play);
