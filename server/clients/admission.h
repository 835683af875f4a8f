// Who may come in. Each check fills in `refusal` when it fails.
#pragma once

#include "clients/client_table.h"

// What needs no database. It tidies the client's name.
bool admission_check_hello(const ClientTable *clients, Client *client, Disconnect *refusal);
// The rest. `owner` is that of the client's name, or NULL if none is known.
bool admission_check_entry(const ClientTable *clients, const Client *client, const Key *owner,
                           Disconnect *refusal);
bool admission_check_owner(const Client *client, const Key *owner, Disconnect *refusal);

// The same for tidy names that would pass for each other.
Key admission_name_hash(const char *name);
// Bans, and the list of keys that may join.
bool admission_check_bans(const ClientTable *clients, const Client *client, Disconnect *refusal);
