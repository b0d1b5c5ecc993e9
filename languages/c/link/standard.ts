/** What the standard libraries provide, as far as it matters for telling their names from broken references. */
import { wordSet } from 'spangraph/plugin';

/** The ISO C headers whose common names `isStandardName` knows. */
const C_HEADERS = wordSet('assert ctype errno float limits math stdarg stdbool stddef stdint stdio stdlib string time');
const POSIX_HEADERS = wordSet(`complex dirent dlfcn fcntl fenv getopt glob grp ifaddrs inttypes io libgen locale malloc
  memory netdb poll process pthread pwd regex sched semaphore setjmp signal spawn stdalign stdatomic strings syslog
  termios threads unistd utime wchar wctype windows winsock2 ws2tcpip`);

const NAMES = wordSet(`abort abs acos asin assert atan atan2 atexit atof atoi atol atoll bsearch calloc cbrt ceil
  clearerr clock cos cosh ctime difftime div errno exit exp exp2 fabs fclose feof ferror fflush fgetc fgetpos fgets floor
  fmax fmin fmod fopen fputc fputs fread free freopen frexp fseek fsetpos ftell fwrite getc getchar getenv gmtime hypot
  labs ldexp llabs localtime log log10 log2 lround malloc mktime modf offsetof perror pow putc putchar puts qsort rand
  realloc remove rename rewind round setbuf setvbuf sin sinh sqrt srand stderr stdin stdout system tan tanh time tm
  tmpfile tolower toupper trunc ungetc va_arg va_copy va_end va_list va_start aligned_alloc`);
const FAMILIES = new RegExp(
  [
    '^v?(?:f|s|sn|as|d)?(?:printf|scanf)$',
    '^mem(?:chr|cmp|cpy|move|set)$',
    '^str(?:n?(?:cat|cmp|cpy|dup|len|casecmp)|r?chr|c?spn|coll|error|ftime|pbrk|str|tok|tok_r|to[dfl]|tou?ll?)$',
    '^is(?:alnum|alpha|blank|cntrl|x?digit|finite|graph|inf|lower|nan|print|punct|space|upper)$',
    '^__(?:builtin|atomic|sync)_',
  ].join('|'),
);

/** Whether a header belongs to ISO C or C++, so that it cannot declare a project's names. */
export function isLanguageHeader(name: string): boolean {
  return /^[a-z_]+$/.test(name) || C_HEADERS.has(name.replace(/\.h$/, ''));
}

export function isSystemHeader(name: string): boolean {
  return (
    isLanguageHeader(name) || POSIX_HEADERS.has(name.replace(/\.h$/, '')) || /^(?:sys|net|netinet|arpa)\//.test(name)
  );
}

export function isStandardName(name: string): boolean {
  return NAMES.has(name) || NAMES.has(name.replace(/f$/, '')) || FAMILIES.test(name);
}
