// Prints one random case, for oj. Usage: generator [MOST_PAIRS [FILE]].
// Each run adds a byte to FILE, so that they can be counted.
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

int main(int count, char **arguments) {
    if (count > 2) fputc('.', fopen(arguments[2], "a"));
    srand(getpid());
    int cells[16] = {0}, pairs = 1 + rand() % (count > 1 ? atoi(arguments[1]) : 6);
    for (int card = 0; card < 2 * pairs;) {
        int cell = rand() % 16;
        if (!cells[cell]) cells[cell] = 1 + card++ / 2;
    }
    for (int cell = 0; cell < 16; cell++) printf("%d%c", cells[cell], cell % 4 == 3 ? '\n' : ' ');
    printf("%d %d\n", rand() % 4, rand() % 4);
}
