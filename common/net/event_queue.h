// This queue keeps events for later, with copies of what they point to.
#pragma once

#include "net/transport.h"

// This starts as {0}.
typedef struct {
    Bytes waiting;
    size_t taken;
    // This is what the last event that was taken points to.
    Bytes last;
} EventQueue;

void event_queue_add(EventQueue *queue, const PeerEvent *event);
// What the event points to is good until the next take.
bool event_queue_take(EventQueue *queue, PeerEvent *event);
void event_queue_clear(EventQueue *queue);
void event_queue_free(EventQueue *queue);
