// A report as the page lists it: in groups, each message with the text at its place.

/** @import { Bridge } from "./bridge.js" */

const MOST_CASES = 100; // of one group; a map can have a finding for each of its faces
const BYTES_BEFORE = 100;
const BYTES_AFTER = 200;
const TELLING_LENGTH = 12; // a shorter line, such as "{", needs the next ones to be recognised
const NEXT_LINES = 2;

/** @param {Message[]} messages */
function groupsOf(messages) {
    /** @type {Map<string, Group>} */
    const groups = new Map();
    for (const message of messages) {
        const key = `${message.severity} ${message.code}`;
        const group = groups.get(key) ?? { cases: [], count: 0 };
        if (group.count++ < MOST_CASES) group.cases.push(message);
        groups.set(key, group);
    }
    return [...groups.values()];
}

/** @type {(bridge: Bridge, line: number, column: number) => Excerpt} */
function excerptAt(bridge, line, column) {
    const start = Math.max(1, column - BYTES_BEFORE);
    const before = (start > 1 ? "…" : "") + bridge.ask("excerpt", line, start, column - start);
    const after = bridge.ask("excerpt", line, column, BYTES_AFTER);
    const wanted = (before + after).trim().length < TELLING_LENGTH ? NEXT_LINES : 0;
    const next = Array.from({ length: wanted }, (_, i) =>
        bridge.ask("excerpt", line + 1 + i, 1, BYTES_AFTER),
    );
    return { before, after, next };
}

/** @type {(bridge: Bridge, input: string, groups: Group[]) => void} */
function addExcerpts(bridge, input, groups) {
    const placed = groups.flatMap((group) => group.cases).filter((message) => message.line);
    if (!placed.length || !bridge.call("open_text", input)) return;
    placed.sort((a, b) => Number(a.line) - Number(b.line));
    for (const message of placed)
        message.excerpt = excerptAt(bridge, Number(message.line), message.column || 1);
}

/** @type {(bridge: Bridge, input: string) => Findings} */
export function takeFindings(bridge, input) {
    const { done, messages } = bridge.takeReport();
    const groups = groupsOf(messages);
    addExcerpts(bridge, input, groups);
    return { input, done, groups };
}
