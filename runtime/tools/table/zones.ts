/** Hours from UTC. CST, IST and BST are not here, since each stands for several zones. */
const NAMED: Record<string, number> = {
  ...{ z: 0, utc: 0, gmt: 0, wet: 0, west: 1, cet: 1, cest: 2, mez: 1, mesz: 2, eet: 2, eest: 3 },
  ...{ est: -5, edt: -4, mst: -7, mdt: -6, pst: -8, pdt: -7, hkt: 8, sgt: 8, jst: 9, kst: 9, aest: 10, aedt: 11 },
};
const OFFSET = /^(?:utc|gmt)? ?([+-])(\d\d?):?(\d\d)?(?![\d:])/;
const WITH_ZONE = /^(.{10} \d\d:[\d:.]+)([+-].*| (?!to ).*)$/;

/** What follows a time in lower case, as `+09:00` or, if that cannot be told, as a space and its name. */
export function zoneFrom(written: string): string {
  const name = written
    .replace('−', '-')
    .replace(/[()]|\buhr\b|\bh(?:rs)?$/g, '')
    .trim();
  const named = Object.hasOwn(NAMED, name) ? `+${NAMED[name]}`.replace('+-', '-') : name;
  const [, sign, hours = '', minutes = '00'] = OFFSET.exec(named) ?? [];
  if (!sign) return name && ` ${name}`;
  return `${sign}${hours.padStart(2, '0')}:${minutes}`;
}

/** Splits a date as `dateIn` gives it. */
export function clockAndZone(date: string): [clock: string, zone: string] {
  const [, clock = date, zone = ''] = WITH_ZONE.exec(date) ?? [];
  return [clock, zone];
}

/** As finely as it was written. One without a zone stays as it is, and one whose zone is unknown is undefined. */
export function inUtc(date: string): string | undefined {
  const [clock, zone] = clockAndZone(date);
  if (!zone) return clock;
  const ms = zone.startsWith(' ') ? NaN : Date.parse(clock.slice(0, 16).replace(' ', 'T') + zone);
  return Number.isNaN(ms) ? undefined : new Date(ms).toISOString().slice(0, 16).replace('T', ' ') + clock.slice(16);
}

/**
 * By the moment where both have a zone, and otherwise as written. It goes only as finely as `wanted`, so every hour of
 * a day equals that day. NaN where a zone is unknown.
 */
export function compareDates(own: string, wanted: string): number {
  const [[ownClock, ownZone], [wantedClock, wantedZone]] = [clockAndZone(own), clockAndZone(wanted)];
  const [a, b] =
    ownZone && wantedZone && ownZone !== wantedZone ? [inUtc(own), inUtc(wanted)] : [ownClock, wantedClock];
  if (a === undefined || b === undefined) return NaN;
  const filled = a.length > 10 ? a + ':00.000000000'.slice(a.length - 16) : a;
  const cut = filled.slice(0, b.length);
  return Number(cut > b) - Number(cut < b);
}
