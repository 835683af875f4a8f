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

static int open_socket(const char *state_directory, bool listens) {
    int directory = open(state_directory, O_PATH | O_DIRECTORY | O_CLOEXEC);
    if (directory < 0) {
        return -1;
    }
    // A socket's address holds only 107 bytes, which the directory's own path may not fit.
    struct sockaddr_un address = {AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, "/proc/self/fd/%d/%s", directory, NAME);
    const struct sockaddr *generic = (const struct sockaddr *)&address;
    int own = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | (listens ? SOCK_NONBLOCK : 0), 0);
    // The file takes the socket's mode, so it is never open to anyone else.
    bool good =
        own >= 0 && (listens ? fchmod(own, 0600) == 0 && bind(own, generic, sizeof address) == 0 &&
                                   listen(own, SOMAXCONN) == 0
                             : connect(own, generic, sizeof address) == 0);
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
