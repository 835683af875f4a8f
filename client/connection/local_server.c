#include "connection/local_server.h"

#include "ai/bot_ai.h"

#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static _Noreturn void become_server(int log, pid_t game, const char *const *words) {
    // However the game ends, the server must not outlive it.
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    // Ctrl-C is for the game, which then stops the server.
    setsid();
    dup2(log, STDERR_FILENO);
    if (getppid() == game) {
        execv(words[0], (char *const *)words);
    }
    dprintf(log, "cannot run %s: %s\n", words[0], strerror(errno));
    _exit(1);
}

bool local_server_start(LocalServer *server, const PlayRequest *request, Error *error) {
    Path program = path_beside_program("snakefold-server");
    Path state = path_for_user(USER_DATA, "solo");
    Path snakes = path_of("%d", request->snakes);
    Path port = path_of("%d", request->open_to_lan ? DEFAULT_PORT : 0);
    const char *const words[] = {program.text,
                                 "--solo",
                                 "--name",
                                 request->hello.name,
                                 "--bind",
                                 request->open_to_lan ? "0.0.0.0" : "127.0.0.1",
                                 "--port",
                                 port.text,
                                 "--state-dir",
                                 state.text,
                                 "--bots",
                                 snakes.text,
                                 "--bot-skill",
                                 SKILL_NAMES[request->skill],
                                 "--mode",
                                 MODE_NAMES[request->hello.mode == MODE_SURVIVAL + 1],
                                 request->map.text[0] ? "--map" : NULL,
                                 request->map.text,
                                 NULL};
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        return FAIL(error, "cannot start the local server: %s", strerror(errno));
    }
    pid_t game = getpid();
    pid_t process = fork();
    if (process == 0) {
        become_server(ends[1], game, words);
    }
    bool started = process > 0 || FAIL(error, "cannot start the local server: %s", strerror(errno));
    close(ends[1]);
    if (!started) {
        close(ends[0]);
        return false;
    }
    *server =
        (LocalServer){process, ends[0], .last_line = {"the local server stopped without a word"}};
    fcntl(server->log, F_SETFL, O_NONBLOCK);
    return true;
}

static void take_line(LocalServer *server) {
    static const char READY[] = "listening on ";
    static const char SPEAKER[] = "snakefold-server: ";
    const char *line = server->line.text;
    Error error;
    if (strncmp(line, READY, strlen(READY)) == 0 &&
        address_resolve(line + strlen(READY), 0, &server->address, &error)) {
        server->address.host = htonl(INADDR_LOOPBACK);
    }
    const char *named = strstr(line, SPEAKER);
    error_format(&server->last_line, "%s", named ? named + strlen(SPEAKER) : line);
    server->line = (Error){0};
}

static void reap(LocalServer *server) {
    close(server->log);
    waitpid(server->process, NULL, 0);
    *server = (LocalServer){.last_line = server->last_line};
}

bool local_server_poll(LocalServer *server, Error *error) {
    char block[4096];
    for (ssize_t size = 0;
         server->process && (size = read(server->log, block, sizeof block)) >= 0;) {
        for (ssize_t i = 0; i < size; i++) {
            size_t used = strlen(server->line.text);
            if (block[i] == '\n') {
                take_line(server);
            } else if (used + 1 < sizeof server->line.text) {
                server->line.text[used] = block[i];
            }
        }
        if (size == 0) {
            reap(server);
        }
    }
    return server->process || FAIL(error, "%s", server->last_line.text);
}

void local_server_stop(LocalServer *server) {
    if (server->process && !server->stopping) {
        kill(server->process, SIGTERM);
        server->stopping = true;
    }
}

void local_server_finish(LocalServer *server) {
    local_server_stop(server);
    if (server->process) {
        reap(server);
    }
}
