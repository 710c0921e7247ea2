export const EVAL_STYLE = `
main { display: grid; grid-template-columns: minmax(0, 1fr); gap: 48px; max-width: 1120px; margin: 0 auto; }
main > section { display: grid; grid-template-columns: minmax(0, 1fr); gap: 14px; }
main > section > .badge { justify-self: start; padding: 4px 14px; font-size: 15px; }
main > section > h1 { max-width: 860px; }
main > section > h2 + .muted { margin-top: -10px; }
.reasons { display: grid; gap: 6px; max-width: 860px; padding-left: 20px; }
.facts { display: flex; flex-wrap: wrap; gap: 12px 40px; margin-top: 10px; }
.facts dt { color: var(--muted); font-size: 13px; }
.facts dd { font-weight: 600; }
td small, th small { display: block; color: var(--muted); font-size: 12px; font-weight: 400; }
.range { display: block; }
.range .track { stroke: var(--line); stroke-width: 2; }
.range .interval { stroke: var(--tone, var(--muted)); stroke-width: 6; stroke-linecap: round; opacity: 0.35; }
.range .threshold { stroke: var(--text); }
.range circle { fill: var(--tone, var(--muted)); }
.matrix td, .matrix thead th + th { text-align: center; }
.matrix td { padding: 8px 6px; color: var(--muted); }
.matrix td b { color: var(--tone, var(--text)); }
.matrix td:is(.good, .bad) { background: color-mix(in srgb, var(--tone) 10%, transparent); }
.matrix td:is(.good, .bad) small { color: var(--tone); }
.example { border: 1px solid var(--line); border-radius: 14px; background: var(--surface); }
.example > div:first-child { padding: 16px 20px; }
.example h3 { font-size: 16px; white-space: pre-wrap; }
.arms { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(320px, 100%), 1fr)); }
.arm { display: grid; grid-template-columns: minmax(0, 1fr); align-content: start; gap: 12px; padding: 16px 20px;
  border-top: 1px solid var(--line); font-size: 15px; }
.arm + .arm { box-shadow: -1px 0 var(--line); }
.arm .badge { margin-right: 8px; }
.checks { padding: 0; list-style: none; font-size: 14px; }
.checks b { color: var(--tone, var(--muted)); }
.checks small { display: block; color: var(--muted); font-size: 13px; }
`;
