// Addresses as people type them.

/** @param {string} typed */
export function withScheme(typed) {
  const address = typed.trim();
  return /^[a-z][a-z\d+.-]*:\/\//i.test(address) ? address : `https://${address}`;
}

/** @param {string} typed */
export function isLink(typed) {
  return /^(https?:\/\/|www\.)\S+$/i.test(typed.trim());
}
