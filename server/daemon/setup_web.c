#include "daemon/setup_check.h"

#include "net/server_link.h"

#include <errno.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

// With no address of its own it is where the game is, and on every IPv6 address too if that is on
// every IPv4 one.
static bool find_web_address(Check *check) {
    Config *config = check->config;
    HostRange literal;
    if (host_range_parse(config->web.host, &literal) && literal.bits == HOST_BITS) {
        config->web_address = literal.network;
        return true;
    }
    config->web.address = config->game.address;
    bool good = !config->web.host[0] || check_look_up(check, &config->web, "web.bind");
    config->web_address =
        config->web.address.host ? host_from_ipv4(config->web.address.host) : (Host){{0}};
    return good;
}

bool setup_web(Check *check) {
    Config *config = check->config;
    WebSettings *web = &config->web_settings;
    PagePlace *page = &config->settings.page;
    ServerLink link;
    // Setting any of its keys is enough, unless `enabled` says otherwise.
    for (const Setting *key = check->table.keys;
         key < check->table.keys + check->table.first_room_key; key++) {
        config->serves_web |= key->line && strcmp(key->section, "web") == 0 &&
                              !config_key(&check->table, "web.enabled")->line;
    }
    if (!config->serves_web) {
        *page = (PagePlace){0};
        return true;
    }
    check_settle_path(check, "web.root", &web->root);
    check_settle_path(check, "web.certificate", &config->certificate_file);
    check_settle_path(check, "web.private-key", &config->private_key_file);
    if (web->root.text[0] && access(path_of("%s/.", web->root.text).text, X_OK) != 0) {
        error_format(check->error, "cannot use the folder %s: %s", web->root.text, strerror(errno));
        return check_blame(check, "web.root");
    }
    web->root = web->root.text[0] ? web->root : web_default_root();
    web->allows_other_sockets = config->database[0];
    web->limits = config->settings.per_address;
    page->is_secure = config->certificate_file.text[0];
    if (page->is_secure != (config->private_key_file.text[0] != '\0')) {
        error_format(check->error, "set both 'certificate' and 'private-key', or neither");
        return check_blame(check, page->is_secure ? "web.certificate" : "web.private-key");
    }
    if (page->url[0] && (!server_link_parse(page->url, 0, &link, check->error) ||
                         strncasecmp(page->url, "http", 4) != 0 || !link.port)) {
        error_format(check->error, "'public-url' takes a link such as https://example.org/snake/");
        return check_blame(check, "web.public-url");
    }
    return find_web_address(check) &&
           (proxies_parse(&web->proxies, config->proxies, check->error) ||
            check_blame(check, "web.proxies")) &&
           (!page->is_secure ||
            web_settings_read_certificate(web, config->certificate_file.text,
                                          config->private_key_file.text, check->error) ||
            check_blame(check, "web.certificate"));
}
