#include "sandbox.h"

#include "system/files.h"
#include "system/text.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mount.h>
#include <unistd.h>

// The game shows this path, so it is the same in every episode. Each mounts its own memory on it.
static const char HOME[] = "/dev/shm";

static bool write_line(const char *path, const char *line) {
    FILE *file = fopen(path, "w");
    if (!file) {
        return false;
    }
    fputs(line, file);
    return fclose(file) == 0;
}

static bool enter_namespaces(void) {
    Text user = text_of("0 %d 1", (int)getuid());
    Text group = text_of("0 %d 1", (int)getgid());
    return unshare(CLONE_NEWUSER | CLONE_NEWNET | CLONE_NEWNS) == 0 &&
           write_line("/proc/self/setgroups", "deny") &&
           write_line("/proc/self/uid_map", user.text) &&
           write_line("/proc/self/gid_map", group.text);
}

static bool protect_files(const char *writable) {
    struct mount_attr locked = {.attr_set = MOUNT_ATTR_RDONLY, .propagation = MS_PRIVATE};
    struct mount_attr unlocked = {.attr_clr = MOUNT_ATTR_RDONLY};
    return mount(writable, writable, NULL, MS_BIND, NULL) == 0 &&
           mount_setattr(AT_FDCWD, "/", AT_RECURSIVE, &locked, sizeof locked) == 0 &&
           mount_setattr(AT_FDCWD, writable, 0, &unlocked, sizeof unlocked) == 0 &&
           mount("home", HOME, "tmpfs", 0, "size=256m") == 0;
}

bool sandbox_enter(const char *writable, Error *error) {
    if (!directory_create(writable, error)) {
        return false;
    }
    if (!enter_namespaces() || !protect_files(writable) || chdir(HOME) != 0) {
        return FAIL(error, "namespaces are not allowed here: %s", strerror(errno));
    }
    // With no other variables, nothing leads to the user's desktop, folders or language.
    clearenv();
    setenv("HOME", HOME, true);
    setenv("TZ", "UTC", true);
    return true;
}
