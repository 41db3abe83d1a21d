// The RP2350 with its Arm cores: where its blocks lie, and what rp2350js has wrong in it.

import { RP2350, fpuExecute } from "./library.mjs";

const GPIO_OUT = 0x10;
const GPIO_OE = 0x30;
const [SET, CLEAR, XOR] = [0x08, 0x10, 0x18];
const CPACR = 0xed88;
const [PINS_ACCESS, FPU_ACCESS] = [3, 15 << 20];
const FAULT_CYCLES = 12;

export class Chip2350 extends RP2350 {
  blocks = { clocks: 0x40010000, pll: 0x40050000, power: 0x40018000, pwm: 0x400a8000 };
  buses = { spi: 0x40088000, i2c: 0x40098000 };
  dmaLayout = { trigger: 0x450, abort: 0x464, writeIncrement: 1 << 6, chainShift: 13 };
  core1Power = 1 << 24;

  constructor() {
    super({ coreArch: "arm" });
    for (const core of this.core) core.deliverFault = () => this.#trap(core);
    const write = this.ppb.writeUint32ViaCore.bind(this.ppb);
    this.ppb.writeUint32ViaCore = (offset, value, core) =>
      write(offset, offset === CPACR ? value & ~(PINS_ACCESS | FPU_ACCESS) : value, core);
    this.#mendPinInterrupts();
  }

  freshCore(number) {
    const state = this.ppb.coreState[number];
    state.vtor = 0;
    for (const bits of [state.nvicEnabled, state.nvicPending, state.nvicActive]) bits.fill(0);
    this.core[number].reset();
    return this.core[number];
  }

  stackPointer() {
    return this.core[0].regs.sp;
  }

  masksEnabled(core, irq) {
    return core.regs.primask && (core.ppb().nvicEnabled[irq >> 5] >> irq) & 1;
  }

  runCore(core, cycles) {
    while (core.cycles < cycles && !core.waiting) core.executeInstruction();
    while (this.#holdsExclusive(core)) core.executeInstruction();
  }

  /** The library's STREX never fails, so the cores must not change over within a spin lock's. */
  #holdsExclusive({ regs }) {
    const isLoad = (at) =>
      this.peek16(at) >> 4 === 0xe8d && (this.peek16(at + 2) & 0xfff) === 0xfcf;
    return regs.primask && [4, 6, 8, 10].some((back) => isLoad(regs.pc - back));
  }

  /** Two coprocessors are denied to the cores, so that their instructions come here as faults. */
  #trap(core) {
    const [first, second] = [0, 2].map((at) => this.peek16(core.currentInstrAddr + at));
    const coprocessor = (second >> 8) & 15;
    core.cycles -= FAULT_CYCLES;
    if (coprocessor === 0 && first >> 4 === 0xec4) this.#setPins(core, first, second);
    else if (coprocessor === 11 && (first & 0xff20) === 0xed00)
      this.#movePair(core, first, second);
    else {
      core.ppb().cpacr |= FPU_ACCESS;
      if (first >> 10 < 0x3b || fpuExecute(core, first, second) < 0) core.onBreak();
      core.ppb().cpacr &= ~FPU_ACCESS;
    }
  }

  /** The library ignores the MCRR with which the SDK sets pins. */
  #setPins(core, first, second) {
    const operation = (second >> 4) & 15;
    if (operation < 1 || operation > 4) core.onBreak();
    const [low, high] = [core.regs.r[second >> 12], core.regs.r[first & 15]];
    const [change, mask] =
      operation === 4 ? [high ? SET : CLEAR, 1 << low] : [[XOR, SET, CLEAR][operation - 1], low];
    this.sio.writeUint32((second & 4 ? GPIO_OE : GPIO_OUT) + change, mask, core.coreIndex);
  }

  /** The library's VLDR and VSTR move half of a 64-bit register, which jams the SDK's timers. */
  #movePair({ regs }, first, second) {
    const words = new Uint32Array(regs.s.buffer, 8 * (second >> 12), 2);
    const base = (first & 15) === 15 ? regs.pc & ~3 : regs.r[first & 15];
    const address = base + (first & 0x80 ? 4 : -4) * (second & 0xff);
    for (const half of [0, 1]) {
      if (first & 0x10) words[half] = this.readUint32(address + 4 * half);
      else this.writeUint32(address + 4 * half, words[half]);
    }
  }

  /** The library misplaces these registers. They are laid out as the RP2040's, with more pins. */
  #mendPinInterrupts() {
    const io = this.peripherals[0x40028];
    const fields = { 0x230: "irqStatus", 0x248: "irqEnableMask", 0x278: "irqPending" };
    const locate = (offset) => {
      const word = ((offset - 0x230) % 0x18) / 4;
      return [fields[offset - 4 * word], this.gpio.slice(8 * word, 8 * word + 8)];
    };
    const [read, write] = [io.readUint32.bind(io), io.writeUint32.bind(io)];
    io.readUint32 = (offset) => {
      const [field, pins] = locate(offset);
      if (!field) return read(offset);
      const bits = (pin) => pin[field] ?? pin.irqStatus & pin.irqEnableMask;
      return pins.reduce((word, pin, index) => word | (bits(pin) << (4 * index)), 0);
    };
    io.writeUint32 = (offset, value) => {
      const [field, pins] = locate(offset);
      if (!field) return write(offset, value);
      pins.forEach((pin, index) => {
        if (field === "irqStatus") pin.updateIRQValue(io.rawWriteValue >> (4 * index));
        else pin[field] = (value >> (4 * index)) & 15;
      });
      this.updateIOInterrupt();
    };
  }
}
