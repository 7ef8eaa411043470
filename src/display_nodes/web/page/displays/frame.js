// What the cabinet's displays show now.

/** @import { Lamps, Text } from "../protocol.js" */

export class Frame {
  matrix = new Uint8Array(64 * 64 * 3);
  lcd = new Uint8Array(128 * 64);
  /** @type {Text} */
  text = { lines: [" "], glyphs: [] };
  digits = "    ";
  /** @type {Lamps} */
  lamps = { red: 0, green: 0, blue: 0 };
  showsStrengths = false;

  /**
   * Take a picture's changes: which picture, and then runs of row, column, length and colour.
   * @param {Uint8Array} bytes
   */
  patch(bytes) {
    const [pixels, width, channels] = bytes[0] ? [this.lcd, 128, 1] : [this.matrix, 64, 3];
    for (let at = 1; at < bytes.length; at += 3 + channels) {
      const first = (bytes[at] * width + bytes[at + 1]) * channels;
      for (let n = 0; n < bytes[at + 2] * channels; n++) {
        pixels[first + n] = bytes[at + 3 + (n % channels)];
      }
    }
  }
}

/**
 * A kind of display.
 * @typedef {object} Part
 * @property {string} [glass] its tint, if it has a bezel
 * @property {(frame: Frame) => [number, number]} size beside the other displays
 * @property {(frame: Frame) => number} [dots] across it; each gets a whole number of pixels
 * @property {(frame: Frame) => string} describe for a screen reader
 * @property {(context: CanvasRenderingContext2D, frame: Frame, box: HTMLElement) =>
 *   (frame: Frame) => void} open takes a blank canvas in its box, and gives what draws a frame on it
 */
