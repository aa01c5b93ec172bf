# `make help` lists the targets. CC, CFLAGS, LDFLAGS, BUILD, PREFIX and DESTDIR may be set.
BUILD ?= build
PREFIX ?= /usr/local
CFLAGS ?= -O3 -g
THREADS := -pthread

comma := ,
FOLDERS := support games eval search protocol engine
# With sanitizers, clang would warn of each loop that it cannot vectorise.
WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wformat=2 -Wno-format-nonliteral -Wvla -Wno-pass-failed
LANGUAGE := -std=c17 -D_GNU_SOURCE -I. $(THREADS) -fopenmp-simd -ffp-contract=off -fno-math-errno -fPIC -fvisibility=hidden
AVX2 := -DCPU_PATH_AVX2 -mavx2 -mbmi -mbmi2 -mlzcnt -mpopcnt -mfma
AVX512 := $(AVX2) -DCPU_PATH_AVX512 -march=cascadelake
# `make VERBOSE=1` shows whole commands.
ANNOUNCE = $(if $(VERBOSE),,@$(if $(findstring s,$(firstword -$(MAKEFLAGS))),,echo '$(1) $@';))
COMPILE = $(call ANNOUNCE,compile) $(CC) $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@
LINK = $(call ANNOUNCE,link) $(CC) $(CFLAGS) $(LDFLAGS) $^ -o $@ $(THREADS) -lm $(if $(IS_MAC),support/io/libiconv.tbd) $(LDLIBS)

SOURCES := $(sort $(shell find $(FOLDERS) -name '*.c' -not -path '*/node_modules/*'))
EMBEDDED := $(shell sed -n 's/^EMBED.*"\(.*\)".*/\1/p' $(SOURCES))
MACHINE := $(shell $(CC) -dumpmachine)
HAS_AVX2 := $(filter x86_64% amd64%,$(MACHINE))
IS_MAC := $(findstring macos,$(MACHINE))$(findstring darwin,$(MACHINE))
# On ARM, gcc's early scheduling spills the networks' sums, which costs a third more instructions.
LANGUAGE += $(if $(filter aarch64%,$(MACHINE)),-fno-schedule-insns -Wno-ignored-optimization-argument)
# The Dots network is also compiled for AVX-VNNI, and for WebAssembly's relaxed SIMD.
INFERENCE := eval/dots/network/inference_cpu.c
objects_of = $(1:%.c=$(BUILD)/%.o) $(if $(HAS_AVX2),$(patsubst %.c,$(BUILD)/%.vnni.o,$(filter $(INFERENCE),$(1))) $(foreach path,avx2 avx512,$(patsubst %.c,$(BUILD)/%.$(path).o,$(filter %_cpu.c,$(1)))))
OBJECTS := $(call objects_of,$(SOURCES))
LIBRARY := $(filter-out $(BUILD)/engine/main.o,$(OBJECTS))
# libcordon has no jobs, and reads no input.
CORE := $(call objects_of,$(filter-out engine/% protocol/serve.c protocol/input.c,$(SOURCES)) $(filter engine/library/%,$(SOURCES)))
SHARED := $(if $(IS_MAC),libcordon.0.dylib,libcordon.so.0)
OBJCOPY ?= objcopy
ZIG ?= $(or $(shell command -v zig),$(abspath $(BUILD))/zig/bin/zig)

ALL_TEST_SOURCES := $(sort $(shell find tests -name '*.c' -not -path '*/node_modules/*'))
TEST_SOURCES := $(filter-out tests/benchmarks/% tests/faults/% tests/fuzz/fuzzer.c,$(ALL_TEST_SOURCES))
TEST_OBJECTS := $(call objects_of,$(TEST_SOURCES))
CHECK_LIBS ?= $(shell pkg-config --libs check)
SANITIZERS := -fsanitize=address,undefined -fno-sanitize-recover=all
WASM := cordon.wasm cordon-light.wasm cordon-relaxed.wasm
FUZZ_SECONDS ?= 300
VERSION := $(shell sed -n 's/.*CORDON_VERSION "\(.*\)"/\1/p' protocol/session.h)

