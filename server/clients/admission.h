// Whether a connection may come in.
#pragma once

#include "clients/client_table.h"

// Checks the client's hello, and tidies and claims its name. Returns false, with what to tell it.
bool admission_check(ClientTable *clients, Client *client, Disconnect *refusal);
