// Does one task, and is then thrown away, so that no file can spoil another's task.
import { openBridge } from "./bridge.js";
import { takeFindings } from "./findings.js";
import { gatherOutputs, planOutput } from "./outputs.js";

/** @import { Bridge } from "./bridge.js" */

const PROGRESS_STEP = 0.01;

/** @param {Reply} reply */
const tell = (reply) => postMessage(reply);

/**
 * The library counts each of its calls from 0 to 1, so a fall is the start of the next.
 * @param {number} calls
 */
function progressOver(calls) {
    let finished = 0;
    let latest = 0;
    let told = 0;
    /** @param {number} part */
    return (part) => {
        if (part < latest) finished++;
        latest = part;
        const fraction = Math.min(1, (finished + part) / calls);
        if (fraction >= told + PROGRESS_STEP) tell({ fraction: (told = fraction) });
    };
}

/** @type {(bridge: Bridge, job: Job) => Findings} */
function convert(bridge, job) {
    const { output, target } = planOutput(bridge, job);
    bridge.call("convert", job.input, output, target);
    return takeFindings(bridge, job.input);
}

/** @type {(bridge: Bridge, work: Work) => Outcome} */
function perform(bridge, work) {
    switch (work.kind) {
        case "describe": {
            bridge.watch(progressOver(1));
            const info = bridge.describe(work.input);
            return { info, findings: [takeFindings(bridge, work.input)] };
        }
        case "check":
            bridge.watch(progressOver(2));
            bridge.call("check", work.input);
            return { findings: [takeFindings(bridge, work.input)] };
        case "try":
            bridge.call("try_textures");
            return { findings: [takeFindings(bridge, "")] };
        case "convert": {
            bridge.watch(progressOver(work.jobs.length));
            const findings = work.jobs.map((job) => convert(bridge, job));
            return { findings, made: gatherOutputs(bridge, work.jobs) };
        }
    }
}

/** @type {(program: WebAssembly.Module, task: Task) => Promise<Outcome>} */
async function run(program, task) {
    const bridge = await openBridge(program, task.files);
    const refused = task.options.find((option) => !bridge.setOption(option));
    if (!refused) return perform(bridge, task.work);
    if (refused[0] !== "rules") throw new TypeError(`--${refused[0]} was not taken`);
    return { findings: [takeFindings(bridge, String(refused[1]))] };
}

onmessage = ({ data }) =>
    run(data.program, data.task).then(
        (outcome) => tell({ outcome }),
        (error) => tell({ trouble: String(error) }),
    );
