// cordon as a JavaScript module, for Node.js and for browsers.
import { WASI } from "@bjorn3/browser_wasi_shim";

export interface Cordon {
  /** Runs one GTP line, and returns all that it printed. `write` gets each piece as it comes. */
  send(line: string, write?: (text: string) => void): string;
  /** From `write`: ends the command in progress. */
  stop(): void;
  close(): void;
}

type Exports = Record<string, (...numbers: number[]) => number> & { memory: WebAssembly.Memory };

async function readModule(): Promise<BufferSource> {
  const url = new URL("cordon.wasm", import.meta.url);
  if (url.protocol !== "file:") return (await fetch(url)).arrayBuffer();
  return (await import("node:fs/promises")).readFile(url);
}

/**
 * Starts an engine. It has one thread and no files.
 * @param wasm The bytes of cordon.wasm, which otherwise is read from beside this file.
 */
export async function openCordon(wasm?: BufferSource): Promise<Cordon> {
  const wasi = new WASI([], [], [], { debug: false });
  let hear: ((text: string) => void) | undefined;
  const write = (_context: number, address: number) => {
    const bytes = new Uint8Array(exports.memory.buffer, address >>> 0);
    hear?.(new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0))));
  };
  const imports = { wasi_snapshot_preview1: wasi.wasiImport, host: { write } };
  const { instance } = await WebAssembly.instantiate(wasm ?? (await readModule()), imports);
  const exports = instance.exports as Exports;
  wasi.initialize({ exports });
  let engine = exports.cordon_open();
  if (!engine) throw new Error("out of memory");

  function checkIdle(name: string) {
    if (hear) throw new Error(`${name} cannot be called from write: wait until send returns`);
  }

  return {
    send(line, listener) {
      checkIdle("send");
      if (!engine) throw new Error("the engine is closed");
      const bytes = new TextEncoder().encode(`${line}\0`);
      const address = exports.malloc(bytes.length) >>> 0;
      if (!address) throw new Error("out of memory");
      new Uint8Array(exports.memory.buffer).set(bytes, address);
      let printed = "";
      // An exception must not unwind the engine in the middle of a command, so it waits.
      const thrown: unknown[] = [];
      hear = (text) => {
        printed += text;
        try {
          if (!thrown.length) listener?.(text);
        } catch (error) {
          thrown.push(error);
          exports.cordon_stop(engine);
        }
      };
      exports.cordon_send(engine, address);
      hear = undefined;
      exports.free(address);
      if (thrown.length) throw thrown[0];
      return printed;
    },
    stop: () => void (engine && exports.cordon_stop(engine)),
    close() {
      checkIdle("close");
      exports.cordon_close(engine);
      engine = 0;
    },
  };
}
