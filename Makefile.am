WARNINGS = -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wstrict-prototypes \
	-Wmissing-prototypes -Wformat=2 -Wundef -Wvla -Wno-missing-field-initializers

AM_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir)/src $(DEPS_CFLAGS)
# Fused multiply-adds would make play differ from one processor to another.
AM_CFLAGS = -std=c11 -pthread -ffp-contract=off -fno-math-errno $(WARNINGS)
if WERROR
AM_CFLAGS += -Werror
endif
ARFLAGS = cr

bin_PROGRAMS = diorama
diorama_SOURCES = src/cmd/main.c
diorama_LDADD = libdiorama.a $(DEPS_LIBS) -lm

noinst_LIBRARIES = libdiorama.a
include src/sources.am
nodist_libdiorama_a_SOURCES = embedded.c places.c
CLEANFILES = embedded.c places.c

ATLAS_PAGE = src/export/atlas/page
ATLAS_SCRIPT_FILES = $(ATLAS_PAGE)/common.js $(ATLAS_PAGE)/map.js $(ATLAS_PAGE)/tiles.js \
	$(ATLAS_PAGE)/level.js $(ATLAS_PAGE)/layout.js $(ATLAS_PAGE)/connections.js \
	$(ATLAS_PAGE)/search.js $(ATLAS_PAGE)/main.js
ATLAS_FILES = $(ATLAS_PAGE)/index.html $(ATLAS_PAGE)/atlas.css $(ATLAS_SCRIPT_FILES)

# The text files that are built into the program, as arrays that end in a zero.
embedded.c: schemas/project.xsd schemas/scene.xsd schemas/tiled.xsd $(ATLAS_FILES) \
		src/export/diff_page.html
	$(AM_V_GEN)embed() { echo "const unsigned char $$1[] = {"; shift; \
	  (cd "$(srcdir)" && od -An -v -tu1 "$$@") | sed 's/[0-9][0-9]*/&,/g'; echo '0};'; }; \
	{ embed DIFF_PAGE_HTML src/export/diff_page.html; \
	  embed ATLAS_HTML $(ATLAS_PAGE)/index.html; embed ATLAS_CSS $(ATLAS_PAGE)/atlas.css; \
	  embed ATLAS_JS $(ATLAS_SCRIPT_FILES); \
	  embed SCENE_XSD schemas/scene.xsd; embed TILED_XSD schemas/tiled.xsd; \
	  embed PROJECT_XSD schemas/project.xsd; } >$@

# A file of its own, so that another prefix rebuilds nothing else.
places.c: Makefile
	$(AM_V_GEN){ echo "const char INSTALLED_PROGRAMS[] = \"$(bindir)\";"; \
	  echo "const char INSTALLED_DATA[] = \"$(pkgdatadir)\";"; } >$@

dist_man_MANS = man/diorama.1 man/diorama-check.1 man/diorama-diff.1 \
	man/diorama-merge.1 man/diorama-reach.1 man/diorama-scene.5 \
	man/diorama-project.5 man/diorama-protocol.7
schemadir = $(pkgdatadir)/schemas
dist_schema_DATA = schemas/project.xsd \
	schemas/protocol.schema.json schemas/scene.xsd schemas/tiled.xsd
dist_doc_DATA = LICENSE NEWS README.md
EXTRA_DIST = quickstart .clang-format .clang-tidy src/export/diff_page.html \
	$(ATLAS_FILES) $(ATLAS_PAGE)/types.d.ts

include clients/clients.am
include data/data.am
include bench/bench.am
include tests/tests.am
