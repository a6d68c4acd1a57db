/* The compiler extensions that the project uses; GCC and Clang have them all. */
#ifndef ZXGOLD_BASE_COMPILER_H
#define ZXGOLD_BASE_COMPILER_H

#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define COLD __attribute__((cold))

/* Sanitizers and analysers see the same code without forced inlining, far sooner. */
#ifdef ZXGOLD_NO_FORCED_INLINE
#define FORCE_INLINE static inline
#else
#define FORCE_INLINE static inline __attribute__((always_inline))
#endif

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

#endif
