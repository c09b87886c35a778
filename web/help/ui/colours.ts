type Rgb = readonly number[];

const USUAL_COLOUR = "#1f6f54";
const BLACK: Rgb = [0, 0, 0];
const WHITE: Rgb = [255, 255, 255];
/** In each scheme, the background on which coloured text is hardest to read. */
const DIMMEST_LIGHT: Rgb = [228, 228, 228];
const BRIGHTEST_DARK: Rgb = [54, 54, 58];
const BRIGHT_ENOUGH = 200;
const TEXT_CONTRAST = 4.5;

function luminance(colour: Rgb): number {
  const [red = 0, green = 0, blue = 0] = colour.map((part) =>
    part <= 10 ? part / 255 / 12.92 : ((part / 255 + 0.055) / 1.055) ** 2.4,
  );
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

function contrast(a: Rgb, b: Rgb): number {
  const [one, other] = [luminance(a) + 0.05, luminance(b) + 0.05];
  return Math.max(one / other, other / one);
}

/** Black or white, of which one always reaches 4.5 to 1. */
const textOn = (fill: Rgb): Rgb => (contrast(fill, WHITE) >= TEXT_CONTRAST ? WHITE : BLACK);

/** The colour, darkened or lightened just enough to be read on the background. */
function readableOn(background: Rgb, colour: Rgb): Rgb {
  const limit = textOn(background);
  for (let share = 0; share < 1; share += 0.02) {
    const mixed = colour.map((part, index) => Math.round(part + ((limit[index] ?? 0) - part) * share));
    if (contrast(mixed, background) >= TEXT_CONTRAST) return mixed;
  }
  return limit;
}

/** Sets the variables that base.css chooses from. */
export function applyShopColour(hex: string | null | undefined): void {
  const brand = [1, 3, 5].map((at) => Number.parseInt((hex ?? USUAL_COLOUR).slice(at, at + 2), 16));
  // Brightening first keeps a deep colour from turning grey as white is mixed in.
  const gain = Math.max(1, BRIGHT_ENOUGH / Math.max(1, ...brand));
  const inkOnDark = readableOn(
    BRIGHTEST_DARK,
    brand.map((part) => part * gain),
  );
  const shades = {
    brand,
    "on-brand": textOn(brand),
    "ink-on-light": readableOn(DIMMEST_LIGHT, brand),
    "ink-on-dark": inkOnDark,
  };
  for (const [name, shade] of Object.entries(shades))
    document.documentElement.style.setProperty(`--${name}`, `rgb(${shade.join(" ")})`);
}
