// A module whose one function uses i32x4.relaxed_dot_i8x16_i7x16_add_s.
const PROBE = Uint8Array.of(
  0, 97, 115, 109, 1, 0, 0, 0, 1, 6, 1, 96, 1, 123, 1, 123, 3, 2, 1, 0, 10, 13, 1, 11, 0, 32, 0, 32, 0, 32, 0, 253, 147, 2, 11,
);

/** The engine without Reversi's network, in the fastest form that this browser can run. */
export const LIGHT_ENGINE = WebAssembly.validate(PROBE) ? "cordon-relaxed.wasm" : "cordon-light.wasm";
