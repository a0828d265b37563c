// The search as the fastest libraries allow it: count the codes that are 314159.
//
//   peers ipsec-sse|ipsec-avx|ipsec-avx2|ipsec-avx512|openssl sha1|sha256|sha512 KEY COUNT
#define NO_COMPAT_IMB_API_053
#define OPENSSL_SUPPRESS_DEPRECATED
#include <intel-ipsec-mb.h>
#include <openssl/sha.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { UNSUPPORTED = 3, BURST = IMB_MAX_BURST_SIZE };

static int is_pi(const uint8_t *digest, int length) {
    uint32_t word;
    memcpy(&word, digest + (digest[length - 1] & 15), 4);
    return (__builtin_bswap32(word) & 0x7fffffff) % 1000000 == 314159;
}

/// With the states after the two key blocks computed once.
static long with_openssl(uint8_t pads[2][128], uint64_t count) {
    SHA_CTX states[2];
    for (int i = 0; i < 2; i++) SHA1_Init(&states[i]), SHA1_Update(&states[i], pads[i], 64);
    long hits = 0;
    for (uint64_t step = 0; step < count; step++) {
        uint64_t message = __builtin_bswap64(step);
        uint8_t digest[20];
        SHA_CTX inner = states[0], outer = states[1];
        SHA1_Update(&inner, &message, 8), SHA1_Final(digest, &inner);
        SHA1_Update(&outer, digest, 20), SHA1_Final(digest, &outer);
        hits += is_pi(digest, 20);
    }
    return hits;
}

static long with_ipsec(const char *name, int length, uint8_t pads[2][128], uint64_t count) {
    IMB_MGR *manager = alloc_mb_mgr(0);
    if (!strcmp(name, "ipsec-sse")) init_mb_mgr_sse(manager);
    else if (!strcmp(name, "ipsec-avx") && __builtin_cpu_supports("avx")) init_mb_mgr_avx(manager);
    else if (!strcmp(name, "ipsec-avx2") && __builtin_cpu_supports("avx2")) init_mb_mgr_avx2(manager);
    else if (!strcmp(name, "ipsec-avx512") && __builtin_cpu_supports("avx512bw")) init_mb_mgr_avx512(manager);
    else exit(UNSUPPORTED);

    static _Alignas(64) uint8_t states[2][64], digests[BURST][64];
    static uint64_t messages[BURST];
    static IMB_JOB jobs[BURST];
    IMB_HASH_ALG hash =
        length == 20 ? IMB_AUTH_HMAC_SHA_1 : length == 32 ? IMB_AUTH_HMAC_SHA_256 : IMB_AUTH_HMAC_SHA_512;
    for (int i = 0; i < 2; i++) {
        if (length == 20) IMB_SHA1_ONE_BLOCK(manager, pads[i], states[i]);
        else if (length == 32) IMB_SHA256_ONE_BLOCK(manager, pads[i], states[i]);
        else IMB_SHA512_ONE_BLOCK(manager, pads[i], states[i]);
    }
    for (int i = 0; i < BURST; i++)
        jobs[i] = (IMB_JOB){.src = (uint8_t *)&messages[i], .msg_len_to_hash_in_bytes = 8, .hash_alg = hash,
                            .auth_tag_output = digests[i], .auth_tag_output_len_in_bytes = length,
                            .u.HMAC = {states[0], states[1]}};
    long hits = 0;
    for (uint64_t first = 0; first < count; first += BURST) {
        uint32_t size = count - first < BURST ? count - first : BURST;
        for (uint32_t i = 0; i < size; i++) messages[i] = __builtin_bswap64(first + i);
        if (IMB_SUBMIT_HASH_BURST_NOCHECK(manager, jobs, size, hash) != size) exit(1);
        for (uint32_t i = 0; i < size; i++) hits += is_pi(digests[i], length);
    }
    return hits;
}

int main(int argc, char **argv) {
    if (argc != 5 || strlen(argv[3]) > 64) return 2;
    uint8_t pads[2][128];
    for (size_t i = 0; i < 128; i++) {
        uint8_t byte = i < strlen(argv[3]) ? argv[3][i] : 0;
        pads[0][i] = byte ^ 0x36, pads[1][i] = byte ^ 0x5c;
    }
    uint64_t count = strtoull(argv[4], NULL, 10);
    int length = !strcmp(argv[2], "sha1") ? 20 : !strcmp(argv[2], "sha256") ? 32 : 64;
    printf("%ld\n", strcmp(argv[1], "openssl") ? with_ipsec(argv[1], length, pads, count) : with_openssl(pads, count));
}
