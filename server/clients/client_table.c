#include "clients/client_table.h"

#include "base/alloc.h"

#include <stdlib.h>
#include <string.h>

void client_table_init(ClientTable *clients) {
    clients->capacity = clients->transport->peer_capacity;
    clients->items = alloc_zeroed((size_t)clients->capacity, sizeof(Client));
    clients->service_times = alloc_zeroed((size_t)clients->capacity, sizeof(Nanos));
    rate_table_init(&clients->chat_limits);
}

void client_table_free(ClientTable *clients) {
    for (int peer = 0; peer < clients->capacity; peer++) {
        client_stream_free(&clients->items[peer].stream);
        bytes_free(&clients->items[peer].early_messages);
        loaded_map_release(clients->items[peer].map);
    }
    rate_table_free(&clients->chat_limits);
    bytes_free(&clients->scratch);
    free(clients->reserved.items);
    free(clients->service_times);
    free(clients->items);
}

StoreRequest client_store_request(const Client *client, StoreRequestKind kind) {
    StoreRequest request = {kind, client->key};
    memcpy(request.name, client->hello.name, sizeof request.name);
    return request;
}
