// This is what a player types in the chat box: a line of chat, or a command that starts with a
// slash.
#pragma once

#include "session/session.h"

// This sends it, or carries it out if it is the game's own. What goes wrong is said in the log.
void typed_line_submit(Session *session, ChatLog *log, const char *line, Nanos now);
