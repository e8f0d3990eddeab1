"""What our C library offers: each function's declaration, meaning and address.

The linker, the machine and the reference all read this table. The work is in `machine/libc`.
"""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from mslib.asm.readonly import ReadOnlyDict

CODE = range(0x3F_0000, 0x3F_1000)
DATA = range(0x3F_4000, 0x3F_8000)
"""Both lie just below `.text`, within reach of `adr`."""
STUB_BYTES = 8
"""A trap for the call, and one for the return from a callback."""

_TABLE = """
# stdio.h
int printf(const char *format, ...) | Print the format, with a value in place of each %
int fprintf(FILE *file, const char *format, ...) | Print to a file, as printf does
int dprintf(int descriptor, const char *format, ...) | Print to a file descriptor, as printf does
int sprintf(char *to, const char *format, ...) | Make a string, as printf would print it
int snprintf(char *to, size_t size, const char *format, ...) | As sprintf, in at most size bytes
int vprintf(const char *format, va_list values) | As printf, with the values in a va_list
int vfprintf(FILE *file, const char *format, va_list values) | As fprintf, with a va_list
int vsprintf(char *to, const char *format, va_list values) | As sprintf, with a va_list
int vsnprintf(char *to, size_t size, const char *format, va_list values) | As snprintf, likewise
int scanf(const char *format, ...) | Read a value for each % to its address; give how many, or -1
int fscanf(FILE *file, const char *format, ...) | Read from a file, as scanf does
int sscanf(const char *text, const char *format, ...) | Read from a string, as scanf does
int putchar(int character) | Print one character
int fputc(int character, FILE *file) | Write one character to a file
int putc(int character, FILE *file) | The same as fputc
int puts(const char *text) | Print a string, and then a newline
int fputs(const char *text, FILE *file) | Write a string to a file, with no newline added
int getchar() | Read one character, or give -1 at the end of the input
int fgetc(FILE *file) | Read one character from a file, or give -1 at its end
int getc(FILE *file) | The same as fgetc
int ungetc(int character, FILE *file) | Put a character back, to be read again
char *fgets(char *to, int size, FILE *file) | Read a line and its newline, or give 0 at the end
char *gets(char *to) | Read a line without its newline, however long. fgets is safer
long getline(char **line, size_t *size, FILE *file) | Read a line into a heap block that fits it
FILE *fopen(const char *path, const char *mode) | Open a file ("r", "w" or "a"), or give 0
FILE *fdopen(int descriptor, const char *mode) | Make a FILE for an open file descriptor
int fclose(FILE *file) | Write out what is waiting, and close a file
int fflush(FILE *file) | Write out what is waiting for a file, or with 0 for every file
size_t fread(void *to, size_t size, size_t count, FILE *file) | Read items; give how many came
size_t fwrite(const void *from, size_t size, size_t count, FILE *file) | Write items to a file
int fseek(FILE *file, long offset, int whence) | Move from a file's start (0), here (1) or end (2)
long ftell(FILE *file) | The position in a file
void rewind(FILE *file) | Go back to the start of a file
int feof(FILE *file) | Whether a read has met the end of the file
int ferror(FILE *file) | Whether a read or a write has failed
void clearerr(FILE *file) | Forget that a file ended or failed
int fileno(FILE *file) | The file descriptor behind a FILE
void setbuf(FILE *file, char *buffer) | With 0 for the buffer, have output written at once
int setvbuf(FILE *file, char *buffer, int mode, size_t size) | Write by block (0), line (1) or byte
void perror(const char *text) | Print the text and the reason in errno, on standard error
int remove(const char *path) | Delete a file
int rename(const char *path, const char *new_path) | Give a file another name
# unistd.h
long read(int descriptor, void *to, size_t size) | Read up to size bytes; give how many, or -1
long write(int descriptor, const void *from, size_t size) | Write bytes; give how many, or -1
int close(int descriptor) | Close a file descriptor
long lseek(int descriptor, long offset, int whence) | Move within a file, and give the position
int unlink(const char *path) | Delete a file
int isatty(int descriptor) | Whether a file descriptor is a terminal
int getpid() | The number of this process
unsigned sleep(unsigned seconds) | Wait for some seconds
int usleep(unsigned microseconds) | Wait for some millionths of a second
void *sbrk(long change) | Move the end of the program's data, and give where it was
long syscall(long number, ...) | Make a system call by its number
void _exit(int status) | End the program at once, without writing out what is waiting
# fcntl.h
int open(const char *path, int flags, ...) | Open a file, and give its descriptor or -1
int creat(const char *path, int mode) | Make an empty file, and open it for writing
# sys/mman.h
void *mmap(void *hint, size_t size, int protection, int flags, int file, long at) | Get zeroed pages
int munmap(void *address, size_t size) | Give back pages that mmap gave
# stdlib.h
void *malloc(size_t size) | Get a heap block whose bytes are unset, or 0 if there is no room
void *calloc(size_t count, size_t size) | Get a heap block of count items, all zero
void *realloc(void *block, size_t size) | Move a heap block into one of another size
void *aligned_alloc(size_t alignment, size_t size) | As malloc, at a multiple of the alignment
void free(void *block) | Give a heap block back. It must not be used again
int atoi(const char *text) | The whole number at the start of a string, or 0
long atol(const char *text) | As atoi, with 64 bits
long atoll(const char *text) | The same as atol
double atof(const char *text) | The number at the start of a string, as a double
long strtol(const char *text, char **end, int base) | Read a whole number, and store where it ends
long strtoll(const char *text, char **end, int base) | The same as strtol
size_t strtoul(const char *text, char **end, int base) | As strtol, unsigned
size_t strtoull(const char *text, char **end, int base) | The same as strtoul
double strtod(const char *text, char **end) | Read a double, and store where it ends
float strtof(const char *text, char **end) | As strtod, for a float
int abs(int number) | A number without its sign
long labs(long number) | As abs, with 64 bits
long llabs(long number) | The same as labs
void qsort(void *items, size_t count, size_t size, function compare) | Sort, by your function
void *bsearch(void *key, void *items, size_t count, size_t size, function compare) | Find by halving
int rand() | The next of a sequence of numbers from 0 to 2,147,483,647 that look random
void srand(unsigned seed) | Choose which sequence rand gives
long random() | The same as rand
void srandom(unsigned seed) | The same as srand
char *getenv(const char *name) | An environment variable. There are none here, so it gives 0
void exit(int status) | Write out what is waiting, and end the program
int atexit(function handler) | Have a function called when the program ends
void abort() | End the program as a crash does
# string.h
size_t strlen(const char *text) | The number of bytes before a string's NUL
size_t strnlen(const char *text, size_t size) | As strlen, looking at no more than size bytes
char *strcpy(char *to, const char *from) | Copy a string and its NUL
char *stpcpy(char *to, const char *from) | As strcpy, but give the address of the copy's NUL
char *strncpy(char *to, const char *from, size_t size) | Fill size bytes with a string, then NULs
char *strcat(char *to, const char *from) | Add a string to the end of another
char *strncat(char *to, const char *from, size_t size) | As strcat, with at most size characters
int strcmp(const char *a, const char *b) | Compare strings: below 0 if a comes first, 0 if equal
int strncmp(const char *a, const char *b, size_t size) | As strcmp, for at most size characters
int strcasecmp(const char *a, const char *b) | As strcmp, with capitals equal to small letters
int strncasecmp(const char *a, const char *b, size_t size) | As strcasecmp, for at most size
char *strchr(const char *text, int character) | The address of the first such character, or 0
char *strrchr(const char *text, int character) | The address of the last such character, or 0
char *strstr(const char *text, const char *part) | The address where a part first appears, or 0
size_t strspn(const char *text, const char *set) | How many characters at the start are in a set
size_t strcspn(const char *text, const char *set) | How many at the start are not in a set
char *strpbrk(const char *text, const char *set) | The address of the first one in a set, or 0
char *strtok(char *text, const char *separators) | Cut off a word. With 0 for text, the next one
char *strdup(const char *text) | Copy a string into a new heap block
char *strndup(const char *text, size_t size) | As strdup, with at most size characters
char *strerror(int number) | The words for an error number
void *memcpy(void *to, const void *from, size_t size) | Copy bytes between places that are apart
void *memmove(void *to, const void *from, size_t size) | Copy bytes, even if the places overlap
void *memset(void *to, int byte, size_t size) | Fill memory with one byte
int memcmp(const void *a, const void *b, size_t size) | Compare bytes, as strcmp does strings
void *memchr(const void *from, int byte, size_t size) | The address of the first such byte, or 0
void bzero(void *to, size_t size) | Fill memory with zeros
# ctype.h
int isalpha(int character) | Not 0 for a letter
int isdigit(int character) | Not 0 for a digit
int isalnum(int character) | Not 0 for a letter or a digit
int isxdigit(int character) | Not 0 for a hexadecimal digit
int isupper(int character) | Not 0 for a capital letter
int islower(int character) | Not 0 for a small letter
int isspace(int character) | Not 0 for white space, such as a space, a tab or a newline
int isblank(int character) | Not 0 for a space or a tab
int ispunct(int character) | Not 0 for a visible character that is no letter or digit
int isprint(int character) | Not 0 for a visible character or a space
int isgraph(int character) | Not 0 for a visible character
int iscntrl(int character) | Not 0 for a control character
int toupper(int character) | A small letter as a capital, and anything else as it is
int tolower(int character) | A capital as a small letter, and anything else as it is
# time.h
long time(long *also) | The seconds since 1970. They are stored too, unless the address is 0
long clock() | The time that the program has run, in millionths of a second
int clock_gettime(int clock, void *to) | Store the time as two longs: seconds and nanoseconds
int gettimeofday(void *to, void *zone) | Store the time as two longs: seconds and microseconds
int nanosleep(const void *time, void *left) | Wait for a time given in seconds and nanoseconds
double difftime(long later, long earlier) | The seconds between two times
# sys/random.h
long getrandom(void *to, size_t size, unsigned flags) | Fill memory with random bytes
# errno.h
int *__errno_location() | The address of errno, which holds the reason for the last failure
# assert.h
void __assert_fail(const char *test, const char *file, int line, const char *in) | Stop: it is false
# ctype.h
void *__ctype_b_loc() | Where to find the table that compiled C uses for isalpha and the like
void *__ctype_toupper_loc() | Where to find the table that compiled C uses for toupper
void *__ctype_tolower_loc() | Where to find the table that compiled C uses for tolower
# stdio.h
int __printf_chk(int flag, const char *format, ...) | What gcc may write for printf
int __fprintf_chk(FILE *file, int flag, const char *format, ...) | What gcc may write for fprintf
int __sprintf_chk(char *to, int flag, size_t room, const char *format, ...) | The same, for sprintf
int __snprintf_chk(char *to, size_t size, int flag, size_t room, char *format, ...) | For snprintf
# stdlib.h
void __stack_chk_fail() | Stop, because compiled C has found its stack frame overwritten
"""

