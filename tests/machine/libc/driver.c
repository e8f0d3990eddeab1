/* Reads cases from standard input, and prints what the C library makes of each. */
#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static struct { long kind, n, m; double x, y; char a[200], b[64]; } c;
static char out[512];
static FILE *file;

#define AT(pointer, start) ((pointer) ? (long)((char *)(pointer) - (start)) : -1L)
#define SIGN(number) (((number) > 0) - ((number) < 0))

static void dump(const void *bytes, int size) { fwrite(bytes, 1, size, stdout); }

static int listed(const char *format, ...) {
    va_list values;
    va_start(values, format);
    int count = vprintf(format, values);
    va_end(values);
    return count;
}

static int by_tens(const void *a, const void *b) {
    printf("%d?%d ", *(char *)a, *(char *)b);
    return *(char *)a / 10 - *(char *)b / 10;
}

static void strings(void) {
    printf("%zu %zu ", strlen(c.a), strnlen(c.a, c.n));
    printf("%d %d ", SIGN(strcmp(c.a, c.b)), SIGN(strncmp(c.a, c.b, c.n)));
    printf("%d %d ", SIGN(strcasecmp(c.a, c.b)), SIGN(strncasecmp(c.a, c.b, c.n)));
    printf("%d %ld ", SIGN(memcmp(c.a, c.b, c.n)), AT(memchr(c.a, c.m, c.n), c.a));
    printf("%ld %ld ", AT(strchr(c.a, c.m), c.a), AT(strrchr(c.a, c.m), c.a));
    printf("%ld %ld ", AT(strstr(c.a, c.b), c.a), AT(strpbrk(c.a, c.b), c.a));
    printf("%zu %zu ", strspn(c.a, c.b), strcspn(c.a, c.b));
    strncpy(out, c.a, c.n), dump(out, 16);
    printf("%ld ", AT(stpcpy(out, c.b), out));
    strncat(strcat(out, c.a), c.a, c.n), memmove(out + 1, out, c.n), puts(out);
    char *copy = strndup(c.a, c.n);
    puts(copy), free(copy);
    for (char *word = strtok(c.a, c.b); word; word = strtok(0, c.b)) printf("<%s>", word);
}

static void numbers(void) {
    char *end;
    long whole = strtol(c.a, &end, c.n);
    printf("%ld %ld %d ", whole, end - c.a, errno), errno = 0;
    whole = strtoul(c.a, &end, c.n);
    printf("%lu %ld %d ", whole, end - c.a, errno);
    printf("%d %ld %a ", atoi(c.a), atol(c.a), atof(c.a));
    double real = strtod(c.a, &end);
    printf("%a %ld %a", real, end - c.a, strtof(c.a, 0));
}

static void characters(void) {
    static int (*const tests[])(int) = {isalpha, isdigit, isalnum, isxdigit, isupper, islower,
        isspace, isblank, ispunct, isprint, isgraph, iscntrl, toupper, tolower};
    for (int i = 0; i < 14; i++) printf("%d ", tests[i](c.n));
    printf("%d %d %d", isalpha(c.n), (*__ctype_toupper_loc())[c.n], (*__ctype_tolower_loc())[c.n]);
}

static void maths(void) {
    static double (*const exact[])(double) = {sqrt, fabs, floor, ceil, trunc, round, rint};
    static double (*const close[])(double) = {
        cbrt, exp, exp2, log, log2, log10, sin, cos, tan, asin, acos, atan, sinh, cosh, tanh};
    static double (*const two[])(double, double) = {pow, hypot, atan2, fmod, fmin, fmax, copysign};
    int power;
    double whole;
    for (int i = 0; i < 7; i++) printf("%a ", exact[i](c.x));
    for (int i = 0; i < 15; i++) printf("%.10g ", close[i](c.x));
    for (int i = 0; i < 7; i++) printf("%.10g ", two[i](c.x, c.y));
    printf("%ld %a %a ", lround(c.x), ldexp(c.x, c.n), modf(c.x, &whole));
    printf("%a %a ", whole, frexp(c.x, &power));
    printf("%d %a %a %.4g", power, sqrtf(c.x), floorf(c.x), powf(c.x, c.y));
}

static void files(void) {
    if (!file || c.m == 0) {
        if (file) printf("%d ", fclose(file));
        file = fopen("scratch.txt", c.b);
        printf("%d %d", file != 0, errno);
        return;
    }
    switch (c.m) {
    case 1: fseek(file, 0, SEEK_CUR), printf("%d", fputs(c.a, file) >= 0), fflush(file); break;
    case 2: fseek(file, 0, SEEK_CUR), printf("%zu", fwrite(c.a, 2, c.n, file)), fflush(file); break;
    case 3: printf("%d", fgetc(file)); break;
    case 4: printf("%s", fgets(out, c.n + 1, file) ? out : "none"); break;
    case 5: printf("%zu ", fread(out, 3, c.n, file)), dump(out, 40); break;
    case 6: printf("%d", fseek(file, c.n - 4, c.n % 3)); break;
    case 7: rewind(file); break;
    case 8: { int next = fgetc(file); printf("%d", ungetc(next, file)); break; }
    case 9: { char *line = 0; size_t size; printf("%zd", getline(&line, &size, file)); free(line); }
    }
    printf(" %ld %d %d", ftell(file), feof(file), ferror(file));
    clearerr(file);
}

int main(void) {
    while (fread(&c, sizeof c, 1, stdin)) {
        int count = 0;
        memset(out, '.', sizeof out), errno = 0;
        switch (c.kind) {
        case 'd': count = printf(c.a, c.n, c.m, c.m); break;
        case 'f': count = printf(c.a, c.x); break;
        case 's': count = snprintf(out, c.n, c.a, c.b), dump(out, 40); break;
        case 'v':
            count = (c.n & 1 ? listed : printf)(c.a, c.n, c.x, c.m, c.y, 3L, .3, 4L, .4, 5L, .5,
                6L, .6, 7L, .7, 8L, .8, 9L, .9, 10L, 1.5);
            break;
        case 'i': count = sscanf(c.a, c.b, out, out + 64, out + 128, out + 192), dump(out, 256); break;
        case 'n': numbers(); break;
        case 't': strings(); break;
        case 'c': characters(); break;
        case 'm': maths(); break;
        case 'o': files(); break;
        case 'e': puts(strerror(c.n)); break;
        case 'r': for (srand(c.n); count < 40; count++) printf("%d ", rand()); break;
        case 'q':
            qsort(c.a, c.n, 2, by_tens), dump(c.a, 2 * c.n);
            count = AT(bsearch(c.b, c.a, c.n, 2, by_tens), c.a);
        }
        printf(" gives %d\n@@\n", count);
    }
    if (file) fclose(file), remove("scratch.txt");
    return 0;
}
