#include "base/mem.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static void *or_exit(void *block)
{
    if (!block) {
        fputs("zxgold: out of memory\n", stderr);
        _Exit(2);
    }
    return block;
}

void *mem_alloc(size_t size)
{
    return or_exit(calloc(1, MAX(size, 1)));
}

void *mem_resize(void *block, size_t size)
{
    return or_exit(realloc(block, MAX(size, 1)));
}

void *mem_copy(const void *source, size_t size)
{
    char *copy = mem_resize(nullptr, size + 1);
    if (size)
        memcpy(copy, source, size);
    copy[size] = '\0';
    return copy;
}

char *mem_string(const char *text)
{
    return mem_copy(text, strlen(text));
}

char *mem_format(const char *format, ...)
{
    char *text = nullptr;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    return or_exit(length < 0 ? nullptr : text);
}

void *mem_extend(void *items, size_t count, size_t *capacity, size_t item_size)
{
    if (count == *capacity) {
        *capacity = MAX(8, *capacity * 2);
        items = mem_resize(items, *capacity * item_size);
    }
    memset((char *)items + count * item_size, 0, item_size);
    return items;
}

void string_list_take(string_list *list, char *owned)
{
    *LIST_PUSH(*list) = owned;
}

static int by_bytes(const void *left, const void *right)
{
    return strcmp(*(char *const *)left, *(char *const *)right);
}

void string_list_sort(string_list *list)
{
    if (list->count)
        qsort(list->items, list->count, sizeof *list->items, by_bytes);
}

void string_list_free(string_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        free(list->items[i]);
    LIST_FREE(*list);
}

void string_list_copy(string_list *list, const string_list *more)
{
    for (size_t i = 0; i < more->count; i++)
        string_list_take(list, mem_string(more->items[i]));
}
