BUILD ?= build
CFLAGS ?= -O2 -g
WARNINGS = -Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla -Wformat=2
# Fused multiply-adds would give different bits on different processors.
REQUIRED = -std=c11 -ffp-contract=off -fno-math-errno -fvisibility=hidden -fPIC -MMD -MP -Iinclude

LIBRARY_SOURCES = $(wildcard $(patsubst %,src/%/*.c,base atlas effect sim kernels draw formats formats/*))
LIBRARY_OBJECTS = $(LIBRARY_SOURCES:%.c=$(BUILD)/%.o)
LIBRARY_LIBS = -lcjson -lexpat -lz -lm

all: $(BUILD)/libmote.a

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(REQUIRED) -Isrc $(WARNINGS) $(CFLAGS) -c $< -o $@

$(BUILD)/libmote.a: $(LIBRARY_OBJECTS)
	$(RM) $@
	$(AR) rcs $@ $^

-include $(LIBRARY_OBJECTS:.o=.d)
