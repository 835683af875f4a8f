#include "connection/page_address.h"

#include "net/server_link.h"
#include "protocol/limits.h"

Text page_address_of(const RoomDescription *room, const char *server) {
    ServerLink link;
    if (!server_link_parse(room && room->page_url[0] ? room->page_url : server, DEFAULT_PORT, &link,
                           &(Error){0})) {
        return (Text){0};
    }
    if (!link.is_url) {
        if (!room || !room->page_port) {
            return (Text){0};
        }
        link.port = room->page_port;
        link.is_secure = room->page_is_secure;
    }
    return server_link_url(&link, "http");
}
