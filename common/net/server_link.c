#include "net/server_link.h"

#include "system/text.h"
#include "system/translate.h"
#include "system/words.h"

#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { HTTP_PORT = 80, HTTPS_PORT = 443 };

// This cuts the text at the first of these characters, and copies what follows `skip` bytes later.
static bool split_off(char *text, const char *marks, size_t skip, char part[LINK_PART_CAPACITY]) {
    char *mark = strpbrk(text, marks);
    if (!mark) {
        return true;
    }
    int size = snprintf(part, LINK_PART_CAPACITY, "%s", mark + skip);
    *mark = '\0';
    return size < LINK_PART_CAPACITY;
}

// Blanks may stand round the host, the colon and the port.
static bool read_authority(const char *text, ServerLink *link) {
    char digits[8] = "";
    int end = 0;
    bool is_bare_ipv6 = strchr(text, ':') != strrchr(text, ':') && !strchr(text, '[');
    if (sscanf(text, " [%255[0-9a-fA-F:.]] %n", link->host, &end) != 1 &&
        sscanf(text, is_bare_ipv6 ? " %255[0-9a-fA-F:.] %n" : " %255[^][: @] %n", link->host,
               &end) != 1) {
        return false;
    }
    text += end;
    if (end == 0) {
        return false;
    }
    if (!*text) {
        return true;
    }
    return sscanf(text, ": %7s %n", digits, &end) == 1 && !text[end] &&
           text_to_int(digits, 1, UINT16_MAX, &link->port);
}

// This reads what follows the scheme, and cuts the text up as it does.
static bool read_parts(char *text, ServerLink *link) {
    char query[LINK_PART_CAPACITY];
    return text_is_printable(text) && split_off(text, "#", 1, link->fragment) &&
           split_off(text, "?", 1, query) && split_off(text, "/", 0, link->path) &&
           !strchr(link->path, ' ') && read_authority(text, link);
}

bool server_link_parse(const char *typed, int default_port, ServerLink *link, Error *error) {
    static const char *const SCHEMES[] = {"http", "https", "ws", "wss", NULL};
    char text[4 * LINK_PART_CAPACITY];
    text_copy_as_seen(text, sizeof text, typed);
    for (size_t end = strlen(text); end > 0 && text[end - 1] == ' ';) {
        text[--end] = '\0';
    }
    *link = (ServerLink){.is_url = strpbrk(text, "/#") != NULL, .port = default_port};
    char *rest = text + strspn(text, " ");
    char *scheme_end = strstr(rest, "://");
    int scheme = 0;
    if (scheme_end) {
        *scheme_end = '\0';
        scheme = words_find(SCHEMES, rest);
        link->is_secure = scheme % 2 == 1;
        link->port = link->is_secure ? HTTPS_PORT : HTTP_PORT;
        rest = scheme_end + strlen("://");
    }
    if (scheme < 0 || !read_parts(rest, link)) {
        return FAIL(
            error,
            _("'%.100s' is not a HOST or HOST:PORT, with a port from 1 to 65535, or a link to a "
              "server"),
            typed);
    }
    return true;
}

Text server_link_authority(const ServerLink *link) {
    if (strchr(link->host, ':')) {
        return text_of("[%s]:%d", link->host, link->port);
    }
    return text_of("%s:%d", link->host, link->port);
}

Text server_link_url(const ServerLink *link, const char *scheme) {
    Text authority = server_link_authority(link);
    char *colon = strrchr(authority.text, ':');
    if (colon && link->port == (link->is_secure ? HTTPS_PORT : HTTP_PORT)) {
        *colon = '\0';
    }
    return text_of("%s%s://%s%s", scheme, link->is_secure ? "s" : "", authority.text,
                   link->path[0] ? link->path : "/");
}
