#include "websocket/client_socket.h"

#include "net/host.h"
#include "system/clock.h"
#include "system/text.h"
#include "system/translate.h"

#include <errno.h>
#include <netinet/tcp.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// Each of a server's addresses but the last gets this long, since IPv6 that is set up but broken
// says nothing.
#define ADDRESS_TIME (1200 * MILLISECOND)
enum { READ_BYTES = 16 << 10 };

bool web_target_find(WebTarget *target, const ServerLink *link, Error *error) {
    *target = (WebTarget){.link = *link};
    int fault = getaddrinfo(link->host, text_of("%d", link->port).text,
                            &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &target->addresses);
    if (link->is_secure) {
        gnutls_certificate_allocate_credentials(&target->trust);
        // OpenSSL's name for it is the one that people know.
        const char *own = getenv("SSL_CERT_FILE");
        if (own) {
            gnutls_certificate_set_x509_trust_file(target->trust, own, GNUTLS_X509_FMT_PEM);
        } else {
            gnutls_certificate_set_x509_system_trust(target->trust);
        }
    }
    if (fault != 0) {
        return FAIL(error, _("cannot find the host '%s': %s"), link->host, gai_strerror(fault));
    }
    for (const struct addrinfo *found = target->addresses; found; found = found->ai_next) {
        if (link->must_be_public && !host_is_public(host_from_socket_address(found->ai_addr))) {
            return FAIL(error, _("'%s' is on a private network"), link->host);
        }
    }
    return true;
}

void web_target_free(WebTarget *target) {
    if (target->addresses) {
        freeaddrinfo(target->addresses);
    }
    if (target->trust) {
        gnutls_certificate_free_credentials(target->trust);
    }
}

void client_socket_close(ClientSocket *socket) {
    if (socket->tls) {
        gnutls_deinit(socket->tls);
    }
    if (socket->descriptor >= 0) {
        close(socket->descriptor);
    }
    *socket = (ClientSocket){.descriptor = -1};
}

static void try_address(ClientSocket *own, const WebTarget *target,
                        const struct addrinfo *address) {
    client_socket_close(own);
    *own = (ClientSocket){.descriptor = -1,
                          .target = target,
                          .address = address,
                          .give_up_at = clock_now() + ADDRESS_TIME};
    if (!address) {
        return;
    }
    own->descriptor = socket(address->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    setsockopt(own->descriptor, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
}

void client_socket_connect(ClientSocket *socket, const WebTarget *target) {
    try_address(socket, target, target->addresses);
}

static void start_tls(ClientSocket *socket) {
    const char *host = socket->target->link.host;
    gnutls_init(&socket->tls, GNUTLS_CLIENT | GNUTLS_NONBLOCK | GNUTLS_NO_SIGNAL);
    gnutls_set_default_priority(socket->tls);
    gnutls_credentials_set(socket->tls, GNUTLS_CRD_CERTIFICATE, socket->target->trust);
    // An address is no name.
    if (!strchr(host, ':') && host[strspn(host, "0123456789.")]) {
        gnutls_server_name_set(socket->tls, GNUTLS_NAME_DNS, host, strlen(host));
    }
    gnutls_session_set_verify_cert(socket->tls, host, 0);
    gnutls_transport_set_int(socket->tls, socket->descriptor);
}

// Connecting again tells how the first try is going.
SocketState client_socket_advance(ClientSocket *socket) {
    while (!socket->is_connected) {
        const struct addrinfo *address = socket->address;
        if (!address) {
            return SOCKET_FAILED;
        }
        socket->is_connected =
            connect(socket->descriptor, address->ai_addr, address->ai_addrlen) == 0 ||
            errno == EISCONN;
        if (socket->is_connected) {
            break;
        }
        if ((errno == EINPROGRESS || errno == EALREADY) &&
            (!address->ai_next || clock_now() < socket->give_up_at)) {
            return SOCKET_WAITING;
        }
        try_address(socket, socket->target, address->ai_next);
    }
    if (!socket->target->link.is_secure) {
        return SOCKET_READY;
    }
    if (!socket->tls) {
        start_tls(socket);
    }
    int result = gnutls_handshake(socket->tls);
    if (result == GNUTLS_E_CERTIFICATE_VERIFICATION_ERROR) {
        return SOCKET_UNTRUSTED;
    }
    if (result == 0) {
        return SOCKET_READY;
    }
    return gnutls_error_is_fatal(result) ? SOCKET_FAILED : SOCKET_WAITING;
}

static bool only_has_to_wait(const ClientSocket *socket, ssize_t result) {
    if (result >= 0) {
        return false;
    }
    if (socket->tls) {
        return !gnutls_error_is_fatal((int)result);
    }
    return errno == EAGAIN || errno == EINTR;
}

bool client_socket_write(ClientSocket *socket, Bytes *bytes) {
    while (bytes->size > 0) {
        size_t size = socket->unfinished ? socket->unfinished : bytes->size;
        ssize_t sent = socket->tls ? gnutls_record_send(socket->tls, bytes->data, size)
                                   : send(socket->descriptor, bytes->data, size, MSG_NOSIGNAL);
        socket->unfinished = sent < 0 ? size : 0;
        if (sent < 0) {
            return only_has_to_wait(socket, sent);
        }
        bytes_drop_front(bytes, (size_t)sent);
    }
    return true;
}

bool client_socket_read(ClientSocket *socket, Bytes *into) {
    uint8_t block[READ_BYTES];
    ssize_t size = socket->tls ? gnutls_record_recv(socket->tls, block, sizeof block)
                               : recv(socket->descriptor, block, sizeof block, 0);
    if (size <= 0) {
        return only_has_to_wait(socket, size);
    }
    bytes_append(into, block, (size_t)size);
    return true;
}
