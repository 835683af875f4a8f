// This plays an arena's stream of frames, from packets that overlap and may come in any order.
#pragma once

#include "protocol/messages.h"
#include "replay/replica.h"
#include "session/prediction.h"

typedef struct {
    // This is how much of the stream has come, and the part of that which is not yet a whole frame.
    int64_t position;
    Bytes unplayed;
} StreamReader;

typedef struct {
    // This returns the prediction that is to be told where a seat's turns really happened, or NULL.
    Prediction *(*prediction_at)(void *seats, int seat);
    void *seats;
    // It may be NULL.
    void (*on_tick)(void *context, const Replica *replica);
    void *context;
} StreamListeners;

// This returns the part of the packet that carries a stream on from `position`, which it moves to
// the end.
Payload stream_take_unread(const Frames *frames, int64_t *position);

void stream_reader_restart(StreamReader *reader, int64_t position);
// This returns false when the match no longer follows the server's.
bool stream_reader_play(StreamReader *reader, const Frames *frames, Replica *replica,
                        const StreamListeners *listeners);
