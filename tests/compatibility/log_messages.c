// Preloaded into a released program, this writes each message that it sends or receives to the file
// in MESSAGE_LOG, as "SENDER CHANNEL HEX". It is the only way to see them unencrypted.
#include <dlfcn.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>

static void log_message(const char *sender, const unsigned char *nonce, const unsigned char *data,
                        unsigned long long size) {
    FILE *log = fopen(getenv("MESSAGE_LOG"), "a");
    fprintf(log, "%s %d ", sender, nonce[crypto_aead_chacha20poly1305_ietf_NPUBBYTES - 1] >> 6);
    for (unsigned long long i = 0; i < size; i++) {
        fprintf(log, "%02x", data[i]);
    }
    fputc('\n', log);
    fclose(log);
}

// The parameters have the library's names. Only the handshake has associated data.
int crypto_aead_chacha20poly1305_ietf_encrypt(unsigned char *c, unsigned long long *clen_p,
                                              const unsigned char *m, unsigned long long mlen,
                                              const unsigned char *ad, unsigned long long adlen,
                                              const unsigned char *nsec, const unsigned char *npub,
                                              const unsigned char *k) {
    __typeof__(crypto_aead_chacha20poly1305_ietf_encrypt) *real = NULL;
    *(void **)&real = dlsym(RTLD_NEXT, __func__);
    if (!ad) {
        log_message("client", npub, m, mlen);
    }
    return real(c, clen_p, m, mlen, ad, adlen, nsec, npub, k);
}

int crypto_aead_chacha20poly1305_ietf_decrypt(unsigned char *m, unsigned long long *mlen_p,
                                              unsigned char *nsec, const unsigned char *c,
                                              unsigned long long clen, const unsigned char *ad,
                                              unsigned long long adlen, const unsigned char *npub,
                                              const unsigned char *k) {
    __typeof__(crypto_aead_chacha20poly1305_ietf_decrypt) *real = NULL;
    *(void **)&real = dlsym(RTLD_NEXT, __func__);
    int result = real(m, mlen_p, nsec, c, clen, ad, adlen, npub, k);
    if (!ad && result == 0) {
        log_message("server", npub, m, clen - crypto_aead_chacha20poly1305_ietf_ABYTES);
    }
    return result;
}
