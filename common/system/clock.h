// This reads the monotonic clock, and waits on it for a request to stop.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <time.h>

typedef int64_t Nanos;

#define MILLISECOND ((Nanos)1000000)
#define SECOND ((Nanos)1000000000)

Nanos clock_now(void);
struct timespec clock_timespec(Nanos time);

// This makes SIGINT, SIGTERM and SIGHUP wait for clock_sleep_until. Call it before starting any
// thread.
void clock_hold_stop_signals(void);

// This returns false, at once, when a held signal asks the program to stop.
bool clock_sleep_until(Nanos deadline);

// This is for a program that hears of signals some other way.
void clock_sleep_roughly_until(Nanos deadline);