_MATHS = """
double sqrt(double x) | The square root
double cbrt(double x) | The cube root
double pow(double x, double y) | x to the power y
double hypot(double x, double y) | The long side of a right-angled triangle
double exp(double x) | e to the power x
double exp2(double x) | 2 to the power x
double log(double x) | The natural logarithm
double log2(double x) | The logarithm to base 2
double log10(double x) | The logarithm to base 10
double sin(double x) | The sine of an angle in radians
double cos(double x) | The cosine of an angle in radians
double tan(double x) | The tangent of an angle in radians
double asin(double x) | The angle whose sine is x
double acos(double x) | The angle whose cosine is x
double atan(double x) | The angle whose tangent is x
double atan2(double y, double x) | The angle of the point (x, y)
double sinh(double x) | The hyperbolic sine
double cosh(double x) | The hyperbolic cosine
double tanh(double x) | The hyperbolic tangent
double fabs(double x) | A number without its sign
double floor(double x) | Round down to a whole number
double ceil(double x) | Round up to a whole number
double trunc(double x) | Round towards zero
double round(double x) | Round to the nearest whole number, and halves away from zero
double rint(double x) | Round to the nearest whole number, and halves to the even one
long lround(double x) | As round, but give a long
double fmod(double x, double y) | What is left of x after dividing by y
double fmin(double x, double y) | The smaller of two numbers
double fmax(double x, double y) | The larger of two numbers
double copysign(double x, double y) | x with the sign of y
double ldexp(double x, int power) | x times 2 to a power
double frexp(double x, int *power) | Split x into a fraction and a power of 2, which is stored
double modf(double x, double *whole) | Split x into a fraction and a whole part, which is stored
"""


