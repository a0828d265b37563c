// The least that a host can do for the extension: it answers every request with the same code.

#include <stdint.h>
#include <stdio.h>
#include <string.h>

int main(void) {
    const char *answers[] = {"{\"fill\":{\"code\":\"123456\"}}", "{\"done\":{}}"};
    char message[4096];
    uint32_t length;
    for (int turn = 0; fread(&length, sizeof length, 1, stdin) == 1; turn = !turn) {
        if (length > sizeof message || fread(message, 1, length, stdin) != length) return 1;
        length = strlen(answers[turn]);
        fwrite(&length, sizeof length, 1, stdout);
        fputs(answers[turn], stdout);
        fflush(stdout);
    }
    return 0;
}
