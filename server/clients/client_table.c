#include "clients/client_table.h"

#include "base/alloc.h"
#include "system/log.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define HELLO_TIME (5 * SECOND)

void client_table_init(ClientTable *clients, Transport *transport, RoomManager *rooms) {
    size_t capacity = (size_t)transport->peer_capacity;
    *clients = (ClientTable){.settings = rooms->settings,
                             .transport = transport,
                             .rooms = rooms,
                             .items = alloc_zeroed(capacity, sizeof(Client)),
                             .capacity = transport->peer_capacity,
                             .buckets = alloc_zeroed(capacity, sizeof(Client *)),
                             .service_times = alloc_zeroed(capacity, sizeof(Nanos))};
}

static void free_client(Client *client) {
    client_stream_free(&client->stream);
    bytes_free(&client->early_messages);
    bytes_free(&client->own_map);
    loaded_map_release(client->map);
}

void client_table_free(ClientTable *clients) {
    for (int peer = 0; peer < clients->capacity; peer++) {
        free_client(&clients->items[peer]);
    }
    bytes_free(&clients->scratch);
    free(clients->service_times);
    free(clients->buckets);
    free(clients->items);
}

// A public key is as good as random. Choosing many alike would only make one bucket slow to search.
static Client **bucket_of(const ClientTable *clients, const Key *key) {
    uint64_t bits = 0;
    memcpy(&bits, key->bytes, sizeof bits);
    return &clients->buckets[bits % (uint64_t)clients->capacity];
}

Client *client_table_next_with_key(const ClientTable *clients, const Key *key,
                                   const Client *after) {
    Client *client = after ? after->next_in_bucket : *bucket_of(clients, key);
    while (client && !key_equals(&client->member.key, key)) {
        client = client->next_in_bucket;
    }
    return client;
}

void client_table_add(ClientTable *clients, const PeerEvent *event, Nanos now) {
    Client *client = &clients->items[event->peer];
    Client **bucket = bucket_of(clients, &event->key);
    *client = (Client){.state = CLIENT_CONNECTED,
                       .member = {.transport = clients->transport,
                                  .peer = event->peer,
                                  .scratch = &clients->scratch,
                                  .key = event->key,
                                  .address = event->address},
                       .handshake_hash = event->handshake_hash,
                       .next_in_bucket = *bucket,
                       .deadline = now + HELLO_TIME};
    *bucket = client;
    clients->connected++;
    clients->service_times[event->peer] = now;
}

void client_table_remove(ClientTable *clients, Client *client, const char *cause, bool keeps_seat,
                         Nanos now) {
    if (client->state == CLIENT_NONE) {
        return;
    }
    Member *member = &client->member;
    if (member->room) {
        client_log(clients, client, "arena %d: %s left: %s", member->room->arena->number,
                   clients->settings->logs_people ? member->hello.name : "a player", cause);
        room_manager_leave(clients->rooms, member, keeps_seat, now);
    }
    Client **link = bucket_of(clients, &member->key);
    while (*link != client) {
        link = &(*link)->next_in_bucket;
    }
    *link = client->next_in_bucket;
    clients->connected--;
    if (client->state == CLIENT_WELCOMED) {
        clients->welcomed--;
    }
    free_client(client);
    *client = (Client){0};
}

static void withhold(char *argument, size_t capacity) {
    if (argument[0]) {
        snprintf(argument, capacity, "...");
    }
}

// A notice's arguments can hold a name, a key, or what someone wrote about a player.
static Text words_for_log(const ClientTable *clients, Notice notice) {
    if (!clients->settings->logs_people) {
        withhold(notice.name, sizeof notice.name);
        withhold(notice.subject, sizeof notice.subject);
        withhold(notice.text, sizeof notice.text);
    }
    return notice_in_english(&notice);
}

void client_table_disconnect(ClientTable *clients, Client *client, Notice notice, Nanos now) {
    const Member *member = &client->member;
    DisconnectReason reason = notice_reason(notice.code);
    member_send(member, &(Message){.type = MESSAGE_DISCONNECT,
                                   .disconnect = {.reason = (int)reason, .notice = notice}});
    clients->transport->close(clients->transport, member->peer);
    clients->counters.disconnects[reason]++;
    Text cause = words_for_log(clients, notice);
    if (!member->room) {
        client_log(clients, client, "refused %s: %s",
                   clients->settings->logs_people ? host_text(member->address).text : "a client",
                   cause.text);
    }
    client_table_remove(clients, client, cause.text, reason == DISCONNECT_STALLED, now);
}

// A name that is not yet tidy may not be text, and is then left out.
static json_t *log_fields(const Member *member) {
    json_t *name = member->hello.name[0] ? json_string(member->hello.name) : NULL;
    json_t *arena = member->room ? json_integer(member->room->arena->number) : NULL;
    return json_pack("{so* ss ss so*}", "player", name, "key", key_text(&member->key).text,
                     "address", host_text(member->address).text, "arena", arena);
}

void client_log(const ClientTable *clients, const Client *client, const char *format, ...) {
    if (clients->settings->quiet) {
        return;
    }
    char line[2 * TEXT_CAPACITY];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    json_t *fields = clients->settings->logs_fields ? log_fields(&client->member) : NULL;
    char *text = json_dumps(fields, JSON_ENSURE_ASCII);
    log_line_with_fields(line, text);
    free(text);
    json_decref(fields);
}
