/* Allocation that cannot fail (the process ends with status 2), and growing lists. */
#ifndef ZXGOLD_BASE_MEM_H
#define ZXGOLD_BASE_MEM_H

#include <stddef.h>
#include <stdlib.h>

#include "base/compiler.h"

[[gnu::returns_nonnull]] void *mem_alloc(size_t size); /* zeroed */
[[gnu::returns_nonnull]] void *mem_resize(void *block, size_t size);
[[gnu::returns_nonnull]] void *mem_copy(const void *source, size_t size); /* with a NUL after it */
[[gnu::returns_nonnull]] char *mem_string(const char *text);
[[gnu::format(printf, 1, 2), gnu::returns_nonnull]] char *mem_format(const char *format, ...);

/* A growing array; all zeros is an empty one. */
#define LIST(type)                                                                                 \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

/* Adds a zeroed item and gives its address, which holds until the next push. */
#define LIST_PUSH(list)                                                                            \
    ((list).items =                                                                                \
         mem_extend((list).items, (list).count, &(list).capacity, sizeof *(list).items),           \
     &(list).items[(list).count++])

#define LIST_FREE(list)                                                                            \
    (free((list).items), (list).items = nullptr, (list).count = (list).capacity = 0)

/* For LIST_PUSH: makes room for item number `count`, and zeroes it. */
[[gnu::returns_nonnull]] void *mem_extend(void *items, size_t count, size_t *capacity,
                                          size_t item_size);

/* A list that owns its strings. */
typedef LIST(char *) string_list;

void string_list_take(string_list *list, char *owned);
void string_list_copy(string_list *list, const string_list *more); /* adds to `list` */
void string_list_sort(string_list *list); /* by bytes, whatever the locale */
void string_list_free(string_list *list);

#endif
