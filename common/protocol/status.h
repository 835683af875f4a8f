// The status query and its answer are single datagrams, outside ENet and unencrypted.
#pragma once

#include "protocol/messages.h"

// A query is padded to this, and no answer is longer, so a forged query gains its sender nothing.
enum { STATUS_QUERY_BYTES = 400 };

typedef struct {
    // This is random for each run of a server, so that one seen by two routes is listed once.
    uint32_t instance;
    // This is the protocol's version.
    int version;
    int players;
    int max_players;
    bool needs_password;
    char name[NAME_CAPACITY];
    char map[MAP_NAME_CAPACITY];
    // This has a bit for each Mode that it offers, or 0 if it speaks another version.
    int modes;
} ServerStatus;

// The token is the asker's own, and comes back in the answer.
void status_encode_query(uint32_t token, Bytes *out);
bool status_decode_query(Payload datagram, uint32_t *token);
void status_encode_answer(uint32_t token, const ServerStatus *status, Bytes *out);
bool status_decode_answer(Payload datagram, uint32_t *token, ServerStatus *status);
