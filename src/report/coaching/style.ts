import { colours } from '../palette.ts';

/** For the elements of a report, all within the class `coaching`. A page can set the four colours on that. */
export const coachingStyle: string = `
.coaching { color: var(--ink, ${colours.ink}); font: 15px/1.45 system-ui, -apple-system, Segoe UI, Helvetica, Arial, sans-serif; overflow-wrap: anywhere }
.coaching h1 { font-size: 26px; margin: 0 }
.coaching h2 { font-size: 17px; margin: 0 0 8px }
.coaching p { margin: 4px 0 }
.coaching .quiet, .coaching dt, .coaching th { color: var(--muted, ${colours.muted}) }
.coaching section, .coaching > svg { display: block; box-sizing: border-box; margin: 14px 0 }
.coaching section { padding: 16px 20px; border: 1px solid var(--rule, ${colours.rule}); border-radius: 8px; background: var(--paper, ${colours.paper}) }
.coaching dl, .coaching .pair { display: flex; flex-wrap: wrap; gap: 10px 40px; margin: 0 }
.coaching .pair { margin-top: 12px; align-items: start }
.coaching dl { margin-bottom: 6px }
.coaching dd { margin: 0; font-size: 24px; font-weight: 600 }
.coaching dt { font-size: 13px }
.coaching ol { margin: 8px 0; padding-left: 22px }
.coaching li { margin: 10px 0 }
.coaching .scroll { max-width: 100%; overflow-x: auto }
.coaching table { border-collapse: collapse; font-size: 13px; font-variant-numeric: tabular-nums; overflow-wrap: normal }
.coaching section > .scroll > table { width: 100% }
.coaching th, .coaching td { padding: 3px 6px; text-align: left; border-bottom: 1px solid var(--rule, ${colours.rule}) }
.coaching td:first-child { white-space: nowrap }
.coaching th { font-weight: 500 }
.coaching .number { text-align: right; white-space: nowrap }
.coaching summary { cursor: pointer; font-size: 13px; padding: 3px 0 }
.coaching details table { margin: 4px 0 12px 16px }
`;
