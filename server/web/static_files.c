#include "web/static_files.h"

#include "base/alloc.h"
#include "system/text.h"
#include "web/page_marks.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_PAGE_BYTES = 1 << 20 };

#define POLICY                                                                                     \
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self'; " \
    "worker-src 'self'; manifest-src 'self'; "                                                     \
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; connect-src 'self'"

static const char *type_of(const char *path) {
    static const char *const TYPES[][2] = {{".html", "text/html; charset=utf-8"},
                                           {".js", "text/javascript; charset=utf-8"},
                                           {".css", "text/css; charset=utf-8"},
                                           {".txt", "text/plain; charset=utf-8"},
                                           {".wasm", "application/wasm"},
                                           {".json", "application/json"},
                                           {".webmanifest", "application/manifest+json"},
                                           {".jpg", "image/jpeg"},
                                           {".svg", "image/svg+xml"},
                                           {".png", "image/png"}};
    const char *ending = strrchr(path, '.');
    for (int i = 0; i < COUNT_OF(TYPES); i++) {
        if (ending && strcmp(ending, TYPES[i][0]) == 0) {
            return TYPES[i][1];
        }
    }
    return "application/octet-stream";
}

static const char *header_of(struct MHD_Connection *connection, const char *name) {
    const char *value = MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
    return value ? value : "";
}

// A browser asks each time whether its copy is still good, so an upgrade is never half seen.
static enum MHD_Result respond(struct MHD_Connection *connection, unsigned status,
                               struct MHD_Response *response, const char *type,
                               const char *policy) {
    const char *const headers[][2] = {{"Content-Type", type},
                                      {"Cache-Control", "no-cache"},
                                      {"Content-Security-Policy", policy},
                                      {"X-Content-Type-Options", "nosniff"},
                                      {"Referrer-Policy", "no-referrer"},
                                      {"Vary", "Accept-Encoding"}};
    for (int i = 0; i < COUNT_OF(headers); i++) {
        MHD_add_response_header(response, headers[i][0], headers[i][1]);
    }
    enum MHD_Result result = MHD_queue_response(connection, status, response);
    MHD_destroy_response(response);
    return result;
}

enum MHD_Result static_files_refuse(struct MHD_Connection *connection, unsigned status,
                                    const char *sentence) {
    struct MHD_Response *response =
        MHD_create_response_from_buffer(strlen(sentence), (void *)sentence, MHD_RESPMEM_PERSISTENT);
    if (status == MHD_HTTP_METHOD_NOT_ALLOWED) {
        MHD_add_response_header(response, "Allow", "GET, HEAD");
    }
    return respond(connection, status, response, type_of(".txt"), POLICY);
}

bool static_files_find(const char *root, const char *url, Path *path) {
    if (url[0] != '/' || strstr(url, "/.") || strlen(url) > NAME_MAX) {
        return false;
    }
    Path asked = path_of("%s%s%s", root, url, url[strlen(url) - 1] == '/' ? "index.html" : "");
    Path folder;
    if (!realpath(root, folder.text) || !realpath(asked.text, path->text)) {
        return false;
    }
    size_t size = strlen(folder.text);
    return strncmp(path->text, folder.text, size) == 0 && path->text[size] == '/';
}

// This returns -1 unless it is a plain file.
static int open_file(const char *path, struct stat *status) {
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
    if (file >= 0 && (fstat(file, status) != 0 || !S_ISREG(status->st_mode))) {
        close(file);
        return -1;
    }
    return file;
}

static bool accepts_gzip(const char *encodings) {
    const char *named = strcasestr(encodings, "gzip");
    if (!named) {
        return false;
    }
    const char *weight = named + 4 + strspn(named + 4, "; ");
    return strncmp(weight, "q=", 2) != 0 || strtod(weight + 2, NULL) > 0;
}

static enum MHD_Result answer_with_page(struct MHD_Connection *connection, const char *path,
                                        const char *public_url, const char *policy) {
    Bytes page = {0};
    if (!file_read(path, MOST_PAGE_BYTES, &page, &(Error){0})) {
        bytes_free(&page);
        return static_files_refuse(connection, MHD_HTTP_INTERNAL_SERVER_ERROR,
                                   "index.html cannot be read, or is larger than 1 MiB.\n");
    }
    page_marks_fill_in(&page, public_url);
    struct MHD_Response *response =
        MHD_create_response_from_buffer(page.size, page.data, MHD_RESPMEM_MUST_COPY);
    bytes_free(&page);
    return respond(connection, MHD_HTTP_OK, response, type_of(".html"), policy);
}

enum MHD_Result static_files_answer(struct MHD_Connection *connection, const char *root,
                                    const char *url, const char *public_url,
                                    bool allows_other_sockets) {
    const char *policy = allows_other_sockets ? POLICY " ws: wss:" : POLICY;
    Path path;
    struct stat status;
    int file = static_files_find(root, url, &path) ? open_file(path.text, &status) : -1;
    if (file < 0) {
        return static_files_refuse(connection, MHD_HTTP_NOT_FOUND,
                                   strcmp(url, "/") == 0
                                       ? "This Snakefold server has no page installed.\n"
                                       : "There is no such file.\n");
    }
    if (strcmp(url, "/") == 0 || strcmp(url, "/index.html") == 0) {
        close(file);
        return answer_with_page(connection, path.text, public_url, policy);
    }
    // The build leaves a compressed copy beside each file. An older one is of something else.
    struct stat packed_status;
    int packed = accepts_gzip(header_of(connection, "Accept-Encoding"))
                     ? open_file(path_of("%s.gz", path.text).text, &packed_status)
                     : -1;
    bool is_packed = packed >= 0 && packed_status.st_mtime >= status.st_mtime;
    if (is_packed) {
        close(file);
        file = packed;
        status = packed_status;
    } else if (packed >= 0) {
        close(packed);
    }
    struct MHD_Response *response = MHD_create_response_from_fd64((uint64_t)status.st_size, file);
    Text tag = text_of("\"%llx-%llx-%lx\"", (long long)status.st_size,
                       (long long)status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
    MHD_add_response_header(response, "ETag", tag.text);
    if (is_packed) {
        MHD_add_response_header(response, "Content-Encoding", "gzip");
    }
    bool is_cached = strstr(header_of(connection, "If-None-Match"), tag.text) != NULL;
    return respond(connection, is_cached ? MHD_HTTP_NOT_MODIFIED : MHD_HTTP_OK, response,
                   type_of(path.text), policy);
}
