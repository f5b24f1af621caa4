// Calls a submission's function, through appended.cpp. This part is a translation unit of its own,
// so its headers never meet the contestant's names, nor the contestant's macros its code.
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

void judge_call();

namespace {

const int RESULT = 3;
// How a forked case says that it wrote its result.
const int REPORTED = 77;
FILE* results;
// For each argument, the first byte that has not been read. A call may read them in any order.
char** unread;

long count_until(const char* text, char counted, char end) {
    long count = 0;
    for (; *text != end; text++) count += *text == counted;
    return count;
}

void call_with(char* line) {
    long count = count_until(line, ';', '\n');
    unread = (char**)malloc(count * sizeof(char*));
    for (long argument = 0; argument < count; argument++) {
        unread[argument] = line;
        line = strchr(line, ';') + 1;
    }
    judge_call();
}

void serve(char* input) {
    // Not freopen, which crashes in a static program under glibc 2.41.
    int silence = open("/dev/null", O_WRONLY);
    if (dup2(silence, STDOUT_FILENO) < 0 || dup2(silence, STDERR_FILENO) < 0) _Exit(1);

    for (char* line = input; *line; line = strchr(line, '\n') + 1) {
        pid_t child = fork();
        if (child == 0) {
            call_with(line);
            _Exit(REPORTED);
        }
        int status = 0;
        waitpid(child, &status, 0);
        if (!WIFEXITED(status) || WEXITSTATUS(status) != REPORTED) fputs("!\n", results);
    }
}

// Linked last, so it runs after the submission's globals are built and in place of any `main`.
struct Caller {
    Caller() {
        char* input = nullptr;
        size_t capacity = 0;
        if (getdelim(&input, &capacity, 0, stdin) < 0) _Exit(1);
        results = fdopen(RESULT, "w");
        setvbuf(results, nullptr, _IOLBF, BUFSIZ);

        if (getenv("JUDGE_WARM")) {
            serve(input);
            _Exit(0);
        }
        // What was printed before a crash is the part that its author wants to see.
        setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
        call_with(input);
        exit(0);
    }
} caller;

}  // namespace

long judge_row_count(long argument) { return count_until(unread[argument], ',', ';'); }

// The length of the next row. An empty one is passed at once.
long judge_start_row(long argument) {
    char*& row = unread[argument];
    long length = *row == ',' ? 0 : count_until(row, ' ', ',') + 1;
    if (length == 0) row++;
    return length;
}

// Reads the number, and the separator after it.
long judge_next_number(long argument) {
    long number = strtol(unread[argument], &unread[argument], 10);
    unread[argument]++;
    return number;
}

void judge_return_number(long double value) {
    if (value > -1e19L && value < 1e19L && value == (long long)value) {
        fprintf(results, "=%lld\n", (long long)value);
    } else {
        fprintf(results, "?double %Lg\n", value);
    }
}

// `signature` is a compiler's name for a template instance, and ends in "= TYPE]".
void judge_return_other(const char* signature) {
    const char* type = strstr(signature, "= ") + 2;
    fprintf(results, "?%.*s\n", (int)strcspn(type, "<]; "), type);
}

__attribute__((weak)) int main() {}
