#include "moderation/sanctions.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "system/log.h"
#include "system/text.h"

#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { SLOTS = 1 << 18 };
_Static_assert(SLOTS > 2 * MOST_SANCTIONS, "a fuller table is slow");

bool target_parse(const char *text, SanctionTarget *target) {
    *target = (SanctionTarget){0};
    if (key_from_text(text, &target->key)) {
        target->is_key = true;
        return true;
    }
    HostRange range = {0};
    bool good = host_range_parse(text, &range);
    target->network = range.network;
    target->bits = range.bits;
    return good;
}

KeyText target_text(const SanctionTarget *target) {
    KeyText text = key_text(&target->key);
    if (!target->is_key) {
        snprintf(text.text, sizeof text.text, target->bits < HOST_BITS ? "%s/%d" : "%s",
                 host_text(target->network).text,
                 target->bits - (host_is_ipv4(target->network) ? HOST_BITS - IPV4_BITS : 0));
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

Notice sanction_notice(SanctionKind kind, const Sanction *sanction) {
    NoticeCode code = kind == SANCTION_BAN ? NOTICE_BANNED : NOTICE_MUTED;
    if (sanction->expires_unix) {
        code = kind == SANCTION_BAN ? NOTICE_BANNED_UNTIL : NOTICE_MUTED_UNTIL;
    }
    return NOTICE(code, .text = sanction->reason, .number = sanction->expires_unix);
}

void sanctions_free(Sanctions *list) {
    free(list->items);
    free(list->slots);
}

static bool is_same_target(const SanctionTarget *a, const SanctionTarget *b) {
    return a->is_key == b->is_key && a->bits == b->bits && target_covers(a, &b->key, b->network);
}

// Only the operator chooses what is in the table, so the hash needs no secret.
static int first_slot(const SanctionTarget *target) {
    const uint8_t seed[crypto_shorthash_KEYBYTES] = {(uint8_t)target->bits};
    uint64_t hash = 0;
    crypto_shorthash((uint8_t *)&hash, target->is_key ? target->key.bytes : target->network.bytes,
                     target->is_key ? sizeof target->key : sizeof target->network, seed);
    return (int)(hash % SLOTS);
}

static void add_to_index(Sanctions *list, int place) {
    const SanctionTarget *target = &list->items[place].target;
    int slot = first_slot(target);
    while (list->slots[slot]) {
        slot = (slot + 1) % SLOTS;
    }
    list->slots[slot] = place + 1;
    if (!target->is_key) {
        list->has_bits[target->bits] = true;
    }
}

// The place of one in force with exactly this target, or else the count.
static int place_of(const Sanctions *list, const SanctionTarget *target) {
    if (!list->slots) {
        return list->count;
    }
    for (int slot = first_slot(target); list->slots[slot]; slot = (slot + 1) % SLOTS) {
        const Sanction *sanction = &list->items[list->slots[slot] - 1];
        if (is_same_target(&sanction->target, target) && sanction_is_in_force(sanction)) {
            return list->slots[slot] - 1;
        }
    }
    return list->count;
}

const Sanction *sanctions_find(const Sanctions *list, const Key *key, Host address) {
    int oldest = place_of(list, &(SanctionTarget){.is_key = true, .key = *key});
    for (int bits = 0; bits <= HOST_BITS; bits++) {
        if (list->has_bits[bits]) {
            SanctionTarget range = {.network = host_network(address, bits), .bits = bits};
            oldest = min_int(oldest, place_of(list, &range));
        }
    }
    return oldest < list->count ? &list->items[oldest] : NULL;
}

// Drops those that have run out too. `target` may be NULL.
static void drop(Sanctions *list, const SanctionTarget *target) {
    int count = list->count;
    list->count = 0;
    memset(list->slots, 0, SLOTS * sizeof *list->slots);
    for (int i = 0; i < count; i++) {
        const Sanction *sanction = &list->items[i];
        if (sanction_is_in_force(sanction) &&
            !(target && is_same_target(&sanction->target, target))) {
            list->items[list->count] = *sanction;
            add_to_index(list, list->count++);
        }
    }
}

bool sanctions_add(Sanctions *list, const Sanction *sanction) {
    if (!list->slots) {
        list->slots = alloc_zeroed(SLOTS, sizeof *list->slots);
    }
    if (list->count == MOST_SANCTIONS) {
        drop(list, NULL);
    }
    if (list->count == MOST_SANCTIONS) {
        return false;
    }
    list->items = alloc_reserve(list->items, &list->capacity, list->count + 1, sizeof *sanction);
    list->items[list->count] = *sanction;
    add_to_index(list, list->count++);
    return true;
}

bool sanctions_lift(Sanctions *list, const SanctionTarget *target) {
    bool found = place_of(list, target) < list->count;
    if (found) {
        drop(list, target);
    }
    return found;
}

static void take_sanction(Sanctions *list, const Sql *row) {
    Sanction sanction = {.expires_unix = sql_int64(row, 2)};
    text_copy_printable(sanction.reason, sizeof sanction.reason, sql_text(row, 1));
    if (!target_parse(sql_text(row, 0), &sanction.target)) {
        log_line("warning: ignoring a ban or mute of '%s', which is neither a key nor an address",
                 sql_text(row, 0));
    } else if (sanction_is_in_force(&sanction) && list->count < MOST_SANCTIONS) {
        sanctions_add(list, &sanction);
    }
}

bool sanctions_load(Sanctions *list, SanctionKind kind, Database *database, Error *error) {
    static const char *const QUERIES[] = {
        [SANCTION_BAN] = "SELECT trim(who), reason, unixepoch(expires_at) FROM bans",
        [SANCTION_MUTE] = "SELECT trim(who), reason, unixepoch(expires_at) FROM mutes"};
    Sql sql = {.database = database, .error = error};
    sql_begin(&sql, false);
    for (bool row = sql_run(&sql, QUERIES[kind], ""); row; row = sql_next_row(&sql)) {
        take_sanction(list, &sql);
    }
    return sql_finish(&sql);
}
