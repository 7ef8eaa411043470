// SPDX-License-Identifier: Apache-2.0 OR GPL-2.0
/*
 * An SPI and an I2C controller with no hardware, so that spidev and i2c-dev have buses to serve.
 * What they send goes to the kernel's trace. An MCP3208 answers on SPI0's CE1.
 */
#include <linux/i2c.h>
#include <linux/module.h>
#include <linux/platform_device.h>
#include <linux/spi/spi.h>

#define ADC_CHIP_SELECT 1
#define TRACE_BYTES 64 /* the most that %ph prints */

static int readings[8] = { [0 ... 7] = 2048 };
module_param_array(readings, int, NULL, 0644);
static int unplugged_address; /* on I2C */
module_param(unplugged_address, int, 0644);

static int spi_send(struct spi_controller *bus, struct spi_device *chip, struct spi_transfer *t)
{
	const u8 *sent = t->tx_buf;
	u8 *answer = t->rx_buf;
	int at, reading;

	if (chip->chip_select != ADC_CHIP_SELECT) {
		for (at = 0; at < t->len; at += TRACE_BYTES)
			trace_printk("spi %d %*phN\n", chip->chip_select,
				     min_t(int, t->len - at, TRACE_BYTES), sent + at);
		return 0;
	}
	/* The datasheet's three bytes: start, single-ended and the channel; then a 0 and 12 bits. */
	if (t->len != 3 || (sent[0] & 0xfe) != 0x06 || t->speed_hz > 1000000)
		return -EINVAL;
	reading = readings[(sent[0] & 1) << 2 | sent[1] >> 6];
	answer[0] = 0xff;
	answer[1] = 0xe0 | reading >> 8;
	answer[2] = reading & 0xff;
	return 0;
}

static int i2c_send(struct i2c_adapter *bus, struct i2c_msg *messages, int count)
{
	if (messages->addr == unplugged_address)
		return -EREMOTEIO;
	if (count != 1 || messages->flags & I2C_M_RD || messages->len > TRACE_BYTES)
		return -EOPNOTSUPP;
	trace_printk("i2c %d %*phN\n", messages->addr, messages->len, messages->buf);
	return count;
}

static u32 i2c_abilities(struct i2c_adapter *bus)
{
	return I2C_FUNC_I2C | I2C_FUNC_SMBUS_EMUL;
}

static const struct i2c_algorithm i2c_algorithm = {
	.master_xfer = i2c_send,
	.functionality = i2c_abilities,
};
static struct i2c_adapter i2c = { .name = "duocade", .nr = 1, .algo = &i2c_algorithm };

static int __init buses_init(void)
{
	struct platform_device *parent = platform_device_register_simple("duocade", -1, NULL, 0);
	struct spi_controller *spi = spi_alloc_master(&parent->dev, 0);
	struct spi_board_info chip = { .modalias = "dh2228fv", .max_speed_hz = 125000000 };
	int error;

	spi->bus_num = 0;
	spi->num_chipselect = 2;
	spi->transfer_one = spi_send;
	error = spi_register_controller(spi);
	for (; !error && chip.chip_select < spi->num_chipselect; chip.chip_select++)
		spi_new_device(spi, &chip);
	return error ?: i2c_add_numbered_adapter(&i2c);
}
module_init(buses_init);
MODULE_LICENSE("GPL and additional rights");
