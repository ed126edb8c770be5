// Opens the archives of archives.py.

/** @typedef {Map<string, Uint8Array<ArrayBuffer>>} Files By their paths. */

const [FILE_HEADER, END, END_LENGTH] = [0x04034b50, 0x06054b50, 22];

/**
 * @param {string} runtime Its address.
 * @returns {Promise<(archive: ArrayBuffer) => ArrayBuffer>} From an archive to its zip.
 */
export async function decompressor(runtime) {
  const zstd = new (await import(`${runtime}zstd.js`)).ZSTDDecoder();
  await zstd.init();
  return (archive) => {
    const { buffer } = zstd.decode(new Uint8Array(archive)); // it reports no errors
    const end = buffer.byteLength - END_LENGTH;
    if (end < 0 || new DataView(buffer).getUint32(end, true) !== END)
      throw new Error("An archive is damaged.");
    return buffer;
  };
}

/**
 * A zip of ours holds its files as they are, one after the other.
 * @param {ArrayBuffer} content
 */
export function filesOf(content) {
  const [zip, view, decoder] = [new Uint8Array(content), new DataView(content), new TextDecoder()];
  /** @type {Files} */
  const files = new Map();
  for (let at = 0; view.getUint32(at, true) === FILE_HEADER; ) {
    const start = at + 30 + view.getUint16(at + 26, true);
    const end = start + view.getUint32(at + 18, true);
    files.set(decoder.decode(zip.subarray(at + 30, start)), zip.subarray(start, end));
    at = end;
  }
  return files;
}
