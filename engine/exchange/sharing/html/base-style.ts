export const BASE_STYLE = `
:root { color-scheme: light dark; --page: #fbfbfa; --surface: #fff; --sunken: #f1f1ef; --line: #e3e3e0; --text: #1c1c1f;
  --muted: #62626b; --accent: #4c4fd0; --on-accent: #fff; --good: #17713f; --bad: #b92525; --warn: #8a5200; }
@media (prefers-color-scheme: dark) {
  :root { --page: #111113; --surface: #19191c; --sunken: #222226; --line: #303036; --text: #ececef; --muted: #a2a2ac;
    --accent: #a2a5ff; --on-accent: #15152e; --good: #62d192; --bad: #ff9490; --warn: #f0b85a; }
}
* { box-sizing: border-box; }
[hidden] { display: none !important; }
body { margin: 0; background: var(--page); color: var(--text); overflow-wrap: break-word;
  font: 16px/1.6 Inter, system-ui, "Segoe UI", "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", sans-serif; }
h1, h2, h3, p, ol, ul, dl, dd, figure, blockquote, pre { margin: 0; }
h1 { font-size: 28px; line-height: 1.25; letter-spacing: -0.02em; font-weight: 600; }
h2 { font-size: 18px; letter-spacing: -0.01em; font-weight: 600; }
h3, b, strong, th { font-weight: 600; }
h3 { font-size: 15px; }
a { color: var(--accent); }
button, select { font: inherit; color: inherit; cursor: pointer; }
summary { cursor: pointer; }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 2px; }
pre, code { font: 13px/1.55 ui-monospace, "SF Mono", Consolas, monospace; }
pre { padding: 12px 14px; border-radius: 10px; background: var(--sunken); white-space: pre-wrap; overflow-wrap: anywhere; }
header { position: sticky; top: 0; z-index: 1; display: flex; flex-wrap: wrap; align-items: center; gap: 8px 12px; min-height: 56px;
  padding: 8px 24px; border-bottom: 1px solid var(--line); background: var(--page); font-size: 14px; }
main { padding: 48px 24px 0; }
footer { padding: 48px 24px; color: var(--muted); font-size: 13px; text-align: center; }
.muted { color: var(--muted); font-size: 14px; }
.good { --tone: var(--good); } .bad { --tone: var(--bad); } .warn, .unverified, .notice { --tone: var(--warn); }
.badge { padding: 2px 10px; border-radius: 99px; font-size: 13px; font-weight: 600; white-space: nowrap; color: var(--tone, var(--muted));
  background: color-mix(in srgb, var(--tone, var(--muted)) 10%, transparent); }
.notice { padding: 10px 14px; border-radius: 10px; font-size: 14px; color: var(--tone); background: color-mix(in srgb, var(--tone) 9%, transparent); }
.quiet { padding: 4px 12px; border: 1px solid var(--line); border-radius: 8px; background: var(--surface); font-size: 14px; }
.quiet:hover, .source:hover { background: var(--sunken); }
.fold { padding: 12px 0; border-top: 1px solid var(--line); }
.fold > summary { color: var(--muted); font-size: 14px; }
.fold > :not(summary) { margin-top: 10px; }
.prose > * + *, .prose blockquote > * + * { margin-top: 0.8em; }
.prose h1 { font-size: 1.3em; } .prose h2 { font-size: 1.1em; } .prose h3 { font-size: 1em; }
.prose > * + :is(h1, h2, h3) { margin-top: 1.3em; }
.prose :is(ul, ol) { padding-left: 1.4em; }
.prose blockquote { padding-left: 14px; border-left: 3px solid var(--line); color: var(--muted); }
.prose hr { border: 0; border-top: 1px solid var(--line); }
.prose :not(pre) > code { padding: 1px 5px; border-radius: 5px; background: var(--sunken); }
figure > div { overflow-x: auto; border: 1px solid var(--line); border-radius: 12px; background: var(--surface); }
figcaption { margin-top: 6px; color: var(--muted); font-size: 13px; }
table { width: 100%; border-collapse: collapse; font-size: 14px; font-variant-numeric: tabular-nums; }
th, td { padding: 9px 14px; }
th:not([align]) { text-align: left; }
thead th { color: var(--muted); font-size: 13px; vertical-align: bottom; }
tbody :is(th, td) { border-top: 1px solid var(--line); }
.cite, .source b { min-width: 18px; padding: 0 5px; border: 0; border-radius: 9px; font-size: 11px; line-height: 18px; font-weight: 600;
  text-align: center; color: var(--tone, var(--accent)); background: color-mix(in srgb, var(--tone, var(--accent)) 12%, transparent); }
.cite { margin-left: 3px; vertical-align: 2px; }
.sources { display: flex; flex-wrap: wrap; gap: 8px; margin-top: 16px; padding: 0; list-style: none; }
.source { display: flex; align-items: center; gap: 8px; padding: 5px 12px 5px 8px; border: 1px solid var(--line); border-radius: 10px;
  background: var(--surface); font-size: 13px; text-align: left; }
.sheet { width: min(620px, 100% - 32px); max-height: 80vh; padding: 24px; border: 1px solid var(--line); border-radius: 16px;
  background: var(--surface); color: inherit; box-shadow: 0 24px 64px #0004; }
.sheet:has(table) { width: min(1080px, 100% - 32px); }
.sheet figure { margin-top: 16px; }
.sheet::backdrop { background: #0005; }
.sheet-head { display: flex; align-items: start; justify-content: space-between; gap: 16px; }
.sheet blockquote { margin-top: 16px; padding: 14px 16px; border-radius: 10px; white-space: pre-wrap;
  background: color-mix(in srgb, var(--accent) 9%, transparent); }
@media print { header { position: static; } #player { display: none; } }
`;
