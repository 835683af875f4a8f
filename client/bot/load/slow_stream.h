// A client's transport made to behave as TCP does on a bad link: late, but whole and in order.
#pragma once

#include "load/bad_link.h"
#include "net/transport.h"

// Takes over `inner`. Poll it every few milliseconds.
Transport *slow_stream(Transport *inner, LinkFaults faults, uint64_t seed);
