/** @param {string} what starts a sentence */
export const notLoaded = (what) =>
  `${what} could not be loaded. Check your connection, and try again.`;

/**
 * One of the site's files.
 * @param {string | URL} address
 * @param {string} what names it for the user
 */
export async function fetchFile(address, what) {
  try {
    const response = await fetch(address);
    if (!response.ok) {
      throw new Error(`status ${response.status}`);
    }
    return new Uint8Array(await response.arrayBuffer());
  } catch (cause) {
    throw new Error(notLoaded(what), { cause });
  }
}
