// Messages on standard error. Each is exactly one line, whatever text it quotes.
#pragma once

void log_line(const char *format, ...) __attribute__((format(printf, 1, 2)));
