export const SKILL_FILE = 'SKILL.md';
export const MAX_DESCRIPTION = 1024;
export const MAX_NAME = 64;

export function isLicence(path: string): boolean {
  return /^(?:licen[cs]e|notice|copying)(?:\.\w+)?$/i.test(path);
}
