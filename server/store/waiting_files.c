#include "store/waiting_files.h"

#include "store/write_json.h"
#include "system/json_line.h"
#include "system/log.h"

#include <dirent.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

static Path path_of_write(const WaitingFiles *files, int64_t number) {
    return path_of("%s/%018" PRId64 ".json", files->folder.text, number);
}

static int is_write(const struct dirent *entry) {
    int digits = 0;
    int length = 0;
    sscanf(entry->d_name, "%*[0-9]%n.json%n", &digits, &length);
    return digits == 18 && length > 0 && !entry->d_name[length];
}

void waiting_files_read(WaitingFiles *files, TakeWaitingWrite *take, void *context) {
    struct dirent **entries = NULL;
    int count = scandir(files->folder.text, &entries, is_write, alphasort);
    for (int i = 0; i < count; i++) {
        files->last_number = strtoll(entries[i]->d_name, NULL, 10);
        free(entries[i]);
        Path path = path_of_write(files, files->last_number);
        json_t *json = json_load_file(path.text, 0, NULL);
        StoreRequest request;
        if (write_from_json(json, &request)) {
            take(context, &request, files->last_number);
        } else {
            log_line("error: %s cannot be read, so it is not stored", path.text);
            store_request_free(&request);
        }
        json_decref(json);
    }
    free(entries);
}

// The clock keeps apart the numbers of local games that share the folder.
static int64_t next_number(WaitingFiles *files) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    int64_t microseconds = (int64_t)now.tv_sec * 1000000 + now.tv_nsec / 1000;
    files->last_number++;
    if (files->last_number < microseconds) {
        files->last_number = microseconds;
    }
    return files->last_number;
}

bool waiting_files_add(WaitingFiles *files, const StoreRequest *request, int64_t *number,
                       Error *error) {
    json_t *json = write_to_json(request);
    if (!json) {
        return true;
    }
    Bytes text = {0};
    json_append(&text, json);
    json_decref(json);
    int64_t next = next_number(files);
    bool written = directory_create(files->folder.text, error) &&
                   file_create_whole(path_of_write(files, next).text, text.data, text.size, error);
    bytes_free(&text);
    if (written) {
        directory_sync(files->folder.text);
        *number = next;
    }
    return written;
}

// If a power cut brought the file back, its write would undo later ones.
void waiting_files_remove(const WaitingFiles *files, int64_t number) {
    unlink(path_of_write(files, number).text);
    directory_sync(files->folder.text);
}
