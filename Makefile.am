# One non-recursive build.
ACLOCAL_AMFLAGS = -I build-aux

WARNINGS = -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes \
	-Wmissing-prototypes -Wcast-qual -Wformat=2 -Wundef -Wvla -Wwrite-strings -Wno-missing-field-initializers
if WERROR
WARNINGS += -Werror
endif

# Fused multiply-add would make the output depend on the processor.
AM_CFLAGS = -std=c11 -ffp-contract=off -fno-math-errno -fvisibility=hidden $(WARNINGS)
AM_CPPFLAGS = -D_DEFAULT_SOURCE -D_DARWIN_C_SOURCE -D_USE_MATH_DEFINES -I$(srcdir)/lib $(DEPS_CFLAGS)

# The command and the tests link this directly, so that mapconv is a real executable.
noinst_LTLIBRARIES = libcore.la
libcore_la_LIBADD = $(DEPS_LIBS) $(LIBM)
libcore_la_SOURCES = \
	lib/base/arena.c \
	lib/base/arena.h \
	lib/base/array.c \
	lib/base/array.h \
	lib/base/decimal.h \
	lib/base/file.c \
	lib/base/file.h \
	lib/base/gzip.c \
	lib/base/gzip.h \
	lib/base/hash.c \
	lib/base/hash.h \
	lib/base/identity.c \
	lib/base/identity.h \
	lib/base/json.c \
	lib/base/json.h \
	lib/base/number.h \
	lib/base/number_print.c \
	lib/base/number_read.c \
	lib/base/output.c \
	lib/base/output.h \
	lib/base/report.c \
	lib/base/report.h \
	lib/base/side_files.c \
	lib/base/side_files.h \
	lib/base/system.h \
	lib/base/text.c \
	lib/base/text.h \
	lib/convert/axes.c \
	lib/convert/axes.h \
	lib/convert/carry.c \
	lib/convert/carry.h \
	lib/convert/convert.c \
	lib/convert/fitter.h \
	lib/convert/header.c \
	lib/convert/homing.c \
	lib/convert/losses.c \
	lib/convert/losses.h \
	lib/convert/note.c \
	lib/convert/note.h \
	lib/convert/parts.c \
	lib/convert/parts.h \
	lib/convert/primitives.c \
	lib/convert/repair.c \
	lib/convert/restore.c \
	lib/convert/restore.h \
	lib/convert/restore_brush.c \
	lib/convert/restore_brush.h \
	lib/convert/restore_entity.c \
	lib/convert/restore_faces.c \
	lib/convert/restore_hidden.c \
	lib/convert/restore_shape.c \
	lib/convert/restorer.h \
	lib/convert/spell.c \
	lib/convert/spell.h \
	lib/convert/split_blocks.c \
	lib/convert/stand_ins.c \
	lib/convert/stand_ins.h \
	lib/convert/to_blocks.c \
	lib/convert/to_brushes.c \
	lib/convert/translate.h \
	lib/convert/translate_brush.c \
	lib/convert/translate_entity.c \
	lib/formats/grammar.c \
	lib/formats/grammar.h \
	lib/formats/lexer.c \
	lib/formats/lexer.h \
	lib/formats/map/dialects.c \
	lib/formats/map/dialects.h \
	lib/formats/map/grammar.c \
	lib/formats/map/identify.c \
	lib/formats/map/identify.h \
	lib/formats/map/parse.c \
	lib/formats/map/parse_brush.c \
	lib/formats/map/parser.h \
	lib/formats/map/tokens.c \
	lib/formats/map/tokens.h \
	lib/formats/map/write.c \
	lib/formats/map/write_face.c \
	lib/formats/map/write_face.h \
	lib/formats/outline.c \
	lib/formats/outline.h \
	lib/formats/table.c \
	lib/formats/table.h \
	lib/formats/wed/grammar.c \
	lib/formats/wed/read.c \
	lib/formats/wed/read_geometry.c \
	lib/formats/wed/read_path.c \
	lib/formats/wed/read_record.c \
	lib/formats/wed/reader.c \
	lib/formats/wed/reader.h \
	lib/formats/wed/records.c \
	lib/formats/wed/records.h \
	lib/formats/wed/wed.c \
	lib/formats/wed/wed.h \
	lib/formats/wed/write.c \
	lib/formats/wed/write_path.c \
	lib/formats/wed/write_record.c \
	lib/formats/wed/writer.h \
	lib/formats/xml/assemble.c \
	lib/formats/xml/assemble.h \
	lib/formats/xml/read.c \
	lib/formats/xml/write.c \
	lib/formats/xml/xml.c \
	lib/formats/xml/xml.h \
	lib/geometry/carve.c \
	lib/geometry/carve.h \
	lib/geometry/downgrade.c \
	lib/geometry/downgrade.h \
	lib/geometry/polygon.c \
	lib/geometry/polygon.h \
	lib/geometry/polyhedron.c \
	lib/geometry/polyhedron.h \
	lib/geometry/projection.c \
	lib/geometry/projection.h \
	lib/geometry/shell.c \
	lib/geometry/shell.h \
	lib/geometry/split.c \
	lib/geometry/split.h \
	lib/geometry/vector.h \
	lib/geometry/winding.c \
	lib/geometry/winding.h \
	lib/mapconv.c \
	lib/model/entity.c \
	lib/model/entity.h \
	lib/model/game.c \
	lib/model/game.h \
	lib/model/gamestudio.h \
	lib/model/light.c \
	lib/model/light.h \
	lib/model/map.c \
	lib/model/map.h \
	lib/model/meaning.c \
	lib/model/meaning.h \
	lib/model/patch.h \
	lib/model/polygons.c \
	lib/model/polygons.h \
	lib/model/surface.c \
	lib/model/surface.h \
	lib/model/trivia.c \
	lib/model/trivia.h

