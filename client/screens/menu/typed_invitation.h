// Reads what a friend has sent, whichever field it was put in.
#pragma once

#include "connection/connection.h"

// At most one of the two is filled.
typedef struct {
    // A room's code that came with no server.
    char code[CODE_CAPACITY];
    // An address or a link, with any code after its #.
    ServerText server;
} TypedInvitation;

// A link may have other words round it, as when a whole message is pasted.
TypedInvitation typed_invitation_read(const char *typed);
