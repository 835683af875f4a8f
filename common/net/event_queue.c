#include "net/event_queue.h"

#include <string.h>

void event_queue_add(EventQueue *queue, const PeerEvent *event) {
    PeerEvent copy = *event;
    if (event->cause) {
        copy.payload = (Payload){(const uint8_t *)event->cause, strlen(event->cause) + 1};
    }
    bytes_append(&queue->waiting, &copy, sizeof copy);
    bytes_append(&queue->waiting, copy.payload.data, copy.payload.size);
}

bool event_queue_take(EventQueue *queue, PeerEvent *event) {
    if (queue->taken == queue->waiting.size) {
        event_queue_clear(queue);
        return false;
    }
    // A queue that never empties must not grow for ever.
    if (queue->taken > queue->waiting.size / 2) {
        bytes_drop_front(&queue->waiting, queue->taken);
        queue->taken = 0;
    }
    const uint8_t *next = queue->waiting.data + queue->taken;
    memcpy(event, next, sizeof *event);
    queue->taken += sizeof *event + event->payload.size;
    queue->last.size = 0;
    bytes_append(&queue->last, next + sizeof *event, event->payload.size);
    event->payload.data = queue->last.data;
    if (event->cause) {
        event->cause = (const char *)queue->last.data;
    }
    return true;
}

void event_queue_clear(EventQueue *queue) {
    queue->taken = queue->waiting.size = 0;
}

void event_queue_free(EventQueue *queue) {
    bytes_free(&queue->waiting);
    bytes_free(&queue->last);
}
