/* The compiler extensions that the project uses; GCC and Clang have them all. */
#ifndef ZXGOLD_BASE_COMPILER_H
#define ZXGOLD_BASE_COMPILER_H

#include <stddef.h>

#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)

/* Tells the compiler what always holds. The sanitizers check it. */
#define ASSUME(condition) ((condition) ? (void)0 : unreachable())

/* Makes the compiler work out an integer variable here, and forget how. Otherwise it may keep the
   parts alive as well, in registers that cannot be spared. */
#define SETTLE(variable) __asm__("" : "+r"(variable))

/* `TAIL_CALL function(arguments);` returns by a jump, at any level of optimisation. */
#define TAIL_CALL [[clang::musttail]] return

/* For a function that may use every register without saving it first. */
#if __has_attribute(preserve_none) && !defined(ZXGOLD_NO_FORCED_INLINE)
#define SAVES_NO_REGISTERS __attribute__((preserve_none))
#else
#define SAVES_NO_REGISTERS
#endif

/* Sanitizers and analysers see the same code without forced inlining, far sooner. */
#ifdef ZXGOLD_NO_FORCED_INLINE
#define FORCE_INLINE static inline
#else
#define FORCE_INLINE [[gnu::always_inline]] static inline
#endif

/* Tests compile some files again without their short cuts, to compare the results. */
#ifndef SHORT_CUTS
#define SHORT_CUTS 1
#endif

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

#endif
