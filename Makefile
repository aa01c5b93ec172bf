# `make help` lists the targets. CC, CFLAGS, LDFLAGS, BUILD, PREFIX and DESTDIR may be set.
BUILD ?= build
PREFIX ?= /usr/local
CFLAGS ?= -O3 -g

FOLDERS := support games eval search protocol engine
WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wformat=2 -Wno-format-nonliteral -Wvla
LANGUAGE := -std=c17 -D_GNU_SOURCE -I. -pthread -fopenmp-simd -ffp-contract=off -fno-math-errno
AVX2 := -DCPU_PATH_AVX2 -mavx2 -mbmi -mbmi2 -mlzcnt -mpopcnt -mfma
AVX512 := $(AVX2) -DCPU_PATH_AVX512 -mavx512f -mavx512bw -mavx512vl -mavx512dq -mavx512cd -mavx512vnni
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@
LINK = $(CC) $(CFLAGS) $(LDFLAGS) $^ -o $@ -pthread -lm

SOURCES := $(sort $(shell find $(FOLDERS) -name '*.c'))
EMBEDDED := $(shell find $(FOLDERS) -name '*.weights' -o -name '*.book' -o -name '*.html')
HAS_AVX2 := $(filter x86_64%,$(shell $(CC) -dumpmachine))
objects_of = $(1:%.c=$(BUILD)/%.o) $(if $(HAS_AVX2),$(foreach path,avx2 avx512,$(patsubst %.c,$(BUILD)/%.$(path).o,$(filter %_cpu.c,$(1)))))
OBJECTS := $(call objects_of,$(SOURCES))
LIBRARY := $(filter-out $(BUILD)/engine/main.o,$(OBJECTS))

ALL_TEST_SOURCES := $(sort $(shell find tests -name '*.c' -not -path '*/node_modules/*'))
TEST_SOURCES := $(filter-out tests/benchmarks/% tests/faults/% tests/fuzz/fuzzer.c,$(ALL_TEST_SOURCES))
TEST_OBJECTS := $(call objects_of,$(TEST_SOURCES))
CHECK_LIBS ?= $(shell pkg-config --libs check)
SANITIZERS := -fsanitize=address,undefined -fno-sanitize-recover=all
FUZZ_SECONDS ?= 300
VERSION := $(shell sed -n 's/.*CORDON_VERSION "\(.*\)"/\1/p' protocol/session.h)

all: $(BUILD)/cordon ## Build build/cordon

play: all ## Build, and play Reversi in the terminal
	@$(BUILD)/cordon play --level 3

test: all ## Run the tests, first installing what they need
	scripts/install-needs test
	$(MAKE) test-c
	CORDON=$(BUILD)/cordon pytest-3 -q tests

test-c: $(BUILD)/run-tests
	$(EMULATOR) $(BUILD)/run-tests

test-hosts: all ## Run Quarry, and GoGui if GOGUI names its folder, under Xvfb
	scripts/install-needs hosts
	CORDON=$(BUILD)/cordon pytest-3 -q tests/hosts/real_hosts.py

test-onnx: all ## Check the ONNX export under ONNX Runtime (needs micromamba)
	test -d $(BUILD)/onnx || micromamba create -q -y -p $(abspath $(BUILD))/onnx -c conda-forge onnxruntime numpy
	$(BUILD)/onnx/bin/python scripts/check_onnx.py --cordon $(BUILD)/cordon

test-ports: all ## Test on aarch64 and without AVX2 under qemu, and on Windows under Wine
	scripts/install-needs test ports
	$(MAKE) CC=aarch64-linux-gnu-gcc BUILD=$(BUILD)/aarch64 LDFLAGS=-static EMULATOR=qemu-aarch64 \
		CHECK_LIBS='-lcheck_pic -lsubunit -lm' all test-c
	$(MAKE) windows
	CORDON=$(BUILD)/cordon pytest-3 -q tests/shipping/ports.py

test-install: ## Install from the tarball, the Debian package and a clone, and play
	scripts/install-needs test
	pytest-3 -q tests/shipping/installs.py

