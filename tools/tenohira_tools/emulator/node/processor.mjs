// Runs both cores against one clock, and skips the time in which neither has anything to do.

import { Registers } from "./library.mjs";

/** The cores take turns of this many cycles, and timers move on after each. */
const TURN = 128;
const CRYSTAL_HZ = 12e6;
const USB_PLL = { hz: 48e6, source: 2 };

/** Either boot ROM lies below this. Core 1 waits in it before and after a thread. */
const ROM_END = 0x8000;

const ignore = () => {};

export class Processor {
  hz = 125e6;
  /** The time in which either core was awake. */
  busyNanos = 0;
  /** Set to end the current `run` early. */
  paused = false;
  core1Resets = 0;
  /** Called when the clock has changed. */
  onRetune = ignore;

  constructor(chip) {
    this.chip = chip;
    chip.logger = { debug: ignore, info: ignore, warn: ignore, error: ignore };
    chip.core.forEach((core) => this.#adopt(core));
    this.#attachClocks();
    const power = new Registers(chip, chip.blocks.power, {
      writes: { 0x04: (off) => this.#powerCore1(!(off & chip.core1Power)) },
    });
    power.reads[0x0c] = () => ~power.at(0x04);
  }

  get asleep() {
    return this.chip.core[0].waiting && this.chip.core[1].waiting;
  }

  get core1Running() {
    const core = this.chip.core[1];
    return !this.core1Off && !(core.waiting && core.PC < ROM_END);
  }

  get peripheralHz() {
    return ((this.clocks.at(0x48) >> 5) & 7) === USB_PLL.source ? USB_PLL.hz : this.hz;
  }

  /** Keep the core that is running from going on, while the other one and the timers do. */
  stall(nanos) {
    this.chip.core[this.chip.currentCore].cycles += Math.round((nanos * this.hz) / 1e9);
  }

  /** A core's `cycles` is how far it is ahead of the clock. */
  run(untilNanos, untilBusyNanos) {
    const { clock, core: cores } = this.chip;
    this.paused = false;
    while (clock.nanos < untilNanos && this.busyNanos < untilBusyNanos && !this.paused) {
      const busy = !this.asleep;
      const lead = Math.min(this.#turn(0), this.#turn(1));
      let cycles = TURN;
      if (lead > 2 * TURN) cycles = Math.max(TURN, Math.min(lead, this.#cyclesTo(untilNanos)));
      const nanos = (cycles * 1e9) / this.hz;
      if (busy) this.busyNanos += this.asleep ? (TURN * 1e9) / this.hz : nanos;
      for (const core of cores) core.cycles = Math.max(0, core.cycles - cycles) | 0;
      clock.tick(nanos);
    }
  }

  /** Returns the cycles until this core can go on. */
  #turn(number) {
    const { chip } = this;
    const core = chip.core[number];
    if (core.waiting) return Infinity;
    chip.currentCore = number;
    chip.runCore(core, TURN);
    return core.waiting ? TURN : core.cycles;
  }

  #cyclesTo(untilNanos) {
    const { clock } = this.chip;
    const next = Math.min(untilNanos, clock.nextAlarm?.nanos ?? untilNanos, clock.nanos + 1e9);
    return Math.ceil(((next - clock.nanos) * this.hz) / 1e9);
  }

  #adopt(core) {
    core.onBreak = () => {
      throw new Error("it met a fault or a breakpoint");
    };
    // A masked interrupt ends a sleep, but is not taken.
    const setInterrupt = core.constructor.prototype.setInterrupt.bind(core);
    core.setInterrupt = (irq, raised) => {
      if (raised && this.chip.masksEnabled(core, irq)) core.waiting = false;
      setInterrupt(irq, raised);
    };
    // The library's event reaches only the other core.
    core.fireSEV = () => {
      for (const each of this.chip.core) {
        if (each.waiting) each.waiting = false;
        else each.eventRegistered = true;
      }
    };
  }

  #powerCore1(on) {
    const { chip } = this;
    if (on && this.core1Off) {
      this.#adopt((chip.core[1] = chip.freshCore(1)));
      this.core1Resets++;
    }
    this.core1Off = !on;
    if (!on) chip.core[1].waiting = true;
  }

  #attachClocks() {
    const { chip } = this;
    const builtIn = chip.peripherals[chip.blocks.clocks >>> 12];
    const selected = (control, mask) => () => 1 << (this.clocks.at(control) & mask);
    this.clocks = new Registers(chip, chip.blocks.clocks, {
      reads: {
        0x38: selected(0x30, 3),
        0x44: selected(0x3c, 1),
        [builtIn.clk_fc0_status]: () => 0x11,
      },
    });
    const retune = (dividers) => {
      const divisor = (pll.at(0x00) & 63) * ((dividers >> 16) & 7) * ((dividers >> 12) & 7);
      this.hz = (CRYSTAL_HZ * pll.at(0x08)) / divisor;
      this.onRetune();
    };
    const locked = () => pll.at(0x00) | (1 << 31);
    const pll = new Registers(chip, chip.blocks.pll, {
      reads: { 0x00: locked },
      writes: { 0x0c: retune },
    });
  }
}
