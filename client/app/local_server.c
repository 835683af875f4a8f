#include "app/local_server.h"

#include "system/files.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static _Noreturn void become_server(int log, const char *map, int bots) {
    Path program = path_beside_program("snakefold-server");
    Path state = path_for_user(USER_DATA, "solo");
    char bot_count[16];
    snprintf(bot_count, sizeof bot_count, "%d", bots);
    // If the game crashes, the server must not outlive it.
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    // Ctrl-C is for the game, which then stops the server.
    setsid();
    dup2(log, STDERR_FILENO);
    execl(program.text, program.text, "--solo", "--bind", "127.0.0.1", "--port", "0", "--state-dir",
          state.text, "--map", map, "--bots", bot_count, (char *)NULL);
    dprintf(log, "cannot run %s: %s\n", program.text, strerror(errno));
    _exit(1);
}

static bool read_line(int from, char *line, size_t capacity) {
    size_t size = 0;
    char byte = 0;
    while (read(from, &byte, 1) == 1 && byte != '\n') {
        if (size + 1 < capacity) {
            line[size++] = byte;
        }
    }
    line[size] = '\0';
    return byte == '\n';
}

static bool wait_until_listening(LocalServer *server, Error *error) {
    static const char READY[] = "listening on ";
    static const char SPEAKER[] = "snakefold-server: ";
    error_format(error, "the local server stopped without a word");
    for (Error line; read_line(server->log, line.text, sizeof line.text);) {
        if (strncmp(line.text, READY, strlen(READY)) == 0) {
            return address_resolve(line.text + strlen(READY), 0, &server->address, error);
        }
        bool named = strncmp(line.text, SPEAKER, strlen(SPEAKER)) == 0;
        error_format(error, "%s", line.text + (named ? strlen(SPEAKER) : 0));
    }
    return false;
}

bool local_server_start(LocalServer *server, const char *map, int bots, Error *error) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        return FAIL(error, "cannot start the local server: %s", strerror(errno));
    }
    *server = (LocalServer){.process = fork(), .log = ends[0]};
    if (server->process == 0) {
        become_server(ends[1], map, bots);
    }
    bool started =
        server->process > 0 || FAIL(error, "cannot start the local server: %s", strerror(errno));
    close(ends[1]);
    if (!started || !wait_until_listening(server, error)) {
        local_server_stop(server);
        return false;
    }
    fcntl(server->log, F_SETFL, O_NONBLOCK);
    return true;
}

void local_server_drain(const LocalServer *server) {
    for (char unread[4096]; server->process > 0 && read(server->log, unread, sizeof unread) > 0;) {
    }
}

void local_server_stop(LocalServer *server) {
    close(server->log);
    if (server->process > 0) {
        kill(server->process, SIGTERM);
        waitpid(server->process, NULL, 0);
    }
    *server = (LocalServer){0};
}
