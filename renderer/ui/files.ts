export function toBase64(file: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => {
      const url = reader.result as string;
      resolve(url.slice(url.lastIndexOf(',') + 1));
    };
    reader.onerror = () => reject(new Error(`The file could not be read: ${reader.error?.message}`));
    reader.readAsDataURL(file);
  });
}

export function fromBase64(base64: string): Uint8Array<ArrayBuffer> {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

/** Offers content as a file to save. */
export function download(name: string, content: string | { base64: string }): void {
  const part = typeof content === 'string' ? content : fromBase64(content.base64);
  const href = URL.createObjectURL(new Blob([part], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
