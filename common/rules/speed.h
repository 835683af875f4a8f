// How fast an arena ticks. The rules count only ticks, so they are the same at every speed.
#pragma once

// The numbers are part of the protocol.
typedef enum { SPEED_NORMAL, SPEED_FAST, SPEED_RELAXED } Speed;
enum { SPEED_COUNT = SPEED_RELAXED + 1 };
// Ends with NULL.
extern const char *const SPEED_NAMES[];

int speed_ticks_per_second(Speed speed);
// As a multiple of the normal speed.
float speed_pace(Speed speed);
