#include "rooms/vote.h"

#include "base/alloc.h"
#include "base/numbers.h"

#include <stdlib.h>
#include <string.h>

void vote_add_voter(Vote *vote, const Key *key, Host address) {
    vote->voters = alloc_reserve(vote->voters, &vote->capacity, vote->count + 1, sizeof(Voter));
    vote->voters[vote->count++] = (Voter){.address = host_subscriber(address), .key = *key};
}

static int compare_addresses(const void *first, const void *second) {
    return memcmp(first, second, sizeof(Host));
}

void vote_begin(Vote *vote, Nanos ends) {
    qsort(vote->voters, (size_t)vote->count, sizeof(Voter), compare_addresses);
    vote->ends = ends;
}

bool vote_cast(Vote *vote, const Key *key, VoteChoice choice) {
    bool found = false;
    for (int i = 0; i < vote->count; i++) {
        Voter *voter = &vote->voters[i];
        if (key_equals(&voter->key, key)) {
            voter->choice = choice;
            found = true;
        }
    }
    return found;
}

void vote_set_presence(Vote *vote, const Key *key, bool is_here) {
    for (int i = 0; i < vote->count; i++) {
        if (key_equals(&vote->voters[i].key, key)) {
            vote->voters[i].is_away = !is_here;
        }
    }
}

// An address is for it if someone there says yes and nobody says no. Where everyone has the same
// address, they must all agree, and can remove nobody.
VoteCount vote_count(const Vote *vote) {
    int addresses[VOTE_NO + 1] = {0};
    int people[VOTE_NO + 1] = {0};
    VoteChoice shared = VOTE_OPEN;
    bool is_anyone_there = false;
    for (int i = 0; i < vote->count; i++) {
        const Voter *voter = &vote->voters[i];
        if (!voter->is_away) {
            is_anyone_there = true;
            people[voter->choice]++;
            if (voter->choice > shared) {
                shared = voter->choice;
            }
        }
        bool ends_address = i + 1 == vote->count || !host_equals(voter[1].address, voter->address);
        if (ends_address && is_anyone_there) {
            addresses[shared]++;
            shared = VOTE_OPEN;
            is_anyone_there = false;
        }
    }
    int all = addresses[VOTE_OPEN] + addresses[VOTE_YES] + addresses[VOTE_NO];
    const int *votes = addresses;
    int needed = max_int(all / 2 + 1, 2);
    if (all == 1 && vote->map) {
        votes = people;
        needed = people[VOTE_OPEN] + people[VOTE_YES] + people[VOTE_NO];
    }
    VoteCount count = {.yes = votes[VOTE_YES], .needed = needed};
    if (count.yes >= count.needed) {
        count.outcome = VOTE_YES;
    } else if (count.yes + votes[VOTE_OPEN] < count.needed) {
        count.outcome = VOTE_NO;
    }
    return count;
}

void vote_clear(Vote *vote) {
    free(vote->voters);
    loaded_map_release(vote->map);
    *vote = (Vote){0};
}
