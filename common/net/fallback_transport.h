// This client's transport tries a second way to the server when the first does not get through.
#pragma once

#include "net/transport.h"

// This takes over both. Whichever connects is used, and is tried first the next time.
Transport *fallback_transport(Transport *first, Transport *second);
