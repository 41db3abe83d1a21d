// The processor's way to RAM and flash, with the flash cache in it.

const RAM = 0x20000000;
const FLASH_REGION = 0x10;
const SETS = 1024; // of two lines of 8 bytes: 16 KB

/** The address, mode, pause and 8 bytes take 28 clocks of the flash's four-bit bus. */
const missCycles = (divider) => 28 * divider + 4;

/** A subclass of a chip. The library's own checks are slow, so the common cases come first. */
export const withMemory = (Chip) =>
  class extends Chip {
    flashDivider = 2;
    /** For each set, the line that was used last, and then the other one. */
    lines = new Int32Array(2 * SETS).fill(-1);
    ram = new DataView(this.sram.buffer);
    rom = new DataView(this.flash.buffer);
    ramBytes = this.sram.length;

    flushCache() {
      this.lines.fill(-1);
    }

    /** The offset in flash of an address, once its line is in the cache. */
    cached(address) {
      const line = address >> 3;
      const set = (line & (SETS - 1)) << 1;
      const lines = this.lines;
      if (lines[set] !== line) {
        if (lines[set + 1] !== line) {
          this.core[this.currentCore].cycles += missCycles(this.flashDivider);
        }
        lines[set + 1] = lines[set];
        lines[set] = line;
      }
      return address & 0xffffff;
    }

    inRam(address) {
      return address >= RAM && address < RAM + this.ramBytes;
    }

    readUint32(address) {
      if (address & 3) this.misaligned(address);
      if (this.inRam(address)) return this.ram.getUint32(address - RAM, true);
      if (address >>> 24 === FLASH_REGION) return this.rom.getUint32(this.cached(address), true);
      return super.readUint32(address);
    }

    readUint16(address) {
      if (address & 1) this.misaligned(address);
      if (address >>> 24 === FLASH_REGION) return this.rom.getUint16(this.cached(address), true);
      if (this.inRam(address)) return this.ram.getUint16(address - RAM, true);
      return super.readUint16(address);
    }

    readUint8(address) {
      if (this.inRam(address)) return this.sram[address - RAM];
      if (address >>> 24 === FLASH_REGION) return this.flash[this.cached(address)];
      return super.readUint8(address);
    }

    writeUint32(address, value) {
      if (address & 3) this.misaligned(address);
      if (this.inRam(address)) this.ram.setUint32(address - RAM, value, true);
      else super.writeUint32(address, value);
    }

    writeUint16(address, value) {
      if (address & 1) this.misaligned(address);
      super.writeUint16(address, value);
    }

    /** Read code without the cost of doing so. */
    peek16(address) {
      return super.readUint16(address);
    }

    /** The Cortex-M33's library splits such accesses up before they come here. */
    misaligned(address) {
      throw new Error(`an access to 0x${address.toString(16)} was not aligned`);
    }

    /** A view of RAM or flash. */
    bytesAt(address, size) {
      const start = address & 0xffffff;
      return (this.inRam(address) ? this.sram : this.flash).subarray(start, start + size);
    }
  };