lib_LTLIBRARIES = libmapconv.la
libmapconv_la_SOURCES =
libmapconv_la_LIBADD = libcore.la
libmapconv_la_LDFLAGS = -no-undefined -version-info 0:0:0
include_HEADERS = lib/mapconv.h

# Hidden names are still global in a static library, where they would clash with a program's own.
# Joining its objects into one lets them be made local.
if HIDE_STATIC_NAMES
install-exec-hook:
	$(LD) -r --whole-archive .libs/libmapconv.a -o .libs/libmapconv.o
	$(OBJCOPY) --localize-hidden .libs/libmapconv.o
	rm '$(DESTDIR)$(libdir)/libmapconv.a'
	$(AR) crs '$(DESTDIR)$(libdir)/libmapconv.a' .libs/libmapconv.o
endif

bin_PROGRAMS = mapconv
mapconv_LDADD = libcore.la
mapconv_SOURCES =

if WINDOWS
libcore_la_SOURCES += lib/base/system_windows.c
mapconv_SOURCES += src/system_windows.c
else
libcore_la_SOURCES += lib/base/system_posix.c
mapconv_SOURCES += src/system_posix.c
endif

pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = mapconv.pc
dist_man_MANS = doc/mapconv.1
dist_pkgdata_DATA = doc/mapconv.fgd doc/mapconv.xsd
dist_doc_DATA = CHANGELOG.md LICENSE doc/architecture.md doc/archive.md doc/batch.md doc/check.md \
	doc/command.md doc/diff.md doc/export.md doc/formats.md doc/info.md doc/library.md \
	doc/notes.md doc/performance.md
examplesdir = $(docdir)/examples
dist_examples_DATA = examples/own_format.c examples/polygons.c

# Bash looks for it by the command's name.
completiondir = $(datadir)/bash-completion/completions
install-data-local:
	$(MKDIR_P) '$(DESTDIR)$(completiondir)'
	$(INSTALL_DATA) $(srcdir)/src/completion.bash '$(DESTDIR)$(completiondir)/mapconv'
uninstall-local:
	rm -f '$(DESTDIR)$(completiondir)/mapconv'

EXTRA_DIST = README.md bootstrap doc/overview.png samples src/completion.bash windows

# Test programs, which have one source file each, and transcripts.
test_programs =
transcripts =

include lib/inspect/inspect.am
include lib/formats/export/export.am
include src/sources.am
include tests/tests.am
