// Ending an episode that has found a fault.
#pragma once

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

__attribute__((format(printf, 1, 2))) static inline _Noreturn void fail_episode(const char *format,
                                                                                ...) {
    va_list arguments;
    va_start(arguments, format);
    printf("FAULT: ");
    vprintf(format, arguments);
    printf("\n");
    va_end(arguments);
    fflush(stdout);
    _Exit(EXIT_FAILURE);
}
