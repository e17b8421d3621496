// The page's style sheet. Nothing is told by colour alone: there is also a word, a stripe or a bar.
#pragma once

namespace cuda_kit {
namespace page {

constexpr char kStyle[] = R"(<style>
:root { color-scheme: light dark; --paper: #fff; --panel: #f4f6f8; --ink: #1b1f24; --dim: #535c66;
  --rule: #c5ccd3; --used: #0b5cad; --stripe: #9aa3ad; --bad: #9c2f00; --bad-paper: #ffefe3 }
@media (prefers-color-scheme: dark) {
  :root { --paper: #12161b; --panel: #1c222a; --ink: #e6eaee; --dim: #a7b1bc;
    --rule: #3d4753; --used: #7dbbff; --stripe: #626d79; --bad: #ffb185; --bad-paper: #382214 }
}
body { max-width: 1240px; margin: 0 auto; padding: 0 12px 3em; background: var(--paper);
  color: var(--ink); font: 16px/1.45 system-ui, sans-serif; overflow-wrap: anywhere }
h1 { font-size: 1.5em }
h2 { margin-top: 1.8em; padding-top: .6em; border-top: 2px solid var(--rule); font-size: 1.25em }
h3, h4 { margin: 1em 0 .4em; font-size: 1em }
p, li { max-width: 48em }
p { margin: .5em 0 }
a { color: var(--used) }
code { font: 13px/1.5 ui-monospace, monospace; white-space: pre-wrap; tab-size: 4 }
h4 code { font-size: 1em; font-weight: bold }
small { display: block; color: var(--dim); font-size: 13px }
summary { color: var(--used); cursor: pointer }
.note { max-width: 48em; padding: .3em .8em; border-left: 5px solid var(--bad);
  background: var(--bad-paper) }
.note.atomics { border-left-color: var(--used); background: var(--panel) }
.bad { color: var(--bad); font-weight: bold }

.source { padding: 4px 4px 4px 0; border: 1px solid var(--rule); background: var(--panel) }
.source > div { display: grid; grid-template-columns: 3.2em 1fr 29em; column-gap: .7em;
  border-left: 4px solid transparent; font-size: 13px; line-height: 1.5 }
.source code { padding-left: 4ch; text-indent: -4ch }
.source i { color: var(--dim); font-style: normal; text-align: right }
.source .counted { border-left-color: var(--used); background: var(--paper) }
.source .wasteful { border-left-color: var(--bad); background: var(--bad-paper) }
.cost span { display: block }
@media (max-width: 900px) {
  .source > div { grid-template-columns: 2.4em 1fr }
  .cost { grid-column: 2; padding-bottom: 4px }
}

.figures { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(370px, 100%), 1fr));
  gap: 12px; margin-top: 12px }
figure { margin: 0; padding: 0 8px 4px; border: 1px solid var(--rule); font-size: 14px }
figure.wasteful { border: 2px solid var(--bad) }
figure > code { display: block; padding: 2px 6px; background: var(--panel) }
:target { outline: 3px solid var(--used); scroll-margin-top: 12px }
h2:target { outline: none }

svg { display: block; width: 100%; max-width: 440px; margin-top: 8px }
svg.defs { position: absolute; width: 0; height: 0 }
text { fill: var(--ink); font: 10.5px system-ui, sans-serif }
path { stroke: var(--used); stroke-width: .8 }
pattern rect { fill: var(--stripe) }
.head { font-size: 12px; font-weight: bold }
.mid, .on { text-anchor: middle }
.end { fill: var(--dim); text-anchor: end }
.on { fill: var(--paper); font-weight: bold }
.idle { fill: var(--dim); text-decoration: line-through }
.lane, .bank { fill: var(--panel); stroke: var(--dim); stroke-width: .6 }
.sector, .pass { fill: url(#stripes); stroke: var(--dim); stroke-width: .6 }
.pass { fill-opacity: .6 }
.used { fill: var(--used); stroke: var(--paper); stroke-width: .8 }
</style>
<body>
<svg class='defs' aria-hidden='true'><pattern id='stripes' width='5' height='5'
  patternUnits='userSpaceOnUse' patternTransform='rotate(45)'><rect width='1' height='5'/></pattern>
</svg>
)";

}  // namespace page
}  // namespace cuda_kit
