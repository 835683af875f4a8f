// A row of tabs, of which one is chosen.
#pragma once

#include "ui/form.h"

// `titles` ends with NULL. Returns whether another tab was just chosen.
bool tabs_run(Form *form, Box row, int *chosen, const char *const *titles);
