#include "admin/admin_server.h"

#include "admin/control_socket.h"
#include "base/alloc.h"
#include "system/files.h"
#include "system/json_line.h"
#include "system/text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/socket.h>
#include <unistd.h>

enum { MOST_CONNECTIONS = 32 };
#define TIMEOUT (CONTROL_ANSWER_SECONDS * SECOND)

typedef enum {
    CONNECTION_NONE,
    CONNECTION_ASKING,
    CONNECTION_WAITING,
    CONNECTION_ANSWERED
} AdminConnectionState;

typedef struct {
    AdminConnectionState state;
    int socket;
    int ticket;
    Nanos deadline;
    // This is the request so far, and later the answer.
    Bytes text;
    size_t sent;
    // The connection owns this.
    json_t *request;
} AdminConnection;

struct AdminServer {
    Path state_directory;
    int listener;
    int events;
    RequestHandler *handler;
    void *context;
    int last_ticket;
    AdminConnection connections[MOST_CONNECTIONS];
};

static void watch(const AdminServer *admin, int socket) {
    epoll_ctl(admin->events, EPOLL_CTL_ADD, socket,
              &(struct epoll_event){.events = EPOLLIN | EPOLLOUT | EPOLLET});
}

AdminServer *admin_server_open(const char *state_directory, RequestHandler *handler, void *context,
                               Error *error) {
    int listener = control_socket_listen(state_directory);
    if (listener < 0) {
        error_format(error, "cannot make the admin socket in %s: %s", state_directory,
                     strerror(errno));
        return NULL;
    }
    AdminServer *admin = alloc_zeroed(1, sizeof *admin);
    *admin = (AdminServer){.state_directory = path_of("%s", state_directory),
                           .listener = listener,
                           .events = epoll_create1(EPOLL_CLOEXEC),
                           .handler = handler,
                           .context = context};
    watch(admin, listener);
    return admin;
}

static void hang_up(AdminConnection *connection) {
    if (connection->state != CONNECTION_NONE) {
        close(connection->socket);
    }
    bytes_free(&connection->text);
    json_decref(connection->request);
    *connection = (AdminConnection){.state = CONNECTION_NONE};
}

void admin_server_close(AdminServer *admin) {
    if (!admin) {
        return;
    }
    for (int i = 0; i < MOST_CONNECTIONS; i++) {
        hang_up(&admin->connections[i]);
    }
    control_socket_remove(admin->state_directory.text);
    close(admin->listener);
    close(admin->events);
    free(admin);
}

int admin_server_descriptor(const AdminServer *admin) {
    return admin->events;
}

static void send_more(AdminConnection *connection) {
    ssize_t size = send(connection->socket, connection->text.data + connection->sent,
                        connection->text.size - connection->sent, 0);
    if (size > 0) {
        connection->sent += (size_t)size;
    }
    if (connection->sent == connection->text.size || (size < 0 && errno != EAGAIN)) {
        hang_up(connection);
    }
}

static AdminConnection *find_waiting(AdminServer *admin, int ticket) {
    if (!admin) {
        return NULL;
    }
    for (int i = 0; i < MOST_CONNECTIONS; i++) {
        if (admin->connections[i].state == CONNECTION_WAITING &&
            admin->connections[i].ticket == ticket) {
            return &admin->connections[i];
        }
    }
    return NULL;
}

json_t *admin_server_request(AdminServer *admin, int ticket) {
    const AdminConnection *connection = find_waiting(admin, ticket);
    return connection ? connection->request : NULL;
}

// This takes over the line.
static void send_line(AdminServer *admin, int ticket, Bytes line) {
    AdminConnection *connection = find_waiting(admin, ticket);
    if (!connection) {
        bytes_free(&line);
        return;
    }
    bytes_free(&connection->text);
    connection->text = line;
    connection->state = CONNECTION_ANSWERED;
    connection->deadline = clock_now() + TIMEOUT;
    send_more(connection);
}

static void reply(AdminServer *admin, int ticket, json_t *answer) {
    Bytes line = {0};
    json_append(&line, answer);
    bytes_print(&line, "\n");
    send_line(admin, ticket, line);
    json_decref(answer);
}

void admin_server_answer_text(AdminServer *admin, int ticket, const char *json) {
    Bytes line = {0};
    bytes_print(&line, "{\"result\":");
    bytes_append(&line, json, strlen(json));
    bytes_print(&line, "}\n");
    send_line(admin, ticket, line);
}

void admin_server_answer(AdminServer *admin, int ticket, json_t *result) {
    reply(admin, ticket, json_pack("{so}", "result", result));
}

void admin_server_refuse(AdminServer *admin, int ticket, const char *cause) {
    Text printable;
    text_copy_printable(printable.text, sizeof printable.text, cause);
    reply(admin, ticket, json_pack("{ss}", "error", printable.text));
}

static void read_more(AdminServer *admin, AdminConnection *connection) {
    char block[CONTROL_REQUEST_MOST_BYTES + 1];
    ssize_t size = recv(connection->socket, block, sizeof block, 0);
    if (size <= 0) {
        if (size == 0 || errno != EAGAIN) {
            hang_up(connection);
        }
        return;
    }
    bytes_append(&connection->text, block, (size_t)size);
    bool too_long = connection->text.size > CONTROL_REQUEST_MOST_BYTES;
    if (!too_long && !memchr(block, '\n', (size_t)size)) {
        return;
    }
    connection->state = CONNECTION_WAITING;
    json_t *request = NULL;
    if (!too_long) {
        request = json_loadb((const char *)connection->text.data, connection->text.size, 0, NULL);
    }
    // The handler may answer, which ends the connection, before it is done with the request.
    connection->request = json_incref(request);
    if (json_is_object(request)) {
        admin->handler(admin->context, connection->ticket, request);
    } else {
        admin_server_refuse(admin, connection->ticket,
                            "a request is one line of up to 16 KiB that holds a JSON object");
    }
    json_decref(request);
}

// Callers beyond the last place wait in the listener's queue.
static void take_caller(AdminServer *admin, AdminConnection *connection, Nanos now) {
    int socket = accept4(admin->listener, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC);
    if (socket >= 0) {
        admin->last_ticket = admin->last_ticket % INT32_MAX + 1;
        *connection = (AdminConnection){.state = CONNECTION_ASKING,
                                        .socket = socket,
                                        .ticket = admin->last_ticket,
                                        .deadline = now + TIMEOUT};
        watch(admin, socket);
    }
}

void admin_server_serve(AdminServer *admin, Nanos now) {
    struct epoll_event ready[MOST_CONNECTIONS + 1];
    epoll_wait(admin->events, ready, COUNT_OF(ready), 0);
    for (AdminConnection *connection = admin->connections;
         connection < admin->connections + MOST_CONNECTIONS; connection++) {
        if (connection->state == CONNECTION_WAITING && now > connection->deadline) {
            admin_server_refuse(admin, connection->ticket,
                                "this is not done yet, as the disk or database is held up; the "
                                "server goes on trying");
        } else if (connection->state != CONNECTION_NONE && now > connection->deadline) {
            hang_up(connection);
        } else if (connection->state == CONNECTION_ASKING) {
            read_more(admin, connection);
        } else if (connection->state == CONNECTION_ANSWERED) {
            send_more(connection);
        }
    }
    for (AdminConnection *connection = admin->connections;
         connection < admin->connections + MOST_CONNECTIONS; connection++) {
        if (connection->state == CONNECTION_NONE) {
            take_caller(admin, connection, now);
            if (connection->state == CONNECTION_NONE) {
                break;
            }
        }
    }
}
