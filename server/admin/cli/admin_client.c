#include "cli/admin_client.h"

#include "admin/control_socket.h"
#include "system/json_line.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/socket.h>
#include <unistd.h>

static bool explain(const char *directory, Error *error) {
    if (errno == ENOENT || errno == ECONNREFUSED) {
        return FAIL(error, "no server is running in %s; --state-dir names another folder",
                    directory);
    }
    if (errno == EACCES) {
        return FAIL(error, "only root and the server's own user may use %s", directory);
    }
    return FAIL(error, "cannot reach the server in %s: %s", directory, strerror(errno));
}

static json_t *exchange(int socket, const json_t *request) {
    Bytes line = {0};
    json_append(&line, request);
    bytes_print(&line, "\n");
    struct timeval timeout = {.tv_sec = CONTROL_ANSWER_SECONDS + 5};
    setsockopt(socket, SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout);
    send(socket, line.data, line.size, MSG_NOSIGNAL);
    line.size = 0;
    char block[1 << 16];
    ssize_t size = 0;
    while ((size = recv(socket, block, sizeof block, 0)) > 0) {
        bytes_append(&line, block, (size_t)size);
    }
    json_t *answer = json_loadb((const char *)line.data, line.size, 0, NULL);
    bytes_free(&line);
    return answer;
}

json_t *admin_client_ask(const char *state_directory, const json_t *request, Error *error) {
    int socket = control_socket_connect(state_directory);
    if (socket < 0) {
        explain(state_directory, error);
        return NULL;
    }
    json_t *answer = exchange(socket, request);
    close(socket);
    json_t *result = json_incref(json_object_get(answer, "result"));
    const char *cause = json_string_value(json_object_get(answer, "error"));
    error_format(error, "%s", cause ? cause : "the server did not answer");
    json_decref(answer);
    return result;
}

void admin_client_wait_for_exit(const char *state_directory) {
    int directory = open(state_directory, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (directory >= 0) {
        flock(directory, LOCK_SH);
        close(directory);
    }
}
