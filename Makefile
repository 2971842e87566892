VERSION = 0.2.0

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
DATADIR ?= $(PREFIX)/share
MANDIR ?= $(DATADIR)/man
CFLAGS ?= -O2

# Another build (sanitizers, another compiler) sets both and leaves bin/ alone.
BUILD ?= .build/default
BIN ?= bin

WARNINGS = -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes \
	-Wformat=2 -Wvla -Wwrite-strings -Wundef
OWN_CPPFLAGS = -D_GNU_SOURCE -DBENCH_VERSION='"$(VERSION)"' -Isrc/lib
# No fused multiply-add, so that every CPU gives the same numbers. A PLT, and
# lazy binding, would add their pages to the launcher, and so to each peak.
OWN_CFLAGS = -std=c11 -ffp-contract=off -fno-plt $(WARNINGS) \
	$(if $(WERROR),-Werror)
# bench-parse calls nothing in libm, which takes long to load.
OWN_LDFLAGS = -Wl,-z,now -Wl,--as-needed
COMPILE = $(CC) $(OWN_CPPFLAGS) $(CPPFLAGS) $(OWN_CFLAGS) $(CFLAGS)
LINK = $(CC) $(CFLAGS) $(OWN_LDFLAGS) $(LDFLAGS)

NAMES = $(patsubst src/%/main.c,%,$(wildcard src/*/main.c))
PROGRAMS = $(NAMES:%=$(BIN)/bench-%)
PAGES = $(wildcard man/*.[1-8])
LIBRARY = $(BUILD)/libbench.a
UNITS = $(patsubst %.c,$(BUILD)/%,$(wildcard tests/unit/*.c))
SOURCES = $(wildcard src/*/*.c src/lib/*/*.c tests/*/*.c scripts/*/*.c)
HEADERS = $(wildcard src/*/*.h src/lib/*/*.h tests/*/*.h)
objects = $(patsubst %.c,$(BUILD)/%.o,$(wildcard $(1)/*.c))

.PHONY: all units objects check sanitize demo bench fuzz lint format install \
	uninstall dist clean FORCE
.SECONDARY:
.SECONDEXPANSION:
.DELETE_ON_ERROR:

all: $(PROGRAMS)
units: $(UNITS)
objects: $(SOURCES:%.c=$(BUILD)/%.o)

$(BIN)/bench-%: $$(call objects,src/$$*) $(LIBRARY)
	@mkdir -p $(@D)
	$(LINK) -o $@ $^ -lm

$(UNITS): %: %.o $(LIBRARY)
	$(LINK) -o $@ $^ -lm

$(LIBRARY): $(call objects,src/lib/*)
	@rm -f $@
	@$(AR) qcs $@ $^

$(BUILD)/%.o: %.c $(BUILD)/flags
	@mkdir -p $(@D)
	$(COMPILE) -MMD -MP -c -o $@ $<

# Rewritten only when the flags change, which then rebuilds everything.
$(BUILD)/flags: export FLAGS = $(COMPILE) $(LINK)
$(BUILD)/flags: FORCE
	@mkdir -p $(@D)
	@echo "$$FLAGS" | cmp -s - $@ || echo "$$FLAGS" >$@

# The commands a newcomer types build quietly, on every CPU unless -j is given.
QUICK_MAKE = echo 'building into $(BIN)/'; \
	$(MAKE) -s $(if $(filter -j%,$(MAKEFLAGS)),,-j"$$(nproc)")

# TESTS names the .bats files to run; the default is all of them.
check:
	+@$(QUICK_MAKE) all units
	@BENCH_BIN='$(abspath $(BIN))' BENCH_UNITS='$(abspath $(BUILD))/tests/unit' \
	    scripts/check $(TESTS)

sanitize:
	@BENCH_SANITIZED=1 $(MAKE) check BUILD=.build/asan BIN=.build/asan/bin \
	    CFLAGS='-O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all'

demo:
	+@$(QUICK_MAKE) all
	@PATH='$(abspath $(BIN))':"$$PATH" scripts/demo

# BENCHMARKS names the scripts to run; the default is all of them.
BENCHMARKS ?= $(filter-out %.sh %.awk,$(wildcard scripts/bench/*))
bench:
	+@$(QUICK_MAKE) all
	@for script in $(BENCHMARKS); do echo "== $$script"; $$script || exit; done

fuzz:
	@scripts/fuzz

lint: $(SOURCES:%.c=.build/tidy/%.ok)
	clang-format --dry-run --Werror $(SOURCES) $(HEADERS)
	$(MAKE) -s objects CC=gcc WERROR=1 BUILD=.build/lint
	awk -f scripts/layers.awk $(filter src/%,$(SOURCES) $(HEADERS))
	shellcheck -x tests/*.bats tests/*.bash scripts/*/*.sh \
	    tests/fixtures/examples/*.setup \
	    $$(grep -rlE '^#!/(usr/)?bin/(env )?(ba)?sh' .ci scripts tests)
	mandoc -T lint -W warning $(PAGES)

.build/tidy/%.ok: %.c $(HEADERS) .clang-tidy
	@mkdir -p $(@D)
	@echo clang-tidy $<
	@clang-tidy --quiet $< -- $(OWN_CPPFLAGS) $(OWN_CFLAGS) >$@ 2>&1 || \
	    { cat $@; exit 1; }

format:
	clang-format -i $(SOURCES) $(HEADERS)

# Where each page and each shell's completions are installed.
page_path = $(DESTDIR)$(MANDIR)/man$(subst .,,$(suffix $(1)))/$(notdir $(1))
bash_path = $(DESTDIR)$(DATADIR)/bash-completion/completions/bench-$(1)
zsh_path = $(DESTDIR)$(DATADIR)/zsh/site-functions/_bench-$(1)
fish_path = $(DESTDIR)$(DATADIR)/fish/vendor_completions.d/bench-$(1).fish
SHELLS = bash zsh fish
for_completions = $(foreach shell,$(SHELLS),$(foreach name,$(NAMES),$(call $(1))))
completion = $(BUILD)/completions/$(name).$(shell)
completion_path = '$(call $(shell)_path,$(name))'
install_completion = install -D -m 644 $(completion) $(completion_path) &&

$(BUILD)/completions/%: $(BIN)/bench-$$(basename $$*) scripts/complete.awk
	@mkdir -p $(@D)
	@$< --help | awk -v shell=$(subst .,,$(suffix $@)) -f scripts/complete.awk >$@

install: all $(call for_completions,completion)
	install -d '$(DESTDIR)$(BINDIR)'
	install -m 755 $(PROGRAMS) '$(DESTDIR)$(BINDIR)'
	@$(foreach page,$(PAGES),install -D -m 644 $(page) '$(call page_path,$(page))' &&) :
	@$(call for_completions,install_completion) :

uninstall:
	rm -f $(foreach name,$(NAMES),'$(DESTDIR)$(BINDIR)/bench-$(name)')
	@rm -f $(foreach page,$(PAGES),'$(call page_path,$(page))')
	@rm -f $(call for_completions,completion_path)

dist:
	git archive --prefix=bench-$(VERSION)/ -o bench-$(VERSION).tar.gz HEAD

clean:
	rm -rf .build $(PROGRAMS)

-include $(SOURCES:%.c=$(BUILD)/%.d)
