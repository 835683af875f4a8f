#include "server/answers.h"

#include "server/guests.h"
#include "server/quest_desk.h"

#include <string.h>

static const Rate RECORDS_PER_GUEST = {SECOND, 3};

Errand guest_errand(const Guest *guest, ErrandKind kind) {
    Errand errand = {kind, guest->key};
    memcpy(errand.name, guest->hello.name, sizeof errand.name);
    return errand;
}

void answers_fetch_record(Server *server, Guest *guest, Nanos now) {
    if (!guest->wants_record || guest->awaits_record || guest->feed.record.size > 0 ||
        !rate_allows(RECORDS_PER_GUEST, &guest->records_paid_until, now)) {
        return;
    }
    guest->wants_record = false;
    guest->awaits_record = true;
    Errand errand = guest_errand(guest, READ_RECORD);
    memcpy(errand.subject, guest->venue->space->map.name, sizeof errand.subject);
    bytes_append(&errand.text, server->library.campaign.data, server->library.campaign.size);
    store_add(server->store, &errand);
}

static void tell_saved(Server *server, int peer, SavedKind kind, int value, int before) {
    outlet_send(guest_outlet(server, peer),
                &(Message){MESSAGE_SAVED, .saved = {(int)kind, value, before}});
}

static void deliver_round(Server *server, int peer, const RoundResult *round) {
    for (int i = 0; i < round->count; i++) {
        const Finisher *finisher = &round->finishers[i];
        if (finisher->has_record && key_equals(&finisher->key, &server->guests[peer].key)) {
            tell_saved(server, peer, SAVED_ROUND, i + 1, round->count);
            if (round_is_rated(round)) {
                tell_saved(server, peer, SAVED_RATING, finisher->rating, finisher->rating_before);
            }
        }
    }
}

static void deliver(Server *server, int peer, const Errand *errand) {
    Guest *guest = &server->guests[peer];
    switch (errand->kind) {
    case SAVE_FEAT:
        guest->feats |= (FeatSet)1 << errand->number;
        if (errand->answer) {
            tell_saved(server, peer, SAVED_FEAT, errand->number, 0);
        }
        break;
    case SAVE_CHECKPOINT:
        tell_saved(server, peer, SAVED_CHECKPOINT, errand->number, 0);
        break;
    case SAVE_QUEST:
        tell_saved(server, peer, SAVED_QUEST, errand->number, errand->answer);
        break;
    case READ_FEATS:
        guest->feats |= (FeatSet)errand->answer;
        break;
    case READ_CHECKPOINT:
        if (guest->arena && guest->arena->number == errand->number) {
            quest_desk_resume(guest->arena, errand);
        }
        break;
    case READ_RECORD:
        if (guest->awaits_record) {
            feed_start_record(&guest->feed,
                              errand->text.size > 1 ? (const char *)errand->text.data : "{}");
        }
        guest->awaits_record = false;
        break;
    default:
        break;
    }
}

void answers_deliver(Server *server) {
    for (Errand errand; store_take_done(server->store, &errand); errand_free(&errand)) {
        if (errand.ticket) {
            server->answer_operator(server->operator_context, &errand);
            continue;
        }
        for (int peer = 0; peer < server->transport->peer_capacity; peer++) {
            const Guest *guest = &server->guests[peer];
            if (guest->state != GUEST_WELCOMED) {
                continue;
            }
            if (errand.kind == SAVE_ROUND && !guest->hello.bot) {
                deliver_round(server, peer, &errand.round);
            } else if (key_equals(&guest->key, &errand.key)) {
                deliver(server, peer, &errand);
            }
        }
    }
}