sanitize: ## Run the C tests under ASan and UBSan, and the threaded ones under TSan
	$(MAKE) BUILD=$(BUILD)/asan CFLAGS='-O1 -g $(SANITIZERS)' test-c
	$(MAKE) BUILD=$(BUILD)/tsan CFLAGS='-O1 -g -fsanitize=thread' all $(BUILD)/tsan/run-tests
	scripts/check-threads $(BUILD)/tsan

fuzz: ## Fuzz every parser for FUZZ_SECONDS (needs clang)
	$(MAKE) CC=clang BUILD=$(BUILD)/fuzz CFLAGS='-O1 -g $(SANITIZERS) -fsanitize=fuzzer-no-link' $(BUILD)/fuzz/fuzzer
	scripts/fuzz $(BUILD)/fuzz $(FUZZ_SECONDS)

lint: ## Run the linters, the type checks and the include check
	scripts/lint '$(LANGUAGE)' '$(AVX2)' '$(AVX512)'

format: ## Format the C code
	find $(FOLDERS) tests -name '*.[ch]' -not -path '*/node_modules/*' | xargs clang-format -i

bench: all $(BUILD)/dots-speed ## Time both searches, and the Dots field and analysis
	$(BUILD)/cordon bench
	$(BUILD)/cordon bench --game dots
	$(BUILD)/dots-speed

install: all ## Install under PREFIX, within DESTDIR
	install -d '$(DESTDIR)$(PREFIX)/bin' '$(DESTDIR)$(PREFIX)/share/man/man6' '$(DESTDIR)$(PREFIX)/share/bash-completion/completions'
	install -m 755 $(BUILD)/cordon scripts/cordon-katagodots '$(DESTDIR)$(PREFIX)/bin'
	install -m 644 docs/cordon.6 '$(DESTDIR)$(PREFIX)/share/man/man6'
	install -m 644 scripts/completion.bash '$(DESTDIR)$(PREFIX)/share/bash-completion/completions/cordon'

dist: ## Pack the committed source as build/cordon-VERSION.tar.gz
	@mkdir -p $(BUILD)
	git archive --prefix=cordon-$(VERSION)/ -o $(BUILD)/cordon-$(VERSION).tar.gz HEAD

deb: ## Make a Debian package in build/
	rm -rf $(BUILD)/deb
	$(MAKE) install PREFIX=/usr DESTDIR=$(BUILD)/deb
	scripts/pack-deb $(BUILD)/deb $(VERSION) $(BUILD)

windows: ## Cross-build build/windows/cordon.exe with MinGW-w64
	$(MAKE) CC=x86_64-w64-mingw32-gcc BUILD=$(BUILD)/windows LDFLAGS='-static -s' \
		CFLAGS='-O3 -Wa,-muse-unaligned-vector-move' $(BUILD)/windows/cordon.exe

clean: ## Remove all that was built
	rm -rf $(BUILD)

help: ## List these targets
	@sed -n 's/^\([a-z-]*\):.*## \(.*\)/\1\t\2/p' Makefile | expand -t 14

.PHONY: all play test test-c test-hosts test-onnx test-ports test-install sanitize fuzz lint format bench install dist deb windows clean help

$(BUILD)/cordon $(BUILD)/cordon.exe: $(OBJECTS)
	$(LINK)

$(BUILD)/run-tests: $(TEST_OBJECTS) $(LIBRARY)
	$(LINK) $(CHECK_LIBS)

$(BUILD)/dots-speed: $(BUILD)/tests/benchmarks/dots_speed.o $(LIBRARY)
	$(LINK)

$(BUILD)/fuzzer: $(BUILD)/tests/fuzz/fuzzer.o $(BUILD)/tests/fuzz/targets.o $(LIBRARY)
	$(LINK) -fsanitize=fuzzer

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(COMPILE)

$(BUILD)/%.avx2.o: %.c
	@mkdir -p $(@D)
	$(COMPILE) $(AVX2)

$(BUILD)/%.avx512.o: %.c
	@mkdir -p $(@D)
	$(COMPILE) $(AVX512)

# The compiler's dependency lists miss the files that EMBED links in.
$(patsubst %.c,$(BUILD)/%.o,$(shell grep -l '^EMBED' $(SOURCES))): $(EMBEDDED)

-include $(patsubst %.o,%.d,$(OBJECTS) $(call objects_of,$(ALL_TEST_SOURCES)))
