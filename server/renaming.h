// Changing a name, colour or skin without leaving the room. A new name obeys the rules for a name
// at joining, and the player keeps the old one until the database has said that the new one is
// theirs.
#pragma once

#include "server/server.h"

bool renaming_take_command(Server *server, Client *client, const Command *command, Nanos now,
                           Notice *refusal);
// These take what the database has found about the client's `wanted_name`, and then whose it is
// once that has been saved.
void renaming_take_lookup(Server *server, Client *client, const Arrival *found, Nanos now);
void renaming_take_claim(Server *server, Client *client, NameOwner owner);
