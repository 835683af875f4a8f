#include "clients/sanctions.h"

#include "base/alloc.h"

#include "system/log.h"
#include "system/text.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

bool target_parse(const char *text, SanctionTarget *target) {
    *target = (SanctionTarget){0};
    if (key_from_text(text, &target->key)) {
        target->is_key = true;
        return true;
    }
    AddressText host;
    size_t size = strcspn(text, "/");
    snprintf(host.text, sizeof host.text, "%.*s", (int)size, text);
    uint32_t address = 0;
    int bits = IPV4_BITS;
    if (inet_pton(AF_INET, host.text, &address) != 1 ||
        (text[size] && !text_to_int(text + size + 1, 0, IPV4_BITS, &bits))) {
        return false;
    }
    target->bits = HOST_BITS - IPV4_BITS + bits;
    target->network = host_network(host_from_ipv4(address), target->bits);
    return true;
}

KeyText target_text(const SanctionTarget *target) {
    KeyText text = key_text(&target->key);
    if (!target->is_key) {
        snprintf(text.text, sizeof text.text, target->bits < HOST_BITS ? "%s/%d" : "%s",
                 host_text(target->network).text, target->bits - (HOST_BITS - IPV4_BITS));
    }
    return text;
}

bool target_covers(const SanctionTarget *target, const Key *key, Host address) {
    return target->is_key ? memcmp(&target->key, key, sizeof *key) == 0
                          : host_equals(host_network(address, target->bits), target->network);
}

bool sanction_is_in_force(const Sanction *sanction) {
    return sanction->expires_unix == 0 || time(NULL) < sanction->expires_unix;
}

Error sanction_sentence(SanctionKind kind, const Sanction *sanction) {
    char until[48] = "";
    struct tm utc;
    if (sanction->expires_unix && gmtime_r(&(time_t){sanction->expires_unix}, &utc)) {
        strftime(until, sizeof until, " until %Y-%m-%d %H:%M UTC", &utc);
    }
    Error sentence;
    error_format(&sentence, "You are %s this server%s%s%s",
                 kind == SANCTION_BAN ? "banned from" : "muted on", until,
                 sanction->reason[0] ? ": " : ".", sanction->reason);
    return sentence;
}

const Sanction *sanctions_find(const Sanctions *list, const Key *key, Host address) {
    for (int i = 0; i < list->count; i++) {
        if (target_covers(&list->items[i].target, key, address) &&
            sanction_is_in_force(&list->items[i])) {
            return &list->items[i];
        }
    }
    return NULL;
}

bool sanctions_add(Sanctions *list, const Sanction *sanction) {
    if (list->count == MOST_SANCTIONS) {
        return false;
    }
    list->items = alloc_reserve(list->items, &list->capacity, list->count + 1, sizeof *sanction);
    list->items[list->count++] = *sanction;
    return true;
}

bool sanctions_lift(Sanctions *list, const SanctionTarget *target) {
    bool found = false;
    int kept = 0;
    for (int i = 0; i < list->count; i++) {
        const SanctionTarget *own = &list->items[i].target;
        bool same = own->is_key == target->is_key && own->bits == target->bits &&
                    target_covers(own, &target->key, target->network);
        bool in_force = sanction_is_in_force(&list->items[i]);
        found |= same && in_force;
        if (in_force && !same) {
            list->items[kept++] = list->items[i];
        }
    }
    list->count = kept;
    return found;
}

static void take_sanction(Sanctions *list, const Sql *row) {
    Sanction sanction = {.expires_unix = (int64_t)sql_double(row, 2)};
    text_copy_printable(sanction.reason, sizeof sanction.reason, sql_text(row, 1));
    if (!target_parse(sql_text(row, 0), &sanction.target)) {
        log_line("warning: ignoring a ban or mute of '%s', which is neither a key nor an address",
                 sql_text(row, 0));
    } else if (sanction_is_in_force(&sanction)) {
        sanctions_add(list, &sanction);
    }
}

bool sanctions_load(Sanctions *list, SanctionKind kind, sqlite3 *database, Error *error) {
    static const char *const QUERIES[] = {
        [SANCTION_BAN] = "SELECT trim(who), reason, unixepoch(expires_at) FROM bans",
        [SANCTION_MUTE] = "SELECT trim(who), reason, unixepoch(expires_at) FROM mutes"};
    Sql sql = {database, error};
    for (bool row = sql_run(&sql, QUERIES[kind], ""); row; row = sql_next_row(&sql)) {
        take_sanction(list, &sql);
    }
    return sql_finish(&sql);
}
