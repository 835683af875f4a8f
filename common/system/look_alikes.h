// The characters that can pass for others in a name. Each function returns the character that
// stands for all of its kind, which for most is the one that it was given.
#pragma once

#include <stdint.h>

// A few letters change their shape with their case, so they are replaced before it is folded.
int32_t look_alike_as_typed(int32_t point);
int32_t look_alike_when_folded(int32_t point);
