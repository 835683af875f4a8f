// Keeping one client's copy of a match current: the map, a snapshot, and then frames, each sent no
// faster than the client takes it. It also takes in the client's input, which acknowledges them.
#pragma once

#include "rooms/room.h"

// A late intent arrived after the tick that it was meant for.
typedef struct {
    int64_t received;
    int64_t late;
} IntentCounts;

// Starts as {0}.
typedef struct {
    // The document being sent, if any: the server's map, or `snapshot`.
    const Bytes *document;
    DocumentKind document_kind;
    size_t document_sent;
    Bytes snapshot;
    // What is left to send of the player's record, the room's description and the daily results.
    // Their pieces may go between those of a document.
    Bytes record;
    Bytes room;
    Bytes daily;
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
} ClientStream;

void client_stream_free(ClientStream *stream);

// `map_text` must outlive the stream.
void client_stream_start_map(ClientStream *stream, const Bytes *map_text);
void client_stream_start_record(ClientStream *stream, const char *json);
void client_stream_start_daily(ClientStream *stream, const char *json);
// Sends no more frames, nor the rest of any snapshot, until the next snapshot.
void client_stream_interrupt(ClientStream *stream);
// Sends a new snapshot of the same map as soon as it can.
void client_stream_restart(ClientStream *stream);
// Sends as much more of the current document as the connection has room for.
void client_stream_send_pieces(ClientStream *stream, const Member *member);
// Call straight after the arena's tick, which was due at `tick_time`.
void client_stream_send_tick(ClientStream *stream, const Member *member, Nanos tick_time);

void client_stream_take_input(ClientStream *stream, const Member *member, const Input *input,
                              Nanos now, IntentCounts *counts);