all: $(BUILD)/cordon ## Build build/cordon

library: $(BUILD)/libcordon.a $(BUILD)/$(SHARED) ## Build libcordon, static and shared

web: engine/web/node_modules ## Build the browser's board and the npm package in build/web
	test -x '$(ZIG)' || micromamba create -q -y -p $(abspath $(BUILD))/zig -c conda-forge zig=0.15
	$(MAKE) CC='$(ZIG) cc -target wasm32-wasi' BUILD=$(BUILD)/wasm CFLAGS='-O3 -g0 -msimd128 -mbulk-memory -mno-atomics' THREADS= $(WASM:%=$(BUILD)/wasm/%)
	mkdir -p $(BUILD)/web && cp $(BUILD)/wasm/*.wasm $(BUILD)/web
	cd engine/web && node build.js '$(abspath $(BUILD))/web' $(VERSION)

reports: engine/web/node_modules ## Bundle the script of the HTML reports, after a change to its TypeScript
	cd engine/web && node build.js

serve: web ## Build the browser's board, and serve it at http://localhost:8000
	python3 -m http.server --bind 127.0.0.1 --directory $(BUILD)/web 8000

play: all ## Build, and play Reversi in the terminal
	@$(BUILD)/cordon play --level 3

test: all scripts/examples/node_modules ## Run the tests, first installing what they need
	scripts/install-needs test
	$(MAKE) test-c $(BUILD)/cordon-coins
	CORDON=$(BUILD)/cordon pytest-3 -q tests

test-c: $(BUILD)/run-tests
	$(EMULATOR) $(BUILD)/run-tests

test-web: all web ## Test the WebAssembly module under Node.js, and the board in Chromium
	scripts/install-needs pages
	CORDON=$(BUILD)/cordon CORDON_WEB=$(BUILD)/web node --test tests/engine/web/

test-hosts: all ## Run Quarry, and GoGui if GOGUI names its folder, under Xvfb
	scripts/install-needs hosts
	CORDON=$(BUILD)/cordon pytest-3 -q tests/hosts/real_hosts.py

test-onnx: all ## Check the ONNX export under ONNX Runtime (needs micromamba)
	test -d $(BUILD)/onnx || micromamba create -q -y -p $(abspath $(BUILD))/onnx -c conda-forge onnxruntime numpy
	$(BUILD)/onnx/bin/python scripts/check_onnx.py --cordon $(BUILD)/cordon

test-ports: all ## Test on aarch64 and without AVX2 under qemu, and on Windows under Wine
	scripts/install-needs test ports
	CK_TIMEOUT_MULTIPLIER=10 $(MAKE) CC=aarch64-linux-gnu-gcc BUILD=$(BUILD)/aarch64 LDFLAGS=-static EMULATOR=qemu-aarch64 \
		CHECK_LIBS='-lcheck_pic -lsubunit -lm' all test-c
	$(MAKE) windows
	CORDON=$(BUILD)/cordon pytest-3 -q tests/shipping/ports.py

test-install: ## Install from the tarball, the Debian package and a clone, and play
	scripts/install-needs test
	pytest-3 -q tests/shipping/installs.py

# Line tables are all that a report needs; tracking variables triples the time to compile the search.
sanitize: ## Run the C tests under ASan and UBSan, and the threaded ones under TSan
	$(MAKE) BUILD=$(BUILD)/asan CFLAGS='-O1 -g1 $(SANITIZERS)' test-c
	$(MAKE) BUILD=$(BUILD)/tsan CFLAGS='-O1 -g1 -fsanitize=thread' all $(BUILD)/tsan/run-tests
	scripts/check-threads $(BUILD)/tsan

fuzz: ## Fuzz every parser for FUZZ_SECONDS (needs clang)
	$(MAKE) CC=clang BUILD=$(BUILD)/fuzz CFLAGS='-O1 -g $(SANITIZERS) -fsanitize=fuzzer-no-link' $(BUILD)/fuzz/fuzzer
	scripts/fuzz $(BUILD)/fuzz $(FUZZ_SECONDS)

tuning: ## Build build/tuning/cordon, whose tuned numbers can be set
	$(MAKE) BUILD=$(BUILD)/tuning CPPFLAGS=-DCORDON_TUNING all

lint: engine/web/node_modules ## Run the linters, the type checks and the include check
	scripts/lint '$(LANGUAGE)' '$(AVX2)' '$(AVX512)'

format: ## Format the C code
	find $(FOLDERS) tests -name '*.[ch]' -not -path '*/node_modules/*' | xargs clang-format -i

bench: all $(BUILD)/dots-speed ## Time both searches, and the Dots field and analysis
	$(BUILD)/cordon bench
	$(BUILD)/cordon bench --game dots
	$(BUILD)/dots-speed

install: all library ## Install under PREFIX, within DESTDIR
	install -d '$(DESTDIR)$(PREFIX)/bin' '$(DESTDIR)$(PREFIX)/share/man/man6' '$(DESTDIR)$(PREFIX)/share/bash-completion/completions'
	install -m 755 $(BUILD)/cordon scripts/cordon-katagodots '$(DESTDIR)$(PREFIX)/bin'
	install -m 644 docs/cordon.6 '$(DESTDIR)$(PREFIX)/share/man/man6'
	install -m 644 scripts/completion.bash '$(DESTDIR)$(PREFIX)/share/bash-completion/completions/cordon'
	install -d '$(DESTDIR)$(PREFIX)/include' '$(DESTDIR)$(PREFIX)/lib/pkgconfig'
	install -m 644 engine/library/cordon.h '$(DESTDIR)$(PREFIX)/include'
	install -m 644 $(BUILD)/libcordon.a $(BUILD)/$(SHARED) '$(DESTDIR)$(PREFIX)/lib'
	ln -sf $(SHARED) '$(DESTDIR)$(PREFIX)/lib/$(subst .0,,$(SHARED))'
	sed 's|@PREFIX@|$(PREFIX)|; s|@VERSION@|$(VERSION)|; s|@MORE@|$(if $(IS_MAC), -liconv)|' engine/library/cordon.pc.in >'$(DESTDIR)$(PREFIX)/lib/pkgconfig/cordon.pc'

dist: ## Pack the committed source as build/cordon-VERSION.tar.gz
	@mkdir -p $(BUILD)
	git archive --prefix=cordon-$(VERSION)/ -o $(BUILD)/cordon-$(VERSION).tar.gz HEAD

deb: ## Make a Debian package in build/
	rm -rf $(BUILD)/deb
	$(MAKE) install PREFIX=/usr DESTDIR=$(BUILD)/deb
	scripts/pack-deb $(BUILD)/deb $(VERSION) $(BUILD)

windows: ## Cross-build build/windows/cordon.exe with MinGW-w64
	scripts/install-needs windows
	$(MAKE) CC=x86_64-w64-mingw32-gcc BUILD=$(BUILD)/windows LDFLAGS='-static -s' \
		CFLAGS='-O3 -Wa,-muse-unaligned-vector-move' $(BUILD)/windows/cordon.exe

clean: ## Remove all that was built
	rm -rf $(BUILD)

help: ## List these targets
	@sed -n 's/^\([a-z-]*\):.*## \(.*\)/\1\t\2/p' Makefile | expand -t 14

.PHONY: all library web reports serve play test test-web test-c test-hosts test-onnx test-ports test-install sanitize fuzz tuning lint format bench install dist deb windows clean help

$(BUILD)/cordon $(BUILD)/cordon.exe: $(OBJECTS)
	$(LINK)

# One object, so that all names but the four can be made local. Apple's linker does that itself.
$(BUILD)/libcordon.a: $(CORE)
	$(CC) -r -nostdlib $^ -o $(BUILD)/libcordon.o
	$(if $(IS_MAC),,$(OBJCOPY) --localize-hidden $(BUILD)/libcordon.o)
	rm -f $@ && $(AR) rcs $@ $(BUILD)/libcordon.o

$(BUILD)/libcordon.so.0: $(CORE)
	$(LINK) -shared -Wl,-soname,$(@F)

$(BUILD)/libcordon.0.dylib: $(CORE)
	$(LINK) -shared -Wl,-install_name,$(PREFIX)/lib/$(@F)

# The light module lacks Reversi's network and book, which are most of the other, and Dots' classic.
HEAVY := $(shell grep -l CORDON_LIGHT $(SOURCES))
$(BUILD)/%.light.o: %.c $(BUILD)/%.o
	$(COMPILE) -DCORDON_LIGHT

$(BUILD)/%.relaxed.o: %.c $(BUILD)/%.o
	$(COMPILE) -mrelaxed-simd

LIGHT := $(filter-out $(HEAVY:%.c=$(BUILD)/%.o),$(CORE)) $(HEAVY:%.c=$(BUILD)/%.light.o)
$(BUILD)/cordon.wasm: $(CORE)
$(BUILD)/cordon-light.wasm: $(LIGHT)
$(BUILD)/cordon-relaxed.wasm: $(patsubst %/inference_cpu.o,%/inference_cpu.relaxed.o,$(LIGHT))
$(WASM:%=$(BUILD)/%):
	$(LINK) -s -mexec-model=reactor -Wl,-z,stack-size=4194304 $(patsubst %,-Wl$(comma)--export=%,cordon_send cordon_stop cordon_close malloc free)

%/node_modules: %/package-lock.json
	scripts/install-needs web
	cd $* && npm ci --no-audit --no-fund --ignore-scripts && touch node_modules

$(BUILD)/run-tests: $(TEST_OBJECTS) $(LIBRARY)
	$(LINK) $(CHECK_LIBS)

# The program with the tests' third game in its list.
LISTS := $(filter %/list.c,$(SOURCES))
$(BUILD)/cordon-coins: $(filter-out %/list.o,$(OBJECTS)) $(LISTS:%.c=$(BUILD)/%.coins.o) $(BUILD)/tests/coins/rules.o $(BUILD)/tests/coins/search.o
	$(LINK)

$(BUILD)/%.coins.o: %.c $(BUILD)/%.o
	$(COMPILE) '-DMORE_GAMES(GAME)=GAME(coins)'

$(BUILD)/dots-speed: $(BUILD)/tests/benchmarks/dots_speed.o $(LIBRARY)
	$(LINK)

$(BUILD)/fuzzer: $(BUILD)/tests/fuzz/fuzzer.o $(BUILD)/tests/fuzz/targets.o $(LIBRARY)
	$(LINK) -fsanitize=fuzzer

$(BUILD)/%.o: %.c Makefile
	@mkdir -p $(@D)
	$(COMPILE)

$(BUILD)/%.avx2.o: %.c Makefile
	@mkdir -p $(@D)
	$(COMPILE) $(AVX2)

$(BUILD)/%.vnni.o: %.c Makefile
	@mkdir -p $(@D)
	$(COMPILE) $(AVX2) -DCPU_PATH_VNNI -mavxvnni

$(patsubst %,$(BUILD)/eval/%_cpu.avx512.o,reversi/network/network_descent dots/network/inference dots/network/learning/backpropagation): AVX512 += -mprefer-vector-width=512
$(BUILD)/%.avx512.o: %.c Makefile
	@mkdir -p $(@D)
	$(COMPILE) $(AVX512)

# The compiler's dependency lists miss the files that EMBED links in.
$(patsubst %.c,$(BUILD)/%.o,$(shell grep -l '^EMBED' $(SOURCES))): $(EMBEDDED)

# Every object's own list, since a variant may read headers that the plain object does not.
-include $(shell find $(addprefix $(BUILD)/,$(FOLDERS) tests) -name '*.d' 2>/dev/null)
