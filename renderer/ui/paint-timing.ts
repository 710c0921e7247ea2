/** Attributes that make the browser note when an element's text was first painted. The launch benchmark reads the time. */
export function timedPaint(name: 'card' | 'results') {
  return { elementtiming: name };
}
