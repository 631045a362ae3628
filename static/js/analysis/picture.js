/** Draws on the server's SVG, and turns it into a PNG, which chat apps show. */

import { arrowPath } from "../board/picture.js";

const LONG_SIDE = 1200;
/** @type {Record<string, string>} As in marks.css. */
const PENS = { G: "#15892a", R: "#d42a20", B: "#1560d8", Y: "#e69500" };
const AFTER_HEADER = 33; // A PNG's signature and its first chunk.

/** @param {Uint8Array} bytes */
function crc32(bytes) {
  let crc = -1;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc >>> 0;
}

/**
 * The chunk from which Qipan reads the position back.
 * @param {string} position
 */
function positionChunk(position) {
  const body = new TextEncoder().encode(`tEXtPosition\0${position}`);
  const chunk = new Uint8Array(body.length + 8);
  const view = new DataView(chunk.buffer);
  view.setUint32(0, body.length - 4);
  chunk.set(body, 4);
  view.setUint32(body.length + 4, crc32(body));
  return chunk;
}

/** @type {(svg: string, shapes: import("../tree/shapes.js").Shape[]) => string} */
export function withShapesDrawn(svg, shapes) {
  const picture = new DOMParser().parseFromString(svg, "image/svg+xml");
  /** @param {string} cell */
  const centre = (cell) => {
    const place = picture.querySelector(`[data-cell="${cell}"]`)?.getAttribute("transform");
    return (place?.match(/\d+/g) ?? []).map((corner) => Number(corner) + 50);
  };
  const drawn = shapes.map(({ colour, from, to }) => {
    const [x, y] = centre(from);
    return from === to
      ? `<circle cx="${x}" cy="${y}" r="47" fill="none" stroke="${PENS[colour]}" stroke-width="11"/>`
      : `<path d="${arrowPath([[x, y], centre(to)])}" fill="${PENS[colour]}"/>`;
  });
  return svg.replace(/<\/svg>$/, `<g opacity=".8">${drawn.join("")}</g></svg>`);
}

/** @param {string} svg */
export async function toPng(svg) {
  const picture = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  const [, , width, height] = (picture.getAttribute("viewBox") ?? "").split(" ").map(Number);
  const scale = LONG_SIDE / Math.max(width, height);
  const canvas = document.createElement("canvas");
  canvas.width = Math.ceil(width * scale);
  canvas.height = Math.ceil(height * scale);
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  await image.decode();
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  /** @type {Blob} */
  const png = await new Promise((resolve, reject) =>
    canvas.toBlob((blob) => (blob ? resolve(blob) : reject())),
  );
  const chunk = positionChunk(picture.querySelector("desc")?.textContent ?? "");
  return new Blob([png.slice(0, AFTER_HEADER), chunk, png.slice(AFTER_HEADER)], {
    type: "image/png",
  });
}
