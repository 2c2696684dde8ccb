// Reads what Packed.java writes.

async function inflate(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("deflate")));
}

/** Returns the arrays in the order in which they were added. */
async function unpack(base64) {
  const [NAN, VERBATIM, FIRST_CHANGE] = [0, 1, 2];
  const bytes = new DataView(await (await inflate(base64)).arrayBuffer());
  let at = 0;
  const readDouble = () => bytes.getFloat64((at += 8) - 8);
  // Codes have up to 53 bits, and the bit operators take 32.
  function readCode() {
    for (let code = 0, weight = 1; ; weight *= 128) {
      const byte = bytes.getUint8(at++);
      code += (byte % 128) * weight;
      if (byte < 128) return code;
    }
  }

  const arrays = [];
  while (at < bytes.byteLength) {
    const values = new Float64Array(readCode());
    const unit = readDouble();
    for (let i = 0, units = 0; i < values.length; i++) {
      const code = readCode();
      if (code >= FIRST_CHANGE) {
        const zigzag = code - FIRST_CHANGE;
        units += zigzag % 2 ? -(zigzag + 1) / 2 : zigzag / 2;
      }
      values[i] = code === NAN ? NaN : code === VERBATIM ? readDouble() : units * unit;
    }
    arrays.push(values);
  }
  return arrays;
}
