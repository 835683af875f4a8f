// This answers a request with a file of the page's folder.
#pragma once

#include "system/files.h"

#include <microhttpd.h>

// This returns the file that a decoded URL names, if it is inside the folder once links are
// followed. Hidden files do not count.
bool static_files_find(const char *root, const char *url, Path *path);
// `public_url` is empty if the operator has given none.
enum MHD_Result static_files_answer(struct MHD_Connection *connection, const char *root,
                                    const char *url, const char *public_url,
                                    bool allows_other_sockets);
// The refusal has the page's headers, and the sentence as its text.
enum MHD_Result static_files_refuse(struct MHD_Connection *connection, unsigned status,
                                    const char *sentence);
