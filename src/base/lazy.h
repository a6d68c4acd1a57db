/* Shared libraries that are loaded when first wanted. Loading them at the start would take longer
   than a short test does, and most runs need none of them. */
#ifndef ZXGOLD_BASE_LAZY_H
#define ZXGOLD_BASE_LAZY_H

#include "base/diag.h"

/* `soname` is such as "libedit.so.2". It stays loaded. */
bool lazy_load(const char *soname, diag *err);

/* A function or variable of a library that has been loaded, with the type that its header gives. */
#define LAZY(soname, symbol) (*__extension__(typeof(symbol) *) lazy_find(soname, #symbol))
void *lazy_find(const char *soname, const char *symbol);

#endif
