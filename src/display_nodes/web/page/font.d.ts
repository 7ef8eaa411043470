// The server makes `font.js` from the kit's large font: eight rows of five dots a character.
declare const font: Record<string, number[]>;
export default font;
