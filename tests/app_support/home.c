#include "app_support/home.h"

#include <ftw.h>

enum { MOST_OPEN_DIRECTORIES = 8, MOST_FILE_BYTES = 1 << 16 };

int home_set_up(void **state) {
    char *home = strdup("/tmp/snakefold-home-XXXXXX");
    *state = home;
    Error error;
    return !home || !mkdtemp(home) || setenv("HOME", home, true) || unsetenv("XDG_DATA_HOME") ||
           unsetenv("XDG_CACHE_HOME") || unsetenv("XDG_CONFIG_HOME") ||
           !directory_create(path_for_user(USER_CONFIG, "").text, &error);
}

static int remove_entry(const char *path, __attribute__((unused)) const struct stat *status,
                        __attribute__((unused)) int kind,
                        __attribute__((unused)) struct FTW *place) {
    return remove(path);
}

int home_tear_down(void **state) {
    int result = nftw(*state, remove_entry, MOST_OPEN_DIRECTORIES, FTW_DEPTH | FTW_PHYS);
    free(*state);
    return result;
}

Path home_path(const char *relative) {
    return path_of("%s/%s", getenv("HOME"), relative);
}

void write_text(Path path, const char *text) {
    Error error;
    if (!file_replace(path.text, text, strlen(text), &error)) {
        fail_msg("%s", error.text);
    }
}

void assert_file_holds(Path path, const char *text) {
    Bytes file = {0};
    Error error;
    assert_true(file_read(path.text, MOST_FILE_BYTES, &file, &error));
    assert_int_equal(file.size, strlen(text));
    assert_memory_equal(file.data, text, file.size);
    bytes_free(&file);
}
