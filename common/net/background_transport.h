// Serves a client's transport on a thread of its own, so that the connection lives however rarely
// its owner polls.
//
// A new connection is reported at once, and what is sent on it waits until it is really made. That
// way no step of logging in has to wait for the owner. Closing drops what has not yet been sent.
#pragma once

#include "net/transport.h"

// This takes over `inner`. A copy of `keep_alive` is sent whenever the owner has been quiet for a
// while. An owner who `needs_handshake_hash` hears of a connection only once it is really made.
Transport *background_transport(Transport *inner, const Bytes *keep_alive,
                                bool needs_handshake_hash);
