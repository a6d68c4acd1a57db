#include "base/lazy.h"

#include <dlfcn.h>
#include <stdlib.h>

bool lazy_load(const char *soname, diag *err)
{
    return dlopen(soname, RTLD_LAZY) ||
           diag_fail(err, "cannot load a library: %s; install the package that has %s", dlerror(),
                     soname);
}

void *lazy_find(const char *soname, const char *symbol)
{
    void *library = dlopen(soname, RTLD_LAZY | RTLD_NOLOAD);
    void *found = library ? dlsym(library, symbol) : nullptr;
    if (!found) /* a library with that soname has all that its header had */
        abort();
    dlclose(library);
    return found;
}
