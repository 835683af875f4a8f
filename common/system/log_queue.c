#include "system/log_queue.h"

#include "base/alloc.h"
#include "base/bytes.h"

#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { FLUSH_SECONDS = 2 };

struct LogQueue {
    FILE *destination;
    pthread_t thread;
    // This guards everything below.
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

// This takes back the start of a line that did not fit in a file. It returns the lines that were
// not written.
static long give_up(int descriptor, const Bytes *lines, size_t written) {
    const uint8_t *last_end = memrchr(lines->data, '\n', written);
    size_t whole = last_end ? (size_t)(last_end + 1 - lines->data) : 0;
    off_t end = lseek(descriptor, 0, SEEK_CUR) - (off_t)(written - whole);
    if (written > whole && end >= 0 && ftruncate(descriptor, end) == 0) {
        lseek(descriptor, end, SEEK_SET);
    }
    long lost = 0;
    for (size_t i = whole; i < lines->size; i++) {
        if (lines->data[i] == '\n') {
            lost++;
        }
    }
    return lost;
}

// This returns how many were lost. A pipe that does not block is waited for like one that does.
static long write_lines(int descriptor, const Bytes *lines) {
    for (size_t written = 0; written < lines->size;) {
        ssize_t size = write(descriptor, lines->data + written, lines->size - written);
        if (size >= 0) {
            written += (size_t)size;
        } else if (errno == EAGAIN || errno == EINTR) {
            poll(&(struct pollfd){.fd = descriptor, .events = POLLOUT}, 1, -1);
        } else {
            return give_up(descriptor, lines, written);
        }
    }
    return 0;
}

static void *pass_lines_on(void *argument) {
    LogQueue *queue = argument;
    // This counts the lines that were dropped, and that the log has not yet reported.
    long lost = 0;
    pthread_mutex_lock(&queue->lock);
    while (queue->waiting.size > 0 || !queue->stopping) {
        if (queue->waiting.size == 0) {
            pthread_cond_wait(&queue->changed, &queue->lock);
            continue;
        }
        Bytes lines = queue->waiting;
        LogStyle style = queue->style;
        lost += queue->dropped;
        queue->waiting = (Bytes){0};
        queue->dropped = 0;
        pthread_mutex_unlock(&queue->lock);
        lost += write_lines(fileno(queue->destination), &lines);
        if (lost) {
            char line[96];
            int size =
                snprintf(line, sizeof line,
                         "warning: %ld log lines were dropped, as they could not be written", lost);
            lines.size = 0;
            log_style_apply(style, line, (size_t)size, &lines);
            if (write_lines(fileno(queue->destination), &lines) == 0) {
                lost = 0;
            }
        }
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
