#include "clients/chat.h"

#include "system/text.h"

#include <string.h>

static const Rate LINES_PER_KEY = {2 * SECOND, 4};
static const Rate LINES_PER_ADDRESS = {SECOND, 8};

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
    if (mute ||
        !client_is_within(clients, client, LIMIT_CHAT, LINES_PER_KEY, LINES_PER_ADDRESS, now)) {
        chat_tell(clients, peer,
                  mute ? sanction_sentence(SANCTION_MUTE, mute).text
                       : "That was not sent. You are chatting too fast.");
        return;
    }
    client_log(clients, client, "debug: arena %d: %s says: %s", client->arena->number,
               client->hello.name, text);
    Key hash = key_from_hash(&client->key, sizeof client->key);
    Reader bits = reader_of(&hash, sizeof hash);
    Message message = {MESSAGE_CHAT, .chat = {reader_fixed(&bits, 8) | 1}};
    memcpy(message.chat.name, client->hello.name, sizeof message.chat.name);
    text_copy_printable(message.chat.text, sizeof message.chat.text, text);
    SpokenLine line = {client->key};
    memcpy(line.name, message.chat.name, sizeof line.name);
    memcpy(line.text, message.chat.text, sizeof line.text);
    arena_people_note_line(&client->arena->people, &line);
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
