#include "rules/frame.h"

#include "base/alloc.h"

#include <stdlib.h>

void frame_add(Frame *frame, const Event *event) {
    frame->events = alloc_reserve(frame->events, &frame->capacity, frame->count + 1, sizeof(Event));
    frame->events[frame->count++] = *event;
}

void frame_free(Frame *frame) {
    free(frame->events);
    *frame = (Frame){0};
}
