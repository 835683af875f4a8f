// This joins two listening transports into one, so that a server can have clients of both kinds.
#pragma once

#include "net/transport.h"

// This takes over both. The second one's peers are numbered after the first one's.
Transport *joined_transport(Transport *first, Transport *second);
