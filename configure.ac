AC_INIT([Diorama], [0.3.0], [], [diorama])
AC_CONFIG_SRCDIR([src/cmd/main.c])
AC_CONFIG_AUX_DIR([build-aux])
AM_INIT_AUTOMAKE([foreign subdir-objects -Wall])
AM_SILENT_RULES([yes])

AC_PROG_CC
AM_PROG_AR
AC_PROG_RANLIB

AC_ARG_ENABLE([simd],
  [AS_HELP_STRING([--disable-simd], [paint in plain C, without SSE2, AVX or NEON])])
AS_IF([test "$enable_simd" = no], [AC_DEFINE([WITHOUT_SIMD], [1], [Paint in plain C.])])

AC_ARG_ENABLE([werror],
  [AS_HELP_STRING([--enable-werror], [treat warnings as errors, as CI does])])
AM_CONDITIONAL([WERROR], [test "$enable_werror" = yes])

PKG_CHECK_MODULES([DEPS], [sdl2 >= 2.0.18 SDL2_image libxml-2.0 glib-2.0 >= 2.68 cairo
                           pangocairo >= 1.46 pangofc fontconfig pixman-1 libisal libzstd yajl
                           gobject-2.0 libjpeg libtiff-4 libwebp libwebpdemux zlib])
# So that a later GLib does not warn of what it has replaced since then.
AC_DEFINE([GLIB_VERSION_MIN_REQUIRED], [GLIB_VERSION_2_68], [The oldest GLib that will do.])
# giflib has no pkg-config file of its own.
AC_SEARCH_LIBS([EGifOpen], [gif], [], [AC_MSG_ERROR([giflib 5.1 or later is needed])])
# These are loaded when they are first needed, so only their headers count here.
PKG_CHECK_MODULES([RSVG], [librsvg-2.0 >= 2.52])
PKG_CHECK_MODULES([MIXER], [SDL2_mixer])
AC_SEARCH_LIBS([dlsym], [dl])
PKG_CHECK_MODULES([TEST_DEPS], [cmocka x11], [have_tests=yes], [have_tests=no])
AM_CONDITIONAL([HAVE_TESTS], [test "$have_tests" = yes])

# The libraries' own headers are not ours to warn about.
DEPS_CFLAGS=$(echo " $DEPS_CFLAGS $RSVG_CFLAGS $MIXER_CFLAGS" | sed 's/ -I/ -isystem /g')

# By this link a program that is not installed finds the games.
AC_CONFIG_LINKS([.starter:starter/game.xml])
AC_CONFIG_FILES([Makefile])
AC_OUTPUT
