#include "web/web_settings.h"

#include "system/text.h"
#include "web/tls_relay.h"

#include <sodium.h>
#include <string.h>
#include <strings.h>

Path web_default_root(void) {
    return path_beside_program("../share/snakefold/web");
}

bool web_root_has_page(const char *root) {
    return file_size(path_of("%s/index.html", root).text) >= 0;
}

static bool read_pem(const char *path, char out[PEM_MOST_BYTES], Error *error) {
    Bytes file = {0};
    bool good = file_read_text(path, PEM_MOST_BYTES - 1, &file, error);
    if (good) {
        memcpy(out, file.data, file.size);
    }
    sodium_memzero(file.data, file.size);
    bytes_free(&file);
    return good;
}

bool web_settings_read_certificate(WebSettings *settings, const char *certificate_file,
                                   const char *key_file, Error *error) {
    if (!read_pem(certificate_file, settings->certificate, error) ||
        !read_pem(key_file, settings->private_key, error)) {
        return false;
    }
    Certificate *certificate =
        certificate_create(settings->certificate, settings->private_key, error);
    if (!certificate) {
        return FAIL(error, "cannot use %s with %s: %s", certificate_file, key_file, error->text);
    }
    certificate_release(certificate);
    return true;
}

bool proxies_parse(Proxies *proxies, const char *list, Error *error) {
    proxies->count = 0;
    proxies->is_none = strcasecmp(list, "none") == 0;
    if (proxies->is_none) {
        return true;
    }
    for (Path item; path_list_next(&list, &item);) {
        if (proxies->count == MOST_PROXIES) {
            return FAIL(error, "there can be at most %d proxies; a range stands for many",
                        MOST_PROXIES);
        }
        if (!host_range_parse(item.text, &proxies->items[proxies->count++])) {
            return FAIL(error, "'%.100s' is not an address, or a range such as 192.0.2.0/24",
                        item.text);
        }
    }
    return true;
}

bool proxies_include(const Proxies *proxies, Host address) {
    for (int i = 0; i < proxies->count; i++) {
        const HostRange *range = &proxies->items[i];
        if (host_equals(host_network(address, range->bits), range->network)) {
            return true;
        }
    }
    return false;
}

// A proxy's own sender on loopback may be a tunnel, which passes on whatever its client wrote.
static bool is_believed(const Proxies *proxies, Host sender, int hops) {
    if (proxies->count > 0 || proxies->is_none) {
        return proxies_include(proxies, sender);
    }
    return hops == 0 && host_is_loopback(sender);
}

// Some proxies add the port, as in 192.0.2.1:80 or [2001:db8::1]:80.
static bool parse_forwarded(Text entry, Host *host) {
    char *address = entry.text;
    if (address[0] == '[') {
        address++;
        address[strcspn(address, "]")] = '\0';
    } else if (strchr(address, ':') == strrchr(address, ':')) {
        address[strcspn(address, ":")] = '\0';
    }
    HostRange named;
    if (!host_range_parse(address, &named) || named.bits != HOST_BITS) {
        return false;
    }
    *host = named.network;
    return true;
}

// Each proxy adds its own sender at the end, and whatever comes before that may be made up.
Host proxies_find_client(const Proxies *proxies, Host sender, const char *forwarded_for) {
    size_t end = strlen(forwarded_for);
    int hops = 0;
    while (end > 0 && is_believed(proxies, sender, hops)) {
        size_t start = end;
        while (start > 0 && !strchr(", \t", forwarded_for[start - 1])) {
            start--;
        }
        Text entry = text_of("%.*s", (int)(end - start), forwarded_for + start);
        if (entry.text[0]) {
            if (!parse_forwarded(entry, &sender)) {
                break;
            }
            hops++;
        }
        end = start > 0 ? start - 1 : 0;
    }
    return sender;
}
