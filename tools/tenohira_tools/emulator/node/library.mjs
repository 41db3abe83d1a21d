// rp2350js, from the folder that the first argument names, and a block of registers to fit into it.

import { join } from "node:path";
import { pathToFileURL } from "node:url";

const load = (path) => import(pathToFileURL(join(process.argv[2], "dist", "esm", path)));
export const { BasePeripheral, GPIOPinState, RP2040, RP2350, USBCDC } = await load("index.js");
export const { fpuExecute } = await load("cortex-m33/execute-fpu.js");

/** Remembers what is written. `reads` and `writes` hold functions for offsets that do more. */
export class Registers extends BasePeripheral {
  constructor(chip, address, { reads = {}, writes = {} } = {}) {
    super(chip, address.toString(16));
    Object.assign(this, { reads, writes, values: new Uint32Array(0x1000) });
    chip.peripherals[address >>> 12] = this;
  }

  at(offset) {
    return this.values[offset >> 2];
  }

  readUint32(offset) {
    return this.reads[offset]?.() ?? this.at(offset);
  }

  writeUint32(offset, value) {
    this.values[offset >> 2] = value;
    this.writes[offset]?.(value >>> 0);
  }
}
