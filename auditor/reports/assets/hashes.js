"use strict";
// SHA-256, SHA-512 (FIPS 180-4) and HMAC (RFC 2104). Browsers withhold `crypto.subtle` from plain http hosts.

const utf8 = (text) => new TextEncoder().encode(text);
const toHex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
const fromHex = (text) => Uint8Array.from(text.match(/../g) ?? [], (pair) => parseInt(pair, 16));
const toInteger = (bytes) => BigInt(`0x${toHex(bytes)}`);

/** The first 64 bits after the point of a prime's square or cube root, which is how the constants are defined. */
function rootBits(prime, degree) {
  let root = 0n;
  for (let bit = 1n << 68n; bit; bit >>= 1n) {
    if ((root | bit) ** degree <= BigInt(prime) << (64n * degree)) root |= bit;
  }
  return BigInt.asUintN(64, root);
}

const PRIMES = [];
for (let n = 2; PRIMES.length < 80; n++) if (PRIMES.every((prime) => n % prime)) PRIMES.push(n);
const START_512 = PRIMES.slice(0, 8).map((prime) => rootBits(prime, 2n));
const ROUND_512 = PRIMES.map((prime) => rootBits(prime, 3n));
const START_256 = Int32Array.from(START_512, (word) => Number(word >> 32n));
const ROUND_256 = Int32Array.from(ROUND_512.slice(0, 64), (word) => Number(word >> 32n));

function padded(bytes, block) {
  const whole = new Uint8Array(Math.ceil((bytes.length + 1 + block / 8) / block) * block);
  whole.set(bytes);
  whole[bytes.length] = 0x80;
  const view = new DataView(whole.buffer);
  view.setBigUint64(whole.length - 8, BigInt(bytes.length) * 8n);
  return view;
}

const turn32 = (word, by) => (word >>> by) | (word << (32 - by));

/** Folds the block in the first 16 of the 64 words of `w` into `state`. */
function compress256(state, w) {
  for (let t = 16; t < 64; t++) {
    const x = w[t - 15], y = w[t - 2];
    w[t] = w[t - 16] + (turn32(x, 7) ^ turn32(x, 18) ^ (x >>> 3)) + w[t - 7] + (turn32(y, 17) ^ turn32(y, 19) ^ (y >>> 10));
  }
  let a = state[0], b = state[1], c = state[2], d = state[3], e = state[4], f = state[5], g = state[6], h = state[7];
  for (let t = 0; t < 64; t++) {
    const one = (h + (turn32(e, 6) ^ turn32(e, 11) ^ turn32(e, 25)) + ((e & f) ^ (~e & g)) + ROUND_256[t] + w[t]) | 0;
    const two = ((turn32(a, 2) ^ turn32(a, 13) ^ turn32(a, 22)) + ((a & b) ^ (a & c) ^ (b & c))) | 0;
    h = g; g = f; f = e; e = (d + one) | 0; d = c; c = b; b = a; a = (one + two) | 0;
  }
  state[0] += a; state[1] += b; state[2] += c; state[3] += d; state[4] += e; state[5] += f; state[6] += g; state[7] += h;
}

function sha256(bytes) {
  const view = padded(bytes, 64), state = START_256.slice(), w = new Int32Array(64);
  for (let start = 0; start < view.byteLength; start += 64) {
    for (let t = 0; t < 16; t++) w[t] = view.getInt32(start + 4 * t);
    compress256(state, w);
  }
  return Uint8Array.from({ length: 32 }, (_, index) => state[index >> 2] >>> (24 - 8 * (index & 3)));
}

function sha512(bytes) {
  const cut = (word) => BigInt.asUintN(64, word);
  const turn = (word, by) => (word >> by) | cut(word << (64n - by));
  const view = padded(bytes, 128);
  let state = START_512;
  for (let start = 0; start < view.byteLength; start += 128) {
    const w = Array.from({ length: 16 }, (_, t) => view.getBigUint64(start + 8 * t));
    for (let t = 16; t < 80; t++) {
      const x = w[t - 15], y = w[t - 2];
      w[t] = cut(w[t - 16] + (turn(x, 1n) ^ turn(x, 8n) ^ (x >> 7n)) + w[t - 7] + (turn(y, 19n) ^ turn(y, 61n) ^ (y >> 6n)));
    }
    let [a, b, c, d, e, f, g, h] = state;
    for (let t = 0; t < 80; t++) {
      const one = h + (turn(e, 14n) ^ turn(e, 18n) ^ turn(e, 41n)) + ((e & f) ^ (~e & g)) + ROUND_512[t] + w[t];
      const two = (turn(a, 28n) ^ turn(a, 34n) ^ turn(a, 39n)) + ((a & b) ^ (a & c) ^ (b & c));
      [a, b, c, d, e, f, g, h] = [cut(one + two), a, b, c, cut(d + one), e, f, g];
    }
    state = [a, b, c, d, e, f, g, h].map((word, index) => cut(word + state[index]));
  }
  return fromHex(state.map((word) => word.toString(16).padStart(16, "0")).join(""));
}

const HASHES = { sha256: { of: sha256, block: 64, size: 32 }, sha512: { of: sha512, block: 128, size: 64 } };

function hmac(name, key, message) {
  const { of, block } = HASHES[name];
  const secret = new Uint8Array(block);
  secret.set(key.length > block ? of(key) : key);
  const keyed = (pad, bytes) => of(Uint8Array.from([...secret.map((byte) => byte ^ pad), ...bytes]));
  return keyed(0x5c, keyed(0x36, message));
}
