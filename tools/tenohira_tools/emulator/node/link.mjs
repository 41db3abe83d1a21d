// The pipe to Python: one line of JSON for each message, with bytes in base64.

import { readSync, writeSync } from "node:fs";

const chunk = Buffer.alloc(1 << 16);

export const encode = (bytes) => Buffer.from(bytes).toString("base64");
export const decode = (text) => Buffer.from(text, "base64");

/** The two sides take turns, so nothing follows the end of a line. */
export function receive() {
  let line = "";
  while (!line.endsWith("\n")) {
    const size = readSync(0, chunk);
    if (!size) process.exit();
    line += chunk.latin1Slice(0, size);
  }
  return JSON.parse(line);
}

/** What happens on the wires waits here, with its time, until the processor needs an answer. */
export class Link {
  events = [];
  /** The level on each pin that the board feeds, or null where it floats. */
  levels = {};

  constructor(clock) {
    this.clock = clock;
  }

  tell(kind, ...details) {
    this.events.push([this.clock.nanos, kind, ...details]);
  }

  /** As `tell`, but wait for the chip model's reply. */
  ask(kind, ...details) {
    this.tell(kind, ...details);
    return this.exchange({}).reply;
  }

  exchange(message) {
    const line = Buffer.from(JSON.stringify({ ...message, events: this.events }) + "\n");
    for (let sent = 0; sent < line.length;) sent += writeSync(1, line, sent);
    this.events = [];
    const answer = receive();
    this.levels = answer.levels;
    return answer;
  }
}