class Parameter(NamedTuple):
    name: str
    type: str
    """As C writes it: `int`, `const char *`. `function` is the address of one."""
    register: str
    """Where it is passed: w0, x1, d0."""


class Function(NamedTuple):
    name: str
    declaration: str
    meaning: str
    header: str
    parameters: tuple[Parameter, ...]
    variadic: bool
    """Whether more arguments may follow, as they do printf's format."""
    result: Parameter | None


def _letter(c_type: str) -> str:
    return {"int": "w", "unsigned": "w", "double": "d", "float": "s"}.get(c_type, "x")


def _typed(text: str) -> tuple[str, str]:
    """The name and the type in, say, `const char *text`."""
    name = re.split("[ *]", text)[-1]
    return name, text.removesuffix(name).strip()


def declare(line: str, header: str = "") -> Function:
    """Read a C declaration and its meaning, with ` | ` between them."""
    declaration, meaning = line.split(" | ")
    start, _, listed = declaration.rstrip(")").partition("(")
    name, result = _typed(start)
    parameters: list[Parameter] = []
    for text in filter(None, listed.removesuffix(", ...").split(", ")):
        letter = _letter(_typed(text)[1])
        number = sum((each.register[0] in "ds") == (letter in "ds") for each in parameters)
        parameters.append(Parameter(*_typed(text), f"{letter}{number}"))
    given = None if result == "void" else Parameter("result", result, f"{_letter(result)}0")
    return Function(
        name, declaration, f"{meaning}.", header, tuple(parameters), "..." in listed, given
    )


