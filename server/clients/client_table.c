#include "clients/client_table.h"

#include "base/alloc.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void client_table_init(ClientTable *clients) {
    clients->capacity = clients->transport->peer_capacity;
    clients->items = alloc_zeroed((size_t)clients->capacity, sizeof(Client));
    clients->service_times = alloc_zeroed((size_t)clients->capacity, sizeof(Nanos));
    rate_table_init(&clients->limits);
}

void client_table_free(ClientTable *clients) {
    for (int peer = 0; peer < clients->capacity; peer++) {
        client_stream_free(&clients->items[peer].stream);
        bytes_free(&clients->items[peer].early_messages);
        loaded_map_release(clients->items[peer].map);
    }
    rate_table_free(&clients->limits);
    access_free(&clients->access);
    bytes_free(&clients->scratch);
    free(clients->reserved.items);
    free(clients->service_times);
    free(clients->items);
}

NamedKey client_named_key(const Client *client) {
    return named_key_of(&client->key, client->hello.name);
}

void client_table_announce(ClientTable *clients, json_t *event) {
    if (clients->fleet.id) {
        store_add(clients->store,
                  &(StoreRequest){.kind = SAVE_EVENT,
                                  .save_event.json = json_dumps(event, JSON_COMPACT)});
    }
    json_decref(event);
}

void client_log(const ClientTable *clients, const Client *client, const char *format, ...) {
    if (clients->settings->quiet) {
        return;
    }
    Path line;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line.text, sizeof line.text, format, arguments);
    va_end(arguments);
    // A name that is not yet tidy may not be text, and is then left out.
    json_t *fields =
        clients->settings->logs_fields
            ? json_pack("{so* ss ss so*}", "player",
                        client->hello.name[0] ? json_string(client->hello.name) : NULL, "key",
                        key_text(&client->key).text, "address", host_text(client->address).text,
                        "arena", client->arena ? json_integer(client->arena->number) : NULL)
            : NULL;
    char *text = json_dumps(fields, JSON_ENSURE_ASCII);
    log_line_with_fields(line.text, text);
    free(text);
    json_decref(fields);
}

bool client_is_within(ClientTable *clients, const Client *client, ClientLimit limit, Rate per_key,
                      Rate per_address, Nanos now) {
    struct {
        Key key;
        uint8_t limit;
    } by_key = {client->key, (uint8_t)limit};
    struct {
        Host address;
        uint8_t limit;
    } by_address = {host_subscriber(client->address), (uint8_t)limit};
    return rate_allows(per_key, rate_table_entry(&clients->limits, &by_key, sizeof by_key), now) &&
           (!address_is_limited(clients->settings->per_address, client->address) ||
            rate_allows(per_address,
                        rate_table_entry(&clients->limits, &by_address, sizeof by_address), now));
}

KeyText client_id_text(const Client *client) {
    KeyText id;
    snprintf(id.text, sizeof id.text, "#%08x", client->id);
    return id;
}
