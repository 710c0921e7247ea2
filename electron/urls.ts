export const APP_URL = 'app://studio/';

// Node gives every app: URL the origin "null", so origins cannot be compared.
export function isAppUrl(url: string | undefined): boolean {
  const parsed = URL.parse(url ?? '');
  return parsed?.protocol === 'app:' && parsed.host === 'studio';
}

/** Links come from model output, so nothing that could start a program is opened. */
export function isSafeToOpen(url: string): boolean {
  return ['https:', 'http:', 'mailto:'].includes(URL.parse(url)?.protocol ?? '');
}
