// Fetched when a lecturer first asks for a QR code.

import { renderSVG } from "uqr";

/** With the quiet zone of four modules that a scanner needs. */
export const svgOf = (text) => renderSVG(text, { border: 4, boostEcc: true, pixelSize: 1 });
