// The address that friends on the same network can reach this computer at.
#pragma once

#include "net/host.h"

// The text is empty when there is no network.
AddressText own_address_find(void);
