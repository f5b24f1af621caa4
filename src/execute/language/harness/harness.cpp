// Calls a submission's function. This part is a translation unit of its own, so its headers never
// meet the contestant's names, nor the contestant's macros its code.
#ifndef JUDGE_APPENDED_PART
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
const char* line;
FILE* results;

const char* after(const char* text, char separator, long count) {
    while (count-- > 0) text = strchr(text, separator) + 1;
    return text;
}

long count_until(const char* text, char counted, char end) {
    long count = 0;
    for (; *text != end; text++) count += *text == counted;
    return count;
}

// Linked last, so it runs after the submission's globals are built and in place of any `main`.
struct Caller {
    Caller() {
        char* input = nullptr;
        size_t capacity = 0;
        if (getdelim(&input, &capacity, 0, stdin) < 0) _Exit(1);
        results = fdopen(RESULT, "w");
        setvbuf(results, nullptr, _IOLBF, BUFSIZ);
        line = input;
        if (!getenv("JUDGE_WARM")) {
            // What was printed before a crash is the part that its author wants to see.
            setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
            judge_call();
            exit(0);
        }
        // Not freopen, which crashes in a static program under glibc 2.41.
        int silence = open("/dev/null", O_WRONLY);
        if (dup2(silence, STDOUT_FILENO) < 0 || dup2(silence, STDERR_FILENO) < 0) _Exit(1);
        for (; *line; line = after(line, '\n', 1)) {
            pid_t child = fork();
            if (child == 0) {
                judge_call();
                _Exit(REPORTED);
            }
            int status = 0;
            waitpid(child, &status, 0);
            if (!WIFEXITED(status) || WEXITSTATUS(status) != REPORTED) fputs("!\n", results);
        }
        _Exit(0);
    }
} caller;

}  // namespace

long judge_integer(long argument) { return atol(after(line, ';', argument)); }
long judge_rows(long argument) { return count_until(after(line, ';', argument), ',', ';'); }
long judge_columns(long argument) { return count_until(after(line, ';', argument), ' ', ',') + 1; }

long judge_cell(long argument, long row, long column) {
    return atol(after(after(after(line, ';', argument), ',', row), ' ', column));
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

#else  // Appended to the submission.
#line 1 "the judge's call"
long judge_integer(long), judge_rows(long), judge_columns(long), judge_cell(long, long, long);
void judge_return_number(long double), judge_return_other(const char*);
template <class judge_type> void judge_return(const judge_type& judge_value) {
    if constexpr (!std::is_arithmetic<judge_type>::value || std::is_same<judge_type, bool>::value) judge_return_other(__PRETTY_FUNCTION__);
    else judge_return_number(judge_value);
}
static std::vector<std::vector<int>>& judge_grid(long judge_argument) {
    auto& judge_cells = *new std::vector<std::vector<int>>(judge_rows(judge_argument), std::vector<int>(judge_columns(judge_argument)));
    for (long judge_row = 0; judge_row < judge_rows(judge_argument); judge_row++)
        for (long judge_column = 0; judge_column < judge_columns(judge_argument); judge_column++)
            judge_cells[judge_row][judge_column] = judge_cell(judge_argument, judge_row, judge_column);
    return judge_cells;
}
static int& judge_number(long judge_argument) { return *new int(judge_integer(judge_argument)); }
#define judge_integer judge_number
void judge_call() { judge_return(JUDGE_FUNCTION(JUDGE_ARGUMENTS)); }
#endif
