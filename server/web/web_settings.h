// These settings say how the page and its WebSocket are served.
#pragma once

#include "net/host.h"
#include "system/files.h"
#include "system/text.h"

enum { MOST_PROXIES = 32, PEM_MOST_BYTES = 32 << 10 };

typedef struct {
    HostRange items[MOST_PROXIES];
    int count;
    // The operator has said that there is none, not even on loopback.
    bool is_none;
} Proxies;

// All of it can change while the server runs, but for whether there is a certificate.
typedef struct {
    Path root;
    // This is empty if the operator has given none.
    Text public_url;
    // Both are in PEM, and are empty for plain HTTP.
    char certificate[PEM_MOST_BYTES];
    char private_key[PEM_MOST_BYTES];
    Proxies proxies;
    AddressLimits limits;
    // The page may be sent on to another server of a fleet.
    bool allows_other_sockets;
} WebSettings;

// This returns where deploy/web.sh and the package put the page.
Path web_default_root(void);
bool web_root_has_page(const char *root);

// This checks that the two belong together.
bool web_settings_read_certificate(WebSettings *settings, const char *certificate_file,
                                   const char *key_file, Error *error);
// The list has addresses and ranges, with commas between them.
bool proxies_parse(Proxies *proxies, const char *list, Error *error);
bool proxies_include(const Proxies *proxies, Host address);
// The client is the last address in X-Forwarded-For that a proxy has vouched for. With none listed,
// only a sender on loopback counts as a proxy, and only for the last address.
Host proxies_find_client(const Proxies *proxies, Host sender, const char *forwarded_for);
