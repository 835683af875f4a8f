// Keeping one client's copy of a match current: the map, a snapshot, and then frames, each sent no
// faster than the client takes it. It also takes in the client's input, which acknowledges them.
#pragma once

#include "net/transport.h"
#include "server/arena.h"
#include "server/counters.h"

// Where messages to one client go. Borrows both pointers.
typedef struct {
    Transport *transport;
    int peer;
    Bytes *scratch;
} Outlet;

// Starts as {0}.
typedef struct {
    // The document being sent, if any: the server's map, or `snapshot`.
    const Bytes *document;
    DocumentKind document_kind;
    size_t document_sent;
    Bytes snapshot;
    // What is left to send of the player's record, whose pieces may go between those of a document.
    Bytes record;
    bool wants_snapshot;
    bool streaming;
    Nanos next_snapshot_allowed;
    int64_t acknowledged;
    int intents_received;
    // As of the last FRAMES.
    int intents_reported;
    bool skips_quiet_ticks;
    bool has_stamp;
    uint16_t stamp;
    Nanos stamp_arrived;
} Feed;

void feed_free(Feed *feed);
void outlet_send(Outlet outlet, const Message *message);

// `map_text` must outlive the feed.
void feed_start_map(Feed *feed, const Bytes *map_text);
void feed_start_record(Feed *feed, const char *json);
// Sends no more frames, nor the rest of any snapshot, until the next snapshot.
void feed_interrupt(Feed *feed);
// Sends as much more of the current document as the connection has room for.
void feed_send_pieces(Feed *feed, Outlet outlet);
// Call straight after the arena's tick, which was due at `tick_time`.
void feed_send_tick(Feed *feed, Outlet outlet, const Arena *arena, int seat, Nanos tick_time);

void feed_take_input(Feed *feed, const Input *input, Arena *arena, int seat, Nanos now,
                     Counters *counters);
