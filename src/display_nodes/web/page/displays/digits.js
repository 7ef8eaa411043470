// Four red seven-segment digits, in two pairs.

/** @import { Part } from "./frame.js" */

const SEGMENTS = "abcdef bc abdeg abcdg bcfg acdfg acdefg abc abcdefg abcdfg".split(" ");
// Each segment's middle, from the digit's middle in half segments. Where x is 0 it lies flat.
const MIDDLES = {
  a: [0, -2],
  b: [1, -1],
  c: [1, 1],
  d: [0, 2],
  e: [-1, 1],
  f: [-1, -1],
  g: [0, 0],
};
const OUTLINE = new Path2D("M-16.5 0l4-4h25l4 4l-4 4h-25z");
const [WIDTH, HEIGHT, PAIR_GAP, HALF, SLANT] = [66, 104, 24, 18, 0.09];

/** @type {Part} */
export const digits = {
  glass: "rgb(22 6 8)",
  size: () => [4 * WIDTH + PAIR_GAP, HEIGHT],
  describe: ({ digits }) => `Digits: ${digits.slice(0, 2)}, ${digits.slice(2)}`,
  open(context) {
    const { width, height } = context.canvas;
    const scale = height / HEIGHT;
    let shown = "";
    return ({ digits }) => {
      if (digits === shown) return;
      shown = digits;
      context.resetTransform();
      context.clearRect(0, 0, width, height);
      context.shadowColor = "rgb(255 40 20)";
      [...digits].forEach((digit, n) => {
        const middle = (n + 0.5) * WIDTH + (n >> 1) * PAIR_GAP;
        for (const [segment, [x, y]] of Object.entries(MIDDLES)) {
          const lit = digit !== " " && SEGMENTS[Number(digit)].includes(segment);
          context.setTransform(scale, 0, -SLANT * scale, scale, middle * scale, height / 2);
          context.translate(x * HALF, y * HALF);
          context.rotate(x ? Math.PI / 2 : 0);
          context.fillStyle = lit ? "rgb(255 58 40)" : "rgb(44 14 16)";
          context.shadowBlur = lit ? 9 * scale : 0;
          context.fill(OUTLINE);
        }
      });
    };
  },
};
