// This prints servers' answers to the status query, one line each.
#pragma once

#include "udp/address.h"

bool server_list_print_one(Address server, bool json, Error *error);
// Finding none is no failure.
bool server_list_print_lan(int port, bool json, Error *error);
