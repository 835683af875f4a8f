#include "system/log_queue.h"

#include "base/alloc.h"
#include "base/bytes.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { FLUSH_SECONDS = 2 };

struct LogQueue {
    FILE *destination;
    pthread_t thread;
    // Guards everything below.
    pthread_mutex_t lock;
    pthread_cond_t changed;
    LogStyle style;
    Bytes waiting;
    long dropped;
    bool stopping;
};

// The stream is line-buffered, so each call brings one whole line.
static ssize_t enqueue(void *cookie, const char *line, size_t size) {
    LogQueue *queue = cookie;
    pthread_mutex_lock(&queue->lock);
    if (queue->dropped || queue->waiting.size + size > LOG_QUEUE_MOST_BYTES) {
        queue->dropped++;
    } else {
        log_style_apply(queue->style, line, size - 1, &queue->waiting);
    }
    pthread_cond_signal(&queue->changed);
    pthread_mutex_unlock(&queue->lock);
    return (ssize_t)size;
}

static void *pass_lines_on(void *argument) {
    LogQueue *queue = argument;
    pthread_mutex_lock(&queue->lock);
    while (queue->waiting.size > 0 || !queue->stopping) {
        if (queue->waiting.size == 0) {
            pthread_cond_wait(&queue->changed, &queue->lock);
            continue;
        }
        Bytes lines = queue->waiting;
        if (queue->dropped) {
            char line[96];
            int size = snprintf(line, sizeof line,
                                "warning: %ld log lines were dropped, as nothing read them",
                                queue->dropped);
            log_style_apply(queue->style, line, (size_t)size, &lines);
        }
        queue->waiting = (Bytes){0};
        queue->dropped = 0;
        pthread_mutex_unlock(&queue->lock);
        fwrite(lines.data, 1, lines.size, queue->destination);
        bytes_free(&lines);
        pthread_mutex_lock(&queue->lock);
    }
    pthread_mutex_unlock(&queue->lock);
    return NULL;
}

LogQueue *log_queue_start(LogStyle style) {
    LogQueue *queue = alloc_zeroed(1, sizeof *queue);
    queue->destination = stderr;
    queue->style = style;
    pthread_mutex_init(&queue->lock, NULL);
    pthread_cond_init(&queue->changed, NULL);
    FILE *front = fopencookie(queue, "w", (cookie_io_functions_t){.write = enqueue});
    if (!front || pthread_create(&queue->thread, NULL, pass_lines_on, queue) != 0) {
        abort();
    }
    setvbuf(front, NULL, _IOLBF, 0);
    stderr = front;
    return queue;
}

void log_queue_restyle(LogQueue *queue, LogStyle style) {
    pthread_mutex_lock(&queue->lock);
    queue->style = style;
    pthread_mutex_unlock(&queue->lock);
}

void log_queue_stop(LogQueue *queue) {
    fclose(stderr);
    stderr = queue->destination;
    pthread_mutex_lock(&queue->lock);
    queue->stopping = true;
    pthread_cond_signal(&queue->changed);
    pthread_mutex_unlock(&queue->lock);
    struct timespec deadline;
    clock_gettime(CLOCK_REALTIME, &deadline);
    deadline.tv_sec += FLUSH_SECONDS;
    // A thread that is stuck keeps the queue until the process ends.
    if (pthread_timedjoin_np(queue->thread, NULL, &deadline) == 0) {
        pthread_cond_destroy(&queue->changed);
        pthread_mutex_destroy(&queue->lock);
        free(queue);
    }
}