def _functions() -> Iterator[Function]:
    header = ""
    for line in _TABLE.strip().split("\n"):
        if line.startswith("# "):
            header = line[2:]
        else:
            yield declare(line, header)
    for line in _MATHS.strip().split("\n"):
        yield (double := declare(line, "math.h"))
        narrow = double.declaration.replace("double", "float").replace("(", "f(")
        yield declare(f"{narrow} | As {double.name}, for floats", "math.h")


FUNCTIONS: Mapping[str, Function] = ReadOnlyDict((each.name, each) for each in _functions())

OBJECTS: Mapping[str, str] = ReadOnlyDict(
    {
        "stdin": "Holds the FILE pointer for standard input. Load it to pass it.",
        "stdout": "Holds the FILE pointer for standard output. Load it to pass it.",
        "stderr": "Holds the FILE pointer for standard error. Load it to pass it.",
        "__stack_chk_guard": "The value with which compiled C marks the end of a stack frame.",
    }
)
"""The library's variables, of 8 bytes each, and their meanings."""

ALIASES: Mapping[str, str] = ReadOnlyDict(
    {
        **{
            f"__isoc{year}_{name}": name
            for year in (99, 23)
            for name in ("scanf", "fscanf", "sscanf")
        },
        **{f"__isoc23_strto{kind}": f"strto{kind}" for kind in ("l", "ll", "ul", "ull")},
        **{f"{name}64": name for name in ("fopen", "open", "lseek", "mmap")},
        "_IO_putc": "putc",
        "_IO_getc": "getc",
        "_Exit": "_exit",
        "bcmp": "memcmp",
    }
)
"""Other names that compilers write for the same functions."""

_OWN = {
    **{name: CODE.start + STUB_BYTES * number for number, name in enumerate(FUNCTIONS)},
    **{name: DATA.start + 8 * number for number, name in enumerate(OBJECTS)},
}
ADDRESSES: Mapping[str, int] = ReadOnlyDict(
    _OWN | {alias: _OWN[name] for alias, name in ALIASES.items()}
)
_IN_ORDER = tuple(FUNCTIONS.values())


def function_at(address: int) -> Function | None:
    """The function whose stub holds this address."""
    number = (address - CODE.start) // STUB_BYTES
    return _IN_ORDER[number] if 0 <= number < len(_IN_ORDER) else None


LACKING = frozenset(
    """
    accept access acosh alarm asctime asinh asprintf atanh basename bind brk chdir chmod closedir
    connect ctime dirname div dlclose dlopen dlsym drand48 dup dup2 environ erf execl execlp execv
    execve execvp expm1 fcntl fgetpos fma fmemopen fork freopen fsetpos fstat fsync ftruncate getcwd
    getdelim getopt getopt_long getppid getuid gmtime ioctl kill ldiv lgamma listen lldiv llround
    localtime log1p longjmp lrand48 lrint mbstowcs memalign mkdir mkstemp mktime mprotect nearbyint
    openat opendir optarg optind pause pclose pipe poll popen posix_memalign pread pthread_create
    pthread_exit pthread_join pthread_mutex_init pthread_mutex_lock pthread_mutex_unlock
    pthread_self putenv pwrite qsort_r raise rand_r readdir reallocarray realpath recv remainder
    rmdir sched_yield select sem_init sem_post sem_wait send setenv setjmp _setjmp setlocale
    sigaction signal sincos socket srand48 stat strcasestr strcoll strftime strsep strtok_r strtold
    sysconf system tcgetattr tcsetattr tgamma tmpfile vasprintf vfscanf vscanf vsscanf wait waitpid
    wcslen wprintf __libc_start_main __memcpy_chk __memset_chk __strcat_chk __strcpy_chk
    """.split()  # noqa: SIM905
)
"""Well-known names in glibc that we do not offer."""
