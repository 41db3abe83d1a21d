// SPI1 and I2C1. The core waits while bytes are on the wire, as MicroPython's drivers do.

import { GPIOPinState, Registers } from "./library.mjs";
import { decode, encode } from "./link.mjs";
import { pinInUse } from "./pins.mjs";

const SPI_PINS = [
  [10, 14, 26],
  [11, 15, 27],
  [8, 12, 24, 28],
]; // SCK, MOSI, MISO
// In mode 0 the PL022 pauses for a clock and a half between bytes.
const CLOCKS_PER_SPI_BYTE = 9.5;
const SPI_FIFO_BYTES = 8;

export class SPI {
  received = [];

  /** Only while the pin `answeringSelect` is low does the processor wait for Python. */
  constructor(processor, link, answeringSelect) {
    Object.assign(this, { processor, link, answeringSelect });
    const { chip } = processor;
    this.dataAddress = chip.buses.spi + 0x08;
    const send = (byte) => {
      const [reply] = this.exchange([byte & 0xff]);
      if (this.received.length < SPI_FIFO_BYTES) this.received.push(reply);
    };
    this.registers = new Registers(chip, chip.buses.spi, {
      reads: {
        0x08: () => this.received.shift() ?? 0,
        0x0c: () => (this.received.length ? 7 : 3),
      },
      writes: { 0x08: send },
    });
  }

  exchange(data) {
    const { processor, link, registers } = this;
    const control = registers.at(0x00);
    const hz = Math.floor(processor.peripheralHz / (registers.at(0x10) * (1 + (control >> 8))));
    const mode = (control & 0x40 ? 2 : 0) + (control & 0x80 ? 1 : 0);
    const pins = SPI_PINS.map((choices) => pinInUse(processor.chip, "spi", choices));
    const nanos = (data.length * CLOCKS_PER_SPI_BYTE * 1e9) / hz;
    processor.stall(nanos);
    const details = [pins, hz, mode, encode(data), nanos];
    if (processor.chip.gpio[this.answeringSelect]?.value === GPIOPinState.Low) {
      return Buffer.concat([decode(link.ask("spi", ...details))], data.length);
    }
    link.tell("spi", ...details);
    return new Uint8Array(data.length);
  }
}

const I2C_PINS = [
  [2, 6, 10, 14, 18, 22, 26],
  [3, 7, 11, 15, 19, 23, 27],
]; // SDA, SCL
const [READ, STOP] = [1 << 8, 1 << 9];
const [TX_EMPTY, ABORTED, STOPPED] = [1 << 4, 1 << 6, 1 << 9];
const CLOCKS_PER_I2C_BYTE = 9;

/** A write goes to Python when it is whole. A read is fetched at its first byte. */
export function attachI2C(processor, link, onRead) {
  const { chip } = processor;
  let [written, unread, received, aborted] = [[], null, [], false];

  const hz = () => Math.round(processor.hz / (i2c.at(0x1c) + i2c.at(0x20)));
  const ask = (text) => {
    const pins = I2C_PINS.map((choices) => pinInUse(chip, "i2c", choices));
    const reply = link.ask("i2c", ...pins, i2c.at(0x04), hz(), text);
    processor.stall((CLOCKS_PER_I2C_BYTE * 1e9) / hz()); // the address
    aborted ||= reply === null;
    return [...decode(reply ?? "")];
  };
  const command = (word) => {
    processor.stall((CLOCKS_PER_I2C_BYTE * 1e9) / hz());
    if (!(word & READ)) written.push(word & 0xff);
    if (written.length && word & (READ | STOP)) ask(encode(written.splice(0)));
    if (word & READ && !aborted) {
      unread ??= ask(null);
      if (!aborted) received.push(unread.shift());
    }
    if (word & READ && (word & STOP || aborted)) {
      unread = null;
      onRead();
    }
  };
  const i2c = new Registers(chip, chip.buses.i2c, {
    reads: {
      0x10: () => received.shift() ?? 0,
      0x34: () => TX_EMPTY | STOPPED | (aborted ? ABORTED : 0),
      0x54: () => Number((aborted = false)),
      0x78: () => received.length,
      0x80: () => Number(aborted),
    },
    writes: { 0x10: command },
  });
}
