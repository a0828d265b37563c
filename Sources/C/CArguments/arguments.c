#include "CArguments.h"

// The runtime's way to be told of the arguments, which no installed header declares.
void _swift_stdlib_overrideUnsafeArgvArgc(char **values, int count);

// glibc passes constructors what it passes `main`.
__attribute__((constructor)) static void keep_arguments(int count, char **values) {
    _swift_stdlib_overrideUnsafeArgvArgc(values, count);
}
