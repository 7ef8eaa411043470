/*
 * Feeds I2C bytes to simavr's model of an HD44780 (behind a PCF8574) or of an SSD1306.
 *
 *     simavr_displays hd44780|ssd1306 <writes 2>memory
 *
 * Each write is a length and that many bytes. A length of 0 asks for a line with 1 if the display
 * is on, and its memory in hex. That goes to standard error, since the models print on the other.
 */
#include <stdio.h>
#include <string.h>

#include <avr_twi.h>
#include <parts/hd44780.h>
#include <parts/ssd1306_virt.h>
#include <sim_avr.h>

static avr_t *avr;
static hd44780_t lcd;
static ssd1306_t oled;

static void set_backpack_pins(int pins)
{
	for (int bit = 0; bit < 4; bit++)
		avr_raise_irq(lcd.irq + IRQ_HD44780_D4 + bit, pins >> (4 + bit) & 1);
	avr_raise_irq(lcd.irq + IRQ_HD44780_RS, pins & 1);
	avr_raise_irq(lcd.irq + IRQ_HD44780_RW, pins >> 1 & 1);
	avr_raise_irq(lcd.irq + IRQ_HD44780_E, pins >> 2 & 1);
	avr->cycle += avr->frequency / 5000; /* a write takes 200 microseconds at 100 kHz */
	avr_cycle_timer_process(avr);
}

static void send_oled(int condition, int byte)
{
	avr_raise_irq(oled.irq + IRQ_SSD1306_TWI_OUT, avr_twi_irq_msg(condition, 0x3c << 1, byte));
}

static void report(int on, const void *memory, size_t size)
{
	fprintf(stderr, "%d ", on);
	for (size_t at = 0; at < size; at++)
		fprintf(stderr, "%02x", ((const unsigned char *)memory)[at]);
	fputc('\n', stderr);
}

int main(int count, char **words)
{
	int is_oled = count > 1 && !strcmp(words[1], "ssd1306"), length;

	avr = avr_make_mcu_by_name("atmega328p");
	avr_init(avr);
	avr->frequency = 16000000;
	hd44780_init(avr, &lcd, 20, 4);
	hd44780_set_flag(&lcd, HD44780_FLAG_D_L, 1); /* 8 bits at power-on, as the datasheet says */
	ssd1306_init(avr, &oled, 128, 64);
	while ((length = getchar()) != EOF) {
		if (length && is_oled) {
			send_oled(TWI_COND_START, 0);
			while (length--)
				send_oled(TWI_COND_WRITE, getchar());
			send_oled(TWI_COND_STOP, 0);
		} else if (length) {
			set_backpack_pins(getchar());
		} else if (is_oled) {
			report(ssd1306_get_flag(&oled, SSD1306_FLAG_DISPLAY_ON), oled.vram, sizeof oled.vram);
		} else {
			report(hd44780_get_flag(&lcd, HD44780_FLAG_D), lcd.vram, sizeof lcd.vram);
		}
	}
	return 0;
}
