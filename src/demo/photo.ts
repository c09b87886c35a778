import { crc32, deflateSync } from "node:zlib";

const WIDTH = 480;
const HEIGHT = 360;
const PNG_SIGNATURE = Buffer.from([0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a]);

type Point = [x: number, y: number];

/** Polygons as SVG writes their points, front to back: a torn, crushed carton on a floor. */
const SHAPES = Object.entries({
  "2b1d12": "318,128 296,158 308,170 268,204 284,212 246,262 306,220 294,208 338,178 324,164 346,146",
  e6cfa5: "312,118 286,158 296,170 256,206 270,214 236,276 318,222 308,208 350,180 338,166 356,142",
  "4a4a4a": "126,232 184,232 184,246 126,246",
  f4f2ec: "116,200 196,200 196,256 116,256",
  d9c08e: "196,130 224,130 262,78 238,78",
  b98a55: "90,130 290,130 318,120 352,150 344,296 90,296",
  d0a46c: "90,130 140,78 330,78 356,104 318,120 290,130",
  "936a3e": "318,120 356,104 398,112 394,244 344,296 352,150",
  "7f7a72": "78,296 344,296 394,244 428,256 364,314 96,314",
  a39d93: "0,190 480,190 480,360 0,360",
}).map(([colour, points]) => ({
  colour: Buffer.from(colour, "hex"),
  corners: points.split(" ").map((point) => point.split(",").map(Number) as Point),
}));
const WALL = Buffer.from("dcd9d2", "hex");

/** Where a row of pixels enters and leaves a polygon. */
function crossings(corners: readonly Point[], y: number): number[] {
  return corners
    .flatMap(([x1, y1], index) => {
      const [x2, y2] = corners.at(index - 1) ?? [x1, y1];
      return y1 > y === y2 > y ? [] : [Math.round(x1 + ((y - y1) * (x2 - x1)) / (y2 - y1))];
    })
    .sort((a, b) => a - b);
}

function row(y: number): Buffer {
  const pixels = Buffer.alloc(WIDTH * 3, WALL);
  for (const { colour, corners } of SHAPES.toReversed()) {
    const edges = crossings(corners, y);
    for (let edge = 0; edge < edges.length; edge += 2)
      pixels.fill(colour, 3 * (edges[edge] ?? 0), 3 * (edges[edge + 1] ?? 0));
  }
  return Buffer.concat([Buffer.of(0), pixels]);
}

function word(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}

function chunk(type: string, data: Buffer): Buffer {
  const body = Buffer.concat([Buffer.from(type), data]);
  return Buffer.concat([word(data.length), body, word(crc32(body))]);
}

/** A PNG drawing that stands in for a customer's photo. */
export function damagedParcelPhoto(): Buffer {
  return Buffer.concat([
    PNG_SIGNATURE,
    chunk("IHDR", Buffer.concat([word(WIDTH), word(HEIGHT), Buffer.of(8, 2, 0, 0, 0)])),
    chunk("IDAT", deflateSync(Buffer.concat(Array.from({ length: HEIGHT }, (_, y) => row(y))))),
    chunk("IEND", Buffer.alloc(0)),
  ]);
}
