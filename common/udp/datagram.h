// This looks inside a datagram before ENet gets it.
#pragma once

#include "protocol/messages.h"

// This is ENet's default MTU, which every honest peer keeps to.
enum { DATAGRAM_MOST_BYTES = 1400 };

typedef enum { DATAGRAM_REFUSED, DATAGRAM_CONNECT, DATAGRAM_FOR_PEER } DatagramKind;

// This refuses what is malformed, and what no Snakefold peer sends but ENet would spend memory on:
// fragments, and long runs of commands. It sets `peer` for DATAGRAM_FOR_PEER.
DatagramKind datagram_classify(Payload datagram, int *peer);
