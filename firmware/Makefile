# Builds the sketch as the Arduino IDE would, with Debian's or Ubuntu's packages.
#     make firmware CABINET=colors
#     make -C firmware upload CABINET=colors BOARD=nano PORT=/dev/ttyUSB0

CABINET ?= all_five
BOARD ?= $(if $(filter %_mega,$(CABINET)),mega,uno)
BAUD ?= 115200
PORT ?= /dev/ttyACM0
ARDUINO ?= /usr/share/arduino/hardware/arduino/avr
BUILD ?= ../build/firmware

# Each board's chip, its pins in the core, and its boot loader's protocol and speed.
uno := atmega328p standard arduino 115200
nano := atmega328p eightanaloginputs arduino 115200
old_nano := atmega328p eightanaloginputs arduino 57600
mega := atmega2560 mega wiring 115200
ifeq ($(filter $(BOARD),uno nano old_nano mega),)
  $(error BOARD must be uno, nano, old_nano or mega, not '$(BOARD)')
endif
CHIP := $(word 1,$($(BOARD)))

CORE := $(ARDUINO)/cores/arduino
ifeq ($(and $(shell command -v avr-g++),$(wildcard $(CORE)/Arduino.h)),)
  $(error The AVR tools are missing. Run: sudo apt install gcc-avr avr-libc arduino-core-avr)
endif

OUT := $(BUILD)/$(BOARD)
SKETCH := $(OUT)/$(CABINET)-$(BAUD)
SOURCES := $(wildcard controller/*.ino controller/*.cpp)
CORE_OBJECTS := $(patsubst %,$(OUT)/core/%.o,hooks.c wiring.c wiring_analog.c wiring_digital.c \
	abi.cpp HardwareSerial.cpp HardwareSerial0.cpp main.cpp Print.cpp WMath.cpp)

# Debian's compiler lacks DECIMAL_DIG, which the core uses.
FLAGS := -mmcu=$(CHIP) -Os -DF_CPU=16000000L -DARDUINO=10819 -DDECIMAL_DIG=__DECIMAL_DIG__ \
	-ffunction-sections -fdata-sections -I$(CORE) \
	-I$(ARDUINO)/variants/$(word 2,$($(BOARD)))
CXX_FLAGS := $(FLAGS) -std=gnu++11 -fno-exceptions -fno-threadsafe-statics

.PHONY: hex upload
.DELETE_ON_ERROR:
.SECONDARY:

hex: $(SKETCH).hex
	@avr-size --format=avr --mcu=$(CHIP) $(SKETCH).elf | grep -E '^(Program|Data)'
	@echo $(abspath $<)

upload: $(SKETCH).hex
	avrdude -p $(CHIP) -c $(word 3,$($(BOARD))) -b $(word 4,$($(BOARD))) -P $(PORT) -D -U flash:w:$<:i

%.hex: %.elf
	@avr-objcopy -O ihex -R .eeprom $< $@

$(SKETCH).elf: $(SOURCES) $(wildcard controller/*.h) $(CORE_OBJECTS) Makefile
	@avr-g++ $(CXX_FLAGS) -Wall -Wextra -Werror -DBAUD=$(BAUD) \
		-DCABINET=$(shell echo $(CABINET) | tr a-z A-Z) -Wl,--gc-sections -o $@ \
		-x c++ $(SOURCES) -x none $(CORE_OBJECTS)

$(OUT)/core/%.c.o: $(CORE)/%.c
	@mkdir -p $(@D)
	@avr-gcc $(FLAGS) -std=gnu11 -w -c $< -o $@

$(OUT)/core/%.cpp.o: $(CORE)/%.cpp
	@mkdir -p $(@D)
	@avr-g++ $(CXX_FLAGS) -w -c $< -o $@
