// The lobby's chat: a list that scrolls, and the field under it.
#pragma once

#include "menu/menu.h"

// Starts as {0}.
typedef struct {
    char draft[CHAT_CAPACITY];
    // This is how far the list is scrolled back from the latest line.
    float scroll_back;
} LobbyChat;

// Cuts what it needs off the top of the space, and reaches the foot of the card where there is
// room, unless that would make the list taller than `most_height`.
void lobby_chat_run(Menu *menu, LobbyChat *chat, Box *space, float most_height);
