#include "clients/chat.h"

#include "system/text.h"

#include <string.h>

// The limits go with the key and the address, so reconnecting does not lift them. A new key is
// free, which is why the address has one too.
static const Rate LINES_PER_KEY = {2 * SECOND, 4};
static const Rate LINES_PER_ADDRESS = {SECOND, 8};

static bool may_speak(ClientTable *clients, const Client *client, Nanos now) {
    RateTable *limits = &clients->chat_limits;
    return rate_allows(LINES_PER_KEY, rate_table_entry(limits, &client->key, sizeof client->key),
                       now) &&
           (!address_is_limited(clients->settings->per_address, client->address) ||
            rate_allows(LINES_PER_ADDRESS,
                        rate_table_entry(limits, &client->address, sizeof client->address), now));
}

void chat_tell(ClientTable *clients, int peer, const char *text) {
    Message message = {.type = MESSAGE_CHAT};
    text_copy_printable(message.chat.text, sizeof message.chat.text, text);
    sender_send(client_sender(clients, peer), &message);
}

void chat_say(ClientTable *clients, int peer, const char *text, Nanos now) {
    const Client *client = &clients->items[peer];
    if (!text[strspn(text, " ")]) {
        return;
    }
    const Sanction *mute =
        sanctions_find(&clients->sanctions[SANCTION_MUTE], &client->key, client->address);
    if (mute || !may_speak(clients, client, now)) {
        chat_tell(clients, peer,
                  mute ? sanction_sentence(SANCTION_MUTE, mute).text
                       : "That was not sent. You are chatting too fast.");
        return;
    }
    LOG_PLAY(clients->settings, "debug: arena %d: %s says: %s", client->arena->number,
             client->hello.name, text);
    Key hash = key_from_hash(&client->key, sizeof client->key);
    Reader bits = reader_of(&hash, sizeof hash);
    Message message = {MESSAGE_CHAT, .chat = {reader_fixed(&bits, 8) | 1}};
    memcpy(message.chat.name, client->hello.name, sizeof message.chat.name);
    text_copy_printable(message.chat.text, sizeof message.chat.text, text);
    for (int other = 0; other < clients->capacity; other++) {
        if (clients->items[other].arena == client->arena) {
            sender_send(client_sender(clients, other), &message);
        }
    }
}

void chat_announce(ClientTable *clients, const Arena *arena, const char *text) {
    for (int peer = 0; peer < clients->capacity; peer++) {
        const Arena *own = clients->items[peer].arena;
        if (own && (!arena || own == arena)) {
            chat_tell(clients, peer, text);
        }
    }
}
