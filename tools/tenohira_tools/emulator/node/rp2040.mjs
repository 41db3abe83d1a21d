// The RP2040: where its blocks lie, and how its cores are reached. rp2350.mjs has the same members.

import { RP2040 } from "./library.mjs";
import { runM0 } from "./shortcuts.mjs";

export class Chip2040 extends RP2040 {
  blocks = {
    clocks: 0x40008000,
    pll: 0x40028000,
    power: 0x40010000,
    pwm: 0x40050000,
    regulator: 0x40064000,
  };
  buses = { spi: 0x40040000, i2c: 0x40048000 };
  dmaLayout = { trigger: 0x430, abort: 0x444, writeIncrement: 1 << 5, chainShift: 11 };
  core1Power = 1 << 16;

  constructor() {
    super();
    this.core[0].PC = 0x10000000; // the second stage of the boot, in flash
  }

  freshCore(number) {
    const core = new this.core[0].constructor(this, `core ${number}`, number);
    core.reset();
    return core;
  }

  stackPointer() {
    return this.core[0].SP;
  }

  /** Whether this interrupt is enabled on a core that has masked them all. */
  masksEnabled(core, irq) {
    return core.PM && (core.enabledInterrupts >> irq) & 1;
  }

  runCore(core, cycles) {
    runM0(this, core, cycles);
  }
}
