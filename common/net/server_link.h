// A link says where a server is, as a player typed or pasted it: HOST, HOST:PORT, or a link to its
// page.
#pragma once

#include "base/error.h"
#include "system/text.h"

enum { LINK_PART_CAPACITY = 256 };

typedef struct {
    // It is a link, and so is reached by WebSocket alone.
    bool is_url;
    bool is_secure;
    // An IPv6 address has no brackets.
    char host[LINK_PART_CAPACITY];
    int port;
    // Both are empty unless it is a link. The second is what follows the #.
    char path[LINK_PART_CAPACITY];
    char fragment[LINK_PART_CAPACITY];
    // Whoever dials sets this to refuse a host that is on this machine or a private network.
    bool must_be_public;
} ServerLink;

// A link's port defaults to its scheme's, and any other's to `default_port`.
bool server_link_parse(const char *typed, int default_port, ServerLink *link, Error *error);
// This returns HOST:PORT, as in a URL.
Text server_link_authority(const ServerLink *link);
// The URL has no fragment. `scheme` is "http" or "ws", and gets an s if the link is secure.
Text server_link_url(const ServerLink *link, const char *scheme);
