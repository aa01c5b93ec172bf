# `make help` lists the targets. CC, CFLAGS, LDFLAGS, BUILD, PREFIX and DESTDIR may be set.
BUILD ?= build
PREFIX ?= /usr/local
CFLAGS ?= -O3 -g

FOLDERS := games eval search protocol engine
WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wformat=2 -Wno-format-nonliteral -Wvla
LANGUAGE := -std=c17 -D_GNU_SOURCE -I. -pthread -fopenmp-simd -ffp-contract=off -fno-math-errno
AVX2 := -DCPU_PATH_AVX2 -mavx2 -mbmi -mbmi2 -mlzcnt -mpopcnt -mfma
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@
LINK = $(CC) $(CFLAGS) $(LDFLAGS) $^ -o $@ -pthread -lm

SOURCES := $(sort $(shell find $(FOLDERS) -name '*.c'))
EMBEDDED := $(shell find $(FOLDERS) -name '*.weights' -o -name '*.book' -o -name '*.html')
OBJECTS := $(SOURCES:%.c=$(BUILD)/%.o)
ifneq ($(filter x86_64%,$(shell $(CC) -dumpmachine)),)
OBJECTS += $(patsubst %.c,$(BUILD)/%.avx2.o,$(filter %_cpu.c,$(SOURCES)))
endif
LIBRARY := $(filter-out $(BUILD)/engine/main.o,$(OBJECTS))

all: $(BUILD)/cordon ## Build build/cordon

$(BUILD)/cordon: $(OBJECTS)
	$(LINK)

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(COMPILE)

$(BUILD)/%.avx2.o: %.c
	@mkdir -p $(@D)
	$(COMPILE) $(AVX2)

# The compiler's dependency lists miss the files that EMBED links in.
$(patsubst %.c,$(BUILD)/%.o,$(shell grep -l '^EMBED' $(SOURCES))): $(EMBEDDED)

-include $(OBJECTS:.o=.d)
