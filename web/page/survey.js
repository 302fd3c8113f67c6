// Finds out, one task at a time, what each file is, how the levels look and what is wrong with them.
import { changedMeanwhile, runTask } from "./engine.js";
import {
    entries,
    forgetChecks,
    hasChanged,
    isSound,
    isUnread,
    soundFiles,
    soundOnes,
} from "./shelf.js";
import { textureOptions } from "./textures.js";

/** @import { Entry } from "./shelf.js" */
/** @typedef {{ entry: Entry, question: "reading" | "check" | "overview" }} Step */

const DOING = { reading: "Reading", check: "Checking", overview: "Drawing" };

/** @type {(Step & { words: string, fraction: number, stopper: AbortController, isStale: boolean }) | undefined} */
export let underWay;

/** @type {(step: Step) => Task} */
function taskOf({ entry: { path, role, files }, question }) {
    if (question === "check")
        return {
            work: { kind: "check", input: path },
            files: soundFiles(),
            options: [...textureOptions(), ["verbose"]],
        };
    if (question === "overview")
        return {
            work: { kind: "convert", jobs: [{ input: path, target: "png", folder: "png" }] },
            files,
            options: [],
        };
    if (role === "level") return { work: { kind: "describe", input: path }, files, options: [] };
    return { work: { kind: "try" }, files, options: [[role, path]] };
}

/**
 * The level that is shown comes first, but a check waits until the textures are known.
 * @type {(shown: Entry | undefined) => Step | undefined}
 */
function nextStep(shown) {
    const unread = entries().filter(isUnread);
    const companion = unread.find((entry) => entry.role !== "level");
    if (shown && isUnread(shown)) return { entry: shown, question: "reading" };
    if (companion) return { entry: companion, question: "reading" };
    if (shown?.role === "level" && isSound(shown)) {
        if (!shown.check) return { entry: shown, question: "check" };
        if (!shown.overview) return { entry: shown, question: "overview" };
    }
    if (unread.length) return { entry: unread[0], question: "reading" };
    const unchecked = soundOnes("level").find((entry) => !entry.check);
    return unchecked && { entry: unchecked, question: "check" };
}

/**
 * A task that has failed for a changed file cannot tell which, so each is tried, and then left out.
 * @type {(outcome: Outcome) => Promise<Entry[]>}
 */
export async function markChangedFiles({ foundChange }) {
    const changed = [];
    for (const entry of foundChange ? entries() : []) {
        if (!(await Promise.all(entry.files.map(hasChanged))).includes(true)) continue;
        entry.reading = changedMeanwhile(entry.path);
        changed.push(entry);
    }
    if (changed.length) forgetChecks();
    return changed;
}

/**
 * Begins the next task, unless one is under way.
 * @type {(shown: Entry | undefined, onChange: () => void) => Promise<void>}
 */
export async function advanceSurvey(shown, onChange) {
    const step = underWay ? undefined : nextStep(shown);
    if (!step) return;
    const words = `${DOING[step.question]} ${step.entry.path}`;
    const task = { ...step, words, fraction: 0, stopper: new AbortController(), isStale: false };
    underWay = task;
    const onProgress = (/** @type {number} */ fraction) => {
        task.fraction = fraction;
        onChange();
    };
    const outcome = await runTask(taskOf(step), onProgress, task.stopper.signal);
    if (!task.isStale) step.entry[step.question] = outcome;
    await markChangedFiles(outcome);
    underWay = undefined;
    onChange();
}

/** The files have changed, so a check may be of the wrong ones, and any task of one that has gone. */
export function reconsiderSurvey() {
    if (!underWay || (underWay.question !== "check" && entries().includes(underWay.entry))) return;
    underWay.isStale = true;
    underWay.stopper.abort();
}
