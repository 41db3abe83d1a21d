// The flash chip, as the boot ROM erases and programs it, behind each processor's controller.

import { Registers } from "./library.mjs";

// With the typical times of the Pico's W25Q16JV.
const PROGRAM = { code: 0x02, nanos: 0.4e6 };
const ERASURES = { 0x20: { size: 0x1000, nanos: 45e6 }, 0xd8: { size: 0x10000, nanos: 150e6 } };

class FlashChip {
  command = [];
  /** The replies that the controller holds. All are zero, which as a status means ready. */
  unread = 0;

  constructor(processor, link) {
    Object.assign(this, { processor, link });
  }

  take() {
    this.unread = Math.max(0, this.unread - 1);
    return 0;
  }

  deselect() {
    const { chip } = this.processor;
    const [code, high, middle, low, ...data] = this.command;
    const address = (high << 16) | (middle << 8) | low;
    const erasure = ERASURES[code];
    this.command = [];
    if (erasure) chip.flash.fill(0xff, address, address + erasure.size);
    else if (code === PROGRAM.code) data.forEach((byte, at) => (chip.flash[address + at] &= byte));
    else return;
    this.link.tell("write_flash", this.processor.core1Running);
    this.processor.stall((erasure ?? PROGRAM).nanos);
    chip.flushCache();
  }
}

function attachToSSI(chip, flash) {
  const send = (byte) => {
    flash.command.push(byte & 0xff);
    flash.unread++;
  };
  new Registers(chip, 0x18000000, {
    reads: { 0x24: () => flash.unread, 0x28: () => 0x0e, 0x60: () => flash.take() },
    writes: {
      0x08: () => (flash.unread = 0),
      0x14: (divider) => (chip.flashDivider = divider),
      0x60: send,
    },
  });
  // The ROM works the chip select by forcing its pin.
  new Registers(chip, 0x40018000, { writes: { 0x0c: () => flash.deselect() } });
}

function attachToQMI(chip, flash) {
  const [SELECT, TX_EMPTY, RX_EMPTY] = [1 << 2, 1 << 11, 1 << 16];
  const [TWO_BYTES, NO_REPLY] = [1 << 18, 1 << 20];
  const send = (word) => {
    flash.command.push(word & 0xff);
    if (word & TWO_BYTES) flash.command.push((word >> 8) & 0xff);
    if (!(word & NO_REPLY)) flash.unread++;
  };
  const status = () => (qmi.at(0x00) & ~RX_EMPTY) | TX_EMPTY | (flash.unread ? 0 : RX_EMPTY);
  const qmi = new Registers(chip, 0x400d0000, {
    reads: { 0x00: status, 0x08: () => flash.take() },
    writes: {
      0x00: (control) => control & SELECT || flash.deselect(),
      0x04: send,
      0x0c: (timing) => (chip.flashDivider = timing & 0xff),
    },
  });
  // The ROM writes nothing if the flash's pins seem forced, and MicroPython waits for its select.
  new Registers(chip, 0x40030000, { reads: { 0x18: () => 1 << 9 } });
}

export function attachFlash(processor, link) {
  const attach = processor.chip.identifier === "rp2040" ? attachToSSI : attachToQMI;
  attach(processor.chip, new FlashChip(processor, link));
}
