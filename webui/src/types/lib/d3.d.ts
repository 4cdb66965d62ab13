// D3's bundle is no module: importing it sets a global.
import type * as D3 from "d3";

declare global {
  const d3: typeof D3;
}
