#include "web/certificate.h"

#include "base/alloc.h"

#include <stdlib.h>
#include <string.h>

static gnutls_datum_t datum_of(const char *text) {
    return (gnutls_datum_t){(unsigned char *)text, (unsigned)strlen(text)};
}

Certificate *certificate_create(const char *chain, const char *private_key, Error *error) {
    Certificate *certificate = certificate_hold(alloc_zeroed(1, sizeof *certificate));
    gnutls_datum_t texts[] = {datum_of(chain), datum_of(private_key)};
    gnutls_certificate_allocate_credentials(&certificate->credentials);
    int fault = gnutls_certificate_set_x509_key_mem(certificate->credentials, &texts[0], &texts[1],
                                                    GNUTLS_X509_FMT_PEM);
    if (fault < 0) {
        error_format(error, "%s", gnutls_strerror(fault));
        certificate_release(certificate);
        return NULL;
    }
    return certificate;
}

Certificate *certificate_hold(Certificate *certificate) {
    if (certificate) {
        certificate->holders++;
    }
    return certificate;
}

void certificate_release(Certificate *certificate) {
    if (certificate && --certificate->holders == 0) {
        gnutls_certificate_free_credentials(certificate->credentials);
        free(certificate);
    }
}
