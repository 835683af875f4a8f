// Passing on what the store has done. Nobody is told that anything is saved before it is on disk.
#pragma once

#include "server/server.h"

void answers_deliver(Server *server);
// Sends for the guest's record, if it has asked and its turn has come.
void answers_fetch_record(Server *server, Guest *guest, Nanos now);

Errand guest_errand(const Guest *guest, ErrandKind kind);
