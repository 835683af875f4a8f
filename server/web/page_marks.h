// index.html is built for a static host. This changes what differs when a game server sends it.
#pragma once

#include "base/bytes.h"

// The page is told that it has a server, and its picture gets a whole address if `public_url` is a
// link.
void page_marks_fill_in(Bytes *page, const char *public_url);
