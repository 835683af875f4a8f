#include "server/newcomers.h"

#define NEWCOMER_INTERVAL (600 * SECOND)

// A school brings many classes through one address.
enum { BURST_FOR_EACH_PLACE = 16 };

static bool is_newcomer(const Member *member, const Arrival *found) {
    if (member->hello.bot) {
        return member->hello.on_ladder && !found->is_on_ladder;
    }
    return !found->name_owner.found;
}

bool newcomers_admit(Server *server, const Member *member, const Arrival *found, Nanos now,
                     Notice *refusal) {
    const ServerSettings *settings = &server->settings;
    if (settings->solo || !is_newcomer(member, found)) {
        return true;
    }
    if (settings->max_names && found->earlier_newcomers >= settings->max_names) {
        return REFUSE(refusal, NOTICE_NO_MORE_NAMES);
    }
    if (!address_is_limited(settings->per_address, member->address)) {
        return true;
    }
    Rate rate = {.interval = NEWCOMER_INTERVAL,
                 .burst = BURST_FOR_EACH_PLACE * settings->per_address.players};
    Host subscriber = host_subscriber(member->address);
    if (!rate_allows(rate, rate_table_entry(&server->newcomers, &subscriber, sizeof subscriber),
                     now)) {
        return REFUSE(refusal, NOTICE_TOO_MANY_NEW_NAMES);
    }
    return true;
}
