// The jobs of a conversion, and the command that does the same.
import { isTaken } from "./shelf.js";
import { OWN_FORMAT } from "./targets.js";
import { stemOf } from "./words.js";

/** @import { Entry } from "./shelf.js" */

const FOLDER = "converted";
const VERBS = ["check", "diff", "info", "formats"];

/** The one that the computer's own terminal has. */
export const SHELL = navigator.userAgent.includes("Windows") ? "PowerShell" : "a terminal";

/**
 * Results go where no input is, and levels whose results would have one name go to different folders.
 * @type {(levels: Entry[], format: string) => Job[]}
 */
export function planJobs(levels, format) {
    const used = new Set();
    return levels.map((level) => {
        const stem = stemOf(level.path).toLowerCase();
        let folder = FOLDER;
        for (let n = 2; used.has(`${folder}/${stem}`) || isTaken(folder); n++)
            folder = `${FOLDER}-${n}`;
        used.add(`${folder}/${stem}`);
        const target = format === OWN_FORMAT ? String(level.reading?.info?.format) : format;
        return { input: level.path, target, folder };
    });
}

/**
 * PowerShell takes curly quotes for straight ones.
 * @param {string} word
 */
function quoted(word) {
    if (/^[\w.][\w./-]*$/.test(word)) return word;
    return `'${SHELL === "PowerShell" ? word.replace(/['‘’‚‛]/g, "$&$&") : word.replaceAll("'", "'\\''")}'`;
}

/** @param {string} path */
const asInput = (path) => quoted(path.startsWith("-") || VERBS.includes(path) ? `./${path}` : path);

/** @type {(jobs: Job[], options: Option[]) => string} */
export function commandFor(jobs, options) {
    const given = options
        .map(([name, value]) => (value ? ` --${name} ${quoted(value)}` : ` --${name}`))
        .join("");
    /** @type {Map<string, string>} */
    const inputs = new Map();
    for (const { input, target, folder } of jobs) {
        const rest = `-t ${target} -d ${folder}`;
        inputs.set(rest, `${inputs.get(rest) ?? ""}${asInput(input)} `);
    }
    return [...inputs].map(([rest, names]) => `mapconv ${names}${rest}${given}`).join("\n");
}
