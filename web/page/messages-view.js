// Messages as a list, the gravest first.
import { adviceOn } from "./advice.js";
import { make } from "./dom.js";
import { counted, numeral } from "./words.js";

/** @type {Message["severity"][]} */
const SEVERITIES = ["error", "warning", "note"];

/** @param {Message} message */
function placeOf({ count, line, entity, brush, position }) {
    const parts = [
        count > 1 && counted(count, "case"),
        line && `line ${line}`,
        entity !== undefined && `entity ${entity}`,
        brush !== undefined && `brush ${brush}`,
        position && `at ${position.join(" ")}`,
    ];
    return parts.filter(Boolean).join(" · ");
}

/** @type {(line: number, excerpt: Excerpt) => HTMLElement} */
function sourceOf(line, { before, after, next }) {
    /** @type {(number: number, ...text: (Node | string)[]) => HTMLElement} */
    const row = (number, ...text) =>
        make("div", {}, make("b", {}, String(number)), make("code", {}, ...text));
    const [word] = /^\S*/.exec(after) ?? [""];
    const marked = before.trim()
        ? [before, make("mark", {}, word), after.slice(word.length)]
        : [before, after];
    return make(
        "div",
        { className: "source" },
        row(line, ...marked),
        ...next.map((text, i) => row(line + 1 + i, text)),
    );
}

/** @param {Message} message */
function caseOf(message) {
    const { text, line, excerpt } = message;
    const place = placeOf(message);
    return make(
        "div",
        { className: "case" },
        make("p", { className: /^[a-z]+ /.test(text) ? "said sentence" : "said" }, text),
        place && make("p", { className: "quiet" }, place),
        excerpt && sourceOf(Number(line), excerpt),
    );
}

/** @type {(group: Group, unfolded: number) => HTMLElement} */
function groupOf({ cases, count }, unfolded) {
    const [{ severity, code }] = cases;
    const rest = make(
        "details",
        {},
        make("summary", {}, `${numeral(count - unfolded)} more like this`),
        ...cases.slice(unfolded).map(caseOf),
        count > cases.length &&
            make("p", { className: "quiet" }, "The command lists the others with --verbose."),
    );
    return make(
        "li",
        { className: severity },
        make(
            "p",
            { className: "heading" },
            make("strong", {}, severity),
            " ",
            make("code", {}, code),
        ),
        ...cases.slice(0, unfolded).map(caseOf),
        count > unfolded && rest,
        adviceOn(code),
    );
}

/**
 * @param {Findings} findings
 * @param {number} unfolded How many of one kind to show before the rest are folded away.
 */
export function messageList({ groups }, unfolded) {
    const sorted = SEVERITIES.flatMap((severity) =>
        groups.filter(({ cases }) => cases[0].severity === severity),
    );
    return (
        groups.length > 0 &&
        make("ul", { className: "messages" }, ...sorted.map((group) => groupOf(group, unfolded)))
    );
}

/**
 * Such as "1 error, 2 warnings"; empty if there are only notes.
 * @type {(findings: Findings[]) => { words: string, gravest: string }}
 */
export function tally(findings) {
    const groups = findings.flatMap((one) => one.groups);
    const found = ["error", "warning"]
        .map((severity) => ({
            severity,
            count: groups.reduce(
                (sum, { cases, count }) => sum + (cases[0].severity === severity ? count : 0),
                0,
            ),
        }))
        .filter(({ count }) => count);
    return {
        words: found.map(({ count, severity }) => counted(count, severity)).join(", "),
        gravest: found[0]?.severity ?? "fine",
    };
}
