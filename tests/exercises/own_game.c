/* The whole game in other designs than the model answer's: separate grids with no border, bounds
   checks, gathered counts, and a win that is worked out afresh. Macros choose the rest. */
#include <stdio.h>
#include <stdlib.h>

typedef unsigned long u64;
static u64 rows, columns, to_deal, state;
static char mine[64][64], shown[64][64];
static int lost;

#if defined RAW
static long linux_call(long number, long a, const void *b, long c) {
    register long x8 __asm__("x8") = number, x0 __asm__("x0") = a, x2 __asm__("x2") = c;
    register const void *x1 __asm__("x1") = b;
    __asm__ volatile("svc #0" : "+r"(x0) : "r"(x8), "r"(x1), "r"(x2) : "memory");
    return x0;
}
static int get(void) { char c; return linux_call(63, 0, &c, 1) > 0 ? c : -1; }
static void put(char c) { linux_call(64, 1, &c, 1); }
static int refuse(void) { linux_call(64, 2, "bad arguments\n", 14); return 2; }
__asm__(".text\n.global _start\n_start:\nldr x0, [sp]\nadd x1, sp, #8\nbl game\nmov x8, #93\nsvc #0");
#define main game
#else
static int refuse(void) { fputs("bad arguments\n", stderr); return 2; }
#if defined FGETS
static int get(void) {
    static char line[66], *at = line;
    if (!*at && !fgets(at = line, sizeof line, stdin)) return -1;
    return *at++;
}
static void put(char c) { printf("%c", c); }
#elif defined ALL_AT_ONCE
static int get(void) {
    static char input[8192], *at;
    if (!at) fread(at = input, 1, sizeof input - 1, stdin);
    return *at ? *at++ : -1;
}
static void put(char c) { fputc(c, stdout); }
#else
static int get(void) { return getchar(); }
static void put(char c) { putchar(c); }
#endif
#endif

#if defined SCANF
static int letter(void) { char c; return scanf(" %c", &c) == 1 ? c : -1; }
static u64 number(void) { int n; scanf("%d", &n); return n; }
#else
static int letter(void) { int c; while ((c = get()) == ' ' || c == '\n') {} return c; }
static u64 number(void) {
    u64 n = 0;
    for (int c = letter(); c >= '0'; c = get()) n = n * 10 + c - '0';
    return n;
}
#endif

#define AROUND(r, c, row, col) \
    for (int r = row - 1; r <= row + 1; r++) for (int c = col - 1; c <= col + 1; c++) \
        if (r >= 0 && c >= 0 && r < rows && c < columns)
#define EVERY(r, c) for (int r = 0; r < rows; r++) for (int c = 0; c < columns; c++)

static void say(const char *text) { while (*text) put(*text++); }

static void open_cell(int row, int col) {
    if (shown[row][col] != 'H') return;
    if (mine[row][col]) { lost = 1; return; }
    int count = 0;
    AROUND(r, c, row, col) count += mine[r][c];
    shown[row][col] = '0' + count;
    if (!count) AROUND(r, c, row, col) open_cell(r, c);
}

static u64 below(u64 limit) {
    for (;;) {
        u64 bits = state += 0x9E3779B97F4A7C15;
        bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
        if ((bits = (bits ^ bits >> 31) >> __builtin_clzl(limit)) < limit) return bits;
    }
}

static void move(int kind, int row, int col) {
    char *cell = &shown[row][col];
    int flags = 0;
    AROUND(r, c, row, col) flags += shown[r][c] == 'F';
    if (kind == 'f') *cell = *cell == 'H' ? 'F' : *cell == 'F' ? 'H' : *cell;
    if (kind == 'c' && *cell == '0' + flags) AROUND(r, c, row, col) open_cell(r, c);
    if (kind != 'r' || *cell != 'H') return;
    u64 left = rows * columns - 1;
    if (to_deal) EVERY(r, c) if (r != row || c != col) to_deal -= mine[r][c] = below(left--) < to_deal;
    open_cell(row, col);
}

static int parse(const char *text, u64 *value) {
    if (!*text) return 0;
    for (; *text >= '0' && *text <= '9'; text++) *value = *value * 10 + *text - '0';
    return !*text;
}

int main(int argc, char **argv) {
    if (argc == 1) {
        rows = number(), columns = number();
        EVERY(r, c) mine[r][c] = letter() == '*';
    } else if (argc != 5 || !parse(argv[1], &rows) || !parse(argv[2], &columns) ||
               !parse(argv[3], &to_deal) || !parse(argv[4], &state) ||
               rows - 1 > 63 || columns - 1 > 63 || to_deal >= rows * columns) {
        return refuse();
    }
    for (int r = 0; r < 64; r++) for (int c = 0; c < 64; c++) shown[r][c] = 'H';
    for (int kind; (kind = letter()) > 0;) {
        u64 row = number(), col = number(), left = 0;
        if (row >= rows || col >= columns) { say("off the board\n"); continue; }
        move(kind, row, col);
        EVERY(r, c) {
            left += shown[r][c] > '9' && !mine[r][c];
            put(shown[r][c]);
            if (c + 1 == columns) put('\n');
        }
        say(lost ? "lost\n" : left ? "playing\n" : "won\n");
        if (lost || !left) break;
    }
    return 0;
}
