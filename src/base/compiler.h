/* The compiler extensions that the project uses; GCC and Clang have them all. */
#ifndef ZXGOLD_BASE_COMPILER_H
#define ZXGOLD_BASE_COMPILER_H

#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define COLD __attribute__((cold))
#define NO_INLINE __attribute__((noinline))

/* Tells the compiler what always holds. The sanitizers check it. */
#define ASSUME(condition) ((condition) ? (void)0 : __builtin_unreachable())

/* Makes the compiler work out an integer variable here, and forget how. Otherwise it may keep the
   parts alive as well, in registers that cannot be spared. */
#define SETTLE(variable) __asm__("" : "+r"(variable))

/* `TAIL_CALL function(arguments);` returns by a jump. GCC does so unasked when it optimises. */
#if __has_attribute(musttail) && !defined(ZXGOLD_NO_FORCED_INLINE)
#define TAIL_CALL __attribute__((musttail)) return
#else
#define TAIL_CALL return
#endif

/* Sanitizers and analysers see the same code without forced inlining, far sooner. */
#ifdef ZXGOLD_NO_FORCED_INLINE
#define FORCE_INLINE static inline
#else
#define FORCE_INLINE static inline __attribute__((always_inline))
#endif

/* Tests compile some files again without their short cuts, to compare the results. */
#ifndef SHORT_CUTS
#define SHORT_CUTS 1
#endif

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

#endif
