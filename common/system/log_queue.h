// This puts a queue and a thread between `stderr` and the file behind it, so that a reader who
// stops reading stops nothing else.
#pragma once

#include "system/log.h"

// Lines that would take the queue past this are dropped, and then counted in the log.
enum { LOG_QUEUE_MOST_BYTES = 1 << 20 };

typedef struct LogQueue LogQueue;

// Call both while no other thread is running.
LogQueue *log_queue_start(LogStyle style);
// This gives the reader two seconds to take what is left. Afterwards nothing may be logged.
void log_queue_stop(LogQueue *queue);

void log_queue_restyle(LogQueue *queue, LogStyle style);
