// This is where snakefold-admin meets the server: a Unix socket in the state directory. It sends
// one line of JSON and gets one back; docs/admin.md has the fields.
#pragma once

enum { CONTROL_REQUEST_MOST_BYTES = 16 << 10, CONTROL_ANSWER_SECONDS = 20 };

// Both return a descriptor, or -1 with errno set. The caller of the first has claimed the
// directory.
int control_socket_listen(const char *state_directory);
int control_socket_connect(const char *state_directory);
void control_socket_remove(const char *state_directory);
