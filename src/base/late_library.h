/* A library that few runs need is loaded when it first is, since linking it would slow every start.
 * Its user lists the functions in a macro that applies its argument to each name. */
#pragma once

#include <dlfcn.h>
#include <glib.h>
#include <stdbool.h>

#define LATE_POINTER(function) __typeof__(function) *(function);
#define LATE_LOOK_UP(function)                                                                     \
    has_all = has_all && (*(void **)&functions.function = dlsym(library, #function)) != NULL;

/* Defines `Type`, a struct of pointers to the functions, and `getter`, which any thread may call.
 * That returns NULL if the library is not installed, or lacks one of them. */
#define DEFINE_LATE_LIBRARY(Type, getter, file, FUNCTIONS)                                         \
    typedef struct {                                                                               \
        FUNCTIONS(LATE_POINTER)                                                                    \
    } Type; /* NOLINT(bugprone-macro-parentheses): a name */                                       \
    static void *load_##getter(G_GNUC_UNUSED void *unused)                                         \
    {                                                                                              \
        static Type functions;                                                                     \
        void *library = dlopen(file, RTLD_LAZY);                                                   \
        bool has_all = library != NULL;                                                            \
        FUNCTIONS(LATE_LOOK_UP)                                                                    \
        return has_all ? &functions : NULL;                                                        \
    }                                                                                              \
    static const Type *getter(void)                                                                \
    {                                                                                              \
        static GOnce once = G_ONCE_INIT;                                                           \
        return g_once(&once, load_##getter, NULL);                                                 \
    }
