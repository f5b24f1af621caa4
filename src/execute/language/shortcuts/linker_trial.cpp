// Uses what a static link can get wrong: threads and their variables, exceptions, constructors, and the functions that
// the C library chooses for the processor.
#include <pthread.h>
#include <stdio.h>
#include <string.h>

const char *volatile word = "two";
volatile size_t length = strlen(word);
thread_local volatile double base = 2;

void *work(void *) {
    try {
        throw __builtin_pow(base, length);
    } catch (double power) {
        printf("%zu %g\n", length, power);
    }
    return nullptr;
}

int main() {
    pthread_t thread;
    return pthread_create(&thread, nullptr, work, nullptr) || pthread_join(thread, nullptr);
}
