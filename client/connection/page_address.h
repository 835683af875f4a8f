// This works out where a server has its page for browsers.
#pragma once

#include "session/room_description.h"
#include "system/text.h"

// `server` is HOST or HOST:PORT, or a link. `room` may be NULL. The result has no fragment, and is
// empty if the server has no page.
Text page_address_of(const RoomDescription *room, const char *server);
