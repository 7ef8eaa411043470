// An Arduino under simavr, for support/arduino.py to drive through ctypes.

#include <simavr/avr_adc.h>
#include <simavr/avr_ioport.h>
#include <simavr/avr_uart.h>
#include <simavr/sim_avr.h>
#include <simavr/sim_elf.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define HERTZ 16000000

typedef struct {
  avr_t *avr;
  uint8_t grounded['L' - 'A' + 1];  // by port, the pins whose contacts are closed
  uint8_t output[4096];
  int output_size;
} board_t;

static void keep_output(avr_irq_t *irq, uint32_t byte, void *context) {
  board_t *board = context;
  if (board->output_size < (int)sizeof(board->output)) board->output[board->output_size++] = byte;
}

static avr_irq_t *uart(board_t *board, int line) {
  return avr_io_getirq(board->avr, AVR_IOCTL_UART_GETIRQ('0'), line);
}

static avr_ioport_state_t port_state(board_t *board, int port) {
  avr_ioport_state_t state;
  avr_ioctl(board->avr, AVR_IOCTL_IOPORT_GETSTATE(port), &state);
  return state;
}

static void print_errors(avr_t *avr, int level, const char *format, va_list values) {
  if (level == LOG_ERROR && (!avr || avr->log >= level)) vfprintf(stderr, format, values);
}

board_t *board_open(const char *chip, const char *elf) {
  avr_global_logger_set(print_errors);
  elf_firmware_t firmware = {0};
  if (elf_read_firmware(elf, &firmware)) return NULL;
  board_t *board = calloc(1, sizeof(board_t));
  avr_t *avr = board->avr = avr_make_mcu_by_name(chip);
  avr_init(avr);
  avr_load_firmware(avr, &firmware);
  avr->frequency = HERTZ;
  avr->vcc = avr->avcc = avr->aref = 5000;
  uint32_t no_printing_or_sleeping = 0;
  avr_ioctl(avr, AVR_IOCTL_UART_SET_FLAGS('0'), &no_printing_or_sleeping);
  avr_irq_register_notify(uart(board, UART_IRQ_OUTPUT), keep_output, board);
  return board;
}

void board_close(board_t *board) {
  avr_terminate(board->avr);
  free(board);
}

// Run for that long. Return how many bytes it wrote, or -1 if it has crashed.
int board_run(board_t *board, int microseconds, uint8_t *output) {
  avr_cycle_count_t end = board->avr->cycle + (avr_cycle_count_t)microseconds * (HERTZ / 1000000);
  board->output_size = 0;
  while (board->avr->cycle < end) {
    if (avr_run(board->avr) != cpu_Running) return -1;
  }
  memcpy(output, board->output, board->output_size);
  return board->output_size;
}

uint64_t board_microseconds(board_t *board) { return board->avr->cycle / (HERTZ / 1000000); }

void board_write(board_t *board, const uint8_t *data, int size) {
  for (int at = 0; at < size; at++) avr_raise_irq(uart(board, UART_IRQ_INPUT), data[at]);
}

// An open contact reads high only if the sketch has turned that pin's pull-up on.
void board_contact(board_t *board, int port, int bit, int closed) {
  uint8_t *grounded = &board->grounded[port - 'A'];
  *grounded = closed ? *grounded | 1 << bit : *grounded & ~(1 << bit);
  avr_ioport_external_t external = {.name = port, .mask = *grounded, .value = 0};
  avr_ioctl(board->avr, AVR_IOCTL_IOPORT_SET_EXTERNAL(port), &external);
  int level = !closed && port_state(board, port).port >> bit & 1;
  avr_raise_irq(avr_io_getirq(board->avr, AVR_IOCTL_IOPORT_GETIRQ(port), bit), level);
}

int board_output(board_t *board, int port, int bit) {
  return port_state(board, port).port >> bit & 1;
}

void board_analog(board_t *board, int channel, int millivolts) {
  avr_raise_irq(avr_io_getirq(board->avr, AVR_IOCTL_ADC_GETIRQ, channel), millivolts);
}

uint8_t *board_memory(board_t *board) { return board->avr->data; }
