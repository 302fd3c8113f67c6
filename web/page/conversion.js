// The conversion that the form asks for: its command, its run and its result.
import { buildChoices, readChoices } from "./choice-view.js";
import { fill, find, make, region } from "./dom.js";
import { runTask } from "./engine.js";
import { SHELL, commandFor, planJobs } from "./plan.js";
import { showResult } from "./result-view.js";
import { entries, isUnread, soundFiles, soundOnes } from "./shelf.js";
import { markChangedFiles } from "./survey.js";
import { textureOptions } from "./textures.js";
import { fileName, stemOf } from "./words.js";

/** @import { Entry } from "./shelf.js" */
/** @typedef {{ task: Task, command: string, zipName: string, wantsTextures: boolean }} Plan */

const form = find("conversion", HTMLFormElement);
const everyLevel = find("every-level", HTMLInputElement);
const starter = find("start", HTMLButtonElement);
const progress = find("conversion-progress", HTMLProgressElement);
const showStarter = region("start");
const showCommand = region("command");

/** @type {Plan | undefined} */
let plan;
/** @type {{ plan: Plan, stopper: AbortController, outcome?: Outcome } | undefined} */
let run;

/** @type {(levels: Entry[]) => Plan} */
function makePlan(levels) {
    const chosen = readChoices(levels);
    const jobs = planJobs(levels, chosen.format);
    const options = [...textureOptions(), ...chosen.options];
    return {
        task: { work: { kind: "convert", jobs }, files: soundFiles(), options },
        command: commandFor(jobs, options),
        wantsTextures: chosen.isPort && !options.some(([name]) => name === "no-textures"),
        zipName: `${levels.length > 1 ? "levels" : stemOf(levels[0].path)}-${chosen.format}.zip`,
    };
}

/** @type {(a: Plan, b: Plan) => boolean} */
function isSame(a, b) {
    const [files, others] = [a.task.files, b.task.files];
    return (
        a.command === b.command &&
        files.length === others.length &&
        files.every((file, i) => file === others[i])
    );
}

/**
 * A browser would break a line between an option's dashes and its name.
 * @param {string} command
 */
const unbroken = (command) =>
    command.split(/(\s+)/).map((part, i) => (i % 2 ? part : make("span", {}, part)));

/** @param {() => void} onChange */
async function start(onChange) {
    if (!plan) return;
    const started = (run = {
        plan,
        stopper: new AbortController(),
        outcome: /** @type {Outcome | undefined} */ (undefined),
    });
    progress.removeAttribute("value");
    onChange();
    const canceller = find("cancel-conversion", HTMLElement);
    canceller.focus();
    started.outcome = await runTask(
        plan.task,
        (fraction) => (progress.value = fraction),
        started.stopper.signal,
    );
    const changed = (await markChangedFiles(started.outcome)).map((entry) => entry.path);
    if (changed.length)
        fill(
            find("notice", HTMLElement),
            `Add these again, since they have changed or moved: ${changed.join(", ")}`,
        );
    const hadFocus = document.activeElement === canceller;
    onChange();
    if (hadFocus) (document.getElementById("download") ?? starter).focus();
}

/** @param {() => void} onChange */
export function buildConversion(onChange) {
    buildChoices();
    fill(find("shell", HTMLElement), SHELL);
    form.addEventListener("change", onChange);
    form.addEventListener("input", (event) => event instanceof InputEvent && onChange());
    form.addEventListener("submit", (event) => {
        event.preventDefault();
        run?.stopper.abort();
        start(onChange);
    });
    find("cancel-conversion", HTMLElement).onclick = () => run?.stopper.abort();
    const copier = find("copy", HTMLElement);
    copier.onclick = () =>
        navigator.clipboard.writeText(plan?.command ?? "").then(() => fill(copier, "Copied"));
    copier.onblur = () => fill(copier, "Copy");
}

/**
 * A result is shown only while the form and the files are those that made it.
 * @param {Entry | undefined} level
 */
export function showConversion(level) {
    const originals = new Set(entries().map((entry) => entry.original));
    const all = soundOnes("level").filter(({ path }) => !originals.has(path));
    const levels = everyLevel.checked && all.length > 1 ? all : level && [level];
    plan = levels && makePlan(levels);
    form.hidden = !levels;
    if (!levels || !plan) return;
    const { command } = plan;
    const shown = run && isSame(plan, run.plan) ? run : undefined;
    const isRunning = !!shown && !shown.outcome;
    const what = levels.length > 1 ? `${levels.length} levels` : fileName(levels[0].path);
    find("every-level-field", HTMLElement).hidden = all.length < 2;
    find("converting", HTMLElement).hidden = !isRunning;
    starter.hidden = isRunning;
    starter.disabled = entries().some(isUnread);
    starter.classList.toggle("main", !shown?.outcome?.made);
    showStarter([what], () => ["Convert ", make("bdi", {}, what)]);
    showCommand([command], () => unbroken(command));
    showResult(shown?.outcome, plan);
}
