#include "admin/control_socket.h"

#include "system/files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

static const char NAME[] = "admin.sock";

static bool start_listening(int socket, const struct sockaddr_un *address) {
    // The file takes the socket's mode, so it is never open to anyone else.
    return fchmod(socket, 0600) == 0 &&
           bind(socket, (const struct sockaddr *)address, sizeof *address) == 0 &&
           listen(socket, SOMAXCONN) == 0;
}

static int open_socket(const char *state_directory, bool listens) {
    int directory = open(state_directory, O_PATH | O_DIRECTORY | O_CLOEXEC);
    if (directory < 0) {
        return -1;
    }
    // A socket's address holds only 107 bytes, which the directory's own path may not fit.
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, "/proc/self/fd/%d/%s", directory, NAME);
    int own = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | (listens ? SOCK_NONBLOCK : 0), 0);
    bool good = false;
    if (own >= 0 && listens) {
        good = start_listening(own, &address);
    } else if (own >= 0) {
        good = connect(own, (const struct sockaddr *)&address, sizeof address) == 0;
    }
    int cause = errno;
    close(directory);
    if (!good && own >= 0) {
        close(own);
    }
    errno = cause;
    return good ? own : -1;
}

int control_socket_listen(const char *state_directory) {
    control_socket_remove(state_directory);
    return open_socket(state_directory, true);
}

int control_socket_connect(const char *state_directory) {
    return open_socket(state_directory, false);
}

void control_socket_remove(const char *state_directory) {
    Path path = path_of("%s/%s", state_directory, NAME);
    struct stat file;
    if (lstat(path.text, &file) == 0 && S_ISSOCK(file.st_mode)) {
        unlink(path.text);
    }
}
