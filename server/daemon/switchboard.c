#include "daemon/switchboard.h"

#include "base/alloc.h"
#include "control/control_socket.h"
#include "system/files.h"
#include "system/json_line.h"
#include "system/text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/socket.h>
#include <unistd.h>

enum { MOST_CALLS = 32 };
#define PATIENCE (CONTROL_ANSWER_SECONDS * SECOND)

typedef enum { CALL_NONE, CALL_ASKING, CALL_WAITING, CALL_ANSWERED } CallState;

typedef struct {
    CallState state;
    int socket;
    int ticket;
    Nanos deadline;
    // The request so far, and later the answer.
    Bytes text;
    size_t sent;
} Call;

struct Switchboard {
    Path state_directory;
    int listener;
    int events;
    RequestHandler *handler;
    void *context;
    int last_ticket;
    Call calls[MOST_CALLS];
};

static void watch(const Switchboard *board, int socket) {
    epoll_ctl(board->events, EPOLL_CTL_ADD, socket,
              &(struct epoll_event){EPOLLIN | EPOLLOUT | EPOLLET});
}

Switchboard *switchboard_open(const char *state_directory, RequestHandler *handler, void *context,
                              Error *error) {
    int listener = control_socket_listen(state_directory);
    if (listener < 0) {
        error_format(error, "cannot make the admin socket in %s: %s", state_directory,
                     strerror(errno));
        return NULL;
    }
    Switchboard *board = alloc_zeroed(1, sizeof *board);
    *board = (Switchboard){path_of("%s", state_directory), listener, epoll_create1(EPOLL_CLOEXEC),
                           handler, context};
    watch(board, listener);
    return board;
}

static void hang_up(Call *call) {
    if (call->state != CALL_NONE) {
        close(call->socket);
    }
    bytes_free(&call->text);
    *call = (Call){CALL_NONE};
}

void switchboard_close(Switchboard *board) {
    if (!board) {
        return;
    }
    for (int i = 0; i < MOST_CALLS; i++) {
        hang_up(&board->calls[i]);
    }
    control_socket_remove(board->state_directory.text);
    close(board->listener);
    close(board->events);
    free(board);
}

int switchboard_descriptor(const Switchboard *board) {
    return board->events;
}

static void send_more(Call *call) {
    ssize_t size =
        send(call->socket, call->text.data + call->sent, call->text.size - call->sent, 0);
    call->sent += size > 0 ? (size_t)size : 0;
    if (call->sent == call->text.size || (size < 0 && errno != EAGAIN)) {
        hang_up(call);
    }
}

static void reply(Switchboard *board, int ticket, json_t *answer) {
    for (int i = 0; board && i < MOST_CALLS; i++) {
        Call *call = &board->calls[i];
        if (call->state == CALL_WAITING && call->ticket == ticket) {
            call->state = CALL_ANSWERED;
            call->deadline = clock_now() + PATIENCE;
            call->text.size = 0;
            json_append(&call->text, answer);
            bytes_print(&call->text, "\n");
            send_more(call);
        }
    }
    json_decref(answer);
}

void switchboard_answer(Switchboard *board, int ticket, json_t *result) {
    reply(board, ticket, json_pack("{so}", "result", result));
}

void switchboard_refuse(Switchboard *board, int ticket, const char *cause) {
    Error printable;
    text_copy_printable(printable.text, sizeof printable.text, cause);
    reply(board, ticket, json_pack("{ss}", "error", printable.text));
}

static void read_more(Switchboard *board, Call *call) {
    char block[CONTROL_REQUEST_MOST_BYTES + 1];
    ssize_t size = recv(call->socket, block, sizeof block, 0);
    if (size <= 0) {
        if (size == 0 || errno != EAGAIN) {
            hang_up(call);
        }
        return;
    }
    bytes_append(&call->text, block, (size_t)size);
    bool too_long = call->text.size > CONTROL_REQUEST_MOST_BYTES;
    if (!too_long && !memchr(block, '\n', (size_t)size)) {
        return;
    }
    call->state = CALL_WAITING;
    json_t *request =
        too_long ? NULL : json_loadb((const char *)call->text.data, call->text.size, 0, NULL);
    if (json_is_object(request)) {
        board->handler(board->context, call->ticket, request);
    } else {
        switchboard_refuse(board, call->ticket,
                           "a request is one line of up to 16 KiB that holds a JSON object");
    }
    json_decref(request);
}

// Callers beyond the last place wait in the listener's queue.
static void take_caller(Switchboard *board, Call *call, Nanos now) {
    int socket = accept4(board->listener, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC);
    if (socket >= 0) {
        board->last_ticket = board->last_ticket % INT32_MAX + 1;
        *call = (Call){CALL_ASKING, socket, board->last_ticket, now + PATIENCE};
        watch(board, socket);
    }
}

void switchboard_serve(Switchboard *board, Nanos now) {
    struct epoll_event ready[MOST_CALLS + 1];
    epoll_wait(board->events, ready, COUNT_OF(ready), 0);
    for (Call *call = board->calls; call < board->calls + MOST_CALLS; call++) {
        if (call->state == CALL_WAITING && now > call->deadline) {
            switchboard_refuse(board, call->ticket,
                               "this is not done yet, as the disk or database is held up; the "
                               "server goes on trying");
        } else if (call->state != CALL_NONE && now > call->deadline) {
            hang_up(call);
        } else if (call->state == CALL_ASKING) {
            read_more(board, call);
        } else if (call->state == CALL_ANSWERED) {
            send_more(call);
        }
    }
    for (Call *call = board->calls; call < board->calls + MOST_CALLS; call++) {
        if (call->state == CALL_NONE) {
            take_caller(board, call, now);
            if (call->state == CALL_NONE) {
                break;
            }
        }
    }
}
